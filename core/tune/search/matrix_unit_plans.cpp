#include "transform/schedule.h"
#include "tune/search/plans.h"

#include <algorithm>
#include <fmt/format.h>

namespace loopscope::tune {
namespace {

/// Takes the step, and then cuts the columns into strips whose panels stay in the second-level cache.
bool useUnit(Builder& builder, Choices& choices, const Machine& machine, int statement, const std::string& step) {
    Builder plain = builder;
    if (!builder.apply(step))
        return false;
    const Nest nest = builder.nest(statement);
    std::optional<std::size_t> rows;
    std::size_t columns = 0;
    std::int64_t depthBytes = 2;
    for (std::size_t level = 0; level <= nest.last(); ++level) {
        const std::optional<ProductMark>& mark = nest.levels[level].loop.product;
        rows = mark && mark->role == ProductMark::Role::Rows ? level : rows;
        columns = mark && mark->role == ProductMark::Role::Columns ? level : columns;
    }
    for (std::size_t level = std::max(rows.value_or(0), columns) + 1; level <= nest.last(); ++level)
        depthBytes *= nest.levels[level].trips;
    const auto strip = choices.number(message("panel columns"), {32, 64, 128, 256, 512, 1024, 4096},
                                      machine.cacheBytes(1) / 2 / depthBytes);
    if (!rows || *rows > columns || strip >= nest.levels[columns].trips)
        return true;
    // A strip would stand between the rows and the columns until it is moved, so both come before the step.
    if (const auto parts = plain.strip(nest.name(columns), strip);
        parts && plain.reorder({parts->first, nest.name(*rows)}) &&
        plain.apply(step.starts_with("dot") ? step
                                            : fmt::format("amx {} {} {}", nest.name(*rows), parts->second,
                                                          step.substr(step.rfind(' ') + 1))))
        builder = plain;
    return true;
}

} // namespace

std::vector<Plan> matrixUnitPlans(const Program& program, const Nest& nest, const Machine& machine) {
    std::vector<Plan> plans;
    if (!machine.isCpu() || nest.sums.size() != 1 || (isFloating(nest.sums.front()->type) && !program.reassociates) ||
        std::ranges::none_of(nest.accesses, [&](const Access& access) {
            return bytesOf(access.element->type) == 1 || program.precisions.contains(access.array());
        }))
        return plans;
    for (const Step& offer : stepsFor(program, nest.name(nest.last()))) {
        const bool isAmx = offer.description->name == "amx";
        if (isAmx ? machine.hasAmx : offer.description->name == "dot")
            plans.push_back({isAmx ? message("AMX tiles") : message("dot-product instructions"), isAmx ? 0.001 : 0.01,
                             [&machine, statement = nest.statements.front(), step = offer.text()](Builder& builder,
                                                                                                  Choices& choices) {
                                 return useUnit(builder, choices, machine, statement, step);
                             }});
    }
    return plans;
}

} // namespace loopscope::tune
