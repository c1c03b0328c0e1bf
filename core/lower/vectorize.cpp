// Cuts a vector loop into a main loop over whole vectors, and a tail that steps down through narrower ones.

#include "lower/widen.h"

namespace loopscope {
namespace {

constexpr int fewestTailLanes = 4;

/// The lanes combined pairwise.
Expr foldLanes(Op op, const Expr& vector, int from, int count) {
    if (count == 1)
        return convert(laneOf(vector, integer(from)),
                       bytesOf(vector->type) < bytesOf(Type::I32) ? Type::I32 : vector->type);
    return binary(op, foldLanes(op, vector, from, count / 2), foldLanes(op, vector, from + count / 2, count / 2));
}

/// A loop over the groups of `copies` vectors in the range of `loop`. Each copy has accumulators of its own.
Block vectorLoop(const For& loop, const Block& body, int lanes, int copies, const std::string& comment,
                 const PassContext& context) {
    For head = overGroups(loop, std::int64_t{lanes} * copies);
    if (head.mostTrips == 0 || constantOf(isBeforeEnd(head, head.begin)) == 0)
        return {};
    head.unroll = loop.unroll == Loop::wholly ? Loop::wholly : 1;
    Code main{head, {}, {}, comment};
    std::vector<Accumulator> accumulators;
    for (std::int64_t copy = 0; copy < copies; ++copy)
        append(main.body,
               widen(loop, body, named(loop.counter) + copy * lanes * loop.step, lanes, accumulators, context));

    Block block{std::move(main)};
    for (const auto& [cell, op, vector] : accumulators) {
        const Expr total = element(context.names.fresh("total"), cell->type, {});
        block.insert(block.begin(), assign(vector, broadcast(identityOf(op, cell->type), lanes)));
        block.push_back(
            {Declare{total->text, total->type},
             {assign(total, convert(foldLanes(op, vector, 0, lanes), cell->type)), {Do{foldInto(op, cell, total)}}}});
    }
    for (const Accumulator& accumulator : accumulators)
        block = {Code{Declare{accumulator.vector->text, accumulator.vector->type, {}, lanes}, std::move(block)}};
    return block;
}

/// Threads take whole vectors, but their sums must be scalars: each adds up a vector's lanes by itself.
Block threadedWithSums(const Code& code, const PassContext& context) {
    const For& loop = *code.as<For>();
    constexpr std::int64_t vectorsInChunk = 64;
    const std::int64_t chunk = vectorsInChunk * loop.lanes * loop.unroll;
    For chunks = overGroups(loop, chunk);
    chunks.counter = context.names.fresh(counterOf(loop.counter) + "_first");
    For within = overRest(loop, chunk);
    within.lanes = loop.lanes;
    within.unroll = loop.unroll;
    const For rest = within;
    within.begin = named(chunks.counter);
    within.end = within.begin + chunk * loop.step;
    within.mostTrips = chunk;
    return vectorizeLoops({{chunks, {{within, code.body}}}, {rest, code.body}}, context);
}

Block vectorized(const Code& code, const PassContext& context) {
    const For& loop = *code.as<For>();
    if (!loop.threadSums.empty())
        return threadedWithSums(code, context);
    const int copies = loop.unroll == Loop::wholly ? 1 : loop.unroll;
    Block block = vectorLoop(loop, code.body, loop.lanes, copies, code.comment, context);
    std::int64_t done = std::int64_t{loop.lanes} * copies;
    for (int lanes = copies > 1 ? loop.lanes : loop.lanes / 2; lanes == loop.lanes || lanes >= fewestTailLanes;
         lanes /= 2) {
        append(block, vectorLoop(overRest(loop, done), code.body, lanes, 1, "", context));
        done = lanes;
    }
    block.push_back({overRest(loop, done), code.body, {}, block.empty() ? code.comment : "remainder"});
    return block;
}

} // namespace

Block vectorizeLoops(Block block, const PassContext& context) {
    return rewriteLoops(std::move(block), [&](Code code) {
        return code.as<For>()->lanes == 1 ? Block{std::move(code)} : vectorized(code, context);
    });
}

} // namespace loopscope
