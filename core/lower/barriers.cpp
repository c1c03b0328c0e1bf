// Barriers go wherever a phase may touch memory that an earlier one has written, or write what one has read, with no
// barrier between them. Memory is told apart by its name alone, which can cost a barrier but never lose one.

#include "analysis/access.h"
#include "lower/grid.h"

#include <algorithm>

namespace loopscope {
namespace {

bool isPhase(const Code& code) {
    const For* loop = code.as<For>();
    return loop != nullptr && loop->axis && loop->axis->level == GridAxis::Level::Item;
}

bool holdsPhase(const Code& code) {
    return isPhase(code) || std::ranges::any_of(code.body, holdsPhase) || std::ranges::any_of(code.otherwise, holdsPhase);
}

struct Use {
    std::string memory;
    bool writes = false;
    bool byFirstItem = false;

    auto operator<=>(const Use&) const = default;
};
using Uses = std::set<Use>;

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

    /// `pending` are the uses since the last barrier.
    void placeBarriers(Block& block, Uses& pending) const {
        for (auto code = block.begin(); code != block.end(); ++code) {
            if (const auto* barrier = code->as<Barrier>()) {
                settle(*barrier, pending);
            } else if (isPhase(*code) || !holdsPhase(*code)) {
                const Uses uses = usesOf(*code);
                if (const std::optional<Barrier> needed = barrierBetween(pending, uses)) {
                    if (code != block.begin() && (code - 1)->as<Barrier>() != nullptr)
                        (code - 1)->head = *needed;
                    else
                        code = block.insert(code, {*needed}) + 1;
                    settle(*needed, pending);
                }
                pending.insert(uses.begin(), uses.end());
            } else {
                placeWithin(*code, pending);
            }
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
    void placeWithin(Code& code, Uses& pending) const {
        Uses first = pending;
        placeBarriers(code.body, first);
        if (code.as<Declare>() != nullptr || (code.as<For>() != nullptr && code.as<For>()->neverEmpty && code.as<For>()->axis)) {
            pending = first;
        } else if (code.as<For>() != nullptr && !code.as<For>()->axis) {
            // The next iteration starts with what this one leaves.
            first.merge(Uses(pending));
            placeBarriers(code.body, first);
            pending.merge(first);
        } else {
            placeBarriers(code.otherwise, pending);
            pending.merge(first);
        }
    }

    Uses usesOf(const Code& code) const {
        Uses uses;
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

    void settle(const Barrier& barrier, Uses& pending) const {
        std::erase_if(pending, [&](const Use& use) { return barrier.global || !isGlobal_.at(use.memory); });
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
    Uses pending;
    synchronizer.placeBarriers(block, pending);
    synchronizer.guard(block);
    return block;
}

} // namespace loopscope
