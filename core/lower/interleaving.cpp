// After `strip i 64; strip i_i 16; reorder i_i_i i_i_o`, the count of blocks lies inside the place within a block. Its
// bounds then follow from `0 <= 16 * i_i_o + i_i_i < 64`, and hide that it always runs from 0 to 4. Register tiles and
// the test for a full tile depend on knowing that.

#include "lower/draft.h"

#include <algorithm>

namespace loopscope {
namespace {

bool mentionsAny(const Expr& condition, const std::vector<std::string>& counters) {
    return std::ranges::any_of(counters, [&](const std::string& counter) { return mentions(condition, counter); });
}

/// The end of the loop's counter, if it starts at 0 and shares a block with a loop around it.
std::optional<std::int64_t> interleavedEnd(const Placed& placed) {
    const Expr counter = named(placed.node->loop->name);
    std::vector<std::string> withinBlocks;
    std::vector<std::string> others;
    for (const Loop* loop : placed.around)
        (loop->blockSize > 0 ? withinBlocks : others).push_back(loop->name);
    std::optional<std::int64_t> end;
    for (const Placed& leaf : leavesOf(placed.node->body)) {
        std::vector<Expr> ofBlocks = leaf.node->leaf.domain;
        std::erase_if(ofBlocks, [&](const Expr& each) { return mentionsAny(each, others); });
        if (std::ranges::none_of(ofBlocks, [&](const Expr& each) {
                return mentions(each, counter->text) && mentionsAny(each, withinBlocks);
            }))
            return std::nullopt;
        const poly::Set values = poly::setOf(ofBlocks);
        const std::optional<std::int64_t> last = poly::greatest(values, counter);
        if (!last || poly::least(values, counter) != 0)
            return std::nullopt;
        end = std::max(end.value_or(0), *last + 1);
    }
    return end;
}

} // namespace

void boundInterleavedLoops(Draft& draft) {
    for (const Placed& placed : loopsOf(draft.program.body)) {
        const Loop& loop = *placed.node->loop;
        if (loop.blockSize > 0 || loop.step != 1 || loop.axis || loop.product)
            continue;
        if (const std::optional<std::int64_t> end = interleavedEnd(placed)) {
            Node& node = *loopNode(draft.program.body, loop.name);
            node.loop->blockSize = *end;
            confine(node.body, loop.name, integer(*end));
        }
    }
}

} // namespace loopscope
