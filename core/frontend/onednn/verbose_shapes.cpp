// From a row of the log to the operation that it ran.
#include "frontend/onednn/fields.h"
#include "frontend/onednn/verbose_log.h"

#include <algorithm>
#include <limits>

namespace loopscope::onednn {
namespace {

constexpr std::int64_t mostExtent = std::numeric_limits<int>::max();
constexpr std::size_t mostRank = 12; // As in oneDNN.

[[noreturn]] void refuseProblem(const LogRow& row) {
    fail(Failure::Kind::Input, message("The shape \"%1\" cannot be read, or has an extent of 0.", row.problem));
}

const LogRow::Tensor& tensorOf(const LogRow& row, const std::string& name) {
    if (!row.tensors.contains(name))
        fail(Failure::Kind::Input, message("This row does not describe its tensor %1.", name));
    return row.tensors.at(name);
}

Type typeOf(const LogRow::Tensor& tensor) {
    static const std::map<std::string, Type> types{{"f32", Type::F32},   {"f64", Type::F64}, {"f16", Type::F16},
                                                   {"bf16", Type::BF16}, {"s8", Type::I8},   {"u8", Type::U8}};
    if (!types.contains(tensor.type))
        fail(Failure::Kind::Input, message("Loopscope has no type for %1.", tensor.type));
    return types.at(tensor.type);
}

/// A layout names its dimensions a, b, c, …, outermost first. Capitals and digits stand for blocks.
bool isPlain(const LogRow::Tensor& tensor) {
    return !tensor.layout.empty() &&
           std::ranges::all_of(tensor.layout, [](char each) { return each >= 'a' && each <= 'z'; });
}

bool isTransposed(const LogRow::Tensor& tensor) {
    return isPlain(tensor) && tensor.layout.size() > 1 && tensor.layout.back() == 'a' + std::ssize(tensor.layout) - 2;
}

/// "2x16x32:2x32x8", with the result's shape as a third part in version 2.
Product matmulOf(const LogRow& row) {
    std::vector<std::vector<std::int64_t>> shapes;
    for (const std::string& shape : fieldsOf(row.problem, ':')) {
        shapes.emplace_back();
        for (const std::string& field : fieldsOf(shape, 'x'))
            if (shapes.back().emplace_back(numberIn<int>(field).value_or(0)) < 1)
                refuseProblem(row);
    }
    const std::size_t rank = shapes[0].size();
    if (shapes.size() < 2 || rank < 2 || rank > mostRank || shapes[1].size() != rank ||
        shapes[0][rank - 1] != shapes[1][rank - 2])
        refuseProblem(row);
    Product product{.rows = shapes[0][rank - 2],
                    .depth = shapes[0][rank - 1],
                    .columns = shapes[1][rank - 1],
                    .transposedSource = isTransposed(tensorOf(row, "src")),
                    .transposedWeights = isTransposed(tensorOf(row, "wei"))};
    for (std::size_t axis = 0; axis + 2 < rank; ++axis) {
        const auto& [source, weights] = product.batches.emplace_back(Product::Batch{shapes[0][axis], shapes[1][axis]});
        if (source != weights && std::min(source, weights) != 1)
            refuseProblem(row);
    }
    return product;
}

/// "mb7_ic2oc1_ih224oh111kh3": a number after each key.
class Problem {
public:
    explicit Problem(const LogRow& row) : row_(row) {
        for (std::string_view rest = row.problem; !rest.empty();) {
            rest.remove_prefix(rest.front() == '_' ? 1 : 0);
            const std::size_t digits = std::min(rest.find_first_of("-0123456789"), rest.size());
            const std::size_t end = std::min(rest.find_first_not_of("-0123456789", digits), rest.size());
            const auto number = numberIn<int>(rest.substr(digits, end - digits));
            if (!number)
                refuseProblem(row);
            numbers_[std::string(rest.substr(0, digits))] = *number;
            rest.remove_prefix(end);
        }
    }

