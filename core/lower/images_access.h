// Turns an entry point's accesses to an array into accesses to texels.
#pragma once

#include "lower/images_shape.h"

namespace loopscope {

/// The loops and tests around a statement, outermost first.
struct Surroundings {
    std::vector<For> loops;
    std::vector<Expr> conditions;

    /// The remainder of an index on division by `channels`, if that is always the same here.
    std::optional<std::int64_t> channelOf(const Expr& index) const;
};

/// What takes the place of a cell: as a target if `isWrite`, and otherwise as a value. It has the cell's lanes and the
/// image's value type.
using CellChange = std::function<Expr(const Expr& cell, bool isWrite, const Surroundings& around)>;

/// Changes each access to the shape's buffer, and converts between the cell's type and the image's.
void changeCells(Block& block, const ImageShape& shape, const CellChange& change);

/// The value of a cell, or of several neighbours, from the image.
Expr readFromImage(const ImageShape& shape, const std::string& image, const Expr& cell, const Surroundings& around);

/// Reads a texel once for a run of statements that need it several times.
Block withSharedTexels(Block block, const std::string& image);

/// An entry point that writes an array without touching its buffer.
struct TexelWriter {
    Block body;
    /// Copies the same work-items' texels from the image that they wrote to the one that they read.
    Block copyBack;
    bool readsImage = false;
};

/// Nothing unless each work-item has its texels to itself. Without `keepsOldCells`, the cells of those texels that it
/// does not write become undefined.
std::optional<TexelWriter> writerOf(const DeviceCode::EntryPoint& entry, const ImageShape& shape,
                                    const std::string& from, const std::string& to, bool keepsOldCells);

} // namespace loopscope
