// The C text of the routines that `amx` and `dot` call. In each definition, the first `$` stands for its own name.
//
// Only one function for each product uses the instructions, and it names them in an attribute. So the file builds
// without any flags, and runs on any processor: the others are plain C, and one of them is the fallback.
#pragma once

#include "ir/block_product.h"

#include <string>

namespace loopscope::routines {

/// The headers, the test of a processor's features and the request for tiles. A software model replaces just this.
std::string platform();
/// `int $(void)`: whether this process can use the instructions.
std::string usable(const BlockProduct& product);
/// `void $(void)`, for each thread before and after its tile instructions.
std::string claimTiles(const std::string& usable);
std::string releaseTiles(const std::string& usable);

/// These take the arguments that Invoke::Routine lists.
std::string withInstructions(const BlockProduct& product);
/// `widen` turns the bits of a bf16 into a float.
std::string withPlainLoops(const BlockProduct& product, const std::string& widen);
/// `record`, if not empty, is a byte that learns which of the two ran.
std::string multiply(const std::string& usable, const std::string& fast, const std::string& plain,
                     const std::string& record);
std::string interleave(const BlockProduct& product);
std::string holdsNaN(const BlockProduct& product);

} // namespace loopscope::routines
