#include "frontend/onednn/operation.h"

#include <fmt/format.h>

#include <algorithm>

namespace loopscope::onednn {
namespace {

using Words = std::vector<std::string>;

/// One operation as the parts of a C function.
struct Nest {
    struct Dimension {
        std::string extent;
        std::string subscript;
    };
    using Dimensions = std::vector<Dimension>;
    std::string name;
    Words constants;
    Dimensions loops; ///< The subscript is the counter.
    Words definitions;
    Words guards;
    Dimensions source, weights, result;
    std::size_t biasedAxis = 0; ///< Of the result.

    std::string constant(std::string word, std::int64_t value) {
        constants.push_back(fmt::format("{} = {}", word, value));
        return word;
    }
};

Nest nestOf(const Product& product) {
    Nest nest{.name = "matmul"};
    for (const auto& [source, weights] : product.batches) {
        const std::string number = product.batches.size() > 1 ? std::to_string(nest.loops.size()) : "";
        const Nest::Dimension batch{nest.constant("BATCH" + number, std::max(source, weights)), "b" + number};
        nest.loops.push_back(batch);
        if (source >= weights)
            nest.source.push_back(batch);
        if (weights >= source)
            nest.weights.push_back(batch);
    }
    nest.result = nest.loops;
    const Nest::Dimension i{nest.constant("M", product.rows), "i"};
    const Nest::Dimension j{nest.constant("N", product.columns), "j"};
    const Nest::Dimension k{nest.constant("K", product.depth), "k"};
    nest.loops.insert(nest.loops.end(), {i, j, k});
    nest.source.insert(nest.source.end(), {product.transposedSource ? k : i, product.transposedSource ? i : k});
    nest.weights.insert(nest.weights.end(), {product.transposedWeights ? j : k, product.transposedWeights ? k : j});
    nest.result.insert(nest.result.end(), {i, j});
    nest.biasedAxis = nest.result.size() - 1;
    return nest;
}

Nest::Dimensions concatenated(std::initializer_list<Nest::Dimensions> parts) {
    Nest::Dimensions all;
    for (const Nest::Dimensions& part : parts)
        all.insert(all.end(), part.begin(), part.end());
    return all;
}

std::string multiple(std::int64_t factor, const std::string& name) {
    return factor == 1 ? name : fmt::format("{} * {}", factor, name);
}

/// A transposed convolution walks its input and scatters, where a plain one walks its output and gathers.
void addReach(Nest& nest, const Convolution::Axis& axis, bool transposed, const Nest::Dimension& walked,
              const Nest::Dimension& tap, const Nest::Dimension& reached) {
    nest.definitions.push_back(fmt::format(
        "const int {} = {} + {}{};", reached.subscript, multiple(axis.stride, walked.subscript),
        multiple(axis.dilation, tap.subscript),
        axis.padding == 0 ? "" : fmt::format(" {} {}", axis.padding > 0 ? '-' : '+', std::abs(axis.padding))));
    if (axis.padding > 0)
        nest.guards.push_back(reached.subscript + " >= 0");
    const std::int64_t last = (axis.stride * ((transposed ? axis.input : axis.output) - 1)) +
                              (axis.dilation * (axis.kernel - 1)) - axis.padding;
    if (last >= (transposed ? axis.output : axis.input))
        nest.guards.push_back(reached.subscript + " < " + reached.extent);
}

Nest nestOf(const Convolution& conv) {
    Nest nest{.name = fmt::format("{}conv{}d", conv.transposed ? "transposed_" : "", conv.axes.size())};
    const Nest::Dimensions batch{{nest.constant("MB", conv.batch), "n"}};
    const bool isGrouped = conv.groups > 1;
    const Nest::Dimensions group =
        isGrouped ? Nest::Dimensions{{nest.constant("G", conv.groups), "g"}} : Nest::Dimensions();
    const Nest::Dimension ic{nest.constant("IC", conv.inputChannels / conv.groups), "ic"};
    const Nest::Dimension oc{nest.constant("OC", conv.outputChannels / conv.groups), "oc"};
    const auto inAllGroups = [&](const Nest::Dimension& own) {
        return Nest::Dimensions{
            isGrouped ? Nest::Dimension{"G * " + own.extent, fmt::format("{} * g + {}", own.extent, own.subscript)}
                      : own};
    };
    Nest::Dimensions inputs;
    Nest::Dimensions outputs;
    Nest::Dimensions taps;
    for (std::size_t at = 3 - conv.axes.size(); const Convolution::Axis& axis : conv.axes) {
        const auto named = [&](const std::string& capital, const std::string& small, std::int64_t extent) {
            return Nest::Dimension{nest.constant(capital + "DHW"[at], extent), small + "dhw"[at]};
        };
        inputs.push_back(named("I", "i", axis.input));
        outputs.push_back(named("O", "o", axis.output));
        taps.push_back(named("K", "k", axis.kernel));
        addReach(nest, axis, conv.transposed, (conv.transposed ? inputs : outputs).back(), taps.back(),
                 (conv.transposed ? outputs : inputs).back());
        ++at;
    }
    const Nest::Dimensions& walked = conv.transposed ? inputs : outputs;
    if (conv.channelsLast) {
        nest.loops = concatenated({batch, walked, group, {oc}, taps, {ic}});
        nest.source = concatenated({batch, inputs, inAllGroups(ic)});
        nest.weights = concatenated({taps, {ic}, inAllGroups(oc)});
        nest.result = concatenated({batch, outputs, inAllGroups(oc)});
    } else {
        nest.loops = concatenated({batch, group, {oc}, walked, {ic}, taps});
        nest.source = concatenated({batch, inAllGroups(ic), inputs});
        nest.weights = concatenated({inAllGroups(oc), {ic}, taps});
        nest.result = concatenated({batch, inAllGroups(oc), outputs});
    }
    nest.biasedAxis = conv.channelsLast ? nest.result.size() - 1 : 1;
    return nest;
}

std::string bracketed(std::string array, const Nest::Dimensions& dimensions, std::string Nest::Dimension::* part) {
    for (const Nest::Dimension& dimension : dimensions)
        array += '[' + dimension.*part + ']';
    return array;
}

std::string loopsAround(const Nest::Dimensions& loops, const Words& body) {
    std::string text;
    std::string indent;
    for (const auto& [extent, counter] : loops)
        text += fmt::format("{0}for (int {1} = 0; {1} < {2}; {1}++)\n", indent += "  ", counter, extent);
    if (body.size() > 1)
        text.insert(text.size() - 1, " {");
    for (const std::string& line : body)
        text += indent + "  " + line + '\n';
    return body.size() > 1 ? text + indent + "}\n" : text;
}

/// Loops over every cell of the result, whose counters leave the plain names to the sums.
Nest::Dimensions cellsOf(Nest::Dimensions result, char letter) {
    for (int number = 0; Nest::Dimension & dimension : result)
        dimension.subscript = letter + std::to_string(number++);
    return result;
}

} // namespace

Type Operation::sumType() const {
    if (source == Type::F64 || weights == Type::F64)
        return Type::F64;
    return isFloating(source) || isFloating(weights) ? Type::F32 : Type::I32;
}

GeneratedKernel kernelOf(const Operation& operation) {
    const Nest nest = std::visit([](const auto& shape) { return nestOf(shape); }, operation.shape);
    constexpr auto extents = &Nest::Dimension::extent;
    constexpr auto subscripts = &Nest::Dimension::subscript;
    GeneratedKernel kernel{nest.name};
    Words parameters;
    const auto addOperand = [&](const std::string& name, Type type, const Nest::Dimensions& dimensions) {
        parameters.push_back(
            fmt::format("const {} {}", cName(isNarrow(type) ? Type::F32 : type), bracketed(name, dimensions, extents)));
        if (isNarrow(type))
            kernel.steps.push_back(fmt::format("precision {} {}", name, shortName(type)));
    };
    addOperand("src", operation.source, nest.source);
    addOperand("weights", operation.weights, nest.weights);
    if (operation.bias)
        addOperand("bias", operation.sumType(), {nest.result[nest.biasedAxis]});
    parameters.push_back(fmt::format("{} {}", cName(operation.sumType()), bracketed("dst", nest.result, extents)));

    const Nest::Dimensions first = cellsOf(nest.result, 'x');
    std::string body = loopsAround(
        first, {fmt::format("{} = {};", bracketed("dst", first, subscripts),
                            operation.bias ? bracketed("bias", {first[nest.biasedAxis]}, subscripts) : "0")});
    Words sums = nest.definitions;
    if (!nest.guards.empty())
        sums.push_back(fmt::format("if ({})", fmt::join(nest.guards, " && ")));
    sums.push_back(fmt::format("{}{} += {} * {};", nest.guards.empty() ? "" : "  ",
                               bracketed("dst", nest.result, subscripts), bracketed("src", nest.source, subscripts),
                               bracketed("weights", nest.weights, subscripts)));
    body += loopsAround(nest.loops, sums);
    if (operation.relu) {
        const Nest::Dimensions last = cellsOf(nest.result, 'y');
        body += loopsAround(last, {fmt::format("{0} = {0} > 0 ? {0} : 0;", bracketed("dst", last, subscripts))});
    }
    kernel.source = fmt::format("enum {{ {} }};\n\nvoid {}({}) {{\n{}}}\n", fmt::join(nest.constants, ", "), nest.name,
                                fmt::join(parameters, ",\n" + std::string(nest.name.size() + 6, ' ')), body);
    return kernel;
}

} // namespace loopscope::onednn
