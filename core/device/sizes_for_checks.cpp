// The awkward sizes at which a variant is held against the original.

#include "device/size_purposes.h"
#include "device/sizes.h"
#include "device/work.h"

#include <algorithm>

namespace loopscope::device {
namespace {

constexpr double mostCheckBytes = 16 << 20;
constexpr double mostCheckIterations = 4e6;

/// For each size, how many of its iterations make up its largest tile, vector or unrolled body.
Values tileSpans(const Program& program) {
    const Kernel& kernel = *program.kernel;
    const std::vector<Placed> loops = loopsOf(program.body);
    Values spans;
    for (const Placed& placed : loops) {
        const Loop& loop = *placed.node->loop;
        const std::int64_t copies =
            std::int64_t{std::max(1, loop.unroll)} * loop.jam * (loop.lanes == Loop::deviceWidth ? 16 : loop.lanes);
        for (const int origin : loop.origins) {
            std::int64_t block = 1; // What one iteration stands for, if this loop counts blocks.
            for (const Placed& other : loops)
                if (loop.blockSize == 0 && std::ranges::count(other.node->loop->origins, origin) > 0)
                    block = std::max(block, other.node->loop->blockSize);
            const std::int64_t span = std::max(loop.blockSize, copies * block) * std::abs(kernel.loops[origin].step);
            for (const std::string& size : sizeNamesOf(kernel))
                if (span > 1 && bounds(kernel.loops[origin], size))
                    spans[size] = std::max(spans[size], span);
        }
    }
    return spans;
}

class CheckChooser {
public:
    CheckChooser(const Program& program, const SizeRules& rules)
        : program_(program), rules_(rules), purposes_(purposesOf(*program.kernel)) {}

    /// `valueOf` takes a size and its place among the sizes. False if those sizes are too large for a check.
    bool add(const std::function<std::int64_t(const std::string&, std::size_t)>& valueOf, bool padded) {
        const Kernel& kernel = *program_.kernel;
        std::vector<SizeRules::Wish> wishes;
        for (const auto& [purpose, size] : purposes_) {
            const std::int64_t value = valueOf(size, wishes.size());
            const bool isSmall = (purpose == Purpose::Minor && !wideMinors) || (purpose == Purpose::Offset && !padded);
            if (purpose == Purpose::Storage)
                wishes.push_back({size, 1, padded ? 3 : 0});
            else
                wishes.push_back({size, isSmall ? 1 + (value - 1) % 5 : value});
        }
        // In some checks most of the guarded work runs, and in the others the limits cut it anywhere.
        const std::optional<Values> sizes =
            padded ? rules_.nearest(program_.fixedSizes, wishes)
                   : withOpenLimits(kernel, rules_, purposes_, program_.fixedSizes, wishes);
        if (!sizes || !fitTheirTypes(kernel, *sizes) || std::ranges::count(checks, *sizes, &Rung::sizes) > 0)
            return true;
        const double iterations = estimateIterations(kernel, *sizes);
        if (iterations > mostCheckIterations)
            return false;
        if (bytesOfArrays(kernel, *sizes) > mostCheckBytes) {
            if (std::ranges::count(bulky, *sizes, &Rung::sizes) == 0)
                bulky.push_back({*sizes, iterations});
            return false;
        }
        checks.push_back({*sizes, iterations});
        return true;
    }

    bool isMinor(const std::string& size) const {
        return std::ranges::count(purposes_, std::pair(Purpose::Minor, size)) > 0;
    }

    std::vector<Rung> checks;
    std::vector<Rung> bulky; ///< Few iterations, but on large arrays.
    bool wideMinors = false; ///< Otherwise they stay small, so that loops have iterations left.

private:
    const Program& program_;
    const SizeRules& rules_;
    Purposes purposes_;
};

} // namespace

std::vector<Rung> checkSizes(const Program& program, const SizeRules& rules, const Values& timed) {
    CheckChooser chooser(program, rules);
    using Triple = std::array<std::int64_t, 3>;
    bool padded = false;
    for (const Triple& values : {Triple{1, 1, 1}, {2, 3, 1}, {3, 1, 2}, {7, 5, 11}, {19, 13, 17}, {37, 67, 29}}) {
        chooser.add([&](const std::string&, std::size_t place) { return values.at(place % 3); }, padded);
        padded = !padded;
    }

    const auto spans = tileSpans(program);
    // One short of a tile, exactly one, one over, and two with a remainder that passes the smaller tiles inside.
    for (const int variant : {0, 1, 2, 3}) {
        const auto valueOf = [&](const std::string& size, std::size_t place) -> std::int64_t {
            const auto own = spans.find(size);
            if (own == spans.end())
                return Triple{5, 3, 7}.at(place % 3);
            const std::int64_t span = own->second;
            return variant < 3 ? span - 1 + variant : 2 * span + (span / 2 | 1);
        };
        if (spans.empty() || chooser.add(valueOf, variant % 2 == 0))
            continue;
        for (const auto& alone : spans)
            chooser.add([&](const std::string& size,
                            std::size_t place) { return size == alone.first ? valueOf(size, place) : 3; },
                        false);
    }
    chooser.wideMinors = true;
    for (const auto& minor : spans) {
        const std::int64_t wide = minor.second + 3;
        if (chooser.isMinor(minor.first))
            chooser.add(
                [&](const std::string& size, std::size_t) {
                    return size == minor.first ? wide : chooser.isMinor(size) ? 2 : 2 * wide + 5;
                },
                false);
    }
    if (!chooser.checks.empty())
        return chooser.checks;
    // Arrays of a large fixed extent are slow to fill, whatever the sizes, so three checks have to do.
    std::vector<Rung>& bulky = chooser.bulky;
    std::erase_if(bulky, [&](const Rung& each) {
        return bytesOfArrays(*program.kernel, each.sizes) > bytesOfArrays(*program.kernel, timed);
    });
    std::ranges::stable_sort(bulky, {}, &Rung::iterations);
    if (bulky.size() > 3)
        return {bulky.front(), bulky[bulky.size() / 2], bulky.back()};
    // Sizes that cannot shrink are still run next to guard pages.
    return bulky.empty() ? std::vector<Rung>{{timed, estimateIterations(*program.kernel, timed)}} : bulky;
}

} // namespace loopscope::device
