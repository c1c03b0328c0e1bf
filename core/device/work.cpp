#include "device/work.h"

#include "ir/index.h"
#include "ir/opencl_origin.h"
#include "runner/job.h"

#include <algorithm>

namespace loopscope::device {
namespace {

/// Counts the runs of one statement.
class Counter {
public:
    Counter(const Kernel& kernel, const Statement& statement, Values sizes, bool exactly)
        : kernel_(kernel), statement_(statement), values_(std::move(sizes)), exactly_(exactly) {}

    double count(std::size_t depth = 0) {
        if (depth == statement_.loops.size())
            return !exactly_ ||
                           std::ranges::all_of(statement_.conditions, [&](const Expr& each) { return holds(each); })
                       ? 1
                       : 0;
        const SourceLoop& loop = kernel_.loops[statement_.loops[depth]];
        const std::int64_t first = evaluate(loop.begin, values_);
        const std::int64_t trips = tripsOf(loop, first);
        const std::int64_t samples = !mattersInside(depth) ? std::min<std::int64_t>(trips, 1)
                                     : exactly_            ? trips
                                                           : std::min<std::int64_t>(trips, 4);
        double total = 0;
        for (std::int64_t sample = 0; sample < samples && !gaveUp(); ++sample) {
            values_[loop.name] = first + loop.step * (exactly_ ? sample : trips * (2 * sample + 1) / (2 * samples));
            total += count(depth + 1);
        }
        return samples == 0 ? 0 : total * (static_cast<double>(trips) / static_cast<double>(samples));
    }

    void addCorners(const Expr& of, std::vector<Values>& corners, std::size_t depth = 0) {
        if (depth == statement_.loops.size())
            return corners.push_back(values_);
        const SourceLoop& loop = kernel_.loops[statement_.loops[depth]];
        const std::int64_t first = evaluate(loop.begin, values_);
        const std::int64_t trips = tripsOf(loop, first);
        const bool matters = mentions(of, loop.name) || mattersInside(depth);
        for (std::int64_t end = 0; end < std::min<std::int64_t>(trips, matters ? 2 : 1); ++end) {
            values_[loop.name] = first + end * (trips - 1) * loop.step;
            addCorners(of, corners, depth + 1);
        }
    }

