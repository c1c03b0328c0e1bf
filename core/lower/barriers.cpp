// Barriers go wherever a phase may touch memory that an earlier one has written, or write what one has read, with no
// barrier between them. Memory is told apart by its name alone, which can cost a barrier but never lose one.
//
// A branch or loop that holds a barrier also has one before it and one at its end. Without those, PoCL 3.1 lets all
// work-items follow the first one through the tests that lead up to such a place. With AVX-512 it does the same in a
// loop that follows, so there is one more before that.

#include "analysis/access.h"
#include "lower/grid.h"

#include <algorithm>
#include <utility>

namespace loopscope {
namespace {

bool isPhase(const Code& code) {
    const For* loop = code.as<For>();
    return loop != nullptr && loop->axis && loop->axis->level == GridAxis::Level::Item;
}

bool holdsPhase(const Code& code) {
    return isPhase(code) || std::ranges::any_of(code.body, holdsPhase) ||
           std::ranges::any_of(code.otherwise, holdsPhase);
}

bool holdsBarrier(const Code& code) {
    return code.as<Barrier>() != nullptr || std::ranges::any_of(code.body, holdsBarrier) ||
           std::ranges::any_of(code.otherwise, holdsBarrier);
}

bool holdsSequentialLoop(const Code& code) {
    return (code.as<For>() != nullptr && !code.as<For>()->axis) ||
           std::ranges::any_of(code.body, holdsSequentialLoop) ||
           std::ranges::any_of(code.otherwise, holdsSequentialLoop);
}

/// Its body runs exactly once.
bool isPlainScope(const Code& code) {
    const For* loop = code.as<For>();
    return code.as<Declare>() != nullptr || (loop != nullptr && loop->axis && loop->neverEmpty);
}

struct Use {
    std::string memory;
    bool writes = false;
    bool byFirstItem = false;

    auto operator<=>(const Use&) const = default;
};
using Uses = std::set<Use>;

/// What has happened since the last barrier.
struct Pending {
    Uses uses;
    bool anyWork = false;
    bool lastWasWithin = false; ///< That barrier stood within a branch or loop that has ended.
};

class Synchronizer {
public:
    Synchronizer(const DeviceCode::EntryPoint& entry, const std::set<std::string>& owned)
        : size_(entry.dispatch.groupSize) {
        for (const Declare& local : entry.locals)
            isGlobal_[local.name] = false;
        for (const Launch::Parameter& parameter : entry.dispatch.parameters)
            if (parameter.written && !owned.contains(parameter.name))
                isGlobal_[parameter.name] = true;
    }

    void placeBarriers(Block& block, Pending& pending) const {
        for (auto code = block.begin(); code != block.end(); ++code) {
            const bool isWork = isPhase(*code) || !holdsPhase(*code);
            if (!isWork && isPlainScope(*code)) {
                placeBarriers(code->body, pending);
                continue;
            }
            Uses uses = usesOf(*code);
            std::optional<Barrier> needed = barrierBetween(pending.uses, uses);
            if (!isWork)
                uses = placeWithin(*code);
            if (!needed &&
                ((pending.anyWork && holdsBarrier(*code)) || (pending.lastWasWithin && holdsSequentialLoop(*code))))
                needed.emplace();
            if (needed) {
                code = block.insert(code, {*needed}) + 1;
                settle(*needed, pending);
            }
            pending.uses.merge(uses);
            pending.anyWork = !holdsBarrier(*code);
            pending.lastWasWithin = pending.lastWasWithin || holdsBarrier(*code);
        }
    }

    /// Along an axis that no loop takes, only the first work-item works.
    void guard(Block& block) const {
        for (Code& code : block) {
            if (holdsPhase(code) && !isPhase(code)) {
                guard(code.body);
                guard(code.otherwise);
            } else if (const Expr test = testFor(code); code.as<Barrier>() == nullptr && !constantOf(test)) {
                const std::string comment = std::exchange(code.comment, "");
                code = {If{test}, {code}, {}, comment};
            }
        }
    }

private:
    /// For a branch or loop. Gives the uses that it leaves pending.
    Uses placeWithin(Code& code) const {
        const bool repeats = code.as<For>() != nullptr && !code.as<For>()->axis;
        const Uses all = usesOf(code);
        std::array<std::pair<Block*, Pending>, 2> ways{{{&code.body, {}}, {&code.otherwise, {}}}};
        for (auto& [block, pending] : ways)
            placeBarriers(*block, pending);
        Uses left;
        for (auto& [block, pending] : ways) {
            std::optional<Barrier> needed = repeats ? barrierBetween(pending.uses, all) : std::nullopt;
            if (!needed && pending.anyWork && holdsBarrier(code))
                needed.emplace();
            if (needed) {
                block->push_back({*needed});
                settle(*needed, pending);
            }
            left.merge(pending.uses);
        }
        return left;
    }

    Uses usesOf(const Code& code) const {
        Uses uses;
        if (!isPhase(code) && holdsPhase(code)) {
            for (const Block* block : {&code.body, &code.otherwise})
                for (const Code& inner : *block)
                    uses.merge(usesOf(inner));
            return uses;
        }
        forEachCode(Block{code}, [&](const Code& each) {
            if (const auto* action = each.as<Do>())
                for (const Access& access : accessesOf(action->stmt))
                    if (isGlobal_.contains(access.array()))
                        uses.insert({access.array(), access.isWrite, !isPhase(code)});
        });
        return uses;
    }

    std::optional<Barrier> barrierBetween(const Uses& earlier, const Uses& later) const {
        std::optional<Barrier> barrier;
        for (const Use& a : earlier)
            for (const Use& b : later)
                if (a.memory == b.memory && (a.writes || b.writes) && !(a.byFirstItem && b.byFirstItem))
                    barrier = Barrier{isGlobal_.at(a.memory) || (barrier && barrier->global)};
        return barrier;
    }

    void settle(const Barrier& barrier, Pending& pending) const {
        std::erase_if(pending.uses, [&](const Use& use) { return barrier.global || !isGlobal_.at(use.memory); });
        pending.anyWork = pending.lastWasWithin = false;
    }

    Expr testFor(const Code& code) const {
        std::vector<Expr> tests;
        for (int dimension = 0; dimension < gridDimensions; ++dimension) {
            const std::string axis = GridAxis{GridAxis::Level::Item, dimension}.name();
            bool isTaken = size_.at(dimension) == 1;
            forEachCode(Block{code}, [&](const Code& each) {
                isTaken = isTaken || (isPhase(each) && mentions(each.as<For>()->begin, axis));
            });
            if (!isTaken)
                tests.push_back(binary(Op::Eq, named(axis), integer(0)));
        }
        return allOf(tests);
    }

    GroupSize size_;
    std::map<std::string, bool> isGlobal_; ///< For the memory that work-items share.
};

} // namespace

Block synchronize(Block block, const DeviceCode::EntryPoint& entry, const std::set<std::string>& owned) {
    const GroupSize& size = entry.dispatch.groupSize;
    if (size == GroupSize{1, 1, 1})
        return block;
    const Synchronizer synchronizer(entry, owned);
    Pending pending;
    synchronizer.placeBarriers(block, pending);
    synchronizer.guard(block);
    return block;
}

} // namespace loopscope
