#include "runner/onednn/operands.h"

#include "runner/narrow.h"

#include <algorithm>
#include <numeric>

namespace loopscope::runner::onednn {

Operands::Operands(Api& api, const Job& job, const Arrays& arrays) : api_(api), job_(job), arrays_(arrays) {
    for (const Array& array : arrays) {
        const Argument& argument = *array.argument;
        if (argument.role == Variable::Role::Array)
            continue;
        const double value = withType(argument.type, [&]<class T>(T) { return static_cast<double>(array.as<T>()[0]); });
        const auto narrow = job.precisions.find(argument.name);
        scalars_[argument.name] = narrow == job.precisions.end() ? value : roundedTo(narrow->second, value);
    }
}

const Array& Operands::arrayOf(const Tensor& tensor) const {
    const auto array = std::ranges::find(arrays_, tensor.array, [](const Array& each) { return each.argument->name; });
    if (array == arrays_.end())
        throw std::logic_error("a library operation names an unknown array");
    return *array;
}

Type Operands::typeOf(const Tensor& tensor, Width width) const {
    return isNarrowed(tensor) && width == Width::Narrow ? job_.precisions.at(tensor.array)
                                                        : arrayOf(tensor).argument->type;
}

std::uint8_t* Operands::startOf(const Tensor& tensor, Width width) {
    const Array& array = arrayOf(tensor);
    if (!isNarrowed(tensor))
        return array.data;
    std::uint8_t*& copy = copies_[{tensor.array, width}];
    if (copy != nullptr)
        return copy;
    copy = static_cast<std::uint8_t*>(api_.allocate(array.count * bytesOf(typeOf(tensor, width))));
    const Type narrow = job_.precisions.at(tensor.array);
    const auto rounded = [&](float value) { return static_cast<float>(roundedTo(narrow, value)); };
    if (width == Width::Wide)
        std::ranges::transform(array.as<float>(), reinterpret_cast<float*>(copy), rounded);
    else
        std::ranges::transform(array.as<float>(), reinterpret_cast<std::uint16_t*>(copy),
                               [&](float value) { return bitsOf(narrow, value); });
    return copy;
}

void* Operands::dataOf(const Tensor& tensor, Width width) {
    return startOf(tensor, width) + tensor.offset * bytesOf(typeOf(tensor, width));
}

std::vector<float> Operands::valuesOf(const Tensor& tensor, std::size_t axis) {
    std::vector<float> values(tensor.extents[axis]);
    withType(typeOf(tensor, Width::Wide), [&]<class T>(T) {
        const auto* cells = static_cast<const T*>(dataOf(tensor, Width::Wide));
        for (std::size_t at = 0; at < values.size(); ++at)
            values[at] = static_cast<float>(cells[at * tensor.strides[axis]]);
    });
    return values;
}

double Operands::valueOf(const Expr& scalar) const {
    return runner::valueOf(scalar, scalars_).value();
}

std::function<void()> Operands::keep(const Tensor& result, Width width) {
    if (!isNarrowed(result))
        return [] {};
    std::uint8_t* start = startOf(result, width);
    return [start, kept = Bytes(start, start + arrayOf(result).count * bytesOf(typeOf(result, width)))] {
        std::ranges::copy(kept, start);
    };
}

void Operands::fetch(const Tensor& result, Width width) {
    if (!isNarrowed(result))
        return;
    const Type narrow = job_.precisions.at(result.array);
    const std::uint8_t* start = startOf(result, width);
    const std::span cells = arrayOf(result).as<float>();
    for (std::size_t at = 0; at < cells.size(); ++at)
        cells[at] = width == Width::Wide
                        ? static_cast<float>(roundedTo(narrow, reinterpret_cast<const float*>(start)[at]))
                        : valueOfBits(narrow, reinterpret_cast<const std::uint16_t*>(start)[at]);
}

Order plainOrder(std::size_t rank) {
    Order order(rank);
    std::iota(order.begin(), order.end(), 0);
    return order;
}

bool liesInOrder(const Tensor& tensor, const Order& order) {
    Numbers strides;
    for (const std::size_t axis : order)
        if (tensor.extents[axis] > 1)
            strides.push_back(tensor.strides[axis]);
    return std::ranges::is_sorted(strides, std::greater());
}

Numbers stridesOf(const Tensor& tensor, const Order& order) {
    Numbers strides = tensor.strides;
    std::int64_t span = 1;
    for (auto axis = order.rbegin(); axis != order.rend(); ++axis) {
        if (tensor.extents[*axis] == 1)
            strides[*axis] = span;
        span = std::max(span, strides[*axis] * tensor.extents[*axis]);
    }
    return strides;
}

Numbers denseStrides(const Numbers& extents) {
    Numbers strides(extents.size());
    std::exclusive_scan(extents.rbegin(), extents.rend(), strides.rbegin(), std::int64_t{1}, std::multiplies());
    return strides;
}

} // namespace loopscope::runner::onednn
