// How a report words stages, devices and what became of a measurement, the same in every section.
#pragma once

#include "report/html.h"

namespace loopscope::report {

using Target = ReportSubject::Target;
using Figure = std::optional<Result<Measurement>>;

/// Each is null where there is none.
const Measurement* measurementOf(const Figure& figure);
const Timing* timingOf(const Figure& figure);

enum class Verdict { NotMeasured, Failed, Wrong, Unchecked, Verified };
Verdict verdictOf(const Figure& figure);
/// The first device on which that stage gave a wrong result, or null. Such a stage has no modelled figures either.
const Device* whereWrong(const ReportSubject& subject, std::size_t stage);
/// "✓ same results", "✗ wrong result"
Message verdictText(const Program& program, const Figure& figure);
Html verdictHtml(const Program& program, const Figure& figure);

/// "×1.40" if `after` is the faster, "tie" or "too noisy".
Message gainText(const Timing& before, const Timing& after);
/// Empty unless both have times, at the same sizes.
Message gainText(const Figure& before, const Figure& after);
/// "± 1.2 %"
std::string spreadText(const Timing& timing);

/// The last step, or "original".
Message labelOf(const Program& stage);
/// With its number, as a link to its loops, and marked if it is forced or approximate.
Html stageHtml(const Program& stage);
/// "forced" or "approximate"; nothing for a stage that keeps the results.
Html caveatBadge(const Program& stage);
std::string anchorOf(const Program& stage);

/// Its id and name, and whether it is a software or an emulated device.
Html deviceHtml(const Device& device);
/// What its times are worth. Empty for real hardware.
Message caveatOf(const Device& device);

Html badge(const std::string& tone, const Message& text);

} // namespace loopscope::report
