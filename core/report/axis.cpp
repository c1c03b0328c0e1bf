#include "report/axis.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace loopscope::report {
namespace {

constexpr int mostIntervals = 7;

struct Unit {
    const char* name;
    double size;
};

/// The largest of which the value has at least one.
Unit unitFor(Plot::Quantity quantity, double value) {
    static constexpr std::array<Unit, 4> times{{{"ns", 1e-9}, {"µs", 1e-6}, {"ms", 1e-3}, {"s", 1}}};
    static constexpr std::array<Unit, 4> sizes{{{"B", 1}, {"KiB", 0x1p10}, {"MiB", 0x1p20}, {"GiB", 0x1p30}}};
    const auto& units = quantity == Plot::Quantity::Seconds ? times : sizes;
    Unit chosen = units.front();
    for (const Unit& unit : units)
        if (value > 0.999 * unit.size)
            chosen = unit;
    return chosen;
}

Axis linearAxis(Plot::Quantity quantity, double most) {
    const Unit unit = unitFor(quantity, most);
    const double span = most / unit.size;
    const double decade = std::pow(10, std::floor(std::log10(span / mostIntervals)));
    double step = decade;
    for (const int multiple : {10, 5, 2, 1})
        if (span <= multiple * decade * mostIntervals)
            step = multiple * decade;
    Axis axis{.unit = unit.name};
    for (int index = 0; (index - 1) * step < span; ++index)
        axis.ticks.push_back({index * step * unit.size, fmt::format("{:g}", index * step)});
    return axis;
}

Axis logarithmicAxis(Plot::Quantity quantity, double least, double most) {
    const double base = quantity == Plot::Quantity::Seconds ? 10 : 4;
    const auto exponentOf = [base](double value) { return std::log(value) / std::log(base); };
    // The margin keeps a dot off the row's label.
    const auto first = static_cast<int>(std::floor(exponentOf(least) - 0.05));
    const auto last = static_cast<int>(std::ceil(exponentOf(most)));
    const int stride = (last - first + mostIntervals - 1) / mostIntervals;
    Axis axis{.isLogarithmic = true};
    for (int exponent = first; exponent - stride < last; exponent += stride) {
        const double value = std::pow(base, exponent);
        const Unit unit = unitFor(quantity, value);
        axis.ticks.push_back({value, fmt::format("{:g} {}", value / unit.size, unit.name)});
    }
    return axis;
}

} // namespace

double Axis::placeOf(double value) const {
    const double start = ticks.front().value;
    const double end = ticks.back().value;
    value = std::clamp(value, start, end);
    return isLogarithmic ? std::log(value / start) / std::log(end / start) : value / end;
}

Axis axisFor(Plot::Quantity quantity, double least, double most, bool isLogarithmic) {
    return isLogarithmic ? logarithmicAxis(quantity, least, most) : linearAxis(quantity, most);
}

} // namespace loopscope::report
