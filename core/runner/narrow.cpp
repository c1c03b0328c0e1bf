#include "runner/narrow.h"

#include <algorithm>
#include <cmath>

namespace loopscope::runner {
namespace {

double greatestOf(Type narrow) {
    return narrow == Type::F16 ? 65504.0 : 0x1.fep127;
}

/// The worth of the last bit at this value.
double unitAt(Type narrow, double value) {
    return std::ldexp(epsilonOf(narrow), std::clamp(std::ilogb(value), narrow == Type::F16 ? -14 : -126, 127));
}

} // namespace

double epsilonOf(Type narrow) {
    return narrow == Type::F16 ? 0x1p-10 : 0x1p-7;
}

double roundedTo(Type narrow, double value) {
    value = static_cast<float>(value);
    const double unit = unitAt(narrow, value);
    const double rounded = std::nearbyint(value / unit) * unit;
    return std::abs(rounded) > greatestOf(narrow) ? std::copysign(INFINITY, value) : rounded;
}

double truncatedTo(Type narrow, double value) {
    const double unit = unitAt(narrow, value);
    return std::clamp(std::trunc(value / unit) * unit, -greatestOf(narrow), greatestOf(narrow));
}

void roundArrays(const Job& job, const Arrays& arrays) {
    for (const Array& array : arrays)
        if (const auto narrowed = job.precisions.find(array.argument->name); narrowed != job.precisions.end())
            withType(array.argument->type, [&]<class T>(T) {
                for (T& cell : array.as<T>())
                    cell = static_cast<T>(roundedTo(narrowed->second, static_cast<double>(cell)));
            });
}

} // namespace loopscope::runner
