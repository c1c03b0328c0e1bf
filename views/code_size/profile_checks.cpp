#include "code_size/profile_checks.h"

#include "document/document.h"
#include "document/measurements.h"

namespace loopscope::views {

ProfileChecks::ProfileChecks(Document& document) : document_(document) {
    connect(&document, &Document::shown, this, &ProfileChecks::advance);
    connect(&document, &Document::sizesChanged, this, &ProfileChecks::advance);
    connect(&document, &Document::wasReset, this, [this] { results_.clear(); });
}

QByteArray ProfileChecks::keyOf(const Stage& stage) const {
    return stage.variant->work + document_.measurements().conditions({});
}

const Result<SizeCheck>* ProfileChecks::of(const Stage& stage) const {
    return results_.value(keyOf(stage)).get();
}

void ProfileChecks::advance() {
    std::vector<Stage> stages = document_.replay().stages;
    if (stages.empty() || !document_.draft().running.profile) {
        worker_.cancel();
        return;
    }
    stages.insert(stages.begin(), Stage(stages[document_.shownRow()]));
    if (document_.draft().pinned)
        stages.push_back(*document_.draft().pinned);
    const auto next = std::ranges::find_if(stages, [this](const Stage& stage) { return of(stage) == nullptr; });
    if (next == stages.end() || (worker_.isBusy() && running_ == keyOf(*next)))
        return;
    running_ = keyOf(*next);
    worker_.run(
        [this, variant = next->variant, options = document_.measurements().optionsFor(next->variant->program, {})](
            const std::stop_token& stop) { return bench_.check(variant->program, options, {.stop = stop}); },
        [this, key = running_](const Result<SizeCheck>& checked) {
            results_[key] = std::make_shared<const Result<SizeCheck>>(checked);
            emit changed();
            advance();
        });
}

} // namespace loopscope::views
