#include "runner/test_data.h"

#include "ir/result.h"
#include "runner/narrow.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <fmt/format.h>
#include <utility>

namespace loopscope::runner {
namespace {

/// The finaliser of SplitMix64.
std::uint64_t scramble(std::uint64_t x) {
    x = (x + 1) * 0x9e3779b97f4a7c15;
    x = (x ^ (x >> 30)) * 0xbf58476d1ce4e5b9;
    x = (x ^ (x >> 27)) * 0x94d049bb133111eb;
    return x ^ (x >> 31);
}

double sixteenths(std::uint64_t bits) {
    return static_cast<int>(1 + bits % 16) / 16.0;
}

int signOf(std::uint64_t bits) {
    return 1 - 2 * static_cast<int>(bits >> 63);
}

template <class T>
void fillDominant(const Array& array, std::uint64_t seed, DataKind kind) {
    const auto cells = array.as<T>();
    const std::size_t rank = array.shape.size();
    const std::size_t columns = rank > 0 ? array.shape[rank - 1] : 1;
    const std::size_t rows = rank > 1 ? array.shape[rank - 2] : 1;
    const double small = 0.25 / static_cast<double>(std::bit_ceil(std::max(rows, columns)));
    for (std::size_t at = 0; at < cells.size(); at += columns) {
        const std::size_t row = at / columns % rows;
        const std::uint64_t matrix = seed + at - row * columns;
        for (std::size_t column = 0; column < columns; ++column) {
            const std::uint64_t bits = scramble(matrix + (std::min(row, column) << 32) + std::max(row, column));
            const double value =
                sixteenths(bits) - (kind == DataKind::FineDominant ? static_cast<double>(bits) * 0x1p-69 : 0);
            if (rank > 1)
                cells[at + column] = static_cast<T>(row == column ? 1 + value : 2 * small * value);
            else
                cells[at + column] = static_cast<T>(kind == DataKind::Faint ? small * value : value * 15 / 16);
        }
    }
}

template <class T>
void fillFloating(const Array& array, std::uint64_t seed, DataKind kind) {
    const auto fill = [&, cells = array.as<T>()](auto valueOf) {
        for (std::size_t at = 0; at < cells.size(); ++at)
            cells[at] = static_cast<T>(valueOf(scramble(seed + at), at));
    };
    // Sparse arrays have their few values in the same places, so that products of them are not all zero.
    const std::uint64_t gap = std::bit_ceil(std::max<std::size_t>(1, array.count >> 18));
    switch (kind) {
    case DataKind::Coarse: return fill([](auto bits, auto) { return signOf(bits) * sixteenths(bits); });
    case DataKind::Fine:
        return fill(
            [](auto bits, auto) { return signOf(bits) * (0.125 + static_cast<double>(bits << 1) * 0x1.cp-65); });
    case DataKind::Wide:
        return fill([](auto bits, auto) { return signOf(bits) * sixteenths(bits) * (1 << (bits >> 8) % 11); });
    case DataKind::Sparse:
        return fill([&](auto bits, auto at) { return (scramble(at) & (gap - 1)) == 0 ? signOf(bits) : 0; });
    default: return fillDominant<T>(array, seed, kind);
    }
}

template <class T>
void fillIntegers(const Array& array, std::uint64_t seed, DataKind kind, const Interval* range) {
    // Small enough that long sums of products do not overflow an int.
    const std::uint64_t top = sizeof(T) == 1 ? std::numeric_limits<T>::max() : kind == DataKind::Wide ? 1000 : 30;
    const bool positive = std::is_unsigned_v<T> || array.argument->positive || kind == DataKind::Dominant ||
                          kind == DataKind::FineDominant;
    Interval values{1, static_cast<std::int64_t>(kind == DataKind::Faint ? 2 : top)};
    if (range != nullptr)
        values = *range;
    else if (kind == DataKind::Fine || kind == DataKind::Sparse)
        values = {0, kind == DataKind::Fine ? 3 : 1};
    if (array.argument->positive)
        values = {std::max<std::int64_t>(1, values.low), std::max<std::int64_t>(1, values.high)};
    const std::uint64_t choices = std::min<std::uint64_t>(values.high, std::numeric_limits<T>::max()) - values.low + 1;
    const bool bothSigns = !positive && range == nullptr && kind != DataKind::Fine;
    const auto cells = array.as<T>();
    for (std::size_t at = 0; at < cells.size(); ++at) {
        const std::uint64_t bits = scramble(seed + at);
        const auto value = values.low + static_cast<std::int64_t>((bits & 0xffffffff) * choices >> 32);
        // The least byte has no negation, which is where products of bytes go wrong.
        const bool reachesLeast = sizeof(T) == 1 && std::cmp_equal(values.high, top);
        cells[at] = static_cast<T>(
            !bothSigns || signOf(bits) > 0 ? value : -value - (reachesLeast && (bits >> 62 & 1) != 0 ? 1 : 0));
    }
}

template <class T>
void fillArgument(const Array& array, std::size_t position, const Problem& problem, DataKind kind) {
    const Argument& argument = *array.argument;
    const auto found = problem.ranges.find(argument.name);
    const Interval* range = found == problem.ranges.end() ? nullptr : &found->second;
    const std::uint64_t seed = scramble(position * 16 + static_cast<int>(kind));
    if (argument.role == Variable::Role::Size) {
        array.as<T>()[0] = static_cast<T>(problem.sizes.at(argument.name));
    } else if (argument.value) {
        array.as<T>()[0] = static_cast<T>(*argument.value);
    } else if (argument.role == Variable::Role::Scalar && range == nullptr) {
        // Neither 0 nor 1, unlike its neighbours, and as a threshold within the arrays' values.
        const int step = static_cast<int>(position * 3 % 7);
        array.as<T>()[0] = static_cast<T>(std::is_integral_v<T> ? 2 + step : (3 + step) / 16.0);
    } else if constexpr (std::is_integral_v<T>) {
        fillIntegers<T>(array, seed, kind, range);
    } else if (range != nullptr) {
        // These become subscripts once they are truncated.
        const auto choices = static_cast<std::uint64_t>(16 * (range->high - range->low + 1));
        for (std::size_t at = 0; at < array.count; ++at)
            array.as<T>()[at] = static_cast<T>(16 * range->low + scramble(seed + at) % choices) / 16;
    } else {
        fillFloating<T>(array, seed, kind);
    }
}

/// A table is part of the kernel, so it keeps its values at every size.
bool isGiven(const Argument& argument, bool ownContents) {
    return argument.contents && (ownContents || argument.isTable);
}

} // namespace

Arrays makeInputs(const Job& job, const Problem& problem, DataKind kind, bool ownContents) {
    Arrays inputs = allocate(job, problem.sizes, Placement::Aligned);
    for (std::size_t at = 0; at < inputs.size(); ++at) {
        const Array& array = inputs[at];
        const Argument& argument = *array.argument;
        array.reserve(Array::Pages::Huge);
        if (!isGiven(argument, ownContents))
            withType(argument.type, [&]<class T>(T) { fillArgument<T>(array, at, problem, kind); });
        else if (argument.contents->size() == array.bytes)
            std::ranges::copy(*argument.contents, array.data);
        else
            fail(Failure::Kind::Input, message("The data given for %1 does not have its size.", argument.name));
        // What ends up in a subscript must not be rounded out of its range.
        if (const auto narrowed = job.precisions.find(argument.name); narrowed != job.precisions.end() &&
                                                                      problem.ranges.contains(argument.name) &&
                                                                      !isGiven(argument, ownContents))
            withType(argument.type, [&]<class T>(T) {
                for (T& cell : array.as<T>())
                    cell = static_cast<T>(truncatedTo(narrowed->second, static_cast<double>(cell)));
            });
        if (argument.storedAs)
            for (float& cell : array.as<float>())
                cell = valueOfBits(*argument.storedAs, bitsOf(*argument.storedAs, cell));
    }
    return inputs;
}

std::string describeInputs(const Job& job, const Problem& problem, DataKind kind, bool ownContents) {
    std::string text = fmt::format("data {}", static_cast<int>(kind));
    for (const Argument& argument : job.arguments) {
        text += fmt::format("\n{} {} {} {} {} [{}]", argument.name, static_cast<int>(argument.role),
                            shortName(argument.storedAs.value_or(argument.type)), argument.written, argument.positive,
                            fmt::join(shapeOf(argument.extents, problem.sizes), ","));
        if (argument.value)
            text += fmt::format(" = {}", *argument.value);
        if (isGiven(argument, ownContents)) {
            const std::string_view bytes(reinterpret_cast<const char*>(argument.contents->data()),
                                         argument.contents->size());
            text += fmt::format(" #{}", std::hash<std::string_view>{}(bytes));
        }
    }
    for (const auto& [name, type] : job.precisions)
        if (problem.ranges.contains(name))
            text += fmt::format("\n{} fits {}", name, shortName(type));
    for (const auto& [name, size] : problem.sizes)
        text += fmt::format("\n{} = {}", name, size);
    for (const auto& [name, range] : problem.ranges)
        text += fmt::format("\n{} in {}..{}", name, range.low, range.high);
    return text;
}

} // namespace loopscope::runner
