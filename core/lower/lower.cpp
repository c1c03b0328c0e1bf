#include "lower/lower.h"

#include "analysis/ranges.h"
#include "lower/passes.h"
#include "lower/skeleton.h"

namespace loopscope {

Block finish(Block block, const PassContext& context) {
    for (const auto pass : {coarsenMappedLoops, jamLoops, guardSharedUpdates, vectorizeLoops, unrollLoops})
        block = pass(std::move(block), context);
    return tidy(std::move(block));
}

Block lowerForCpu(const Program& program, const VectorUnit& vectors) {
    const poly::Budget budget;
    Draft draft = draftOf(program, vectors);
    addStaging(draft);
    padVectorLoops(draft);
    addPrefetches(draft);
    return finish(skeletonOf(draft, {assumedSizes(program)}), {program.kernel->indexType, vectors, draft.names});
}

std::vector<Expr> conditionsOnSizes(const Program& program) {
    return assumptionsOf(program);
}

Block lowerOutline(const Program& program) {
    const poly::Budget budget;
    Draft draft{program};
    nameLoops(draft);
    return tidy(skeletonOf(draft, {.known = assumedSizes(program), .mayVersion = false, .maySeparate = false}));
}

} // namespace loopscope
