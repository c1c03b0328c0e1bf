#include "runner/cpu_build.h"

#include "runner/instruction_model.h"
#include "runner/strict_build.h"
#include "runner/supply.h"
#include "runner/timing.h"

namespace loopscope::runner {
namespace {

std::string sourceOf(const Job& job, Tiles tiles) {
    switch (tiles) {
    case Tiles::Modelled: return withInstructionModel(job.source);
    case Tiles::LeftOut: return "#define LOOPSCOPE_X86 0\n#line 1\n" + job.source;
    default: return job.source;
    }
}

} // namespace

CpuBuild buildCpuKernel(const Job& job, const KernelNeed& form, Worker& worker) {
    if (job.help == Job::Help::Builds) {
        Supply supply = askClient({form}, Actor::Compiler, worker);
        return {memoryFile(supply.bytes), std::move(supply.code)};
    }
    const bool isStrict = form.rounding == Rounding::Strict;
    const Toolchain tools{job.compiler, isStrict ? withStrictFlags(job.compilerFlags) : job.compilerFlags};
    const std::string source = sourceOf(job, form.tiles);
    const Stopwatch stopwatch;
    const bool counts = !isStrict && (!job.brief || job.wantsMachineCode);
    BuiltKernel built =
        counts ? compileKernel(source, tools, worker) : BuiltKernel{compile(source, tools, Actor::Variant, worker)};
    CodeSize code{.sourceBytes = std::ssize(job.source),
                  .buildSeconds = stopwatch.seconds(),
                  .machine = std::move(built.machine)};
    if (code.machine && !job.wantsMachineCode)
        for (Instruction& instruction : code.machine->listing)
            instruction.text.clear();
    code.binaryBytes = inspect(built.object.get()).kernelBytes;
    return {std::move(built.object), std::move(code)};
}

} // namespace loopscope::runner
