// Gives each work-item a texel to write:  for j {A}  =>  for j {for j_lane in 0..3 {A}}, with the new loop unrolled
// and moved as far in as it goes.

#include "analysis/access.h"
#include "analysis/legality.h"
#include "ir/result.h"
#include "lower/images.h"
#include "lower/images_shape.h"
#include "poly/sets.h"

#include <algorithm>

namespace loopscope {
namespace {

/// If the loop is the innermost that steps through the last axis of a write, the constant in that subscript.
std::optional<std::int64_t> offsetOfWrites(const Node& node, const std::string& array) {
    for (const Placed& placed : leavesOf(node.body)) {
        for (const Access& access : accessesOf(placed.node->leaf.body)) {
            if (!access.isWrite || access.array() != array || !access.isExact())
                continue;
            const Expr& last = access.element->operands.back();
            const LinearForm form(last);
            if (form.coefficientOf(node.loop->name) == 1 &&
                std::ranges::none_of(placed.around, [&](const Loop* inner) { return mentions(last, inner->name); }))
                return (form.constant % channels + channels) % channels;
        }
    }
    return std::nullopt;
}

bool cutIntoTexels(Node& node, const std::string& array, Type indexType) {
    Loop& loop = *node.loop;
    const bool plain = loop.step == 1 && loop.unroll == 1 && loop.jam == 1 && loop.lanes == 1 && !loop.axis &&
                       loop.stagings.empty() && loop.blockSize % channels == 0;
    const std::optional<std::int64_t> offset = plain ? offsetOfWrites(node, array) : std::nullopt;
    if (!offset || (loop.blockSize > 0 && *offset != 0))
        return false;
    const Expr lane = named(counterOf(loop.name) + "_lane@" + loop.name);
    substitute(node, {{loop.name, named(loop.name) * channels + lane - *offset}}, indexType);
    loop.blockSize /= channels;
    forEachNode(node.body, [&](Node& inner) {
        if (!inner.loop)
            inner.leaf.domain.insert(inner.leaf.domain.end(),
                                     {binary(Op::Ge, lane, integer(0)), binary(Op::Lt, lane, integer(channels))});
    });
    const auto canEnter = [&](const std::vector<Node>& body) {
        return body.size() == 1 && body[0].loop && body[0].loop->lanes == 1 && body[0].loop->stagings.empty() &&
               !mentions(body[0].loop->phase, lane->text);
    };
    std::vector<Node>* body = &node.body;
    while (canEnter(*body))
        body = &body->front().body;
    Node lanes{.loop = Loop{.name = lane->text,
                            .phase = integer(0),
                            .blockSize = channels,
                            .origins = loop.origins,
                            .unroll = Loop::wholly},
               .body = std::move(*body),
               .peeled = node.peeled};
    *body = {std::move(lanes)};
    return true;
}

} // namespace

std::optional<Program> withFourNeighbours(const Program& program, const std::string& array) {
    const Result<std::optional<Program>> result = attempt([&]() -> std::optional<Program> {
        const poly::Budget budget;
        Program coarser = program;
        bool changed = false;
        forEachNode(coarser.body, [&](Node& node) {
            changed = (node.loop && cutIntoTexels(node, array, program.kernel->indexType)) || changed;
        });
        return changed && !findViolation(coarser) ? std::optional(std::move(coarser)) : std::nullopt;
    });
    return result ? *result : std::nullopt;
}

} // namespace loopscope
