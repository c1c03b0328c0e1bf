#include "device/library/shape.h"

#include <algorithm>
#include <tuple>

namespace loopscope::device::library {
namespace {

using runner::LibraryOperation;
using runner::Tensor;
using Kind = LibraryOperation::Kind;

[[noreturn]] void declineShape() {
    decline(message("its sum of products is neither a matrix product nor a convolution"));
}

/// Counters that together walk one axis, innermost first, with the strides of that one.
struct Axis {
    std::vector<std::string> counters;
    std::int64_t extent = 1;
    std::int64_t source = 0, weights = 0, result = 0;
};

/// A subscript `stride * walked + dilation * tap + constant`.
struct Reach {
    Access::Subscript subscript;
    std::string walked;
    std::string tap;
};

void append(Tensor& tensor, std::int64_t extent, std::int64_t stride) {
    tensor.extents.push_back(stride == 0 ? 1 : extent);
    tensor.strides.push_back(stride);
}

class ShapeFinder {
public:
    ShapeFinder(const SizedNest& nest, const SumOfProducts& sum)
        : nest_(nest), counters_(nest.countersOf(sum.statement())), guards_(nest.guardsOf(sum.conditions)),
          source_(nest.accessOf(sum.factors[0].element)), weights_(nest.accessOf(sum.factors[1].element)),
          result_(nest.accessOf(sum.cellOfEachSum(nest.kernel))) {
        operation_.source.zeroPoint = sum.factors[0].zeroPoint;
        operation_.weights.zeroPoint = sum.factors[1].zeroPoint;
    }

    Shape find() {
        for (const std::string& counter : counters_)
            if (nest_.trips(counter) > 1 &&
                source_.place.has(counter) + weights_.place.has(counter) + result_.place.has(counter) < 2)
                declineShape();
        for (const auto& term : result_.place.coefficients)
            if (std::ranges::count(counters_, term.first) == 0)
                declineShape();
        operation_.kind = orient();
        operation_.source.cells = {source_.array, source_.place.constant};
        operation_.weights.cells = {weights_.array, weights_.place.constant};
        operation_.result = {result_.array, result_.place.constant};
        if (operation_.kind == Kind::Matmul)
            describeMatmul();
        else
            describeConvolution();
        if (!guards_.empty())
            decline(message("a condition leaves out terms, and is not the padding of a convolution"));
        return {operation_, moves_};
    }

private:
    void swapOperands() {
        std::swap(source_, weights_);
        std::swap(operation_.source, operation_.weights);
    }

    /// Finds the kind, and which operand is its source.
    Kind orient() {
        if (!reachesOf(weights_, result_, source_).empty())
            swapOperands();
        reaches_ = reachesOf(source_, result_, weights_);
        if (!reaches_.empty())
            return Kind::Convolution;
        if (!reachesOf(result_, source_, weights_).empty()) {
            if (scattersFromWeights())
                swapOperands();
            reaches_ = reachesOf(result_, source_, weights_);
            return Kind::TransposedConvolution;
        }
        // The result's rows are contiguous, and the weights are the operand that shares its columns.
        const std::vector<Axis> rows = axesOf(true, false, true);
        const std::vector<Axis> columns = axesOf(false, true, true);
        if (!rows.empty() && (columns.empty() || isOutside(columns.back(), rows.back())))
            swapOperands();
        return Kind::Matmul;
    }

    /// The subscripts of `mixing` that add a counter of `walker` to one of `tapper`.
    std::vector<Reach> reachesOf(const Access& mixing, const Access& walker, const Access& tapper) const {
        std::vector<Reach> reaches;
        for (const Access::Subscript& subscript : mixing.subscripts) {
            Reach reach{subscript};
            for (const auto& [counter, coefficient] : subscript.value.coefficients)
                if (walker.place.has(counter) != tapper.place.has(counter))
                    (walker.place.has(counter) ? reach.walked : reach.tap) = counter;
            if (reach.walked.empty() || reach.tap.empty() || subscript.value.coefficients.size() != 2)
                continue;
            // `A[64 * i + k]` with `k < 64` is only a matrix behind one subscript.
            const auto passes = [&](const std::string& outer, const std::string& inner) {
                return subscript.value.of(outer) >= subscript.value.of(inner) * nest_.trips(inner);
            };
            if (mixing.subscripts.size() > 1 || !guards_.empty() ||
                !(passes(reach.walked, reach.tap) || passes(reach.tap, reach.walked)))
                reaches.push_back(reach);
        }
        return reaches;
    }

