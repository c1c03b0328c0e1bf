#include "runner/narrow.h"

#include <algorithm>
#include <bit>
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

std::uint16_t bitsOf(Type narrow, float value) {
    const auto bits = std::bit_cast<std::uint32_t>(value);
    const auto shifted = [](std::uint32_t whole, int count) {
        return (whole + (1U << (count - 1)) - 1 + (whole >> count & 1)) >> count;
    };
    if (narrow == Type::BF16)
        return std::isnan(value) ? bits >> 16 | 0x40 : shifted(bits, 16);
    const std::uint32_t sign = bits >> 16 & 0x8000;
    const float size = std::abs(value);
    if (std::isnan(value))
        return sign | 0x7e00;
    if (size < 0x1p-14F)
        return sign | std::lrint(size * 0x1p24F);
    return sign | std::min(0x7c00U, shifted(std::bit_cast<std::uint32_t>(size * 0x1p-112F), 13));
}

float valueOfBits(Type narrow, std::uint16_t bits) {
    if (narrow == Type::BF16)
        return std::bit_cast<float>(std::uint32_t{bits} << 16);
    const std::uint32_t moved = (bits & 0x7fffU) << 13;
    const float size = (bits & 0x7c00) == 0x7c00 ? std::bit_cast<float>(moved | 0x7f800000)
                       : (bits & 0x7c00) == 0    ? static_cast<float>(bits & 0x3ff) * 0x1p-24F
                                                 : std::bit_cast<float>(moved) * 0x1p112F;
    return (bits & 0x8000) != 0 ? -size : size;
}

bool lowersPrecision(const Job& job) {
    const auto declared = std::ranges::count_if(job.arguments, [&](const Argument& argument) {
        return argument.storedAs && job.precisions.contains(argument.name);
    });
    return std::ssize(job.precisions) > declared;
}

void roundArrays(const Job& job, const Arrays& arrays) {
    for (const Array& array : arrays)
        if (const auto narrowed = job.precisions.find(array.argument->name);
            narrowed != job.precisions.end() && !array.argument->storedAs)
            withType(array.argument->type, [&]<class T>(T) {
                for (T& cell : array.as<T>())
                    cell = static_cast<T>(roundedTo(narrowed->second, static_cast<double>(cell)));
            });
}

} // namespace loopscope::runner
