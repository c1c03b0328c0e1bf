// The matrix products and convolutions of neural networks, and plain C kernels for them.
#pragma once

#include "ir/type.h"

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace loopscope::onednn {

struct Product {
    /// Outermost first. Where only one operand has 1, it is the same for all of that dimension.
    struct Batch {
        std::int64_t source = 1;
        std::int64_t weights = 1;
    };
    std::vector<Batch> batches;
    /// One that is unset is a parameter of the kernel: M, K or N.
    std::optional<std::int64_t> rows;
    std::optional<std::int64_t> depth;
    std::optional<std::int64_t> columns;
    bool sumsBatches = false; ///< The products of all batches add up to one matrix.
    bool transposedSource = false;
    bool transposedWeights = false;
};

struct Convolution {
    struct Axis {
        std::int64_t input = 1;
        std::int64_t output = 1;
        std::int64_t kernel = 1;
        std::int64_t stride = 1;
        std::int64_t dilation = 1; ///< 1 for a dense kernel.
        std::int64_t padding = 0;  ///< Before the first cell.
    };
    std::int64_t batch = 1;
    std::int64_t groups = 1; ///< It divides both counts of channels.
    std::int64_t inputChannels = 1;
    std::int64_t outputChannels = 1;
    std::vector<Axis> axes; ///< One to three, outermost first.
    bool transposed = false;
    bool channelsLast = false;
};

struct Operation {
    enum class Output {
        Sums,
        Blended,   ///< beta × input + alpha × sums
        Quantized, ///< Scaled for each channel, rounded, moved by a zero point, and saturated to 8 bits.
    };
    std::variant<Product, Convolution> shape;
    Type source = Type::F32;
    Type weights = Type::F32;
    bool bias = false; ///< One for each column, or output channel.
    bool relu = false;
    Output output = Output::Sums;

    /// That of the sums, the bias and any result that is not quantized: I32, F32 or F64.
    Type sumType() const;
};

struct GeneratedKernel {
    std::string name; ///< Of its function.
    std::string source;
    /// They take it to AMX, and to the dot-product instructions. Both are empty unless the operands are bf16 or 8-bit.
    std::vector<std::string> steps;
    std::vector<std::string> dotSteps;
};

/// A product's loops are i, j and k. Operands that AMX does not take get a perfect nest for their sums, so that the
/// other steps apply to it at once. Without a `name`, the function is called after the shape.
GeneratedKernel kernelOf(const Operation& operation, const std::string& name = {});

} // namespace loopscope::onednn