    /// A scatter treats both operands alike. The source is the one whose batch lies outside the other's channels, or
    /// else the one with more positions.
    bool scattersFromWeights() {
        reaches_ = reachesOf(result_, source_, weights_);
        const std::vector<Axis> ofSource = axesOf(true, false, true);
        const std::vector<Axis> ofWeights = axesOf(false, true, true);
        if (!ofSource.empty() && !ofWeights.empty())
            return isOutside(ofWeights.front(), ofSource.front());
        return nest_.trips(reaches_.back().tap) > nest_.trips(reaches_.back().walked);
    }

    Axis axisOf(const std::string& counter) const {
        return {{counter},
                nest_.trips(counter),
                source_.place.of(counter),
                weights_.place.of(counter),
                result_.place.of(counter)};
    }

    /// In the result, or else in the source. Strides are equal beside an extent of 1, and then the subscripts decide.
    bool isOutside(const Axis& a, const Axis& b) const {
        const auto rank = [&](const Axis& axis) {
            const auto subscript = std::ranges::find_if(
                result_.subscripts, [&](const auto& each) { return each.value.has(axis.counters.front()); });
            return std::tuple(axis.result, result_.subscripts.end() - subscript, axis.source, axis.extent);
        };
        return rank(a) > rank(b);
    }

    /// One for each counter outside the windows that moves just these arrays, outermost first.
    std::vector<Axis> axesOf(bool source, bool weights, bool result) const {
        std::vector<Axis> axes;
        for (const std::string& counter : counters_)
            if (source_.place.has(counter) == source && weights_.place.has(counter) == weights &&
                result_.place.has(counter) == result && std::ranges::none_of(reaches_, [&](const Reach& reach) {
                    return reach.walked == counter || reach.tap == counter;
                }))
                axes.push_back(axisOf(counter));
        std::ranges::sort(axes, [&](const Axis& a, const Axis& b) { return isOutside(a, b); });
        return axes;
    }

    /// Joins neighbours that are one run of cells in every array. There is always one axis at least.
    static std::vector<Axis> joined(const std::vector<Axis>& axes) {
        std::vector<Axis> runs{{}};
        for (Axis inner : axes) {
            Axis& outer = runs.back();
            if (inner.extent == 1)
                continue;
            if (outer.extent > 1 &&
                (outer.source != inner.source * inner.extent || outer.weights != inner.weights * inner.extent ||
                 outer.result != inner.result * inner.extent)) {
                runs.push_back(inner);
                continue;
            }
            inner.counters.insert(inner.counters.end(), outer.counters.begin(), outer.counters.end());
            inner.extent *= outer.extent;
            outer = inner;
        }
        return runs;
    }

    static Axis single(const std::vector<Axis>& axes) {
        const std::vector<Axis> runs = joined(axes);
        if (runs.size() > 1)
            decline(message("its channels or groups are not evenly spaced in memory"));
        return runs.front();
    }

    void appendToResult(const Axis& axis) {
        std::int64_t step = 1;
        for (const std::string& counter : axis.counters) {
            moves_[counter] = {operation_.result.extents.size(), step};
            step *= nest_.trips(counter);
        }
        append(operation_.result, axis.extent, axis.result);
    }

    void describeMatmul() {
        std::vector<Axis> rows = axesOf(true, false, true);
        std::vector<Axis> columns = axesOf(false, true, true);
        const std::vector<Axis> terms = axesOf(true, true, false);
        const std::vector<Axis> depths = joined(terms);
        if (columns.empty() || terms.empty() || depths.size() > 2)
            declineShape();
        if (rows.empty())
            rows.emplace_back();
        // Further rows and columns are batches, over which one operand is broadcast.
        std::vector<Axis> batches = axesOf(true, true, true);
        batches.insert(batches.end(), rows.begin(), rows.end() - 1);
        batches.insert(batches.end(), columns.begin(), columns.end() - 1);
        std::ranges::sort(batches, [&](const Axis& a, const Axis& b) { return isOutside(a, b); });
        Tensor& source = operation_.source.cells;
        Tensor& weights = operation_.weights.cells;
        for (const Axis& batch : batches) {
            append(source, batch.extent, batch.source);
            append(weights, batch.extent, batch.weights);
            appendToResult(batch);
        }
        append(source, rows.back().extent, rows.back().source);
        append(source, depths.back().extent, depths.back().source);
        append(weights, depths.back().extent, depths.back().weights);
        append(weights, columns.back().extent, columns.back().weights);
        appendToResult(rows.back());
        appendToResult(columns.back());
        if (depths.size() > 1) {
            operation_.slices = depths.front().extent;
            operation_.source.sliceStride = depths.front().source;
            operation_.weights.sliceStride = depths.front().weights;
        }
    }

