// The matrix products and convolutions of neural networks, and plain C kernels for them.
#pragma once

#include "ir/type.h"

#include <cstdint>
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
    std::int64_t rows = 1;
    std::int64_t depth = 1;
    std::int64_t columns = 1;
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
    std::variant<Product, Convolution> shape;
    Type source = Type::F32;
    Type weights = Type::F32;
    bool bias = false; ///< One for each column, or output channel.
    bool relu = false;

    /// That of the sums, the bias and the result: I32, F32 or F64.
    Type sumType() const;
};

struct GeneratedKernel {
    std::string name; ///< Of its function.
    std::string source;
    /// They store the operands in 16 bits, where the operation does.
    std::vector<std::string> steps;
};

/// The sums have a nest of their own, so steps apply to it at once. For a product its loops are i, j and k.
GeneratedKernel kernelOf(const Operation& operation);

} // namespace loopscope::onednn
