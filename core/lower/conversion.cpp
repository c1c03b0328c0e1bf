// Gives each array that `layout` reshaped a copy, and the nests that fill it and write it back.

#include "analysis/ranges.h"
#include "lower/draft.h"

namespace loopscope {
namespace {

/// Visits the cells in the order of the caller's array.
Node conversionOf(Draft& draft, const Variable& array, const std::string& copy, const poly::Set& cells, bool inwards) {
    std::vector<std::string> counters;
    std::vector<Expr> cell;
    Substitution subscripts;
    for (std::size_t axis = 0; axis < array.extents.size(); ++axis) {
        counters.push_back(freshCounter(draft, array.extents.size() - 1 - axis));
        cell.push_back(subscripts[cellName(axis)] = named(counters.back()));
    }
    const Expr outside = element(array.name, array.type, cell);
    const Expr inside = substitute(element(copy, array.type, draft.program.layouts.at(array.name)), subscripts);
    return nestOver(
        draft, counters, array.extents,
        {.statement = copyLeaf,
         .domain = conjunctsOf(substitute(poly::conditionOf(cells, assumedSizes(draft.program)), subscripts)),
         .body = {inwards ? inside : outside, inwards ? outside : inside}},
        inwards ? "convert " + array.name + " to its new layout" : "convert " + array.name + " back");
}

} // namespace

Conversions addConversions(Draft& draft) {
    Conversions conversions;
    const Program original = programOf(draft.program.kernel);
    for (const auto& layout : draft.program.layouts) {
        const Variable& array = *original.find(layout.first);
        const std::string copy = draft.names.fresh(array.name + "_laid");
        draft.declare({.declaration = {copy, array.type, draft.program.find(array.name)->extents},
                       .source = array.name,
                       .isConverted = true});
        conversions.copies.push_back(draft.memories.back().declaration);
        forEachNode(draft.program.body, [&](Node& node) {
            if (!node.loop)
                rewriteElements(node.leaf, array.name,
                                [&](const Expr& cell) { return element(copy, cell->type, cell->operands); });
        });
        const TouchedCells cells = cellsToCopy(original.body, array.name, array.extents);
        if (!poly::isEmpty(cells.read))
            conversions.in.push_back(conversionOf(draft, array, copy, cells.read, true));
        if (!poly::isEmpty(cells.written))
            conversions.out.push_back(conversionOf(draft, array, copy, cells.written, false));
    }
    return conversions;
}

} // namespace loopscope
