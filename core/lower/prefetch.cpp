// Prefetching: one request for each cache line that a later iteration of the loop touches.

#include "analysis/ranges.h"
#include "lower/boxes.h"

namespace loopscope {
namespace {

constexpr std::int64_t lineBytes = 64;

void prefetchAt(Draft& draft, const Loop& loop, const Prefetch& prefetch, const std::string& array) {
    std::vector<Node>& body = draft.bodyOf(loop.name);
    const Type type = draft.program.find(prefetch.array)->type;
    const std::vector<Expr>& extents = draft.extentsOf(array);
    // Streams that lie far apart each get a walk of their own.
    for (const poly::BasicSet& piece : poly::piecesOf(touchedCells(body, array).certain)) {
        const Expr now = poly::conditionOf(poly::Set(isl_set_from_basic_set(piece.copy())));
        const poly::Set later =
            poly::setOf(substitute(now, {{loop.name, named(loop.name) + prefetch.distance * loop.step}}));
        if (extents.empty() || poly::isEmpty(later & assumedSizes(draft.program)))
            continue;
        std::vector<Side> box = boxAround(draft.program, later, extents);
        Side& columns = box.back();
        columns.stride = lineBytes / bytesOf(type);
        columns.extent = floorQuotient(columns.extent + (columns.stride - 1), columns.stride);
        const Walk walk = walkOver(draft, box, later);
        const Expr cell = element(array, type, walk.cell);
        body.insert(body.begin(),
                    nestOver(draft, walk.counters, walk.extents,
                             {.statement = prefetchLeaf, .domain = walk.domain, .body = {cell, cell}}, ""));
    }
}

} // namespace

void addPrefetches(Draft& draft) {
    for (const Loop& loop : snapshotOfLoops(draft))
        for (const Prefetch& prefetch : loop.prefetches)
            for (const std::string& array : storageOf(draft, draft.bodyOf(loop.name), prefetch.array))
                if (draft.memory(array) == nullptr ||
                    draft.memory(array)->stagedAt.value_or(draft.memory(array)->owner) != loop.name)
                    prefetchAt(draft, loop, prefetch, array);
}

} // namespace loopscope
