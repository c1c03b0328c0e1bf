// bind: puts loops on an axis of a compute device's grid.

#include "transform/steps/steps.h"

#include <algorithm>

namespace loopscope::steps {
namespace {

std::vector<GridAxis> allAxes() {
    std::vector<GridAxis> axes;
    for (const GridAxis::Level level : {GridAxis::Level::Group, GridAxis::Level::Item})
        for (const int dimension : {0, 1, 2})
            axes.push_back({level, dimension});
    return axes;
}

std::vector<std::string> axisNames() {
    const std::vector<GridAxis> axes = allAxes();
    std::vector<std::string> names(axes.size());
    std::ranges::transform(axes, names.begin(), &GridAxis::name);
    return names;
}

void bindLoops(Program& program, const Arguments& arguments) {
    const std::vector<GridAxis> axes = allAxes();
    const GridAxis axis = *std::ranges::find(axes, arguments[1].names[0], &GridAxis::name);
    if (arguments[0].names.size() > 1)
        spanOf(program, arguments[0].names);
    for (const std::string& name : arguments[0].names)
        loopNamed(program, name).loop->axis = axis;
}

/// For groups and for items, the first axis that no loop around it or inside it has.
std::vector<Arguments> suggestAxes(const Program& /*program*/, const Placed& placed) {
    std::set<std::optional<GridAxis>> taken{placed.node->loop->axis};
    for (const Loop* outer : placed.around)
        taken.insert(outer->axis);
    for (const Placed& inner : loopsOf(placed.node->body))
        taken.insert(inner.node->loop->axis);
    std::vector<Arguments> offers;
    std::set<GridAxis::Level> offered;
    for (const GridAxis axis : allAxes())
        if (!taken.contains(axis) && offered.insert(axis.level).second)
            offers.push_back({nameArgument(placed.node->loop->name), nameArgument(axis.name())});
    return offers;
}

} // namespace

StepDescription bind() {
    return {.name = "bind",
            .title = message("Bind"),
            .help =
                message("Runs the loop's iterations on the work-groups or work-items of an OpenCL or Vulkan device. "
                        "Several loops, as in n,c, are collapsed onto one axis. The CPU ignores it."),
            .example = "bind i group.x",
            .parameters = {{.kind = Kind::Loop, .label = message("Loop"), .several = true},
                           {.kind = Kind::Choice, .label = message("Axis"), .choices = axisNames()}},
            .reshape = bindLoops,
            .suggest = suggestAxes,
            .otherNames = {"gpu_blocks", "gpu_threads", "map"}};
}

} // namespace loopscope::steps
