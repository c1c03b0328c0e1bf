// For a sum whose results feed later sums, as in a triangular solver, so that no split can give it a nest of its own.
// The innermost three loops are made one perfect nest by fusing and sinking, and can then run in blocks.

#include "tune/search/plans.h"

#include <algorithm>
#include <fmt/format.h>

namespace loopscope::tune {
namespace {

using Move = Nest::Move;
using Names = std::vector<std::string>;

class Recurrence {
public:
    Recurrence(Builder& builder, Choices& choices, const Machine& machine, int statement)
        : builder_(builder), choices_(choices), machine_(machine), statement_(statement),
          first_(builder.nest(statement).last() - 2) {}

    /// A block of the outermost loop takes each iteration of the next together, and the sums run along rows.
    bool withSumsInnermost() {
        if (canStandAlone() || !merge(nameAt(0), 1))
            return false;
        const auto rows = builder_.strip(nameAt(0), choices_.number(message("block rows"), {8, 16, 32, 64, 128}, 32));
        return rows && builder_.reorderExpanding({nameAt(2), rows->second}) && stream();
    }

    /// A tile of cells takes each term of its sums together. `summed` and `columns` count from the first of the three.
    bool withCellsInnermost(std::size_t summed, std::size_t columns) {
        if (canStandAlone() || !merge(nameAt(0), 2))
            return false;
        std::string step = "tile";
        // A sum that is innermost already runs whole, so that a temporary needs cells for one tile only.
        const std::size_t tiled = summed == 2 ? 2 : 3;
        for (std::size_t at = 0; at < tiled; ++at) {
            const std::int64_t size = at == summed ? choices_.number(message("depth"), {32, 64, 128, 256, 512}, 128)
                                      : at == columns
                                          ? choices_.number(message("block columns"), {32, 64, 128, 256, 512}, 128)
                                          : choices_.number(message("block rows"), {8, 16, 32, 64}, 16);
            step += fmt::format(" {}={}", nameAt(at), size);
        }
        if (!builder_.apply(step))
            return false;
        first_ += tiled;
        const Names order{nameAt(summed), nameAt(3 - summed - columns), nameAt(columns)};
        if (!builder_.reorderExpanding(order))
            return false;
        // The other sums that were fused in want nests of their own too.
        const std::vector<Node> items = itemsOf(order[2]);
        builder_.apply("split " + order[2]);
        const auto standsApart = [&](const Node& item) {
            return item.loop || isSunkInto(item, order[0]) ||
                   (builder_.cutAround(item.leaf.statement, first_ + 2) &&
                    builder_.cutAround(item.leaf.statement, first_ + 1));
        };
        return std::all_of(items.rbegin(), items.rend(), standsApart) && stream();
    }

private:
    std::string nameAt(std::size_t offset) const { return builder_.nest(statement_).name(first_ + offset); }
    bool canStandAlone() const { return Builder(builder_).isolate(statement_, first_); }
    std::vector<Node> itemsOf(const std::string& loop) const {
        return findLoop(builder_.program().body, loop)->node->body;
    }

    Names loopsIn(const std::string& loop) const {
        Names names;
        for (const Node& item : itemsOf(loop))
            if (item.loop)
                names.push_back(item.loop->name);
        return names;
    }

    /// Leaves the loop holding one loop and nothing else, and so on for this many levels.
    bool merge(const std::string& loop, int levels) {
        const Names inner = loopsIn(loop);
        if (levels == 0 || inner.empty())
            return true;
        // Each statement goes to the end of its own loop, before a fusion lengthens that.
        if (!std::ranges::all_of(inner, [&](const std::string& each) { return merge(each, levels - 1); }))
            return false;
        const std::vector<Node> items = itemsOf(loop);
        const auto firstLoop = std::ranges::find_if(items, [](const Node& item) { return item.loop.has_value(); });
        std::string host;
        for (auto item = firstLoop; item != items.end(); ++item) {
            if (item->loop)
                host = item->loop->name;
            else if (!builder_.sink(item->leaf.statement, host))
                return false;
        }
        for (auto item = firstLoop; item != items.begin();)
            if (!builder_.sink((--item)->leaf.statement, inner.front()))
                return false;
        const auto fuse = [&](const std::string& each) { return builder_.apply("fuse " + inner.front() + " " + each); };
        return std::all_of(inner.begin() + 1, inner.end(), fuse) && merge(inner.front(), levels - 1);
    }

    bool stream() {
        const std::vector<Plan> plans = streamPlans(builder_.nest(statement_), machine_, true);
        return !plans.empty() && std::ranges::min_element(plans, {}, &Plan::cost)->carryOut(builder_, choices_);
    }

    Builder& builder_;
    Choices& choices_;
    const Machine& machine_;
    int statement_;
    std::size_t first_; ///< The level of the outermost of the three loops.
};

} // namespace

std::vector<Plan> recurrencePlans(const Nest& nest, const Machine& machine) {
    std::vector<Plan> plans;
    if (!machine.isCpu() || nest.levels.size() < 3 || nest.sums.size() != 1)
        return plans;
    const std::size_t first = nest.last() - 2;
    const auto isStrip = [](const Nest::Level& level) { return level.loop.blockSize > 0; };
    if (!nest.isPlainFrom(first) || nest.firstOfBand() <= first || std::ranges::any_of(nest.levels, isStrip))
        return plans;
    const Expr& sum = nest.sums.front();
    std::size_t summed = nest.last();
    while (summed > first && mentions(sum, nest.name(summed)))
        --summed;
    if (mentions(sum, nest.name(summed)))
        return plans;

    const int statement = nest.statements.front();
    const double cost = (0.3 * nest.operations + 1) / machine.lanes(nest);
    for (std::size_t level = first; level <= nest.last(); ++level) {
        if (nest.count(Move::Far, level) > 0 || (level == summed && level != nest.last()))
            continue;
        plans.push_back({message("one nest in blocks, with vectors along %1", nest.name(level)), cost,
                         [=, &machine](Builder& builder, Choices& choices) {
                             Recurrence recurrence(builder, choices, machine, statement);
                             return level == summed ? recurrence.withSumsInnermost()
                                                    : recurrence.withCellsInnermost(summed - first, level - first);
                         }});
    }
    return plans;
}

} // namespace loopscope::tune
