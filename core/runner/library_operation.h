// A kernel's work at the timed size, in the terms in which a library such as oneDNN is asked for it.
#pragma once

#include "ir/expr.h"

namespace loopscope::runner {

/// Cells of an array, along the axes of an operation. An axis along which they do not change has extent 1.
struct Tensor {
    std::string array;
    std::int64_t offset = 0; ///< In elements, as the strides are.
    std::vector<std::int64_t> extents;
    std::vector<std::int64_t> strides; ///< 0 along such an axis; otherwise meaningless where the extent is 1.

    bool operator==(const Tensor&) const = default;
};

/// One thing that is done to each finished sum `x`.
struct EpilogueStage {
    enum class Kind {
        Multiply, ///< By the tensor if there is one, and else by the scalar.
        Divide,   ///< By the tensor.
        Add,      ///< `x + scalar * tensor`, or `x + scalar`. The result's own tensor stands for its earlier contents.
        AtLeast,
        AtMost,
        Round,
    };
    Kind kind = Kind::Multiply;
    Expr scalar = integer(1, Type::I32); ///< See `valueOf`.
    std::optional<Tensor> tensor;

    bool operator==(const EpilogueStage&) const = default;
};

/// The axes are oneDNN's:
///
///              source             weights                               result
/// matmul       batches…, M, K     batches…, K, N                        batches…, M, N
/// convolution  N, IC, positions…  groups (if several), OC, IC, taps…    N, OC, positions…
struct LibraryOperation {
    enum class Kind { Matmul, Convolution, TransposedConvolution };
    struct Operand {
        Tensor cells;
        Expr zeroPoint; ///< If set, a scalar that is taken from each cell.
        std::int64_t sliceStride = 0;
    };
    struct Window {
        std::int64_t stride = 1;
        std::int64_t dilation = 1; ///< 1 for neighbouring taps.
        std::int64_t paddingBefore = 0;
        std::int64_t paddingAfter = 0; ///< Below zero where the last positions are out of reach.
    };
    Kind kind = Kind::Matmul;
    Operand source, weights;
    Tensor result;
    /// A matmul may add up the products of several pairs of matrices, each `sliceStride` after the last.
    std::int64_t slices = 1;
    std::vector<Window> windows;
    std::vector<EpilogueStage> epilogue;
    bool constantWeights = false; ///< See Program::constants.
    std::string isaCap;           ///< See MeasureOptions::libraryIsa.

    /// The result's axis of columns, or of output channels.
    std::size_t channelAxis() const { return kind == Kind::Matmul ? result.extents.size() - 1 : 1; }
    bool isGrouped() const { return weights.cells.extents.size() > source.cells.extents.size(); }
};

/// The value of plain arithmetic on numbers and these scalars. Nothing if the expression holds anything else.
std::optional<double> valueOf(const Expr& expr, const std::map<std::string, double>& scalars = {});

} // namespace loopscope::runner
