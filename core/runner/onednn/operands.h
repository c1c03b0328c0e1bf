// The runner's arrays as oneDNN takes them. The runner holds bf16 and f16 arrays as floats, so those are copied.
#pragma once

#include "runner/arrays.h"
#include "runner/onednn/api.h"

namespace loopscope::runner::onednn {

/// What becomes of an array that the job narrows: 16 bits, or floats with the same values.
enum class Width { Narrow, Wide };

class Operands {
public:
    Operands(Api& api, const Job& job, const Arrays& arrays);

    Type typeOf(const Tensor& tensor, Width width) const;
    /// Its first cell.
    void* dataOf(const Tensor& tensor, Width width);
    /// A tensor with one axis, as numbers.
    std::vector<float> valuesOf(const Tensor& tensor, std::size_t axis);
    double valueOf(const Expr& scalar) const;

    /// Keeps the contents that a narrowed result has now. Gives what puts them back.
    std::function<void()> keep(const Tensor& result, Width width);
    /// Copies a narrowed result into its array.
    void fetch(const Tensor& result, Width width);

private:
    const Array& arrayOf(const Tensor& tensor) const;
    bool isNarrowed(const Tensor& tensor) const { return job_.precisions.contains(tensor.array); }
    std::uint8_t* startOf(const Tensor& tensor, Width width);

    Api& api_;
    const Job& job_;
    const Arrays& arrays_;
    std::map<std::string, double> scalars_;
    std::map<std::pair<std::string, Width>, std::uint8_t*> copies_;
};

/// The axes of a tensor, outermost first.
using Order = std::vector<std::size_t>;
Order plainOrder(std::size_t rank);
bool liesInOrder(const Tensor& tensor, const Order& order);
/// oneDNN knows a layout by all of its strides, so axes of extent 1 get those that they have in this order.
Numbers stridesOf(const Tensor& tensor, const Order& order);
/// Without gaps, in plain order.
Numbers denseStrides(const Numbers& extents);

} // namespace loopscope::runner::onednn
