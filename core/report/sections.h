// The contents of a report's sections, without their headings. One that has nothing to tell is empty.
#pragma once

#include "cache/footprint.h"
#include "report/wording.h"

namespace loopscope::report {

using Footprints = Result<std::vector<LoopFootprint>>;

Html summarySection(const ReportSubject& subject);
Html sourceSection(const Kernel& kernel);
/// There are footprints for each stage.
Html stepsSection(const ReportSubject& subject, const std::vector<Footprints>& footprints);
Html timesSection(const ReportSubject& subject);
Html codeSizeSection(const ReportSubject& subject);
/// With the footprints of the last stage.
Html cacheFitSection(const ReportSubject& subject, const Footprints& footprints);
Html finalCodeSection(const ReportSubject& subject);
Html assumptionsSection(const Program& program);
Html conditionsSection(const ReportSubject& subject);

} // namespace loopscope::report
