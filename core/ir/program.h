// A kernel after some steps: a tree of named loops with statements at its leaves.
//
// Every step is a change of variables. A leaf says which of the kernel's iterations it runs at each value of the
// loops around it, and for which values; loops have no bounds of their own. A Program is plain data, like a Kernel.
#pragma once

#include "ir/block_product.h"
#include "ir/grid_axis.h"
#include "ir/index.h"
#include "ir/kernel.h"
#include "ir/message.h"

namespace loopscope {

/// `stage ARRAY at LOOP`
struct Staging {
    std::string array;
    bool transpose = false;
    std::int64_t pad = 0;

    bool operator==(const Staging&) const = default;
};

/// `prefetch ARRAY at LOOP DISTANCE`
struct Prefetch {
    std::string array;
    std::int64_t distance = 1;

    bool operator==(const Prefetch&) const = default;
};

/// From `amx` or `dot`: the loop's part in a contraction. The loops of one contraction differ only in their role.
struct ProductMark {
    enum class Role { Rows, Columns, Depth };
    Role role = Role::Depth;
    std::optional<InstructionSet> instructions; ///< Unset for the best of the processor's vector instructions.
    /// The block of sums in registers; 0 for what suits the instructions.
    int rowRegisters = 0;
    int columnRegisters = 0;

    bool isAmx() const { return instructions == InstructionSet::Amx; }
    bool operator==(const ProductMark&) const = default;
};

struct Loop {
    static constexpr int wholly = -1;      ///< For `unroll`.
    static constexpr int deviceWidth = -1; ///< For `lanes`.

    std::string name;
    /// The counter only takes values `phase + k * step`; a negative step runs from high to low.
    std::int64_t step = 1;
    Expr phase;
    /// For the inner loop of a strip: the counter stays in [0, blockSize). Otherwise 0.
    std::int64_t blockSize = 0;
    /// The source loops it came from, as indices of Kernel::loops.
    std::vector<int> origins;

    int unroll = 1;
    int jam = 1;
    int lanes = 1;
    bool parallel = false;
    /// From `bind`. Loops that are nested directly in one another on the same axis are collapsed.
    std::optional<GridAxis> axis;
    std::vector<Staging> stagings;
    std::vector<Prefetch> prefetches;
    std::optional<ProductMark> product; ///< Compute devices ignore it.

    bool operator==(const Loop&) const = default;
};

struct Leaf {
    int statement = 0;
    /// The value of each source counter around the statement, in terms of the loops around the leaf.
    std::vector<Expr> counters;
    /// The leaf runs where all of these index conditions hold.
    std::vector<Expr> domain;
    /// The statement's body in terms of the loops around the leaf.
    Stmt body;

    bool operator==(const Leaf&) const = default;
};

/// A loop with its body, or a leaf.
struct Node {
    std::optional<Loop> loop;
    std::vector<Node> body;
    Leaf leaf;
    /// Part of a copy that `peel` set apart. Its loops repeat the main part's names, and steps cannot name them.
    bool peeled = false;
    /// A peeled copy that follows its main part.
    bool trailing = false;

    bool operator==(const Node&) const = default;
};

/// What holds an array on a compute device.
enum class Storage { Buffer, Image };

struct Program {
    std::shared_ptr<const Kernel> kernel;
    std::vector<Node> body;
    /// `stage ARRAY at top`
    std::vector<Staging> stagings;
    /// Variables to which `expand`, `contract` or `layout` gave other extents. The leaves' subscripts follow these.
    std::map<std::string, Variable> reshaped;
    /// The caller's arrays that `layout` replaced by converted copies: the subscripts in the copy of the caller's cell
    /// `cellName(0), cellName(1), …`.
    std::map<std::string, std::vector<Expr>> layouts;
    /// What `storage` has asked for. The CPU ignores it.
    std::map<std::string, Storage> storages;
    /// The variables that are stored in 16 bits, by `precision` or by their declaration. The leaves keep wide types.
    std::map<std::string, Type> precisions;
    /// Those of them with which the arithmetic is done in that type too.
    std::set<std::string> narrowArithmetic;
    /// The arrays that `constant` declares to be the same from call to call.
    std::set<std::string> constants;
    /// The text of each step so far.
    std::vector<std::string> steps;
    /// Every loop name that was ever given out.
    std::set<std::string> usedNames;
    /// Sizes that `specialize` has fixed. The code is right only for these values.
    Values fixedSizes;
    /// Floating-point sums and products may change order, so results match only to rounding.
    bool reassociates = false;
    /// A refused step was applied with `force`, so results may be wrong.
    bool forced = false;
    /// What the user should know about the last step, such as that it changed nothing. Often empty.
    Message note;

    /// The kernel's variable as this program stores it; null if there is none.
    const Variable* find(const std::string& variable) const;
    /// Those of `precisions` that a step chose, and that thus change the result.
    std::map<std::string, Type> loweredPrecisions() const;
    /// Whether floating-point sums may change order on a CPU: by `allow reassociate`, `amx` or `dot`.
    bool reordersSums() const;
};

/// The kernel before any step.
Program programOf(std::shared_ptr<const Kernel> kernel);

/// A node with the loops around it, outermost first. It points into the tree it came from.
struct Placed {
    const Node* node = nullptr;
    std::vector<const Loop*> around;
};

/// From top to bottom. `loopsOf` and `findLoop` leave peeled copies out.
std::vector<Placed> nodesOf(const std::vector<Node>& body);
std::vector<Placed> loopsOf(const std::vector<Node>& body);
std::vector<Placed> leavesOf(const std::vector<Node>& body);
std::optional<Placed> findLoop(const std::vector<Node>& body, const std::string& name);
/// The same loop, to be changed; null if there is none.
Node* loopNode(std::vector<Node>& body, const std::string& name);
/// Visits every node, parents first.
void forEachNode(std::vector<Node>& body, const std::function<void(Node&)>& visitor);

/// Whether it is a leaf whose iterations do not depend on that loop around it, as after `sink`.
bool isSunkInto(const Node& node, const std::string& loop);
/// Whether a leaf in the body reads or writes the array.
bool uses(const std::vector<Node>& body, const std::string& array);
/// Changes every Element of the array in the leaf.
void rewriteElements(Leaf& leaf, const std::string& array, const std::function<Expr(const Expr&)>& change);

/// Replaces loop names throughout the node's leaves and phases.
void substitute(Node& node, const Substitution& substitution, Type indexType);

/// The loop's marks as steps would spell them: "parallel", "unroll 4", "stage B".
std::vector<std::string> marksOf(const Loop& loop);

} // namespace loopscope
