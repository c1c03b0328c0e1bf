#include "code_size/profile_checks.h"

#include "device/device_profile.h"
#include "device/limits.h"
#include "document/document.h"
#include "document/measurements.h"

namespace loopscope::views {

namespace {

/// A profile that gets the very code that the device would.
std::shared_ptr<const DeviceProfile> standInFor(const Device& device,
                                                const std::shared_ptr<const DeviceProfile>& chosen) {
    const auto applying = profileFor(device, chosen);
    DeviceProfile profile = applying && *applying ? **applying : DeviceProfile{.kind = device.kind};
    profile.vectorBytes = targetFor(device, &profile).vectorBytes;
    profile.limits = device::stricter(device.limits, profile.limits);
    return std::make_shared<const DeviceProfile>(profile);
}

} // namespace

ProfileChecks::ProfileChecks(Document& document) : document_(document) {
    connect(&document.measurements(), &Measurements::figuresChanged, this, &ProfileChecks::advance);
    connect(&document, &Document::shown, this, &ProfileChecks::advance);
    connect(&document, &Document::sizesChanged, this, &ProfileChecks::advance);
    connect(&document, &Document::wasReset, this, [this] { results_.clear(); });
}

QByteArray ProfileChecks::keyOf(const Stage& stage, const Device& device) const {
    return stage.variant->work + document_.measurements().conditions(device.id);
}

const Result<SizeCheck>* ProfileChecks::of(const Stage& stage, const Device& device) const {
    return results_.value(keyOf(stage, device)).get();
}

std::optional<std::pair<Stage, Device>> ProfileChecks::nextCheck() const {
    std::vector<Stage> stages = document_.replay().stages;
    if (stages.empty())
        return std::nullopt;
    stages.insert(stages.begin(), Stage(stages[document_.shownRow()]));
    if (document_.draft().pinned)
        stages.push_back(*document_.draft().pinned);
    const Measurements& measurements = document_.measurements();
    for (const Stage& stage : stages) {
        if (document_.draft().running.profile && of(stage) == nullptr)
            return std::pair(stage, Device());
        for (const Device& device : measurements.chosenDevices())
            if (const Figure figure = measurements.figure(stage, device);
                !figure.stale && figure.failure() != nullptr && of(stage, device) == nullptr)
                return std::pair(stage, device);
    }
    return std::nullopt;
}

void ProfileChecks::advance() {
    const auto next = nextCheck();
    if (!next) {
        worker_.cancel();
        return;
    }
    const auto& [stage, device] = *next;
    if (worker_.isBusy() && running_ == keyOf(stage, device))
        return;
    running_ = keyOf(stage, device);
    MeasureOptions options = document_.measurements().optionsFor(stage.variant->program, device.id);
    if (!device.id.empty()) {
        options.device.clear();
        options.profile = standInFor(device, options.profile);
    }
    worker_.run([this, variant = stage.variant, options](
                    const std::stop_token& stop) { return bench_.check(variant->program, options, {.stop = stop}); },
                [this, key = running_](const Result<SizeCheck>& checked) {
                    results_[key] = std::make_shared<const Result<SizeCheck>>(checked);
                    emit changed();
                    advance();
                });
}

} // namespace loopscope::views
