// The passes over a code tree, in the order in which `finish` runs them. None of them asks isl anything.
#pragma once

#include "lower/lower.h"

namespace loopscope {

struct PassContext {
    const Kernel& kernel;
    VectorUnit vectors;
    NameSupply& names;
};

/// Moves the choice between a full and a partial tile out of the loops that do not affect it.
Block hoistTileTests(Block block, const PassContext& context);
/// Gives each work-item of a mapped loop as many iterations as the loop's marks take at once.
Block coarsenMappedLoops(Block block, const PassContext& context);
Block jamLoops(Block block, const PassContext& context);
/// Makes updates that threads share safe: by sums for each thread where the cells are few, else atomically.
Block guardSharedUpdates(Block block, const PassContext& context);
Block vectorizeLoops(Block block, const PassContext& context);
Block unrollLoops(Block block, const PassContext& context);
/// Drops what can never run or is never used, and joins neighbouring tests.
Block tidy(Block block);

Block finish(Block block, const PassContext& context);

/// The value that leaves any other as it is under an update's operator.
Expr identityOf(Op op, Type type);
/// `target = target op value`, computed as C would.
Stmt updateWith(Op op, const Expr& target, const Expr& value);
/// Rewrites the disguised updates of these arrays in the forms that `updateWith` gives, which the passes rely on.
Stmt withPlainUpdates(Stmt stmt, const std::set<std::string>& arrays);
/// Like `updateWith`, for a partial result. A cell is left alone if nothing was added, as it may then lie outside its
/// array.
Stmt foldInto(Op op, const Expr& target, const Expr& sum);
/// The operator, if every access to the array in the block belongs to an update with that same one.
std::optional<Op> onlyUpdatesOf(const Block& block, const std::string& array);

} // namespace loopscope
