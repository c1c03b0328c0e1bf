#include "tune/suggest_proposals.h"

#include "analysis/contraction.h"
#include "analysis/instance.h"
#include "transform/editing.h"

#include <algorithm>
#include <fmt/format.h>

namespace loopscope::tune::suggesting {
namespace {

using Names = std::vector<std::string>;

class Proposer {
public:
    Proposer(const Program& program, int statement, const Estimate& estimate, const Setting& setting,
             Rehearsal& rehearsal)
        : program_(program), statement_(statement), leaf_(leafOf(program, statement)), loops_(leaf_.around),
          estimate_(estimate), setting_(setting), rehearsal_(rehearsal) {}

    std::vector<Proposal> propose() && {
        if (anyLoop([](const Loop& loop) { return loop.product.has_value(); })) {
            constants();
            threads();
            return std::move(found_);
        }
        const bool isBound = anyLoop([](const Loop& loop) { return loop.axis.has_value(); });
        vectors();
        jams();
        fusions();
        if (setting_.isCpu()) {
            products();
            orders();
            tiles();
            stagings();
            registerTile();
            threads();
        } else if (!isBound) {
            grids();
        }
        return std::move(found_);
    }

private:
    template <class Test>
    bool anyLoop(Test test) const {
        return std::ranges::any_of(loops_, [&](const Loop* loop) { return test(*loop); });
    }
    bool isInVectors() const { return estimate_.lanes != 1; }
    bool isUnrolled() const {
        return anyLoop([](const Loop& loop) { return loop.unroll == Loop::wholly; });
    }
    std::int64_t tripsAt(std::size_t depth) const { return estimate_.loops[depth].trips; }
    std::size_t innermost() const { return loops_.size() - 1; }

    /// A proposal whose steps do not fit is dropped.
    template <class Build>
    void offer(Idea idea, Build build) {
        Result<Proposal> proposal = attempt([&] {
            const poly::Budget budget;
            Proposal next{idea, statement_, {program_}};
            build(next);
            return next;
        });
        if (proposal)
            found_.push_back(*std::move(proposal));
    }

    /// Nests the statement's loops perfectly from that depth inwards, and gives their names.
    Names perfect(Sketch& sketch, std::size_t depth) const {
        sketch.isolate(depth, statementsIn(program_, loops_.back()->name));
        return sketch.loopsAround(statement_, depth);
    }

    std::string vectorStep(const std::string& loop) const {
        return setting_.isCpu() ? "vectorize " + loop : "vectorize " + loop + " 4";
    }

    void orders() {
        if (isInVectors() || isUnrolled())
            return;
        for (std::size_t depth = 0; depth < innermost(); ++depth) {
            const auto move = [&](Proposal& next) {
                Names order = perfect(next.sketch, depth);
                std::ranges::rotate(order, order.begin() + 1);
                next.sketch.take("reorder " + joined(order, " "));
                next.loop = order.back();
            };
            offer(Idea::Reorder, move);
            offer(Idea::Reorder, [&](Proposal& next) {
                move(next);
                next.sequel = next.sketch;
                next.sequel->take(vectorStep(next.loop));
            });
        }
    }

    /// Work-items come from the outermost independent loops.
    void grids() {
        for (std::size_t depth = 1; depth < loops_.size(); ++depth)
            if (setting_.isIndependent(*loops_[depth]) && !setting_.isIndependent(*loops_[depth - 1]))
                offer(Idea::Reorder, [&](Proposal& next) {
                    const Names order = perfect(next.sketch, depth - 1);
                    next.sketch.take(fmt::format("reorder {} {}", order[1], order[0]));
                    next.loop = order[1];
                });
    }

    void vectors() {
        if (isInVectors())
            return;
        const auto finish = [&](Proposal& next, std::size_t depth) {
            next.loop = next.sketch.loopsAround(statement_, depth).front();
            next.sketch.take(vectorStep(next.loop));
        };
        offer(Idea::Vectorize, [&](Proposal& next) { finish(next, innermost()); });
        if (statementsIn(program_, loops_.back()->name).size() > 1)
            offer(Idea::Vectorize, [&](Proposal& next) {
                next.sketch.isolate(innermost(), {statement_});
                finish(next, innermost());
            });
        // Loops as short as a filter's window are better unrolled, under a vector loop.
        constexpr std::int64_t mostCopies = 49;
        std::size_t depth = innermost();
        for (std::int64_t copies = 1; depth > 0 && (copies *= tripsAt(depth)) <= mostCopies;)
            offer(Idea::Vectorize, [&, outer = --depth](Proposal& next) {
                for (const Placed& inner : loopsOf(findLoop(program_.body, loops_[outer]->name)->node->body))
                    if (inner.node->loop->unroll != Loop::wholly)
                        next.sketch.take("unroll " + inner.node->loop->name);
                finish(next, outer);
            });
    }

