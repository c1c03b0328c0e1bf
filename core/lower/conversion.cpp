// Gives each array that `layout` reshaped or `precision` narrows a copy, and the nests that fill it and write it back.

#include "analysis/ranges.h"
#include "lower/draft.h"
#include "lower/precision.h"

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
    const auto layout = draft.program.layouts.find(array.name);
    const bool reshapes = layout != draft.program.layouts.end();
    const Expr inside = substitute(element(copy, array.type, reshapes ? layout->second : cell), subscripts);
    const std::string form =
        reshapes ? "its new layout" : std::string(shortName(draft.program.precisions.at(array.name)));
    Node nest =
        nestOver(draft, counters, array.extents,
                 {.statement = copyLeaf,
                  .domain = conjunctsOf(substitute(poly::conditionOf(cells, assumedSizes(draft.program)), subscripts)),
                  .body = {inwards ? inside : outside, inwards ? outside : inside}},
                 "convert " + array.name + (inwards ? " to " + form : " back"));
    for (Node* node = &nest; node->loop && !reshapes && array.fields.empty(); node = &node->body.front())
        node->loop->lanes = node->body.front().loop ? 1 : draft.vectors.bytes / bytesOf(array.type);
    return nest;
}

} // namespace

Conversions addConversions(Draft& draft) {
    Conversions conversions;
    const Program original = programOf(draft.program.kernel);
    for (const Variable* argument : draft.program.kernel->arguments()) {
        const Variable& array = *argument;
        const auto narrowed = draft.program.precisions.find(array.name);
        const bool narrows = narrowed != draft.program.precisions.end() && !array.storedAs &&
                             !goesStraightToImage(draft.program, array.name);
        if (!narrows && !draft.program.layouts.contains(array.name))
            continue;
        const std::string copy =
            draft.names.fresh(array.name + "_" + std::string(narrows ? shortName(narrowed->second) : "laid"));
        const bool once = draft.program.constants.contains(array.name);
        draft.declare({.declaration = {.name = copy,
                                       .type = array.type,
                                       .extents = draft.program.find(array.name)->extents,
                                       .holdsBits = true},
                       .source = array.name,
                       .isConverted = true});
        (once ? conversions.constants : conversions.copies).push_back(draft.memories.back().declaration);
        forEachNode(draft.program.body, [&](Node& node) {
            if (!node.loop)
                rewriteElements(node.leaf, array.name,
                                [&](const Expr& cell) { return element(copy, cell->type, cell->operands); });
        });
        const TouchedCells cells = cellsToCopy(original.body, array.name, array.extents);
        if (!poly::isEmpty(cells.read))
            (once ? conversions.prepare : conversions.in).push_back(conversionOf(draft, array, copy, cells.read, true));
        if (!poly::isEmpty(cells.written))
            conversions.out.push_back(conversionOf(draft, array, copy, cells.written, false));
    }
    return conversions;
}

} // namespace loopscope
