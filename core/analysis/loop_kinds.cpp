#include "analysis/loop_kinds.h"

#include "analysis/legality.h"

namespace loopscope {
namespace {

LoopKind classify(Program program, const std::string& name) {
    Loop& loop = *loopNode(program.body, name)->loop;
    loop.parallel = true;
    if (isIndependent(program, loop))
        return {name, LoopKind::Kind::Parallel, message("No iteration needs a value from another.")};
    program.reassociates = true;
    const std::optional<Violation> violation = findViolation(program, {.within = &loop});
    // Jamming and staging can keep threads from sharing a sum, which is a reduction all the same.
    bool marked = false;
    forEachNode(program.body, [&](Node& node) {
        if (violation && node.loop && (node.loop->jam != 1 || !node.loop->stagings.empty())) {
            marked = true;
            node.loop->jam = 1;
            node.loop->stagings.clear();
        }
    });
    std::string arrays;
    if (!violation || (marked && !findViolation(program, {.within = &loop}))) {
        const std::vector<LeafModel> leaves = modelsOf(program);
        for (const std::string& array : reductionsIn(program, leaves, homesOf(program, leaves), loop))
            arrays += (arrays.empty() ? "" : ", ") + array;
    }
    if (violation && arrays.empty())
        return {name, LoopKind::Kind::Sequential,
                message("Its iterations must keep their order: %1.", violation->clash)};
    return {name, LoopKind::Kind::Reduction,
            message("Its iterations accumulate into the same cells of %1, and share nothing else.", arrays)};
}

} // namespace

Result<std::vector<LoopKind>> classifyLoops(const Program& program) {
    auto classified = attempt([&] {
        const poly::Budget budget;
        std::vector<LoopKind> kinds;
        for (const Placed& placed : loopsOf(program.body))
            kinds.push_back(classify(program, placed.node->loop->name));
        return kinds;
    });
    if (classified || classified.failure().kind != Failure::Kind::Refused)
        return classified;
    return Failure{.kind = Failure::Kind::Refused,
                   .message = message("Which loops are parallel is not known: %1.", classified.failure().message)};
}

} // namespace loopscope
