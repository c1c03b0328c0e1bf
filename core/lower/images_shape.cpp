#include "lower/images_shape.h"

#include "lower/precision.h"

namespace loopscope {
namespace {

/// Every Vulkan and OpenCL 1.2 device with images allows this width and height.
constexpr std::int64_t safeSide = 4096;
constexpr std::array<std::int64_t, 3> groupSize{16, 4, 1};

Expr blocksOf(const Expr& count, std::int64_t block) {
    return quotient(count + (block - 1), block);
}

} // namespace

Expr subscriptArithmetic(Op op, const Expr& a, const Expr& b) {
    if (isIndex(a) && isIndex(b))
        return simplify(binary(op, a, b));
    const auto asInt = [](const Expr& side) {
        return constantOf(side) ? integer(side->value, Type::I32) : castTo(side, Type::I32);
    };
    return binary(op, asInt(a), asInt(b));
}

ImageShape::ImageShape(Declare buffer, Type channel)
    : buffer_(std::move(buffer)), channel_(channel), texelExtents_(buffer_.extents), across_(texelExtents_.size() - 1) {
    texelExtents_.back() = blocksOf(texelExtents_.back(), channels);
    while (across_ > 0 && constantOf(texelExtents_[across_]) == 1)
        --across_;
}

Type ImageShape::valueType() const {
    return isFloating(channel_) ? Type::F32 : isUnsigned(channel_) ? Type::U32 : Type::I32;
}

Expr ImageShape::length() const {
    Expr count = texelExtents_[0];
    for (std::size_t axis = 1; axis < across_; ++axis)
        count = count * maximum(texelExtents_[axis], integer(0));
    return count;
}

bool ImageShape::isFolded() const {
    return constantOf(length()).value_or(safeSide + 1) > safeSide;
}

ScratchImage ImageShape::image(const std::string& name) const {
    const Expr side = minimum(length(), integer(safeSide));
    const Expr folds = blocksOf(length(), safeSide);
    return isOneRow() ? ScratchImage{name, channel_, side, folds}
                      : ScratchImage{name, channel_, folds * texelExtents_[across_], side};
}

Expr ImageShape::texel(const std::string& image, const std::vector<Expr>& position) const {
    const auto offset = [](const Expr& outer, const Expr& extent, const Expr& inner) {
        return constantOf(outer) == 0
                   ? inner
                   : subscriptArithmetic(Op::Add, subscriptArithmetic(Op::Mul, outer, extent), inner);
    };
    Expr along = position[0];
    for (std::size_t axis = 1; axis < across_; ++axis)
        along = offset(along, texelExtents_[axis], position[axis]);
    const Expr fold = isFolded() ? subscriptArithmetic(Op::Div, along, integer(safeSide)) : integer(0);
    const Expr within = isFolded() ? subscriptArithmetic(Op::Mod, along, integer(safeSide)) : along;
    std::vector<Expr> coordinates = isOneRow()
                                        ? std::vector{fold, within}
                                        : std::vector{within, offset(fold, texelExtents_[across_], position[across_])};
    for (Expr& coordinate : coordinates)
        coordinate = isIndex(coordinate) ? coordinate : castTo(coordinate, Type::I32);
    return ExprNode{.op = Op::Element, .type = valueType(), .operands = coordinates, .text = image, .lanes = channels};
}

DeviceCode::EntryPoint ImageShape::overTexels(const std::function<Block(const std::vector<Expr>&)>& code) const {
    const ScratchImage whole = image("");
    std::vector<For> loops;
    const auto name = [&](const std::string& stem, int dimension, const Expr& value, const Expr& end) {
        loops.push_back({.counter = stem + "@texel" + std::to_string(loops.size()),
                         .begin = value,
                         .end = end,
                         .axis = GridAxis{GridAxis::Level::Global, dimension}});
        return named(loops.back().counter);
    };
    const Expr y = name("y", 1, named(GridAxis{GridAxis::Level::Global, 1}.name()), whole.height);
    const Expr x = name("x", 0, named(GridAxis{GridAxis::Level::Global, 0}.name()), whole.width);
    const Expr& width = texelExtents_[across_];
    std::vector<Expr> position(texelExtents_.size(), integer(0));
    Expr along = isOneRow() ? x : y;
    if (isFolded())
        along = name("index", 0, along + (isOneRow() ? y : binary(Op::Div, x, width)) * safeSide, length());
    if (!isOneRow())
        position[across_] = isFolded() ? name("col", 0, binary(Op::Mod, x, width), {}) : x;
    for (std::size_t axis = across_; axis-- > 1;) {
        position[axis] = name("row", 0, binary(Op::Mod, along, texelExtents_[axis]), {});
        along = binary(Op::Div, along, texelExtents_[axis]);
    }
    position[0] = along->op == Op::Name ? along : name("plane", 0, along, {});

    Block body = code(position);
    for (auto loop = loops.rbegin(); loop != loops.rend(); ++loop)
        body = {Code{*loop, std::move(body)}};
    Expr bytes = integer(bytesOf(buffer_.type) + bytesOf(channel_));
    for (const Expr& extent : buffer_.extents)
        bytes = bytes * maximum(extent, integer(0));
    return {
        .dispatch = {.groups = {blocksOf(whole.width, groupSize[0]), blocksOf(whole.height, groupSize[1]), integer(1)},
                     .groupSize = groupSize,
                     .converts = true,
                     .trafficBytes = bytes},
        .body = std::move(body)};
}

} // namespace loopscope
