#include "runner/foreign_outputs.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstring>

namespace loopscope::runner {
namespace {

double valueOfHalf(std::uint16_t bits) {
    const int exponent = (bits >> 10) & 31;
    const int fraction = bits & 1023;
    const double size = exponent == 31 ? (fraction == 0 ? HUGE_VAL : std::nan(""))
                                       : std::ldexp(fraction + (exponent > 0 ? 1024 : 0), std::max(exponent, 1) - 25);
    return (bits >> 15) != 0 ? -size : size;
}

/// An array's cells as numbers. Halves are held as 16-bit integers, and only the launch plan knows which those are.
class Numbers {
public:
    Numbers(const Job& job, const Array& array) : array_(array), type_(array.argument->type) {
        for (const Launch::Dispatch* dispatch : dispatchesOf(job.plan.launches))
            for (const Launch::Parameter& parameter : dispatch->parameters)
                if (parameter.name == array.argument->name && parameter.type == Type::F16)
                    type_ = Type::F16;
    }

    double operator[](std::size_t at) const {
        if (type_ == Type::F16)
            return valueOfHalf(array_.as<std::uint16_t>()[at]);
        return withType(type_, [&]<class T>(T) { return static_cast<double>(array_.as<T>()[at]); });
    }

    std::string textAt(std::size_t at) const {
        return type_ == Type::F16 ? fmt::to_string((*this)[at])
                                  : withType(type_, [&]<class T>(T) { return fmt::to_string(+array_.as<T>()[at]); });
    }

    bool hasSameBits(const Array& other, std::size_t at) const {
        const std::size_t bytes = array_.bytes / array_.count;
        return std::memcmp(array_.data + at * bytes, other.data + at * bytes, bytes) == 0;
    }

    /// As a share of a cell's size. Test data keeps sums exact, so this can stay far below one lost term.
    double tolerance() const { return type_ == Type::F16 ? 0x1p-8 : type_ == Type::F32 ? 0x1p-17 : 0x1p-46; }
    bool areIntegers() const { return !isFloating(type_); }

    double rootMeanSquare() const {
        double sum = 0;
        for (std::size_t at = 0; at < array_.count; ++at)
            if (const double value = (*this)[at]; std::isfinite(value))
                sum += value * value;
        return std::sqrt(sum / static_cast<double>(array_.count));
    }

private:
    const Array& array_;
    Type type_;
};

std::string cellName(const Array& array, std::size_t at) {
    std::string subscripts;
    for (auto extent = array.shape.rbegin(); extent != array.shape.rend(); at /= *extent++)
        subscripts.insert(0, fmt::format("[{}]", at % *extent));
    return array.argument->name + subscripts;
}

bool differ(const Array& a, const Array& b) {
    return a.argument->written && std::memcmp(a.data, b.data, a.bytes) != 0;
}

} // namespace

std::optional<Difference> differenceOf(const Job& job, const Arrays& outputs, const Arrays& expected) {
    std::optional<Difference> found;
    for (std::size_t index = 0; index < outputs.size(); ++index) {
        if (!differ(outputs[index], expected[index]))
            continue;
        const Numbers ours(job, outputs[index]);
        const Numbers theirs(job, expected[index]);
        const double usual = theirs.rootMeanSquare();
        for (std::size_t at = 0; at < outputs[index].count; ++at) {
            const double a = ours[at];
            const double b = theirs[at];
            if (ours.areIntegers() ? ours.hasSameBits(expected[index], at) : a == b || (std::isnan(a) && std::isnan(b)))
                continue;
            const bool isRounding = !ours.areIntegers() && std::isfinite(b) &&
                                    std::abs(a - b) <= ours.tolerance() * std::max(std::abs(b), usual);
            if (!found || !isRounding)
                found = {isRounding, cellName(outputs[index], at), ours.textAt(at), theirs.textAt(at)};
            if (!isRounding)
                return found;
        }
    }
    return found;
}

Evidence evidenceOf(const Job& job, const Arrays& outputs, const Arrays& inputs) {
    std::size_t changed = 0;
    std::size_t notFinite = 0;
    for (std::size_t index = 0; index < outputs.size(); ++index) {
        if (!differ(outputs[index], inputs[index]))
            continue;
        const Numbers cells(job, outputs[index]);
        for (std::size_t at = 0; at < outputs[index].count; ++at) {
            changed += !cells.hasSameBits(inputs[index], at);
            notFinite += !std::isfinite(cells[at]);
        }
    }
    if (changed == 0)
        return Evidence::Unchanged;
    return notFinite == 0 ? Evidence::Full : 2 * notFinite > changed ? Evidence::NotFinite : Evidence::Partial;
}

} // namespace loopscope::runner
