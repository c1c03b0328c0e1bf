#include "frontend/onednn/examples.h"

#include <fmt/format.h>

namespace loopscope::onednn {
namespace {

using enum Operation::Output;

/// Each has some 10 to 30 million terms, so that the original takes less than 0.1 s.
Convolution convolution(int dimensions, bool transposed) {
    static const std::vector<std::vector<std::int64_t>> inputs{{512}, {16, 32}, {4, 4, 16}};
    Convolution conv{.inputChannels = 64,
                     .outputChannels = transposed && dimensions > 1 ? 32 : 64,
                     .transposed = transposed,
                     .channelsLast = true};
    for (const std::int64_t input : inputs.at(dimensions - 1))
        conv.axes.push_back({.input = input,
                             .output = transposed ? 2 * input : input,
                             .kernel = transposed ? 4 : 3,
                             .stride = transposed ? 2 : 1,
                             .padding = 1});
    return conv;
}

void addExamples(std::vector<Example>& list, bool inInt8) {
    const auto add = [&](const std::string& name, Message title, Operation operation) {
        const std::string operands = inInt8 ? "int8" : "bf16";
        operation.source = inInt8 ? Type::U8 : Type::BF16;
        operation.weights = inInt8 ? Type::I8 : Type::BF16;
        list.push_back({name + '_' + operands, std::move(title), operands, std::move(operation)});
    };
    const Operation::Output ofLayers = inInt8 ? Quantized : Sums;
    add("matmul", message("Matrix product"), {.shape = Product()});
    add("linear", message("Linear layer with ReLU"),
        {.shape = Product{.transposedWeights = true}, .bias = true, .relu = true, .output = ofLayers});
    if (!inInt8) {
        const std::vector<Product::Batch> batches{{8, 8}};
        add("addmm", message("Matrix product, added to a matrix"), {.shape = Product(), .output = Blended});
        add("bmm", message("Batch of products"), {.shape = Product{.batches = batches}});
        add("baddbmm", message("Batch of products, added to a batch"),
            {.shape = Product{.batches = batches}, .output = Blended});
        add("addbmm", message("Batch of products, all added to one matrix"),
            {.shape = Product{.batches = batches, .sumsBatches = true}, .output = Blended});
    }
    for (const int dimensions : {1, 2, 3}) {
        Convolution conv = convolution(dimensions, false);
        add(fmt::format("conv{}d", dimensions), message("%1-D convolution with ReLU, channels last", dimensions),
            {.shape = conv, .bias = true, .relu = true, .output = ofLayers});
        conv.channelsLast = false;
        if (dimensions == 2)
            add("conv2d_nchw", message("2-D convolution with ReLU, channels first"),
                {.shape = conv, .bias = true, .relu = true, .output = ofLayers});
    }
    for (const int dimensions : {1, 2, 3})
        add(fmt::format("conv_transpose{}d", dimensions),
            message("%1-D transposed convolution, channels last", dimensions),
            {.shape = convolution(dimensions, true), .bias = true, .output = ofLayers});
}

} // namespace

const std::vector<Example>& examples() {
    static const std::vector<Example> all = [] {
        std::vector<Example> list;
        addExamples(list, false);
        addExamples(list, true);
        return list;
    }();
    return all;
}

std::string scheduleText(const std::vector<std::string>& steps) {
    return fmt::format("{}\n", fmt::join(steps, "\n"));
}

} // namespace loopscope::onednn