    void jams() {
        constexpr int factor = 4;
        int copies = 1;
        for (const Loop* loop : loops_)
            copies *= loop->jam;
        // More copies than that, or copies of a register tile, run out of registers.
        if (copies > factor || isUnrolled() || copies * estimate_.accesses.size() > 4UL * factor)
            return;
        for (std::size_t depth = 0; depth < innermost(); ++depth)
            if (loops_[depth]->jam == 1 && tripsAt(depth) >= 2L * factor && !holdsStaging(depth))
                offer(Idea::Jam, [&](Proposal& next) {
                    next.loop = loops_[depth]->name;
                    next.sketch.take(fmt::format("jam {} {}", next.loop, factor));
                });
    }

    bool holdsStaging(std::size_t depth) const {
        return std::ranges::any_of(loops_.begin() + static_cast<std::ptrdiff_t>(depth), loops_.end(),
                                   [](const Loop* loop) { return !loop->stagings.empty(); });
    }

    bool missesMatter() const { return 6 * estimate_.missCycles > estimate_.cycles * estimate_.workers; }

    void tiles() {
        if (!missesMatter() || anyLoop([](const Loop& loop) { return loop.blockSize > 0; }) || isUnrolled())
            return;
        constexpr std::size_t mostLoops = 3;
        constexpr std::int64_t side = 32;
        for (std::size_t depth = loops_.size() - std::min(loops_.size(), mostLoops); depth < innermost(); ++depth) {
            // Square tiles suit a transposition, and long rows the prefetchers.
            for (const std::int64_t row : {side, 8 * side}) {
                if (tripsAt(innermost()) >= 2 * row && !holdsStaging(depth))
                    offer(Idea::Tile, [&](Proposal& next) {
                        next.sketch.take(fmt::format(
                            "tile {}={}", joined(perfect(next.sketch, depth), fmt::format("={} ", side)), row));
                        next.loop = next.sketch.loopsAround(statement_, loops_.size()).front();
                    });
            }
        }
    }

    /// A copy pays where the loop just inside it uses all of the copy again.
    void stagings() {
        if (!missesMatter())
            return;
        std::set<std::string> seen;
        for (const AccessStride& access : estimate_.accesses) {
            if (access.isBuffer || !seen.insert(access.array).second)
                continue;
            const bool walksColumns =
                std::abs(strideAlong(access, loops_.back()->name)) >= setting_.caches[0].lineBytes;
            for (std::size_t depth = 1; depth < innermost(); ++depth)
                if (strideAlong(access, loops_[depth]->name) == 0 && strideAlong(access, loops_[depth - 1]->name) != 0)
                    offer(Idea::Stage, [&](Proposal& next) {
                        next.array = access.array;
                        next.loop = loops_[depth - 1]->name;
                        next.sketch.take(
                            fmt::format("stage {} at {}{}", next.array, next.loop, walksColumns ? " transpose" : ""));
                    });
        }
    }

    /// For a sum whose vector loop is innermost: rows × vectors of its cells stay in registers through the summed
    /// loops.
    void registerTile() {
        const Stmt& body = leaf_.node->leaf.body;
        if (loops_.back()->lanes == 1 || !updateOf(body) || !body.isAssignment() ||
            !mentions(body.target, loops_.back()->name) ||
            anyLoop([](const Loop& loop) { return loop.blockSize > 0 || loop.jam != 1 || loop.unroll != 1; }))
            return;
        const auto isSummed = [&](const Loop* loop) { return !mentions(body.target, loop->name); };
        const auto rows = std::find_if_not(loops_.rbegin() + 1, loops_.rend(), isSummed);
        const auto summed = std::find_if(loops_.rbegin(), loops_.rend(), isSummed);
        if (rows == loops_.rend() || summed == loops_.rend())
            return;
        const std::size_t rowDepth = loops_.rend() - rows - 1;
        const std::size_t depth = std::min<std::size_t>(rowDepth, loops_.rend() - summed - 1);
        // 24 sums for the 32 registers that come with the widest vectors, and otherwise 12 for 16.
        constexpr int rowCount = 6;
        const int vectorCount = setting_.device.vectorBytes >= widestVectorBytes ? 4 : 2;
        offer(Idea::RegisterTile, [&](Proposal& next) {
            Names order = perfect(next.sketch, depth);
            const std::string row = order[rowDepth - depth];
            const std::string column = order.back();
            next.sketch.take(fmt::format("strip {} {}", column, vectorCount * estimate_.lanes));
            next.sketch.take(fmt::format("strip {} {}", row, rowCount));
            const Names parts = next.sketch.loopsAround(statement_, rowDepth);
            std::erase(order, row);
            order.pop_back();
            next.loop = parts[0];
            next.array = body.target->text;
            next.sketch.take(fmt::format("reorder {} {} {} {} {}", parts[parts.size() - 2], parts[0],
                                         joined(order, " "), parts[1], parts.back()));
            next.sketch.take("unroll " + parts[1]);
            next.sketch.take("unroll " + parts.back());
            next.sketch.take(fmt::format("stage {} at {}", next.array, next.loop));
        });
    }

