// layout: stores a whole array in another shape. Each cell gets a place of its own there, so no dependence changes.

#include "analysis/access.h"
#include "analysis/ranges.h"
#include "transform/marks.h"
#include "transform/steps/steps.h"

#include <algorithm>
#include <numeric>

namespace loopscope::steps {
namespace {

constexpr std::int64_t longestBlock = 4096;

struct Shape {
    std::vector<std::int64_t> order;
    std::int64_t blockedAxis = 0;
    std::int64_t blockLength = 1;
    std::int64_t pad = 0;

    /// The subscripts or extents in the new order, with the blocked axis as `blocks` and `withinBlock`.
    std::vector<Expr> arrange(const std::vector<Expr>& axes, const Expr& blocks, const Expr& withinBlock) const {
        std::vector<Expr> arranged(order.size());
        std::ranges::transform(order, arranged.begin(), [&](std::int64_t axis) {
            return blockLength > 1 && axis == blockedAxis ? blocks : axes[axis];
        });
        if (blockLength > 1)
            arranged.push_back(withinBlock);
        return arranged;
    }

    std::vector<Expr> subscripts(const std::vector<Expr>& cell) const {
        if (blockLength == 1)
            return arrange(cell, {}, {});
        return arrange(cell, quotient(cell[blockedAxis], blockLength), remainder(cell[blockedAxis], blockLength));
    }

    std::vector<Expr> extents(const std::vector<Expr>& old) const {
        std::vector<Expr> arranged =
            arrange(old, quotient(old[blockedAxis] + (blockLength - 1), blockLength), integer(blockLength));
        arranged.back() = arranged.back() + pad;
        return arranged;
    }
};

std::vector<std::int64_t> axesOf(const Variable& array) {
    std::vector<std::int64_t> axes(array.extents.size());
    std::iota(axes.begin(), axes.end(), 0);
    return axes;
}

Shape shapeFrom(const Arguments& arguments, const Variable& array) {
    const auto rank = std::ssize(array.extents);
    if (rank == 0)
        refuse(message("%1 is a scalar, which has no layout", array.name), array.name);
    Shape shape{.order = arguments[1].numbers, .pad = arguments[3].given() ? arguments[3].numbers[0] : 0};
    if (!std::ranges::is_permutation(shape.order, axesOf(array)))
        fail(Failure::Kind::Input,
             message("The order must name each dimension of %1 once; they are numbered from 0 to %2.", array.name,
                     rank - 1));
    if (const std::vector<std::int64_t>& block = arguments[2].numbers; !block.empty()) {
        if (block.size() != 2 || block[0] >= rank || block[1] == 0)
            fail(Failure::Kind::Input,
                 message("block needs a dimension of %1, from 0 to %2, and then a length, as in \"block 0 4\".",
                         array.name, rank - 1));
        shape.blockedAxis = block[0];
        shape.blockLength = block[1];
    }
    return shape;
}

void layOut(Program& program, const Arguments& arguments) {
    Variable array = memoryNamed(program, arguments[0].names[0]);
    const Shape shape = shapeFrom(arguments, array);
    if (std::ranges::is_sorted(shape.order) && shape.blockLength == 1 && shape.pad == 0 && !array.rowPointers)
        return;
    if (!uses(program.body, array.name))
        refuse(message("%1 is not used inside the nest", array.name), array.name);
    if (array.role == Variable::Role::Array && !program.layouts.contains(array.name)) {
        checkCellsExist(array, program.body);
        for (std::size_t axis = 0; axis < array.extents.size(); ++axis)
            program.layouts[array.name].push_back(named(cellName(axis)));
    }
    if (const auto copy = program.layouts.find(array.name); copy != program.layouts.end())
        copy->second = shape.subscripts(copy->second);
    changeSubscripts(program.body, array.name, [&](std::vector<Expr>& cell) {
        if (shape.blockLength > 1 && !isQuasiAffine(cell[shape.blockedAxis]))
            refuse(message("a dimension of %1 whose subscript depends on data cannot be blocked", array.name),
                   array.name);
        cell = shape.subscripts(cell);
    });
    program.reshaped[array.name] = {
        .name = array.name, .role = array.role, .type = array.type, .extents = shape.extents(array.extents)};
}

/// Each array of the loop with its last two dimensions swapped.
std::vector<Arguments> suggestTransposes(const Program& program, const Placed& placed) {
    std::vector<Arguments> offers;
    for (const Variable& variable : program.kernel->variables) {
        std::vector<std::int64_t> order = axesOf(*program.find(variable.name));
        if (order.size() < 2 || !uses(placed.node->body, variable.name))
            continue;
        std::swap(order[order.size() - 2], order.back());
        offers.push_back({nameArgument(variable.name), {.numbers = order}, {}, {}});
    }
    return offers;
}

} // namespace

StepDescription layout() {
    return {
        .name = "layout",
        .title = message("Layout"),
        .help = message("Stores a whole array with its dimensions in this order. \"block 1 4\" also cuts dimension "
                        "1 into blocks of 4, which go last; \"pad\" lengthens the rows. The caller's layout stays, "
                        "and the conversion is timed apart."),
        .example = "layout B 1 0",
        .parameters = {{.kind = Kind::Array, .label = message("Array")},
                       {.kind = Kind::Numbers, .label = message("Order"), .least = 0, .suggested = 0, .sliderEnd = 3},
                       {.kind = Kind::Numbers,
                        .label = message("Block: dimension and length"),
                        .keyword = "block",
                        .optional = true,
                        .least = 0,
                        .most = longestBlock},
                       paddingParameter()},
        .reshape = layOut,
        .suggest = suggestTransposes};
}

} // namespace loopscope::steps
