#include "export/reach.h"

#include "analysis/ranges.h"
#include "ir/result.h"

namespace loopscope::exporting {
namespace {

std::optional<Reach> lastCellOf(const Program& original, const Variable& array) {
    const poly::Budget budget;
    const TouchedCells touched = cellsToCopy(original.body, array.name, array.extents);
    std::vector<std::string> axes;
    axes.reserve(array.extents.size());
    for (std::size_t axis = 0; axis < array.extents.size(); ++axis)
        axes.push_back(cellName(axis));
    poly::Set cells = (touched.read | touched.written) & assumedSizes(original);
    const poly::Set sizes = poly::without(cells, axes);
    Expr offset = integer(0);
    for (const Expr& extent : array.extents) {
        // A bound that is not tight names a row in which nothing is touched. That row then counts whole.
        const bool isTight = poly::isSubset(sizes, poly::without(cells, axes));
        const std::string axis = axes.front();
        axes.erase(axes.begin());
        const auto range = isTight ? poly::rangeOf(poly::without(cells, axes), axis, sizes) : std::nullopt;
        const bool isBounded = range && range->end;
        const Expr last = (isBounded ? range->end : extent) - 1;
        offset = offset * extent + last;
        cells =
            isBounded ? poly::without(cells & poly::setOf(binary(Op::Eq, named(axis), last)), {axis}) : poly::nothing();
    }
    return Reach{poly::conditionOf(sizes, assumedSizes(original)), offset + 1};
}

} // namespace

std::optional<Reach> reachOf(const std::shared_ptr<const Kernel>& kernel, const Variable& array) {
    if (!array.extentInferred || array.rowPointers)
        return {};
    // Subscripts that isl cannot hold have extents that are bounded factor by factor.
    const auto reach = attempt([&] { return lastCellOf(programOf(kernel), array); });
    return reach ? *reach : std::nullopt;
}

} // namespace loopscope::exporting
