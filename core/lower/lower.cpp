#include "lower/lower.h"

#include "analysis/ranges.h"
#include "lower/passes.h"
#include "lower/skeleton.h"

namespace loopscope {

Block finish(Block block, const PassContext& context) {
    for (const auto pass :
         {hoistTileTests, coarsenMappedLoops, jamLoops, guardSharedUpdates, vectorizeLoops, unrollLoops})
        block = pass(std::move(block), context);
    return tidy(std::move(block));
}

Block HostCode::whole() const {
    Block block = convertIn;
    append(block, nest);
    append(block, convertOut);
    return declaring(copies, std::move(block));
}

HostCode lowerForCpu(const Program& program, const VectorUnit& vectors) {
    const poly::Budget budget;
    Draft draft = draftOf(program, vectors);
    Conversions conversions = addConversions(draft);
    addStaging(draft);
    padVectorLoops(draft);
    addPrefetches(draft);
    addBlockProducts(draft, conversions);
    const Scope scope{assumedSizes(program)};
    const PassContext context{*program.kernel, vectors, draft.names};
    return {.nest = finish(skeletonOf(draft, scope), context),
            .copies = conversions.copies,
            .convertIn = tidy(skeletonOf(draft, conversions.in, scope)),
            .convertOut = tidy(skeletonOf(draft, conversions.out, scope)),
            .constants = conversions.constants,
            .prepare = finish(skeletonOf(draft, conversions.prepare, scope), context)};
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
