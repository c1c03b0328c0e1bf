// Picks the rung of the ladder that a kernel is timed at, where the user gives no sizes.

#include "device/bench.h"
#include "device/sizes.h"
#include "device/work.h"

#include <algorithm>
#include <cmath>

namespace loopscope {

using namespace device;

namespace {

constexpr double targetSeconds = 0.1;
/// What a plain loop nest manages in that time on a desktop processor.
constexpr double targetIterations = 1e8;

/// `chosen`, or else the last rung at which no array is larger than a buffer may be. 0 bytes is no limit.
Values sizesForBuffers(const Kernel& kernel, const Values& given, const Values& chosen, std::int64_t bufferBytes) {
    const auto fit = [&](const Values& sizes) {
        return bytesOfLargestArray(kernel, sizes) <= static_cast<double>(bufferBytes);
    };
    if (bufferBytes == 0 || fit(chosen))
        return chosen;
    const std::vector<Rung> ladder = sizeLadder(kernel, given);
    const auto tooLarge = std::ranges::find_if_not(ladder, fit, &Rung::sizes);
    return tooLarge == ladder.begin() ? chosen : std::prev(tooLarge)->sizes;
}

} // namespace

Values device::measuredSizes(const std::vector<Rung>& ladder, const std::function<double(const Values&)>& secondsAt) {
    std::map<std::size_t, double> seconds;
    std::size_t rung = nearestRung(ladder, targetIterations / 30);
    while (ladder.size() > 1 && !seconds.contains(rung) && seconds.size() < 6) {
        seconds[rung] = std::max(secondsAt(ladder[rung].sizes), 1e-6);
        rung = nearestRung(ladder, ladder[rung].iterations * std::min(targetSeconds / seconds[rung], 30.0));
    }
    const auto distance = [](const auto& measured) { return std::abs(std::log(measured.second / targetSeconds)); };
    return ladder[seconds.empty() ? rung : std::ranges::min_element(seconds, {}, distance)->first].sizes;
}

bool isSlowEmulator(const Device& device) {
    return device.emulated && (device.kind != Device::Kind::Cpu || device.host.emulated);
}

Result<Values> sizesOn(const Device& device, const Kernel& kernel, const Values& given, Bench& bench,
                       const Progress& progress) {
    if (isSlowEmulator(device))
        return attempt([&] { return emulatorSizes(kernel, given); });
    Result<Values> sizes = bench.defaultSizes(kernel, given, progress);
    // A connected machine may have the compiler that this one lacks.
    if (!sizes && device.isRemote() && sizes.failure().kind == Failure::Kind::Device)
        sizes = estimatedSizes(kernel, given);
    return attempt([&] { return sizesForBuffers(kernel, given, *sizes, device.limits.bufferBytes); });
}

Values estimatedSizes(const Kernel& kernel, const Values& given) {
    if (const auto ladder = attempt([&] { return sizeLadder(kernel, given); }))
        return (*ladder)[nearestRung(*ladder, targetIterations)].sizes;
    // Whoever uses these sizes says what is wrong with the given ones.
    Values sizes = given;
    for (const std::string& name : sizeNamesOf(kernel))
        sizes.emplace(name, 100);
    return sizes;
}

} // namespace loopscope
