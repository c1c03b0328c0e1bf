// Cuts a vector loop into a main loop over whole vectors, and a tail that steps down through narrower ones.
// Partial sums stay in their lanes for as long as the loops around let them.

#include "lower/widen.h"

#include <algorithm>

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

using Accumulators = std::vector<Accumulator>;

/// Clears the accumulators before the block, and adds them to their cells after it.
Block withAccumulators(Block block, const Accumulators& accumulators, const PassContext& context) {
    Block whole;
    std::vector<Declare> declarations;
    for (const auto& [cell, op, vector] : accumulators) {
        declarations.push_back({vector->text, vector->type, {}, vector->lanes});
        whole.push_back(assign(vector, broadcast(identityOf(op, cell->type), vector->lanes)));
    }
    append(whole, std::move(block));
    for (const auto& [cell, op, vector] : accumulators) {
        const Expr total = element(context.names.fresh("total"), cell->type, {});
        declarations.push_back({total->text, total->type});
        // A tree of choices would repeat its operands at every level.
        const bool chooses = op == Op::Min || op == Op::Max;
        whole.push_back(assign(total, convert(foldLanes(op, vector, 0, chooses ? 1 : vector->lanes), cell->type)));
        if (const std::string lane = context.names.fresh("lane"); chooses)
            whole.push_back({For{.counter = lane,
                                 .begin = integer(1),
                                 .end = integer(vector->lanes),
                                 .unroll = context.vectors.indexesLanes ? 1 : Loop::wholly,
                                 .mostTrips = vector->lanes - 1},
                             {{Do{updateWith(op, total, laneOf(vector, named(lane)))}}}});
        whole.push_back({Do{foldInto(op, cell, total)}});
    }
    return declaring(declarations, std::move(whole));
}

/// A loop over the groups of `copies` vectors in the range of `loop`. Each copy has accumulators of its own.
Block vectorLoop(const For& loop, const Block& body, int lanes, int copies, const std::string& comment,
                 Accumulators& accumulators, const PassContext& context) {
    For head = overGroups(loop, std::int64_t{lanes} * copies);
    if (head.mostTrips == 0 || constantOf(isBeforeEnd(head, head.begin)) == 0)
        return {};
    head.unroll = loop.unroll == Loop::wholly ? Loop::wholly : 1;
    Code main{head, {}, {}, comment};
    for (std::int64_t copy = 0; copy < copies; ++copy)
        append(main.body,
               widen(loop, body, named(loop.counter) + copy * lanes * loop.step, lanes, accumulators, context));
    return {std::move(main)};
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

Block vectorized(const Code& code, Accumulators& accumulators, const PassContext& context) {
    const For& loop = *code.as<For>();
    if (!loop.threadSums.empty())
        return threadedWithSums(code, context);
    const int copies = loop.unroll == Loop::wholly ? 1 : loop.unroll;
    Block block = vectorLoop(loop, code.body, loop.lanes, copies, code.comment, accumulators, context);
    std::int64_t done = std::int64_t{loop.lanes} * copies;
    for (int lanes = copies > 1 ? loop.lanes : loop.lanes / 2; lanes == loop.lanes || lanes >= fewestTailLanes;
         lanes /= 2) {
        append(block, vectorLoop(overRest(loop, done), code.body, lanes, 1, "", accumulators, context));
        done = lanes;
    }
    block.push_back({overRest(loop, done), code.body, {}, block.empty() ? code.comment : "remainder"});
    return block;
}

/// Whether one accumulator can serve for the whole of a node that holds its loop.
bool canSpan(const Code& code, const Accumulator& accumulator) {
    const std::string& array = accumulator.cell->text;
    if (const auto* loop = code.as<For>();
        loop != nullptr && (loop->parallel || loop->axis || mentions(accumulator.cell, loop->counter)))
        return false;
    if (const auto* declaration = code.as<Declare>(); declaration != nullptr && declaration->name == array)
        return false;
    if (const auto* branch = code.as<If>(); branch != nullptr && !isIndex(branch->condition))
        return false;
    return onlyUpdatesOf({code}, array) == accumulator.op;
}

/// Leaves those accumulators `open` that can span `parent`, which is null at the top.
Block vectorizeItems(const Block& items, const Code* parent, Accumulators& open, const PassContext& context) {
    Block result;
    for (const Code& code : items) {
        Accumulators own;
        const bool isVector = code.as<For>() != nullptr && code.as<For>()->lanes != 1;
        const Block made = isVector ? vectorized(code, own, context)
                                    : Block{Code{code.head, vectorizeItems(code.body, &code, own, context),
                                                 vectorizeItems(code.otherwise, &code, own, context), code.comment}};
        Accumulators closed;
        for (const Accumulator& accumulator : own)
            (parent != nullptr && canSpan(*parent, accumulator) ? open : closed).push_back(accumulator);
        append(result, withAccumulators(made, closed, context));
    }
    return result;
}

} // namespace

Block vectorizeLoops(Block block, const PassContext& context) {
    Accumulators none;
    block = vectorizeItems(block, nullptr, none, context);
    return block;
}

} // namespace loopscope