    bool gaveUp() const { return exactly_ && evaluations_ > 200'000; }

private:
    bool holds(const Expr& condition) {
        ++evaluations_;
        return evaluate(condition, values_) != 0;
    }

    /// A loop's condition stays false once it is, so its end can be found by bisection.
    std::int64_t tripsOf(const SourceLoop& loop, std::int64_t first) {
        const auto runs = [&](std::int64_t trip) {
            values_[loop.name] = first + trip * loop.step;
            return holds(loop.condition);
        };
        std::int64_t low = 0;
        std::int64_t high = 0;
        for (; high < std::int64_t{1} << 48 && runs(high); high = 8 * high + 7)
            low = high + 1;
        while (low < high) {
            const std::int64_t middle = (low + high) / 2;
            if (runs(middle))
                low = middle + 1;
            else
                high = middle;
        }
        return low;
    }

    bool mattersInside(std::size_t depth) const {
        const auto uses = [&](const Expr& expr) { return mentions(expr, kernel_.loops[statement_.loops[depth]].name); };
        for (std::size_t inner = depth + 1; inner < statement_.loops.size(); ++inner)
            if (const SourceLoop& loop = kernel_.loops[statement_.loops[inner]];
                uses(loop.begin) || uses(loop.condition))
                return true;
        return exactly_ && std::ranges::any_of(statement_.conditions, uses);
    }

    const Kernel& kernel_;
    const Statement& statement_;
    Values values_;
    bool exactly_;
    int evaluations_ = 0;
};

std::optional<int> flopsOfCall(const std::string& function) {
    static const std::map<std::string, int> known{{"fabs", 0}, {"fmin", 0}, {"fmax", 0}, {"sqrt", 1}, {"fma", 2}};
    const auto found = known.find(function.ends_with('f') ? function.substr(0, function.size() - 1) : function);
    return found == known.end() ? std::nullopt : std::optional(found->second);
}

std::optional<int> flopsOf(const Expr& expr) {
    std::optional<int> total = 0;
    if (isFloating(expr->type) && expr->op == Op::Call)
        total = flopsOfCall(expr->text);
    else if (isFloating(expr->type) && expr->op >= Op::Add && expr->op <= Op::Div)
        total = 1;
    const bool branches = expr->op == Op::Select || expr->op == Op::And || expr->op == Op::Or;
    for (std::size_t at = 0; at < expr->operands.size(); ++at) {
        const std::optional<int> own = flopsOf(expr[at]);
        if (!total || !own || (branches && at > 0 && *own > 0))
            return {};
        *total += *own;
    }
    return total;
}

std::optional<int> flopsOf(const Stmt& stmt) {
    if (stmt.isAssignment())
        return flopsOf(stmt.value);
    for (const auto* branch : {&stmt.then, &stmt.otherwise})
        for (const Stmt& inner : *branch)
            if (flopsOf(inner) != 0)
                return {};
    return flopsOf(stmt.condition);
}

double bytesAt(const Variable& variable, const Values& sizes) {
    double bytes = variable.isMemory() ? bytesOf(variable.declaredType()) : 0;
    for (const std::int64_t extent : runner::shapeOf(variable.extents, sizes))
        bytes *= static_cast<double>(extent);
    return bytes;
}

} // namespace

double estimateIterations(const Kernel& kernel, const Values& sizes) {
    if (isUnlifted(kernel)) {
        auto work = static_cast<double>(evaluate(kernel.openCl->workOfItem, sizes));
        for (const Expr& items : kernel.openCl->global)
            work *= static_cast<double>(evaluate(items, sizes));
        return work;
    }
    double total = 0;
    for (const Statement& statement : kernel.statements)
        total += Counter(kernel, statement, sizes, false).count();
    return total;
}

std::vector<Values> cornersOf(const Kernel& kernel, const Statement& statement, const Values& sizes, const Expr& of) {
    std::vector<Values> corners;
    Counter(kernel, statement, sizes, false).addCorners(of, corners);
    return corners;
}

std::optional<double> countRuns(const Kernel& kernel, const Statement& statement, const Values& sizes) {
    // Loops that no bound or condition ties together are counted apart, such as the axes of a padded convolution.
    std::vector<Statement> parts;
    const auto ties = [&](const Statement& part, const Expr& expr) {
        return std::ranges::any_of(part.loops, [&](int loop) { return mentions(expr, kernel.loops[loop].name); });
    };
    const auto join = [&](Statement joined, const std::vector<Expr>& links) {
        std::erase_if(parts, [&](const Statement& part) {
            if (std::ranges::none_of(links, [&](const Expr& link) { return ties(part, link); }))
                return false;
            joined.loops.insert(joined.loops.end(), part.loops.begin(), part.loops.end());
            joined.conditions.insert(joined.conditions.end(), part.conditions.begin(), part.conditions.end());
            return true;
        });
        std::ranges::sort(joined.loops);
        parts.push_back(std::move(joined));
    };
    for (const int loop : statement.loops)
        join({.loops = {loop}}, {kernel.loops[loop].begin, kernel.loops[loop].condition});
    for (const Expr& condition : conjunctsOf(allOf(statement.conditions)))
        join({.conditions = {condition}}, {condition});

    double runs = 1;
    for (const Statement& part : parts) {
        Counter counter(kernel, part, sizes, true);
        runs *= counter.count();
        if (counter.gaveUp())
            return std::nullopt;
    }
    return runs;
}

std::optional<double> countFlops(const Kernel& kernel, const Values& sizes) {
    double total = 0;
    for (const Statement& statement : kernel.statements) {
        const std::optional<int> each = flopsOf(statement.body);
        const std::optional<double> runs = each == 0 ? 0.0 : countRuns(kernel, statement, sizes);
        if (!each || !runs)
            return {};
        total += *each * *runs;
    }
    return total > 0 ? std::optional(total) : std::nullopt;
}

double bytesOfArrays(const Kernel& kernel, const Values& sizes) {
    double total = 0;
    for (const Variable& variable : kernel.variables)
        total += bytesAt(variable, sizes);
    return total;
}

double bytesOfLargestArray(const Kernel& kernel, const Values& sizes) {
    double largest = 0;
    for (const Variable& variable : kernel.variables)
        largest = std::max(largest, bytesAt(variable, sizes));
    return largest;
}

} // namespace loopscope::device