    void describeConvolution() {
        // What does not join the batch is an axis of positions whose window has one tap.
        const std::vector<Axis> untapped = joined(axesOf(true, false, true));
        if (untapped.size() - 1 + reaches_.size() > 3)
            decline(message("its convolutions have at most three dimensions"));
        append(operation_.source.cells, untapped.front().extent, untapped.front().source);
        appendToResult(untapped.front());
        addChannels();
        for (auto axis = untapped.begin() + 1; axis != untapped.end(); ++axis) {
            append(operation_.source.cells, axis->extent, axis->source);
            append(operation_.weights.cells, 1, 0);
            appendToResult(*axis);
            operation_.windows.emplace_back();
        }
        for (const Reach& reach : reaches_)
            addWindow(reach);
    }

    void addChannels() {
        const Axis groups = single(axesOf(true, true, true));
        const Axis outputs = single(axesOf(false, true, true));
        const Axis inputs = single(axesOf(true, true, false));
        if (groups.extent > 1)
            append(operation_.weights.cells, groups.extent, groups.weights);
        append(operation_.weights.cells, outputs.extent, outputs.weights);
        append(operation_.weights.cells, inputs.extent, inputs.weights);
        const auto only = [](const Axis& axis, std::int64_t Axis::* stride) {
            Axis seen{axis.counters, axis.extent};
            seen.*stride = axis.*stride;
            return seen;
        };
        const Axis allInputs = single({only(groups, &Axis::source), only(inputs, &Axis::source)});
        append(operation_.source.cells, allInputs.extent, allInputs.source);
        appendToResult(single({only(groups, &Axis::result), only(outputs, &Axis::result)}));
    }

    /// Takes the guards that bound this reach. Gives the least and greatest of its values, less its constant.
    std::pair<std::int64_t, std::int64_t> takeGuards(const Reach& reach, std::int64_t last) {
        std::int64_t first = 0;
        Values falling = reach.subscript.value.coefficients;
        for (auto& term : falling)
            term.second = -term.second;
        std::erase_if(guards_, [&](const Linear& guard) {
            if (guard.coefficients == falling)
                last = std::min(last, guard.constant);
            else if (guard.coefficients == reach.subscript.value.coefficients)
                first = std::max(first, -guard.constant);
            else
                return false;
            return true;
        });
        if (first > last)
            decline(message("the convolution has no terms at these sizes"));
        return {first, last};
    }

    void addWindow(const Reach& reach) {
        const Axis walked = axisOf(reach.walked);
        const Axis tap = axisOf(reach.tap);
        const Linear& position = reach.subscript.value;
        const std::int64_t stride = position.of(reach.walked);
        const std::int64_t farthest = stride * (walked.extent - 1) + position.of(reach.tap) * (tap.extent - 1);
        auto [first, last] = takeGuards(reach, farthest);
        // Less than a stride of further cells belongs to the tensor too, which keeps it dense.
        if (last == farthest)
            last = std::max(last, std::min(last + stride - 1, reach.subscript.extent - 1 - position.constant));
        const bool scatters = operation_.kind == Kind::TransposedConvolution;
        operation_.windows.push_back({stride, position.of(reach.tap), first,
                                      scatters ? farthest - last : std::max<std::int64_t>(0, farthest - last)});
        Tensor& reached = scatters ? operation_.result : operation_.source.cells;
        reached.offset += first * reach.subscript.stride;
        append(reached, last - first + 1, reach.subscript.stride);
        append(operation_.weights.cells, tap.extent, tap.weights);
        if (scatters)
            append(operation_.source.cells, walked.extent, walked.source);
        else
            appendToResult(walked);
    }

    const SizedNest& nest_;
    std::vector<std::string> counters_;
    std::vector<Linear> guards_;
    Access source_, weights_, result_;
    std::vector<Reach> reaches_;
    LibraryOperation operation_;
    std::map<std::string, Move> moves_;
};

} // namespace

Shape shapeOf(const SizedNest& nest, const SumOfProducts& sum) {
    return ShapeFinder(nest, sum).find();
}

} // namespace loopscope::device::library