    /// With the loop before or after, at the least shift that is legal.
    void fusions() {
        constexpr int mostShift = 2;
        for (std::size_t depth = 0; depth < loops_.size() && missesMatter(); ++depth) {
            const std::vector<const Node*> items =
                mainItemsOf(depth == 0 ? program_.body : findLoop(program_.body, loops_[depth - 1]->name)->node->body);
            for (std::size_t at = 1; at < items.size(); ++at) {
                const Node& first = *items[at - 1];
                const Node& second = *items[at];
                if (!first.loop || !second.loop || (&*first.loop != loops_[depth] && &*second.loop != loops_[depth]) ||
                    first.loop->parallel != second.loop->parallel)
                    continue;
                const auto shared = std::ranges::find_if(estimate_.accesses, [&](const AccessStride& access) {
                    return uses(first.body, access.array) && uses(second.body, access.array);
                });
                for (int shift = 0; shift <= mostShift && shared != estimate_.accesses.end(); ++shift) {
                    Names steps{fmt::format("fuse {} {}", first.loop->name, second.loop->name)};
                    if (shift > 0)
                        steps.insert(steps.begin(), fmt::format("shift {} {}", second.loop->name, shift));
                    if (const Program* fused = rehearsal_.after(steps)) {
                        found_.push_back({Idea::Fuse, statement_, {*fused, steps}, first.loop->name, shared->array});
                        break;
                    }
                }
            }
        }
    }

    void threads() {
        if (setting_.threads == 1 || !setting_.isCpu() || anyLoop([](const Loop& loop) { return loop.parallel; }))
            return;
        for (const Loop* loop : loops_)
            if (loop->unroll == 1)
                offer(Idea::Parallel, [&](Proposal& next) {
                    next.loop = loop->name;
                    next.sketch.take("parallel " + next.loop);
                });
    }

    void products() {
        const Stmt& body = leaf_.node->leaf.body;
        if (!body.isAssignment() || updateOf(body) != Op::Add ||
            (isFloating(body.target->type) && !program_.reassociates))
            return;
        const Names names = Sketch{program_}.loopsAround(statement_, 0);
        Names steps{"dot " + names.back()};
        if (setting_.device.ownId() == "amx" && names.size() >= 3)
            steps.insert(steps.begin(), "amx " + joined({names.end() - 3, names.end()}, " "));
        for (const std::string& step : steps)
            if (const Program* marked = rehearsal_.after({step}))
                found_.push_back({Idea::Product, statement_, {*marked, {step}}, names.back()});
    }

    /// Only for the operand of the columns, which is where a layer has its weights.
    void constants() {
        offer(Idea::Constant, [&](Proposal& next) {
            for (const Contraction& each : contractionsOf(program_, program_.precisions))
                if (each.leaf.statement == statement_)
                    next.array = each.b.cell->text;
            next.sketch.take("constant " + next.array);
        });
    }

    const Program& program_;
    int statement_;
    Placed leaf_;
    const std::vector<const Loop*>& loops_;
    const Estimate& estimate_;
    const Setting& setting_;
    Rehearsal& rehearsal_;
    std::vector<Proposal> found_;
};

} // namespace

std::vector<Proposal> proposalsFor(const Program& program, int statement, const Estimate& estimate,
                                   const Setting& setting, Rehearsal& rehearsal) {
    return Proposer(program, statement, estimate, setting, rehearsal).propose();
}

} // namespace loopscope::tune::suggesting
