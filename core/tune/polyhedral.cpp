#include "tune/polyhedral.h"

#include "transform/editing.h"
#include "transform/schedule.h"
#include "tune/polyhedral_steps.h"

#include <algorithm>

namespace loopscope::tune {
namespace {

using Names = std::vector<std::string>;

bool isPlain(const Program& program) {
    const auto isPlainNode = [](const Placed& placed) {
        const Node& node = *placed.node;
        return !node.peeled && (!node.loop || (node.loop->blockSize == 0 && marksOf(*node.loop).empty()));
    };
    return !program.forced && !program.body.empty() && program.stagings.empty() &&
           std::ranges::all_of(nodesOf(program.body), isPlainNode);
}

/// Shortens the bands until the legality check lets each be tiled.
void confirmBands(Reshaping& reshaping, Rehearsal& rehearsal) {
    const auto isTilable = [&](const Names& band) {
        Names steps = reshaping.steps;
        steps.push_back("tile " + joined(band, "=32 ") + "=32");
        return rehearsal.after(steps) != nullptr;
    };
    for (Names& band : reshaping.bands)
        while (band.size() > 1 && !isTilable(band))
            band.pop_back();
    std::erase_if(reshaping.bands, [](const Names& band) { return band.size() < 2; });
}

Message ideaOf(const Names& steps) {
    std::map<std::string, Names> loops;
    for (const Step& step : *parseSchedule(joined(steps, ";"))) {
        const std::string& kind = step.description->name;
        const std::string& loop = step.arguments[kind == "skew" ? 1 : 0].names.front();
        if (std::ranges::count(loops[kind], loop) == 0)
            loops[kind].push_back(loop);
    }
    Message idea;
    const auto add = [&](const char* kind, Message part) {
        part.arguments = {verbatim(joined(loops[kind], ", "))};
        if (!loops[kind].empty())
            idea = idea.empty() ? part : message("%1; %2", idea, part);
    };
    add("split", message("split %1"));
    add("reverse", message("reverse %1"));
    add("reorder", message("move %1 outwards"));
    add("fuse", loops["shift"].empty() ? message("fuse along %1") : message("shift and fuse along %1"));
    add("skew", message("skew by %1"));
    return idea;
}

} // namespace

std::vector<Reshaping> polyhedralReshapings(const Program& program) {
    if (!isPlain(program))
        return {};
    Rehearsal rehearsal(program);
    std::vector<Reshaping> found;
    const auto isKnown = [&](const Reshaping& next) {
        const auto isSame = [&](const Names& steps) {
            return rehearsal.after(steps)->body == rehearsal.after(next.steps)->body;
        };
        return isSame({}) || std::ranges::any_of(found, isSame, &Reshaping::steps);
    };
    for (const polyhedral::ScheduleTree& tree : polyhedral::scheduleTreesOf(program)) {
        for (const bool sharesMost : {false, true}) {
            for (const bool sparesInnermost : {true, false}) {
                // Each step is checked against all statements, so a large program gets only each tree's first reading.
                constexpr std::size_t mostEffort = 600;
                if ((sharesMost || !sparesInnermost) &&
                    rehearsal.stepsTried() * program.kernel->statements.size() > mostEffort)
                    continue;
                Reshaping next = polyhedral::stepsOf(tree, {sharesMost, sparesInnermost}, rehearsal);
                if (isKnown(next))
                    continue;
                confirmBands(next, rehearsal);
                next.idea = ideaOf(next.steps);
                found.push_back(std::move(next));
            }
        }
    }
    return found;
}

} // namespace loopscope::tune
