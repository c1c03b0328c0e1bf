// The passes that put a program on the grid of a compute device, in the order in which they run:
//
//   mapping    gives axes to the loops that `bind` has left alone                  (mapping.cpp)
//   scratch    moves temporaries that are too large for a work-item to buffers     (scratch.cpp)
//   items      makes each loop of work-items one that takes a single value there   (items.cpp)
//   staging    puts buffers in registers or local memory, and shares their copies  (group_staging.cpp)
//   dispatches cuts the nest into host loops and entry points                      (dispatches.cpp, traffic.cpp)
//   barriers   makes the work-items of a group wait for one another                (barriers.cpp)
//
// A bound loop means what a parallel one does: its iterations run at once, and all end before the next statement.
// After `items`, the loops of work-items form *phases*: perfect nests that hold no further such loops. Everything
// around the phases is the same for all work-items of a group, which is what makes a barrier there safe.
#pragma once

#include "lower/draft.h"

#include <span>

namespace loopscope {

/// A work-item's own memory is meant for its registers.
constexpr std::int64_t mostPrivateBytes = 4096;
constexpr int gridDimensions = 3;
using GroupSize = std::array<std::int64_t, gridDimensions>;

inline bool isItemLoop(const Node& node) {
    return node.loop && node.loop->axis && node.loop->axis->level == GridAxis::Level::Item;
}
/// A loop of groups, or of all work-items whatever their group.
inline bool isGridLoop(const Node& node) {
    return node.loop && node.loop->axis && !isItemLoop(node);
}
/// These count the node itself.
bool holdsItemLoop(const Node& node);
bool holdsGridLoop(const Node& node);
/// The iterations of a bound loop that one index of its axis takes.
std::int64_t coarsenessOf(const Loop& loop);

/// Sets an axis, and `parallel`, on exactly the loops that run on the grid. Gives where temporaries are then to live.
HomeOptions mapLoops(Program& program, const DeviceTarget& target, std::vector<Message>& notes);
void moveLargeTemporaries(Draft& draft);
void formPhases(Draft& draft, const DeviceTarget& target);

/// Gives the memory further outer axes, which the body reaches through these subscripts.
void addOuterAxes(std::vector<Node>& body, Declare& declaration, const std::vector<Expr>& subscripts,
                  const std::vector<Expr>& extents);
/// A new loop of work-items around the body, in which `counter` stands for its counter.
Node itemLoop(Draft& draft, const std::string& counter, GridAxis axis, Draft::LoopFacts facts, std::vector<Node> body);

/// A body of phases as a single work-item sees it.
struct ItemView {
    std::vector<Node> body;  ///< Without the loops of work-items; their counters are those of `loops`.
    std::vector<Loop> loops; ///< Outermost first.
};
/// Nothing unless each cell of the array is one work-item's alone, or with `mayShareReads` each that is written.
std::optional<ItemView> ownersViewOf(const Draft& draft, const std::vector<Node>& body, const std::string& array,
                                     bool mayShareReads);
/// Spreads the copies of local staging buffers over all work-items of their group.
void shareCopies(Draft& draft);

/// Adds the bytes that the nests move, and the strides between neighbouring work-items.
void describeAccesses(const Draft& draft, std::span<const Node> nests, const poly::Set& known,
                      Launch::Dispatch& dispatch);

/// Turns private arrays that are only reached in whole vectors into arrays of vectors.
void useVectorMemory(Block& block);

/// Lets one work-item run what is in no loop of work-items, and puts barriers between phases that share memory.
/// `owned` are the buffers in which no work-item touches what another writes.
Block synchronize(Block block, const DeviceCode::EntryPoint& entry, const std::set<std::string>& owned);

} // namespace loopscope
