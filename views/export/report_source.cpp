#include "export/report_source.h"

#include "document/cache_study.h"
#include "document/document.h"
#include "document/measurements.h"
#include "document/text.h"
#include "report/report.h"

#include <QCoreApplication>

namespace loopscope::views {
namespace {

ReportSubject::Target targetOf(const Measurements& measurements, const std::vector<Stage>& stages,
                               const Device& device) {
    ReportSubject::Target target{device};
    for (const Stage& stage : stages) {
        const Figure figure = measurements.figure(stage, device);
        target.figures.push_back(figure.result && !figure.stale ? std::optional(*figure.result) : std::nullopt);
    }
    if (const Measurement* library = measurements.library(device.host);
        library != nullptr && device.kind == Device::Kind::Cpu && !device.emulated)
        target.library = library->library;
    return target;
}

ReportSubject subjectOf(const Document& document) {
    if (document.sourceFailure())
        fail(*document.sourceFailure());
    if (document.program() == nullptr || document.isStale())
        fail(Failure::Kind::Input, message("The steps are still being applied. Try again in a moment."));
    std::vector<Stage> stages = document.replay().stages;
    stages.resize(document.shownRow() + 1);
    std::erase_if(stages, [](const Stage& stage) { return !stage.enabled; });

    const Measurements& measurements = document.measurements();
    ReportSubject subject{.conditions = measurements.optionsFor(*document.program(), "cpu"),
                          .defines = document.draft().reading.defines,
                          .caches = document.cacheStudy().caches()};
    for (const Stage& stage : stages)
        subject.stages.push_back(stage.variant->program);
    for (const Device& device : measurements.chosenDevices())
        subject.targets.push_back(targetOf(measurements, stages, device));
    return subject;
}

} // namespace

std::function<Result<std::string>()> reportMaker(const Document& document) {
    return [subject = attempt([&] { return subjectOf(document); })]() -> Result<std::string> {
        return subject ? htmlReport(*subject, engineWords) : subject.failure();
    };
}

} // namespace loopscope::views
