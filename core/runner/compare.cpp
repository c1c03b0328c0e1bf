#include "runner/compare.h"

#include "runner/narrow.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <fmt/format.h>

namespace loopscope::runner {
namespace {

/// Differences above this share of a cell's size are never accepted, however noisy the cell.
constexpr double largestShare = 1e-3;
/// After `precision`, this many steps of the narrow type take its place if they are more.
constexpr double narrowSteps = 4;

std::string cellName(const Array& array, std::size_t cell) {
    std::string subscripts;
    for (std::size_t axis = array.shape.size(); axis-- > 0; cell /= array.shape[axis])
        subscripts.insert(0, fmt::format("[{}]", cell % array.shape[axis]));
    return array.argument->name + subscripts;
}

template <class T>
double meanMagnitude(const T* values, std::size_t count) {
    double mean = 0;
    const double share = 1 / static_cast<double>(count);
    for (const T value : std::span(values, count))
        mean += std::isfinite(value) ? std::abs(static_cast<double>(value)) * share : 0;
    return mean;
}

template <class T>
Comparison compareCells(const Array& array, const T* wanted, const T* noise, const Tolerance* tolerance,
                        std::optional<Type> narrow) {
    const auto got = array.as<T>();
    const bool rounds = std::is_floating_point_v<T> && tolerance != nullptr;
    const double meanNoise = rounds ? meanMagnitude(noise, got.size()) : 0;
    const double meanSize = rounds ? std::max(tolerance->leastSize, meanMagnitude(wanted, got.size())) : 0;
    Likeness worst = Likeness::Identical;
    std::size_t worstCell = 0;
    for (std::size_t at = 0; at < got.size() && worst != Likeness::Different; ++at) {
        if (got[at] == wanted[at] || (std::isnan(got[at]) && std::isnan(wanted[at])))
            continue;
        if (narrow && static_cast<double>(got[at]) == roundedTo(*narrow, static_cast<double>(wanted[at])))
            continue;
        Likeness likeness = Likeness::Different;
        const double distance = std::abs(static_cast<double>(got[at]) - static_cast<double>(wanted[at]));
        if (rounds && std::isfinite(distance)) {
            const double size = std::max(meanSize, std::abs(static_cast<double>(wanted[at])));
            const auto denormal = static_cast<double>(std::numeric_limits<T>::min());
            // The least difference before a narrow rounding can become a whole step after it.
            const double steps = tolerance->narrowEpsilon * narrowSteps;
            const double epsilon =
                tolerance->roundsNarrowly ? tolerance->narrowEpsilon : std::numeric_limits<T>::epsilon();
            if (distance <= tolerance->noiseFactor * std::max(meanNoise, static_cast<double>(noise[at])) +
                                tolerance->roundings * epsilon * size + denormal)
                likeness =
                    distance <= std::max(largestShare, steps) * size + denormal ? Likeness::Close : Likeness::Unstable;
        }
        if (likeness > worst) {
            worst = likeness;
            worstCell = at;
        }
    }
    if (worst == Likeness::Identical)
        return {};
    return {worst, message("%1 is %2 where the original gives %3", cellName(array, worstCell),
                           fmt::to_string(+got[worstCell]), fmt::to_string(+wanted[worstCell]))};
}

} // namespace

Comparison compare(const Arrays& arrays, const Cells& expected, const Tolerance* tolerance,
                   const std::map<std::string, Type>& narrowed) {
    Comparison worst;
    for (std::size_t at = 0; at < arrays.size(); ++at) {
        const Array& array = arrays[at];
        if (!array.argument->written || std::memcmp(array.data, expected.of<std::uint8_t>(at), array.bytes) == 0)
            continue;
        const auto narrow = narrowed.find(array.argument->name);
        Comparison own = withType(array.argument->type, [&]<class T>(T) {
            return compareCells<T>(array, expected.of<T>(at), tolerance ? tolerance->noise.of<T>(at) : nullptr,
                                   tolerance, narrow == narrowed.end() ? std::nullopt : std::optional(narrow->second));
        });
        if (own.likeness > worst.likeness)
            worst = std::move(own);
    }
    return worst;
}

bool haveSameOutputs(const Arrays& a, const Arrays& b) {
    return std::ranges::equal(a, b,
                              [](const Array& x, const Array& y) { return std::memcmp(x.data, y.data, x.bytes) == 0; });
}

std::optional<Message> findStrayWrite(const Arrays& arrays, const Arrays& inputs) {
    for (std::size_t at = 0; at < arrays.size(); ++at) {
        const Array& array = arrays[at];
        if (!array.marginsIntact())
            return message("the kernel wrote outside %1", array.argument->name);
        if (!array.argument->written && std::memcmp(array.data, inputs[at].data, array.bytes) != 0)
            return message("the kernel changed %1, which the original only reads", array.argument->name);
    }
    return {};
}

} // namespace loopscope::runner
