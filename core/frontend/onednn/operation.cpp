#include "frontend/onednn/operation.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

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
    std::vector<Words> constants{1}; ///< A line each.
    Words sizes;                     ///< The extents that are parameters.
    /// In both, the subscript is the counter. Unless it scatters, `outer` walks the result and `inner` one sum.
    Dimensions outer, inner;
    bool scatters = false;
    std::array<std::string, 3> contracted; ///< The loops of rows, columns and depth.
    Words definitions;
    Words guards;
    Dimensions source, weights, result;
    std::size_t biasedAxis = 0; ///< Of the result.

    std::string constant(std::string word, std::int64_t value) {
        constants.back().push_back(fmt::format("{} = {}", word, value));
        return word;
    }
};

Nest nestOf(const Product& product) {
    Nest nest{.name = "matmul", .contracted = {"i", "j", "k"}};
    Nest::Dimensions& batches = product.sumsBatches ? nest.inner : nest.outer;
    for (const auto& [source, weights] : product.batches) {
        const std::string number = product.batches.size() > 1 ? std::to_string(batches.size()) : "";
        const Nest::Dimension batch{nest.constant("BATCH" + number, std::max(source, weights)), "b" + number};
        batches.push_back(batch);
        if (source >= weights)
            nest.source.push_back(batch);
        if (weights >= source)
            nest.weights.push_back(batch);
    }
    const auto extent = [&](const std::string& name, const std::optional<std::int64_t>& value) {
        return value ? nest.constant(name, *value) : nest.sizes.emplace_back(name);
    };
    const Nest::Dimension i{extent("M", product.rows), "i"};
    const Nest::Dimension j{extent("N", product.columns), "j"};
    const Nest::Dimension k{extent("K", product.depth), "k"};
    nest.outer.insert(nest.outer.end(), {i, j});
    nest.inner.push_back(k);
    nest.source.insert(nest.source.end(), {product.transposedSource ? k : i, product.transposedSource ? i : k});
    nest.weights.insert(nest.weights.end(), {product.transposedWeights ? j : k, product.transposedWeights ? k : j});
    nest.result = nest.outer;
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
    Nest nest{.name = fmt::format("{}conv{}d", conv.transposed ? "transposed_" : "", conv.axes.size()),
              .scatters = conv.transposed,
              .contracted = {conv.transposed ? "iw" : "ow", "oc", "ic"}};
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
        nest.constants.emplace_back();
        inputs.push_back(named("I", "i", axis.input));
        outputs.push_back(named("O", "o", axis.output));
        taps.push_back(named("K", "k", axis.kernel));
        addReach(nest, axis, conv.transposed, (conv.transposed ? inputs : outputs).back(), taps.back(),
                 (conv.transposed ? outputs : inputs).back());
        ++at;
    }
    const Nest::Dimensions& walked = conv.transposed ? inputs : outputs;
    if (conv.channelsLast) {
        nest.outer = concatenated({batch, walked, group, {oc}});
        nest.inner = concatenated({taps, {ic}});
        nest.source = concatenated({batch, inputs, inAllGroups(ic)});
        nest.weights = concatenated({taps, {ic}, inAllGroups(oc)});
        nest.result = concatenated({batch, outputs, inAllGroups(oc)});
    } else {
        nest.outer = concatenated({batch, group, {oc}, walked});
        nest.inner = concatenated({{ic}, taps});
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

std::string cellOf(const std::string& array, const Nest::Dimensions& dimensions) {
    return bracketed(array, dimensions, &Nest::Dimension::subscript);
}

std::string_view spelled(Type type) {
    switch (type) {
    case Type::I8: return "int8_t";
    case Type::U8: return "uint8_t";
    case Type::F16: return "_Float16";
    case Type::BF16: return "__bf16";
    default: return cName(type);
    }
}

std::string declared(Type type, const std::string& array, const Nest::Dimensions& dimensions) {
    return fmt::format("{} {}", spelled(type), bracketed(array, dimensions, &Nest::Dimension::extent));
}

void append(Words& lines, const Words& more) {
    lines.insert(lines.end(), more.begin(), more.end());
}

Words loopsAround(const Nest::Dimensions& loops, const Words& body) {
    Words lines;
    std::string indent;
    for (const auto& [extent, counter] : loops) {
        lines.push_back(fmt::format("{0}for (int {1} = 0; {1} < {2}; {1}++)", indent, counter, extent));
        indent += "  ";
    }
    const bool needsBraces = std::ranges::count_if(body, [](const std::string& line) { return line[0] != ' '; }) > 1;
    lines.back() += needsBraces ? " {" : "";
    for (const std::string& line : body)
        lines.push_back(indent + line);
    if (needsBraces)
        lines.push_back(indent.substr(2) + '}');
    return lines;
}

/// Loops over every cell of the result, whose counters leave the plain names to the sums.
Nest::Dimensions cellsOf(Nest::Dimensions result, char letter) {
    for (int number = 0; Nest::Dimension & dimension : result)
        dimension.subscript = letter + std::to_string(number++);
    return result;
}

bool suitsAmx(const Operation& operation) {
    return (operation.source == Type::BF16 && operation.weights == Type::BF16) ||
           (bytesOf(operation.source) == 1 && bytesOf(operation.weights) == 1);
}

class Writer {
public:
    explicit Writer(const Operation& operation)
        : operation_(operation), nest_(std::visit([](const auto& shape) { return nestOf(shape); }, operation.shape)) {
        if (quantizes())
            nest_.constants.push_back({fmt::format("ZERO_POINT = {}", operation.relu ? 8 : 128)});
    }

    GeneratedKernel kernel(const std::string& name) const {
        GeneratedKernel kernel{name.empty() ? nest_.name : name};
        kernel.source =
            fmt::format("{}void {}({}) {{\n  {}\n}}\n", preamble(), kernel.name,
                        fmt::join(parameters(), ",\n" + std::string(kernel.name.size() + 6, ' ')),
                        fmt::join(suitsAmx(operation_) && !nest_.scatters ? sumsInAScalar() : sumsInAnArray(), "\n  "));
        if (!suitsAmx(operation_))
            return kernel;
        if (nest_.scatters && isFloating(operation_.sumType()))
            kernel.steps.emplace_back("allow reassociate");
        // With batches of its own, the second operand is an activation, as in attention, and changes from call to call.
        const auto* product = std::get_if<Product>(&operation_.shape);
        if (product == nullptr ||
            std::ranges::all_of(product->batches, [](const auto& each) { return each.weights == 1; }))
            kernel.steps.emplace_back("constant weights");
        kernel.dotSteps = kernel.steps;
        kernel.steps.push_back(fmt::format("amx {}", fmt::join(nest_.contracted, " ")));
        kernel.dotSteps.push_back("dot " + nest_.contracted.back());
        return kernel;
    }

private:
    bool quantizes() const { return operation_.output == Operation::Output::Quantized; }
    bool blends() const { return operation_.output == Operation::Output::Blended; }

    std::string preamble() const {
        std::string text = quantizes() ? "#include <math.h>\n" : "";
        if (!isFloating(operation_.source) || !isFloating(operation_.weights))
            text += "#include <stdint.h>\n\n";
        Words lines;
        for (const Words& line : nest_.constants)
            if (!line.empty())
                lines.push_back(fmt::to_string(fmt::join(line, ", ")));
        return lines.empty() ? text : fmt::format("{}enum {{ {} }};\n\n", text, fmt::join(lines, ",\n       "));
    }

    Words parameters() const {
        const Type sum = operation_.sumType();
        const Nest::Dimensions channels{nest_.result[nest_.biasedAxis]};
        Words lines;
        if (!nest_.sizes.empty())
            lines.push_back(fmt::format("int {}", fmt::join(nest_.sizes, ", int ")));
        lines.push_back("const " + declared(operation_.source, "src", nest_.source));
        lines.push_back("const " + declared(operation_.weights, "weights", nest_.weights));
        if (operation_.bias)
            lines.push_back("const " + declared(sum, "bias", channels));
        if (quantizes())
            lines.push_back("const " + declared(Type::F32, "scale", channels));
        if (blends())
            append(lines,
                   {"const " + declared(sum, "input", nest_.result), fmt::format("{0} alpha, {0} beta", spelled(sum))});
        lines.push_back(declared(quantizes() ? Type::U8 : sum, "dst", nest_.result));
        return lines;
    }

    std::string firstValue(const Nest::Dimensions& cell) const {
        return operation_.bias ? cellOf("bias", {cell[nest_.biasedAxis]}) : "0";
    }

    Words addTerm(const std::string& sum) const {
        const auto widened = [](Type type) { return isNarrow(type) ? "(float)" : ""; };
        Words lines = nest_.definitions;
        if (!nest_.guards.empty())
            lines.push_back(fmt::format("if ({})", fmt::join(nest_.guards, " && ")));
        lines.push_back(fmt::format("{}{} += {}{} * {}{};", nest_.guards.empty() ? "" : "  ", sum,
                                    widened(operation_.source), cellOf("src", nest_.source),
                                    widened(operation_.weights), cellOf("weights", nest_.weights)));
        return lines;
    }

    /// From a finished sum to its cell of the result.
    Words store(const std::string& sum, const Nest::Dimensions& cell) const {
        const std::string target = cellOf("dst", cell);
        if (operation_.output == Operation::Output::Sums)
            return {operation_.relu ? fmt::format("{0} = {1} > 0 ? {1} : 0;", target, sum)
                                    : fmt::format("{} = {};", target, sum)};
        if (blends()) {
            Words lines{fmt::format("{} = beta * {} + alpha * {};", target, cellOf("input", cell), sum)};
            if (operation_.relu)
                lines.push_back(fmt::format("{0} = {0} > 0 ? {0} : 0;", target));
            return lines;
        }
        // With scales of about 1 and operands of any size, the factor keeps most results from saturating.
        Words lines{
            fmt::format("float value = {} * {} * (1.0f / 4096);", sum, cellOf("scale", {cell[nest_.biasedAxis]}))};
        if (operation_.relu)
            lines.emplace_back("value = value > 0 ? value : 0;");
        append(lines, {"value = rintf(value) + ZERO_POINT;", target + " = value < 0 ? 0 : value > 255 ? 255 : value;"});
        return lines;
    }

    Words sumsInAScalar() const {
        Words body{fmt::format("{} sum = {};", spelled(operation_.sumType()), firstValue(nest_.result))};
        append(body, loopsAround(nest_.inner, addTerm("sum")));
        append(body, store("sum", nest_.result));
        return loopsAround(nest_.outer, body);
    }

    Words sumsInAnArray() const {
        const std::string sums = quantizes() ? "sums" : "dst";
        Words lines;
        if (quantizes())
            lines.push_back(declared(operation_.sumType(), sums, nest_.result) + ';');
        const Nest::Dimensions first = cellsOf(nest_.result, 'x');
        append(lines, loopsAround(first, {fmt::format("{} = {};", cellOf(sums, first), firstValue(first))}));
        append(lines, loopsAround(concatenated({nest_.outer, nest_.inner}), addTerm(cellOf(sums, nest_.result))));
        if (operation_.relu || operation_.output != Operation::Output::Sums) {
            const Nest::Dimensions last = cellsOf(nest_.result, 'y');
            append(lines, loopsAround(last, store(cellOf(sums, last), last)));
        }
        return lines;
    }

    const Operation& operation_;
    Nest nest_;
};

} // namespace

Type Operation::sumType() const {
    if (source == Type::F64 || weights == Type::F64)
        return Type::F64;
    return isFloating(source) || isFloating(weights) ? Type::F32 : Type::I32;
}

GeneratedKernel kernelOf(const Operation& operation, const std::string& name) {
    return Writer(operation).kernel(name);
}

} // namespace loopscope::onednn