    bool has(const std::string& key) const { return numbers_.contains(key); }
    std::int64_t numberOr(const std::string& key, std::int64_t usual) const {
        return has(key) ? numbers_.at(key) : usual;
    }
    std::int64_t extent(const std::string& key, std::int64_t usual = 0) const {
        if (numberOr(key, usual) < 1)
            refuseProblem(row_);
        return numberOr(key, usual);
    }

private:
    const LogRow& row_;
    std::map<std::string, std::int64_t> numbers_;
};

Product innerProductOf(const LogRow& row) {
    const Problem problem(row);
    const LogRow::Tensor& weights = tensorOf(row, "wei");
    std::int64_t depth = problem.extent("ic");
    for (const char* key : {"id", "ih", "iw"}) {
        depth *= problem.extent(key, 1);
        if (depth > mostExtent)
            refuseProblem(row);
    }
    return {.rows = problem.extent("mb"),
            .depth = depth,
            .columns = problem.extent("oc"),
            .transposedWeights = !isPlain(weights) || weights.layout.front() == 'a'};
}

Convolution convolutionOf(const LogRow& row) {
    const Problem problem(row);
    const LogRow::Tensor& source = tensorOf(row, "src");
    Convolution conv{.batch = problem.extent("mb"),
                     .groups = problem.extent("g", 1),
                     .inputChannels = problem.extent("ic"),
                     .outputChannels = problem.extent("oc"),
                     .transposed = row.primitive == "deconvolution",
                     .channelsLast = isPlain(source) && source.layout.back() == 'b'};
    for (const std::string axis : {"d", "h", "w"}) {
        if (!problem.has("i" + axis))
            continue;
        // The log counts the gaps between a kernel's cells.
        const auto& [input, output, kernel, stride, dilation, padding] = conv.axes.emplace_back(Convolution::Axis{
            problem.extent("i" + axis), problem.extent("o" + axis), problem.extent("k" + axis),
            problem.extent("s" + axis, 1), problem.numberOr("d" + axis, 0) + 1, problem.numberOr("p" + axis, 0)});
        if (dilation < 1 || stride * std::max(input, output) > mostExtent / 2 ||
            (dilation * kernel) + std::abs(padding) > mostExtent / 2)
            refuseProblem(row);
    }
    if (conv.axes.empty() || conv.inputChannels % conv.groups != 0 || conv.outputChannels % conv.groups != 0)
        refuseProblem(row);
    return conv;
}

/// A matmul's bias has a mask, with a bit for each dimension along which it varies.
bool isBiasOfColumns(const LogRow::Tensor& bias, const Operation& operation) {
    const auto* product = std::get_if<Product>(&operation.shape);
    const std::size_t mask = bias.extra.find("mask");
    return product == nullptr || mask == std::string::npos ||
           (product->batches.size() < 16 && numberIn<int>(bias.extra.substr(mask + 4)) == 2 << product->batches.size());
}

/// Takes over what a plain kernel can do, and notes the rest.
void addExtras(const LogRow& row, Operation& operation, std::vector<Message>& notes) {
    const bool hasIntegers = operation.sumType() == Type::I32;
    if (row.tensors.contains("bia")) {
        const LogRow::Tensor& bias = row.tensors.at("bia");
        operation.bias = isBiasOfColumns(bias, operation) && (!hasIntegers || bias.type == "s32");
        if (!operation.bias)
            notes.push_back(message("The kernel leaves out the bias."));
    }
    for (const std::string& attribute : fieldsOf(row.attributes, ' ')) {
        const std::size_t colon = attribute.find(':');
        if (attribute == "attr-post-ops:eltwise_relu")
            operation.relu = true;
        else if (!attribute.empty() && attribute.substr(0, colon).find("scratchpad") == std::string::npos)
            notes.push_back(message("The kernel leaves out %1.", attribute));
    }
    const std::string sums = hasIntegers ? "s32" : std::string(shortName(operation.sumType()));
    if (const std::string& stored = tensorOf(row, "dst").type; stored != sums)
        notes.push_back(message("The kernel keeps its sums in %1, where oneDNN converts them to %2.", sums, stored));
    if (!isPlain(tensorOf(row, "src")) || !isPlain(tensorOf(row, "wei")))
        notes.push_back(message("The kernel's arrays are plain, where oneDNN had some packed in blocks."));
}

} // namespace

Result<OpenedRow> openRow(const LogRow& row) {
    return attempt([&] {
        Operation operation;
        if (row.propagation.starts_with("backward"))
            fail(Failure::Kind::Input, message("Only forward passes open as kernels."));
        if (row.primitive == "matmul" || row.primitive == "gemm_api")
            operation.shape = matmulOf(row);
        else if (row.primitive == "inner_product")
            operation.shape = innerProductOf(row);
        else if (row.primitive == "convolution" || row.primitive == "deconvolution")
            operation.shape = convolutionOf(row);
        else
            fail(Failure::Kind::Input,
                 message("Only matrix products, inner products and convolutions open as kernels."));
        operation.source = typeOf(tensorOf(row, "src"));
        operation.weights = typeOf(tensorOf(row, "wei"));
        OpenedRow opened;
        addExtras(row, operation, opened.notes);
        opened.kernel = kernelOf(operation);
        return opened;
    });
}

} // namespace loopscope::onednn
