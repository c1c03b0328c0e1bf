#include "document/saved_form.h"

#include "document/document.h"
#include "document/measurements.h"
#include "saved/measurements.h"

namespace loopscope::views {

saved::Document savedForm(const Draft& draft, const std::string& sourcePath) {
    return {.sourcePath = sourcePath,
            .source = draft.source,
            .reading = draft.reading,
            .running = draft.running,
            .sizes = draft.sizes,
            .steps = draft.history.text(),
            .pin = draft.pin,
            .deviceSchedules = draft.deviceSchedules};
}

Draft draftOf(const saved::Document& document) {
    Draft draft{.source = document.source,
                .reading = document.reading,
                .history = parseHistory(document.steps).history,
                .sizes = document.sizes,
                .running = document.running,
                .pin = document.pin,
                .deviceSchedules = document.deviceSchedules};
    draft.viewedRow = static_cast<int>(draft.history.entries.size());
    return draft;
}

std::vector<saved::StoredMeasurement> presentMeasurements(const Document& document) {
    if (document.isReplaying() || document.replay().stages.empty())
        return {};
    const Draft& draft = document.draft();
    std::vector<saved::StoredMeasurement> found;
    for (const Device& device : document.measurements().devices()) {
        const auto add = [&](const Stage& stage, const std::string& source, const ReadOptions& reading) {
            const Figure figure = document.measurements().figure(stage, device);
            if (!figure.stale && figure.measurement() != nullptr)
                found.push_back(saved::storedForm(*figure.measurement(), saved::fingerprint(source, reading),
                                                  stage.variant->program.steps, draft.running.compilerFlags));
        };
        for (const Stage& stage : document.replay().stages)
            add(stage, draft.source, draft.reading);
        if (draft.pin && draft.pinned)
            add(*draft.pinned, draft.pin->source, draft.pin->reading);
    }
    return found;
}

} // namespace loopscope::views
