// The code tree: what lowering makes and every target prints.
//
// Names that lowering makes up are unique through a suffix after "@"; printers turn them into identifiers.
#pragma once

#include "ir/block_product.h"
#include "ir/grid_axis.h"
#include "ir/index.h"
#include "ir/stmt.h"

#include <set>
#include <variant>

namespace loopscope {

struct Code;
using Block = std::vector<Code>;

/// `for (counter = begin; step > 0 ? counter < end : counter > end; counter += step) body`
struct For {
    std::string counter;
    Expr begin;
    Expr end;
    std::int64_t step = 1;
    std::string loop; ///< The program's loop that it is part of, if any.

    bool parallel = false;
    /// Scalars that each thread accumulates by itself.
    std::vector<std::pair<Op, std::string>> threadSums;
    /// If set, the indices along the axis share the iterations. Printers see it only where a work-item runs at most
    /// one, that at `begin`, which then holds the axis's name; `end` is null if it always runs.
    std::optional<GridAxis> axis;
    /// It takes the iterations that a factor leaves over.
    bool isRemainder = false;

    // Work for later passes; printers never see these set.
    int unroll = 1;
    int jam = 1;
    int lanes = 1;
    std::optional<std::int64_t> mostTrips;
    bool neverEmpty = false;
    /// Arrays in which different iterations update one cell.
    std::set<std::string> reductions;
    /// The body may use those arrays in other ways too, but never the cells that it updates.
    bool sumsStandApart = false;
};

/// `body` runs if the condition holds, and `otherwise` if not.
struct If {
    Expr condition;
    bool choosesFullTile = false;
};

/// Memory that exists while `body` runs, with no first value.
struct Declare {
    std::string name;
    Type type = Type::F32;
    std::vector<Expr> extents;
    int lanes = 1; ///< Above 1, every cell is a vector.
    bool onHeap = false;
    std::string source;     ///< The kernel's variable whose values it holds, if any.
    bool holdsBits = false; ///< Its cells take the 16 bits of a narrow `source`, where other copies stay wide.
};

struct Do {
    Stmt stmt;
    int statement = -1; ///< The kernel's statement that it stands for, if any.
    /// Every access may happen even where the conditions around it fail.
    bool canSpeculate = false;
    /// An update that other threads may apply to the same cell.
    bool atomic = false;
    bool inRemainder = false; ///< It stood in a remainder loop that was unrolled away.
};

struct PrefetchLine {
    Expr element;
};

/// Waits for all work-items of the group, and for what they wrote to local memory.
struct Barrier {
    bool global = false; ///< Also for what they wrote to buffers.
};

/// A call of one of the routines that `amx` and `dot` bring. An Element among the arguments is passed by address.
struct Invoke {
    enum class Routine {
        ClaimTiles,
        ReleaseTiles,
        Fill,       ///< (cells, byte, bytes)
        Interleave, ///< (column panel, depth): from [depth][columns] to [depth / group][columns][group], in place.
        Multiply,   ///< (sums, row panel, cells between its rows, column panel, depth)
        IfNaN,      ///< (sums): `body` runs if any is NaN.
    };
    Routine routine = Routine::Multiply;
    BlockProduct product;
    std::vector<Expr> arguments;
    int statement = -1; ///< The kernel's statement that it stands for, if any.
};

struct Code {
    std::variant<For, If, Declare, Do, PrefetchLine, Barrier, Invoke> head;
    Block body;
    Block otherwise;
    std::string comment;

    template <class Head>
    Head* as() {
        return std::get_if<Head>(&head);
    }
    template <class Head>
    const Head* as() const {
        return std::get_if<Head>(&head);
    }
};

/// Gives out names that nothing else has.
class NameSupply {
public:
    std::string fresh(const std::string& stem);

private:
    int count_ = 0;
};

void append(Block& block, Block more);
Code assign(Expr target, Expr value, int statement = -1);

/// The block inside these declarations, the first one outermost. An empty block stays empty.
Block declaring(const std::vector<Declare>& declarations, Block block);

/// Visits every node, parents first.
void forEachCode(const Block& block, const std::function<void(const Code&)>& visitor);
void forEachCode(Block& block, const std::function<void(Code&)>& visitor);
bool holdsLoop(const Code& code);

/// Applies `change` to every expression. The tree keeps its shape.
Block mapExprs(Block block, const std::function<Expr(const Expr&)>& change);
Block substitute(Block block, const Substitution& substitution, Type indexType);
Block renameMemory(Block block, const std::string& from, const std::string& to);

/// Replaces each loop by what `change` makes of it, inner loops first.
Block rewriteLoops(Block block, const std::function<Block(Code)>& change);

// Cutting a loop into groups of `factor` iterations, counted from its first.

/// The counter value at which iterations are left over.
Expr endOfGroups(const For& loop, std::int64_t factor);
/// A loop over the first iteration of each whole group, with no work pending.
For overGroups(const For& loop, std::int64_t factor);
/// A sequential loop over the iterations left over, with no work pending.
For overRest(const For& loop, std::int64_t factor);
/// Whether the iteration at that counter value is still within the loop's end.
Expr isBeforeEnd(const For& loop, const Expr& value);

} // namespace loopscope
