#include "frontend/opencl/lift.h"

#include "analysis/loop_kinds.h"
#include "frontend/assemble.h"
#include "frontend/opencl/translation.h"
#include "ir/expr_text.h"
#include "poly/sets.h"

#include <algorithm>

namespace loopscope::frontend {
namespace {

void restoreLines(Kernel& kernel, const LinedText& file) {
    const auto restore = [&](SourceRange& range) {
        range.firstLine = file.originOf(range.firstLine).mainLine;
        range.lastLine = file.originOf(range.lastLine).mainLine;
    };
    restore(kernel.source.nest);
    for (SourceLoop& loop : kernel.loops)
        restore(loop.range);
    for (Statement& statement : kernel.statements)
        restore(statement.range);
}

/// A bound like `n * m` makes several loops of one, which all start where it does.
std::vector<std::string> loopsOfGrid(const Kernel& kernel, const std::vector<GridLoop>& grid) {
    std::set<std::size_t> starts;
    for (const SourceLoop& loop : kernel.loops)
        if (std::ranges::count(grid, loop.name, &GridLoop::counter) > 0)
            starts.insert(loop.range.begin);
    std::vector<std::string> names;
    for (const SourceLoop& loop : kernel.loops)
        if (starts.contains(loop.range.begin))
            names.push_back(loop.name);
    return names;
}

/// Work-items run in any order, so loops may stand for them only if no order makes a difference.
void requireNoRaces(const Kernel& kernel, const std::vector<std::string>& gridLoops) {
    const auto kinds = classifyLoops(programOf(std::make_shared<const Kernel>(kernel)));
    if (!kinds)
        fail(Failure::Kind::Input, message("Its work-items cannot be proven independent of one another."));
    for (const LoopKind& kind : *kinds)
        if (kind.kind != LoopKind::Kind::Parallel && std::ranges::count(gridLoops, kind.loop) > 0)
            fail(Failure::Kind::Input, message("Its work-items may race, which no order of loops stands for. Take "
                                               "the loop %1 over them. %2",
                                               kind.loop, kind.reason));
}

void addAffineParts(const Expr& condition, std::vector<Expr>& known) {
    if (isIndex(condition) && isQuasiAffine(condition))
        known.push_back(condition);
    else if (condition->op == Op::And)
        std::ranges::for_each(condition->operands, [&](const Expr& part) { addAffineParts(part, known); });
}

/// Whether the kernel's own conditions keep the work-items beyond the global size away from all arrays.
bool guardsItsEnd(const Kernel& kernel, const GridLoop& loop) {
    const poly::Budget budget;
    return isQuasiAffine(loop.end) && std::ranges::all_of(kernel.statements, [&](const Statement& statement) {
               bool touchesArray = false;
               visit(statement.body, [&](const Expr& each) {
                   touchesArray = touchesArray ||
                                  (each->op == Op::Element && kernel.find(each->text)->role == Variable::Role::Array);
               });
               std::vector<Expr> known = statement.conditions;
               for (const int around : statement.loops)
                   if (const SourceLoop& inner = kernel.loops[around]; inner.name != loop.counter)
                       known.insert(known.end(), {inner.condition, binary(inner.step > 0 ? Op::Ge : Op::Le,
                                                                          named(inner.name), inner.begin)});
               if (!statement.body.isAssignment() && statement.body.otherwise.empty())
                   addAffineParts(statement.body.condition, known);
               return !touchesArray || poly::implies(poly::setOf(known), binary(Op::Lt, named(loop.counter), loop.end));
           });
}

/// The loops end at the global size, and the launch at a whole group. That must make no difference.
void addRulesOfGroups(const Kernel& kernel, const Grid& grid, const std::vector<GridLoop>& loops,
                      OpenClOrigin& origin) {
    for (const GridLoop& loop : loops) {
        const std::int64_t local = grid.local.empty() ? 1 : grid.local[loop.axis];
        if (loop.isWholeAxis && local > 1 && !guardsItsEnd(kernel, loop))
            origin.sizeRules.push_back({compare(Op::Eq, remainder(loop.end, local), integer(0)),
                                        message("The global size %1 must be a multiple of the local size %2, as no "
                                                "guard is seen to stop the work-items beyond it.",
                                                toText(loop.end), local)});
    }
}

void addTables(const Kernel& kernel, const Entry& entry, OpenClOrigin& origin) {
    for (const CXCursor table : entry.tables) {
        const auto contents = contentsOf(table);
        const Variable* variable = kernel.find(nameOf(table));
        if (!contents || (variable != nullptr && variable->extentInferred))
            fail(Failure::Kind::Input, message("The values of its constant %1 cannot be followed.", nameOf(table)));
        if (variable != nullptr && variable->role == Variable::Role::Array && entry.find(variable->name) == nullptr)
            origin.tables[variable->name] = *contents;
    }
    for (const Variable* variable : kernel.arguments())
        if (!variable->spelling.empty())
            fail(Failure::Kind::Input, message("It depends on %1, which is no plain argument.", variable->spelling));
}

} // namespace

Failure restored(Failure failure, const LinedText& flat) {
    if (failure.location && failure.location->line > 0) {
        const Location& place = flat.originOf(failure.location->line).place;
        failure.location = {place.file, place.line, failure.location->column};
    }
    return failure;
}

Result<Kernel> lifted(const Unit& unit, const LinedText& flat, const ReadOptions& options, const Entry& entry,
                      const Grid& grid, OpenClOrigin& origin) {
    if (entry.obstacle)
        return restored(*entry.obstacle, flat);
    const auto translation = attempt([&] { return translate(unit, flat, options, entry, grid); });
    if (!translation)
        return restored(translation.failure(), flat);
    const auto read = readKernel("lifted.c", translation->file.text(), {.function = entry.function->name});
    if (!read) {
        Failure failure = restored(read.failure(), translation->file);
        if (!failure.detail.empty())
            failure.message = message("It uses what C does not have: %1.", failure.detail);
        return failure;
    }
    return attempt([&] {
        Kernel kernel = **read;
        OpenClOrigin result = origin;
        addTables(kernel, entry, result);
        addRulesOfGroups(kernel, grid, translation->loops, result);
        std::vector<GridLoop> loops = translation->loops;
        for (GridLoop& loop : loops)
            if (!loop.wish.empty() && renameLoop(kernel, loop.counter, loop.wish))
                loop.counter = loop.wish;
        requireNoRaces(kernel, loopsOfGrid(kernel, loops));
        restoreLines(kernel, translation->file);
        result.roundsFreely =
            translation->roundsFreely || std::ranges::any_of(unit.tokens().directives, [](const Directive& directive) {
                return directive.word(2) == "FP_CONTRACT" && directive.word(3) != "OFF";
            });
        origin = std::move(result);
        return kernel;
    });
}

} // namespace loopscope::frontend
