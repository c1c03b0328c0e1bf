// An epilogue as oneDNN's bias, scales, zero points and post-ops.
#pragma once

#include "runner/onednn/operands.h"

namespace loopscope::runner::onednn {

/// Ways to ask for the same epilogue, best first. Each implementation takes only some.
enum class Phrasing {
    Scales,  ///< Leading factors are the primitive's scales.
    PostOps, ///< They are post-ops like the rest.
    Seeded,  ///< As Scales, but a tensor that is added is first copied into the result.
};

struct Fusion {
    Attributes attributes;
    Memory bias;
    bool readsResult = false;
    std::optional<Tensor> seed; ///< See Phrasing::Seeded.
};

/// `order` is that of the result's axes in memory.
Fusion fuse(Api& api, Operands& operands, const LibraryOperation& operation, const Order& order, Phrasing phrasing);

} // namespace loopscope::runner::onednn
