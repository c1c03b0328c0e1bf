#include "device/product_job.h"

#include "device/work.h"

#include <algorithm>

namespace loopscope::device {

void addProducts(const Program& program, const Device& device, runner::Job& job, std::vector<Message>& notes) {
    // In a summed loop, the statements before the last only name its operands.
    std::map<const Loop*, int> sums;
    std::set<int> leftPlain;
    for (const Placed& placed : leavesOf(program.body)) {
        const auto depth = std::ranges::find_if(placed.around, [](const Loop* loop) {
            return loop->product && loop->product->role == ProductMark::Role::Depth;
        });
        if (depth != placed.around.end())
            sums[*depth] = placed.node->leaf.statement;
        else
            leftPlain.insert(placed.node->leaf.statement);
    }
    std::set<int> statements;
    for (const auto& sum : sums)
        statements.insert(sum.second);
    if (device.kind != Device::Kind::Cpu) {
        if (!statements.empty())
            notes.push_back(message("amx and dot are for CPUs, so this device runs their loops as they stand."));
        return;
    }
    job.reassociates = program.reordersSums();
    if (device.ownId() == "amx" && job.products.empty())
        notes.push_back(message("No step uses AMX. \"amx i j k\" puts a contraction on its tiles."));
    for (const int statement : statements) {
        const auto runs = countRuns(*program.kernel, program.kernel->statements[statement], job.timed.sizes);
        // A peeled part does some of the statement's work without the instructions.
        if (!runs || leftPlain.contains(statement)) {
            job.productOperations = 0;
            return;
        }
        job.productOperations += 2 * *runs;
    }
}

} // namespace loopscope::device
