#include "emit/glsl_grid.h"

#include "lower/entry_points.h"

namespace loopscope::glsl {
namespace {

constexpr std::int64_t mostGroups = 65535;

Expr indexOn(GridAxis::Level level, int dimension) {
    return named(GridAxis{level, dimension}.name());
}

bool usesAxis(const Block& body, GridAxis::Level level, int dimension) {
    bool used = false;
    forEachCode(body, [&](const Code& code) {
        used = used || (code.as<For>() != nullptr && code.as<For>()->axis == GridAxis{level, dimension});
    });
    return used;
}

void fold(DeviceCode::EntryPoint& entry) {
    using enum GridAxis::Level;
    Launch::Dispatch& dispatch = entry.dispatch;
    const Expr groups = dispatch.groups[0];
    if (constantOf(groups).value_or(mostGroups + 1) <= mostGroups || constantOf(dispatch.groups[1]) != 1 ||
        usesAxis(entry.body, Global, 1) || usesAxis(entry.body, Group, 1))
        return;
    const Expr rows = maximum(floorQuotient(groups + (mostGroups - 1), mostGroups), integer(1));
    dispatch.groups[0] = binary(Op::Div, groups + rows - 1, rows);
    dispatch.groups[1] = rows;
    const Expr before = binary(Op::Mul, indexOn(Group, 1), named(groupsAlongX));
    const Substitution indices{{indexOn(Group, 0)->text, before + indexOn(Group, 0)},
                               {indexOn(Global, 0)->text, before * dispatch.groupSize[0] + indexOn(Global, 0)}};
    forEachCode(entry.body, [&](Code& code) {
        if (auto* loop = code.as<For>(); loop != nullptr && loop->axis)
            loop->begin = substitute(loop->begin, indices);
    });
    // The last row can have spare groups. Loops over all work-items test for those themselves.
    if (usesAxis(entry.body, Group, 0))
        entry.body = {Code{If{binary(Op::Lt, before + indexOn(Group, 0), groups)}, std::move(entry.body)}};
}

} // namespace

void foldLongGrids(DeviceCode& code) {
    for (DeviceCode::EntryPoint& entry : code.entryPoints)
        fold(entry);
    updatePlan(code);
}

} // namespace loopscope::glsl
