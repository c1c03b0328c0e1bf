// Unrolling: by a factor with a remainder loop, or wholly with a test before each copy that may lie past the end.

#include "lower/passes.h"

namespace loopscope {
namespace {

Block unrolledWholly(const Code& code, Type indexType) {
    const For& loop = *code.as<For>();
    Block copies;
    for (std::int64_t index = 0; index < *loop.mostTrips; ++index) {
        const Expr value = loop.begin + index * loop.step;
        const Expr runs = index == 0 && loop.neverEmpty ? integer(1) : isBeforeEnd(loop, value);
        copies.push_back({If{runs}, substitute(code.body, {{loop.counter, value}}, indexType)});
    }
    forEachCode(copies, [&](Code& inner) {
        if (auto* action = inner.as<Do>())
            action->inRemainder = action->inRemainder || loop.isRemainder;
    });
    if (!copies.empty())
        copies.front().comment = code.comment;
    return copies;
}

Block unrolledByFactor(const Code& code, Type indexType) {
    const For& loop = *code.as<For>();
    Code main{overGroups(loop, loop.unroll), {}, {}, code.comment};
    for (std::int64_t index = 0; index < loop.unroll; ++index)
        append(main.body, substitute(code.body, {{loop.counter, named(loop.counter) + index * loop.step}}, indexType));
    return {main, {overRest(loop, loop.unroll), code.body, {}, "remainder"}};
}

} // namespace

Block unrollLoops(Block block, const PassContext& context) {
    return rewriteLoops(std::move(block), [&](Code code) -> Block {
        const int factor = code.as<For>()->unroll;
        if (factor == 1)
            return {std::move(code)};
        return factor == Loop::wholly ? unrolledWholly(code, context.kernel.indexType)
                                      : unrolledByFactor(code, context.kernel.indexType);
    });
}

Block coarsenMappedLoops(Block block, const PassContext& context) {
    return rewriteLoops(std::move(block), [&](Code code) -> Block {
        const For loop = *code.as<For>();
        const std::int64_t factor = std::int64_t{loop.unroll} * loop.jam * loop.lanes;
        if (!loop.axis || factor == 1)
            return {std::move(code)};
        const std::string start = context.names.fresh(counterOf(loop.counter) + "_first");
        For whole = loop;
        whole.axis.reset();
        whole.begin = named(start);
        whole.end = named(start) + factor * loop.step;
        whole.mostTrips = factor;
        For rest{loop.counter, named(start), loop.end, loop.step, loop.loop};
        rest.isRemainder = true;
        const For items{.counter = start,
                        .begin = loop.begin,
                        .end = loop.end,
                        .step = loop.step * factor,
                        .loop = loop.loop,
                        .axis = loop.axis};
        const Code choice{If{isBeforeEnd(loop, whole.end - loop.step)},
                          {Code{whole, code.body}},
                          {Code{rest, code.body, {}, "remainder"}}};
        return {Code{items, {choice}}};
    });
}

} // namespace loopscope
