#include "device/narrowed_job.h"

#include "emit/rounded_source.h"

#include <algorithm>

namespace loopscope::device {
namespace {

/// Whether a 16-bit cell gathers terms over a loop, as in `C[i][j] += …` inside one over k.
bool sumsInNarrowCells(const Program& program) {
    const Kernel& kernel = *program.kernel;
    bool found = false;
    for (const Statement& statement : kernel.statements)
        forEachAssignment(statement.body, [&](const Stmt& stmt) {
            const std::string& array = stmt.target->text;
            const auto staysOnCell = [&](int loop) { return !mentions(stmt.target, kernel.loops[loop].name); };
            const bool repeats = std::ranges::any_of(statement.loops, staysOnCell) ||
                                 !std::ranges::all_of(stmt.target->operands, isIndex);
            found = found || (program.precisions.contains(array) && mentions(stmt.value, array) && repeats);
        });
    return found;
}

} // namespace

void addStorageAndPrecision(const Program& program, const Device& device, runner::Job& job,
                            std::vector<Message>& notes) {
    const bool onCpu = device.kind == Device::Kind::Cpu;
    for (const auto& [array, storage] : program.storages)
        if (onCpu && storage == Storage::Image)
            notes.push_back(message("The CPU has no images, so %1 stays in plain memory.", array));
    job.precisions = program.precisions;
    // The runner could not tell a declared temporary from one that a step has narrowed.
    for (const Variable& variable : program.kernel->variables)
        if (variable.storedAs && variable.role == Variable::Role::Temporary)
            job.precisions.erase(variable.name);
    job.narrowArithmetic = !program.narrowArithmetic.empty() || sumsInNarrowCells(program);
    if (roundsResults(program))
        job.roundedSource = *emitRoundedSource(program);
    if (program.loweredPrecisions().empty())
        return;
    notes.push_back(
        job.roundedSource.empty()
            ? message("The result is inexact. It is checked against the original on rounded inputs.")
            : message("The result is inexact. It is checked against the plain nest with the same roundings."));
    if (program.narrowArithmetic.empty())
        return;
    if (program.precisions.at(*program.narrowArithmetic.begin()) == Type::BF16)
        notes.push_back(message("bf16 arithmetic is done in float and rounded after each operation. That shows its "
                                "error, but not its speed."));
    else if (onCpu)
        notes.push_back(
            message("Unless the CPU has instructions for half arithmetic, the compiler does it in float and "
                    "rounds after each operation, which is slow."));
}

} // namespace loopscope::device
