#include "document/selection.h"

#include "device/compute_api.h"

namespace loopscope::views {

Highlight Highlight::ofLoop(const Program* program, const std::string& name) {
    const auto placed = program != nullptr ? findLoop(program->body, name) : std::nullopt;
    if (!placed)
        return {};
    const std::vector<int>& origins = placed->node->loop->origins;
    return {.loops = {name}, .sourceLoops = {origins.begin(), origins.end()}};
}

Highlight Highlight::ofSourceLoop(const Program* program, int index) {
    Highlight result{.sourceLoops = {index}};
    if (program != nullptr)
        for (const Placed& placed : loopsOf(program->body))
            if (std::ranges::count(placed.node->loop->origins, index) > 0)
                result.loops.insert(placed.node->loop->name);
    return result;
}

std::vector<Target> Target::all() {
    std::vector<Target> targets{outline()};
    std::ranges::transform(deviceKinds(), std::back_inserter(targets), source);
    targets.push_back(assembly());
    return targets;
}

int Target::index() const {
    const std::vector<Target> targets = all();
    return static_cast<int>(std::ranges::find(targets, *this) - targets.begin());
}

void Selection::setHighlight(const Highlight& highlight) {
    if (std::exchange(highlight_, highlight) != highlight)
        emit highlightChanged();
}

void Selection::setLoop(const std::string& loop) {
    if (std::exchange(loop_, loop) != loop)
        emit loopChanged();
}

void Selection::setTarget(Target target) {
    if (std::exchange(target_, target) != target)
        emit targetChanged();
}

} // namespace loopscope::views
