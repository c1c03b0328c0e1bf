// Where an array's cells lie in an image.
//
// A texel holds four neighbours along the last axis. That axis runs across the image, and all others together run down
// it. Rows beyond those that every device allows go on in further bands to the right; a single long row is folded.
#pragma once

#include "lower/lower.h"

namespace loopscope {

constexpr int channels = 4;

class ImageShape {
public:
    /// `buffer` is the memory that holds the array otherwise.
    ImageShape(Declare buffer, Type channel);

    const Declare& buffer() const { return buffer_; }
    Type channel() const { return channel_; }
    /// What the code sees of a channel: F32, I32 or U32.
    Type valueType() const;
    ScratchImage image(const std::string& name) const;

    /// A position has a subscript for each of the buffer's axes, the last in texels.
    Expr texel(const std::string& image, const std::vector<Expr>& position) const;

    /// A work-item for each texel runs the code for its position.
    DeviceCode::EntryPoint overTexels(const std::function<Block(const std::vector<Expr>& position)>& code) const;

private:
    bool isOneRow() const { return across_ == 0; }
    /// The number of texels if it is one row, and else of rows.
    Expr length() const;
    bool isFolded() const;

    Declare buffer_;
    Type channel_;
    std::vector<Expr> texelExtents_;
    std::size_t across_ = 0; ///< The last axis that is longer than one texel.
};

/// `a op b`, simplified for indices, and in I32 where a side depends on data.
Expr subscriptArithmetic(Op op, const Expr& a, const Expr& b);

} // namespace loopscope
