#include "device/size_purposes.h"

#include "device/guards.h"
#include "device/work.h"
#include "runner/arrays.h"

#include <algorithm>
#include <limits>

namespace loopscope::device {
namespace {

bool isInSubscript(const Kernel& kernel, const std::string& name) {
    bool found = false;
    for (const Statement& statement : kernel.statements)
        visit(statement.body,
              [&](const Expr& expr) { found = found || (expr->op == Op::Element && mentions(expr, name)); });
    return found;
}

/// Like `r` in `out[y] += in[y + r]`: it only shifts what is read for one cell.
bool slidesOverInput(const Kernel& kernel, int loop) {
    const std::string& counter = kernel.loops[loop].name;
    bool slides = false;
    bool inTarget = false;
    for (const Statement& statement : kernel.statements) {
        const auto shifts = [&](const Expr& subscript) {
            return mentions(subscript, counter) && std::ranges::any_of(statement.loops, [&](int other) {
                       return other != loop && mentions(subscript, kernel.loops[other].name);
                   });
        };
        visit(statement.body, [&](const Expr& expr) {
            slides = slides || (expr->op == Op::Element && std::ranges::any_of(expr->operands, shifts));
        });
        forEachAssignment(statement.body,
                          [&](const Stmt& each) { inTarget = inTarget || mentions(each.target, counter); });
    }
    return slides && !inTarget;
}

bool isFilterWidth(const Kernel& kernel, const std::string& size) {
    bool found = false;
    for (int loop = 0; loop < std::ssize(kernel.loops); ++loop) {
        if (!bounds(kernel.loops[loop], size))
            continue;
        if (!slidesOverInput(kernel, loop))
            return false;
        found = true;
    }
    return found;
}

Purpose purposeOf(const Kernel& kernel, const Guards& guards, const std::string& size) {
    const auto uses = [&](const std::vector<Expr>& exprs) {
        return std::ranges::any_of(exprs, [&](const Expr& expr) { return mentions(expr, size); });
    };
    const bool inConditions = std::ranges::any_of(kernel.statements, uses, &Statement::conditions);
    if (std::ranges::none_of(kernel.loops, [&](const auto& loop) { return bounds(loop, size); })) {
        const Guards::Effect effect = guards.effectOf(size);
        if (effect == Guards::Effect::Shifts)
            return Purpose::Offset;
        // One that the file sets keeps its proportion to the lengths.
        if (effect == Guards::Effect::Opens)
            return kernel.find(size)->suggestedValue ? Purpose::Main : Purpose::Limit;
        if (!inConditions)
            return Purpose::Storage;
    }
    Values even;
    for (const std::string& name : sizeNamesOf(kernel))
        even[name] = 64;
    const auto iterationsAt = [&](std::int64_t value) {
        even[size] = value;
        return estimateIterations(kernel, even);
    };
    if (isFilterWidth(kernel, size) || iterationsAt(32) > iterationsAt(64))
        return Purpose::Minor;
    const bool reachesData = inConditions || std::ranges::any_of(kernel.variables, uses, &Variable::extents) ||
                             std::ranges::any_of(kernel.loops, [&](const SourceLoop& loop) {
                                 return bounds(loop, size) && isInSubscript(kernel, loop.name);
                             });
    // A short array with a cell for each step, such as a source term, leaves the loop a time loop.
    const bool wrapsSweeps = std::ranges::all_of(kernel.statements, [&](const Statement& statement) {
        bool repeats = statement.loops.size() > 1 && bounds(kernel.loops[statement.loops[0]], size);
        forEachAssignment(statement.body, [&](const Stmt& each) {
            repeats = repeats && !mentions(each.target, kernel.loops[statement.loops[0]].name) &&
                      each.target->operands.size() > 1;
        });
        return repeats && std::ranges::none_of(kernel.variables, [&](const Variable& variable) {
                   return variable.extents.size() > 1 && uses(variable.extents);
               });
    });
    return reachesData && !wrapsSweeps ? Purpose::Main : Purpose::Steps;
}

/// In the order in which their values are settled.
} // namespace

bool bounds(const SourceLoop& loop, const std::string& size) {
    return mentions(loop.begin, size) || mentions(loop.condition, size);
}

Purposes purposesOf(const Kernel& kernel) {
    const Guards guards(kernel);
    Purposes purposes;
    for (const std::string& size : sizeNamesOf(kernel))
        purposes.emplace_back(purposeOf(kernel, guards, size), size);
    std::ranges::stable_sort(purposes, {}, &Purposes::value_type::first);
    return purposes;
}

std::int64_t greatestOf(Type type) {
    return runner::withType(type, []<class T>(T) {
        return static_cast<std::int64_t>(std::min<long double>(std::numeric_limits<T>::max(), 0x1p62));
    });
}

bool fitTheirTypes(const Kernel& kernel, const Values& sizes) {
    return std::ranges::all_of(
        sizes, [&](const auto& size) { return size.second <= greatestOf(kernel.find(size.first)->type); });
}

std::optional<Values> withOpenLimits(const Kernel& kernel, const SizeRules& rules, const Purposes& purposes,
                                     const Values& fixed, std::vector<SizeRules::Wish> wishes) {
    std::optional<Values> sizes = rules.nearest(fixed, wishes);
    if (!sizes || std::ranges::count(purposes, Purpose::Limit, &Purposes::value_type::first) == 0)
        return sizes;
    const Guards guards(kernel);
    for (std::size_t at = 0; at < wishes.size(); ++at)
        if (const std::string& size = wishes[at].size; purposes[at].first == Purpose::Limit)
            wishes[at].value = std::min(guards.widestNeedOf(size, *sizes), greatestOf(kernel.find(size)->type));
    return rules.nearest(fixed, wishes);
}

} // namespace loopscope::device
