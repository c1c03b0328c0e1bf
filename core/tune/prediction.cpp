#include "tune/prediction.h"

#include "cache/footprint.h"

#include <algorithm>

namespace loopscope::tune {
namespace {

/// The loops that the swept steps cut into tiles.
std::vector<std::string> cutLoopsOf(const Space& space) {
    std::vector<std::string> loops;
    for (const Factor& factor : space.factors) {
        if (factor.kind != Factor::Kind::StepNumber)
            continue;
        const Step& step = space.steps[factor.place.step];
        if (step.description->name == "tile" || step.description->name == "strip")
            loops.insert(loops.end(), step.arguments[0].names.begin(), step.arguments[0].names.end());
    }
    return loops;
}

/// The outermost loop within such a tile, whatever later steps have made of it.
std::optional<std::string> tileLoopOf(const Space& space, const Program& program) {
    const std::vector<std::string> cutLoops = cutLoopsOf(space);
    for (const Placed& placed : loopsOf(program.body))
        for (const std::string& cut : cutLoops)
            if (placed.node->loop->name.starts_with(counterOf(cut) + "_i"))
                return placed.node->loop->name;
    return std::nullopt;
}

} // namespace

bool movesFootprint(const Space& space) {
    return !cutLoopsOf(space).empty() || std::ranges::count(space.factors, Factor::Kind::Size, &Factor::kind) > 0;
}

std::optional<Prediction> predict(const Space& space, const Program& program, const Values& sizes,
                                  const CacheHierarchy& caches, const Device& cpu, const std::stop_token& stop) {
    constexpr std::int64_t effort = 15'000'000;
    const auto found = attempt([&] {
        const std::optional<std::string> loop = tileLoopOf(space, program);
        const Footprint footprint =
            loop ? footprintOf(program, *loop, sizes, caches)->whole : *wholeFootprint(program, sizes, caches);
        return Prediction{*simulate(program, sizes, caches,
                                    {.vectorBytes = cpu.vectorBytes, .dots = cpu.dots, .effort = effort, .stop = stop}),
                          footprint.bytes, footprint.fits, loop.has_value()};
    });
    return found ? std::optional(*found) : std::nullopt;
}

Message fitText(const Prediction& prediction) {
    return prediction.fits ? verbatim(prediction.simulation.levels[*prediction.fits].cache.name) : message("memory");
}

} // namespace loopscope::tune
