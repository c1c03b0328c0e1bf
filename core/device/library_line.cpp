#include "device/library_line.h"

#include "device/library/epilogue.h"
#include "ir/expr_text.h"

#include <algorithm>
#include <fmt/format.h>

namespace loopscope {

const std::vector<std::string>& libraryIsaCaps() {
    static const std::vector<std::string> caps{
        "sse41", "avx", "avx2", "avx2_vnni", "avx512_core", "avx512_core_vnni", "avx512_core_bf16", "avx512_core_amx"};
    return caps;
}

namespace device {
namespace {

using library::decline;
using runner::LibraryOperation;

void requireLibraryOperands(const library::SizedNest& nest, const LibraryOperation& operation) {
    for (const Expr& zeroPoint : {operation.source.zeroPoint, operation.weights.zeroPoint})
        if (zeroPoint && !nest.isScalar(zeroPoint))
            decline(message("the zero point %1 is not the same throughout", toText(zeroPoint)));
    std::vector arrays{operation.result.array};
    for (const runner::EpilogueStage& stage : operation.epilogue)
        if (stage.tensor)
            arrays.push_back(stage.tensor->array);
    for (const std::string& array : arrays) {
        const Type type = nest.kernel.find(array)->type;
        if (type != Type::F32 && type != Type::I32 && bytesOf(type) > 1)
            decline(message("it has no arrays of %1, such as %2", std::string(shortName(type)), array));
        if (array != operation.result.array && nest.kernel.writes(array))
            decline(message("the kernel adds to %1, but its result is %2", array, operation.result.array));
    }
}

} // namespace

Result<LibraryOperation> findLibraryOperation(const Kernel& kernel, const Values& sizes) {
    return attempt([&] {
        const library::SumOfProducts sum = library::findSumOfProducts(kernel);
        const library::SizedNest nest(kernel, sizes);
        const library::Shape shape = library::shapeOf(nest, sum);
        const library::ResultCells cells(nest, sum, shape);
        LibraryOperation operation = shape.operation;
        const Expr result = sum.result(kernel);
        operation.result = cells.tensorOf(result);
        if (operation.result.extents != shape.operation.result.extents)
            decline(message("%1 does not have a cell for each sum", result->text));
        operation.epilogue = library::epilogueOf(nest, sum, cells);
        requireLibraryOperands(nest, operation);
        return operation;
    });
}

void addLibraryLine(const Program& program, const Device& device, const MeasureOptions& options, runner::Job& job,
                    std::vector<Message>& /*notes*/) {
    if (!options.libraryIsa.empty() && std::ranges::count(libraryIsaCaps(), options.libraryIsa) == 0)
        fail(Failure::Kind::Input, message("oneDNN has no instruction set %1. Its caps are: %2.", options.libraryIsa,
                                           fmt::to_string(fmt::join(libraryIsaCaps(), ", "))));
    if (device.kind != Device::Kind::Cpu) {
        job.whyNoLibrary = message("oneDNN is timed only beside kernels on the CPU.");
        return;
    }
    const Result<LibraryOperation> operation = findLibraryOperation(*program.kernel, job.timed.sizes);
    if (!operation) {
        job.whyNoLibrary = operation.failure().message;
        return;
    }
    job.library = *operation;
    job.library->constantWeights = program.constants.contains(operation->weights.cells.array);
    job.library->isaCap = options.libraryIsa;
}

} // namespace device
} // namespace loopscope
