#include "cache/band.h"

#include "cache/strides.h"
#include "poly/isl.h"
#include "transform/schedule.h"

#include <algorithm>
#include <fmt/format.h>
#include <span>

namespace loopscope::cache {
namespace {

using Names = std::vector<std::string>;

const LoopFootprint& entryOf(const std::vector<LoopFootprint>& loops, const std::string& name) {
    return *std::ranges::find(loops, name, &LoopFootprint::loop);
}

std::vector<const Loop*> chainOf(const Placed& placed) {
    std::vector<const Loop*> chain = placed.around;
    chain.push_back(&*placed.node->loop);
    return chain;
}

Names candidatesIn(const Program& program, const Placed& innermost, const Values& sizes, const CacheHierarchy& caches,
                   std::int64_t bytes) {
    const std::vector<LoopFootprint> loops = *footprints(program, sizes, caches);
    std::vector<const Loop*> chain = chainOf(innermost);
    // A register tile stays as it is.
    while (!chain.empty() && chain.back()->unroll == Loop::wholly)
        chain.pop_back();
    const auto tile = std::ranges::find_if(chain, [](const Loop* loop) { return loop->blockSize > 0; });
    std::span<const Loop*> part = chain;
    if (tile != chain.end())
        part = entryOf(loops, (*tile)->name).whole.bytes <= bytes ? std::span(chain.begin(), tile)
                                                                  : std::span(tile, chain.end());
    Names names;
    for (const Loop* loop : part)
        names.push_back(loop->name);
    return names;
}

Band withMembers(const Names& names) {
    Band band;
    for (const std::string& name : names)
        band.members.push_back({name});
    return band;
}

/// The band of these loops, after a repair if one is needed that keeps the rounding.
Result<Band> tilable(const Program& program, const Names& names) {
    constexpr std::int64_t anySize = 32;
    Band band = withMembers(names);
    band.program = program;
    const Result<Program> tiled = applySteps(program, *parseSchedule(band.stepFor(Band::Tile(names.size(), anySize))));
    if (tiled)
        return band;
    std::vector<Step> repair = *parseSchedule(tiled.failure().repair);
    const auto isAllowance = [](const Step& step) { return step.description->name == "allow"; };
    if (repair.empty() || repair.back().description->name != "tile" || std::ranges::any_of(repair, isAllowance))
        return tiled.failure();
    band = withMembers(repair.back().arguments[0].names);
    repair.pop_back();
    band.program = *applySteps(program, repair, Repairs::Skip);
    for (const Step& step : repair)
        band.preparation.push_back(step.text());
    return band;
}

void measure(Band& band, const Values& sizes, const CacheHierarchy& caches) {
    const int line = caches.front().lineBytes;
    const std::vector<LoopFootprint> loops = *footprints(band.program, sizes, caches);
    const std::vector<AccessStride> strides = *stridesOf(band.program, sizes, line);
    for (Band::Member& member : band.members) {
        member.trips = std::max<std::int64_t>(1, entryOf(loops, member.loop).trips);
        for (const AccessStride& access : strides)
            for (const AccessStride::Along& along : access.loops)
                if (const std::int64_t move = std::abs(along.bytes.value_or(0));
                    along.loop == member.loop && move > 0 && line % move == 0)
                    member.grain = std::max(member.grain, line / move);
    }
}

} // namespace

std::string innerPartOf(const std::string& loop) {
    const std::string counter = counterOf(loop);
    return counter + "_i" + loop.substr(counter.size());
}

std::string Band::stepFor(const Tile& tile) const {
    std::string step = "tile";
    for (std::size_t at = 0; at < members.size(); ++at)
        step += fmt::format(" {}={}", members[at].loop, tile[at]);
    return step;
}

Footprint Band::footprintOf(const Tile& tile, const Values& sizes, const CacheHierarchy& caches) const {
    // Legality does not depend on the sizes of the tile, so it is not checked again.
    const Step step = parseSchedule(stepFor(tile))->front();
    Program tiled = program;
    {
        const poly::Budget budget;
        step.description->reshape(tiled, step.arguments);
    }
    const std::vector<Placed> loops = loopsOf(tiled.body);
    const auto outermost = std::ranges::find_if(loops, [&](const Placed& placed) {
        return placed.node->loop->blockSize > 0 && !program.usedNames.contains(placed.node->loop->name);
    });
    return loopscope::footprintOf(tiled, outermost->node->loop->name, sizes, caches)->whole;
}

std::vector<std::string> busyLoopsOf(const Program& program, const Values& sizes) {
    constexpr std::size_t most = 4;
    const std::vector<LoopFootprint> loops = *footprints(program, sizes, {});
    std::multimap<double, std::string, std::greater<>> ranking;
    for (const Placed& placed : loopsOf(program.body)) {
        double iterations = 1;
        for (const Loop* loop : chainOf(placed))
            iterations *= static_cast<double>(entryOf(loops, loop->name).trips);
        if (loopsOf(placed.node->body).empty())
            ranking.emplace(iterations, placed.node->loop->name);
    }
    Names busy;
    for (const auto& [iterations, name] : ranking)
        if (busy.size() < most && 8 * iterations >= ranking.begin()->first)
            busy.push_back(name);
    return busy;
}

Band bandOf(const Program& program, const Placed& innermost, const Values& sizes, const CacheHierarchy& caches,
            std::int64_t bytes) {
    const Names names = candidatesIn(program, innermost, sizes, caches, bytes);
    const Message obstacle =
        message("The loops %1 cannot be tiled together, nor after any split, fuse or skew that was tried.",
                fmt::to_string(fmt::join(names, ", ")));
    for (std::size_t count = names.size(); count >= 2; --count) {
        for (std::size_t first = names.size() - count + 1; first-- > 0;) {
            const auto begin = names.begin() + static_cast<std::ptrdiff_t>(first);
            if (Result<Band> band = tilable(program, Names(begin, begin + static_cast<std::ptrdiff_t>(count)))) {
                measure(*band, sizes, caches);
                band->obstacle = count < names.size() ? obstacle : Message();
                return *std::move(band);
            }
        }
    }
    fail(Failure::Kind::Refused,
         names.size() >= 2 ? obstacle
                           : message("Tiling needs two nested loops that are no part of a tile already, and there are "
                                     "none at %1.",
                                     innermost.node->loop->name));
}

} // namespace loopscope::cache
