#include "device/sizes.h"

#include "device/size_purposes.h"
#include "device/work.h"
#include "ir/opencl_origin.h"

#include <algorithm>
#include <cmath>

namespace loopscope::device {
namespace {

constexpr double mostDefaultBytes = 200 << 20;
/// The largest buffer that Vulkan and OpenCL's full profile promise, so that devices can share their default sizes.
constexpr double mostDefaultArrayBytes = 128 << 20;
constexpr double mostDefaultIterations = 2e10;

/// Sizes that the user gave may make arrays large from the first rung on, which is no reason to end the ladder there.
bool takesTooMuchMemory(const Kernel& kernel, const Values& sizes, const Values& first) {
    const double largest = bytesOfLargestArray(kernel, first);
    return bytesOfArrays(kernel, sizes) > std::max(mostDefaultBytes, 2 * bytesOfArrays(kernel, first)) ||
           (largest <= mostDefaultArrayBytes && bytesOfLargestArray(kernel, sizes) > mostDefaultArrayBytes);
}

std::vector<std::int64_t> roundNumbers() {
    std::vector<std::int64_t> numbers{1, 2, 3, 4, 5, 6, 8};
    for (std::int64_t unit = 1; unit <= 10'000'000; unit *= 10)
        for (const std::int64_t digits : {10, 12, 15, 20, 25, 30, 40, 50, 60, 80})
            numbers.push_back(digits * unit);
    return numbers;
}

Values suggestionsOf(const Kernel& kernel) {
    Values suggested;
    for (const Variable& variable : kernel.variables)
        if (variable.role == Variable::Role::Size && variable.suggestedValue && *variable.suggestedValue > 0)
            suggested[variable.name] = static_cast<std::int64_t>(*variable.suggestedValue);
    return suggested;
}

/// The file's own sizes lie on the ladder. Below them, all are cut off at `main`; beyond them, only the long ones grow,
/// so that three colours or a filter's width stay what they are.
std::vector<SizeRules::Wish> wishesFor(const Purposes& purposes, const Values& suggested, std::int64_t main,
                                       std::int64_t steps) {
    std::int64_t longest = 0;
    for (const auto& [purpose, size] : purposes)
        if (purpose == Purpose::Main && suggested.contains(size))
            longest = std::max(longest, suggested.at(size));
    std::vector<SizeRules::Wish> wishes;
    for (const auto& [purpose, size] : purposes) {
        std::int64_t value = std::array<std::int64_t, 6>{main, steps, 3, 1, main, 1}.at(static_cast<int>(purpose));
        if (const auto own = suggested.find(size); own != suggested.end()) {
            if (purpose != Purpose::Main && purpose != Purpose::Steps)
                value = own->second;
            else if (purpose == Purpose::Steps || main <= longest || 2 * own->second <= longest)
                value = std::min(value, own->second);
        }
        wishes.push_back({size, value});
    }
    return wishes;
}

std::vector<Rung> climb(const Kernel& kernel, const SizeRules& rules, const Purposes& purposes, const Values& fixed) {
    std::vector<Rung> ladder;
    const Values suggested = suggestionsOf(kernel);
    Values previous;
    // Gives false once arrays are too large.
    const auto tryRung = [&](std::int64_t main, std::int64_t steps) {
        const std::optional<Values> sizes =
            withOpenLimits(kernel, rules, purposes, fixed, wishesFor(purposes, suggested, main, steps));
        if (!sizes)
            return true;
        const double iterations = std::max(1.0, estimateIterations(kernel, *sizes));
        if (!ladder.empty() && (iterations > mostDefaultIterations || !fitTheirTypes(kernel, *sizes) ||
                                takesTooMuchMemory(kernel, *sizes, ladder.front().sizes)))
            return false;
        if (ladder.empty() || iterations >= 1.7 * ladder.back().iterations)
            ladder.push_back({*sizes, iterations});
        else if (*sizes == previous && iterations > ladder.back().iterations)
            ladder.back() = {*sizes, iterations}; // They can grow no further, as in arrays of fixed extent.
        previous = *sizes;
        return true;
    };
    constexpr std::int64_t usualSteps = 20;
    const std::vector<std::int64_t> numbers = roundNumbers();
    const auto isFree = [&](Purpose purpose) {
        return std::ranges::any_of(
            purposes, [&](const auto& each) { return each.first == purpose && !fixed.contains(each.second); });
    };
    for (const std::int64_t main : numbers)
        if (!tryRung(main, usualSteps) || !isFree(Purpose::Main))
            break;
    // Where the data cannot grow, more steps make up the time.
    if (isFree(Purpose::Steps) && !ladder.empty() && ladder.back().iterations < 1e8) {
        for (const std::int64_t steps : numbers)
            if (steps > usualSteps && !tryRung(numbers.back(), steps))
                break;
    }
    return ladder;
}

/// Without loops nothing tells what a size is for, so all are one power of two, which the usual tiles divide.
std::vector<Rung> climbEvenly(const Kernel& kernel, const SizeRules& rules, const Values& fixed) {
    std::vector<Rung> ladder;
    for (std::int64_t value = 32; value <= 1 << 24; value *= 2) {
        Values sizes = fixed;
        for (const std::string& name : sizeNamesOf(kernel))
            sizes.emplace(name, value);
        if (!fitTheirTypes(kernel, sizes) ||
            (!ladder.empty() && (sizes == ladder.back().sizes || bytesOfArrays(kernel, sizes) > mostDefaultBytes / 2)))
            break;
        if (!rules.objection(sizes))
            ladder.push_back({sizes, estimateIterations(kernel, sizes)});
        if (!ladder.empty() && ladder.back().iterations > mostDefaultIterations)
            break;
    }
    return ladder;
}

} // namespace

std::vector<Rung> sizeLadder(const Kernel& kernel, const Values& given) {
    requireKnownSizes(kernel, given);
    const SizeRules rules(kernel);
    if (std::vector<Rung> ladder =
            isUnlifted(kernel) ? climbEvenly(kernel, rules, given) : climb(kernel, rules, purposesOf(kernel), given);
        !ladder.empty())
        return ladder;
    // No sizes suit; a measurement at these will say why.
    Values sizes = given;
    for (const std::string& name : sizeNamesOf(kernel))
        sizes.emplace(name, 100);
    return {{sizes, 1}};
}

std::size_t nearestRung(const std::vector<Rung>& ladder, double iterations) {
    const auto distance = [&](const Rung& rung) { return std::abs(std::log(rung.iterations / iterations)); };
    return std::ranges::min_element(ladder, {}, distance) - ladder.begin();
}

Values emulatorSizes(const Kernel& kernel, const Values& given) {
    const std::vector<Rung> ladder = sizeLadder(kernel, given);
    return ladder[nearestRung(ladder, 2e4)].sizes;
}

} // namespace loopscope::device
