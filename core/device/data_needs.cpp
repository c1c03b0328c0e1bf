#include "device/data_needs.h"

#include "device/size_rules.h"

#include <algorithm>
#include <cmath>

namespace loopscope::device {
namespace {

using Names = std::set<std::string>;

void forEachValueOf(const Kernel& kernel, const std::string& variable, const std::function<void(const Expr&)>& use) {
    for (const Statement& statement : kernel.statements)
        forEachAssignment(statement.body, [&](const Stmt& each) {
            if (each.target->text == variable)
                use(each.value);
        });
}

/// Adds the arrays and scalars whose values flow into the expression.
void addSources(const Kernel& kernel, const Expr& expr, Names& sources) {
    const Variable* variable = expr->op == Op::Element || expr->op == Op::Name ? kernel.find(expr->text) : nullptr;
    if (variable == nullptr) {
        for (std::size_t at = expr->op == Op::Select ? 1 : 0; at < expr->operands.size(); ++at)
            addSources(kernel, expr[at], sources);
    } else if (variable->role != Variable::Role::Size && sources.insert(variable->name).second) {
        forEachValueOf(kernel, variable->name, [&](const Expr& value) { addSources(kernel, value, sources); });
    }
}

Names sourcesOf(const Kernel& kernel, const Expr& expr) {
    Names sources;
    addSources(kernel, expr, sources);
    return sources;
}

/// Shortest paths do. On negative numbers such sums double at every turn, and overflow.
bool addsToItself(const Kernel& kernel, const std::string& array) {
    bool found = false;
    for (const Statement& statement : kernel.statements)
        visit(statement.body, [&](const Expr& expr) {
            found = found || (expr->op == Op::Add && sourcesOf(kernel, expr[0]).contains(array) &&
                              sourcesOf(kernel, expr[1]).contains(array));
        });
    return found && kernel.writes(array);
}

bool isOneOf(const std::string& function, const Names& family) {
    return family.contains(function) ||
           (function.ends_with('f') && family.contains(function.substr(0, function.size() - 1)));
}

struct Span {
    double low = -1e18;
    double high = 1e18;
};

Span hull(std::initializer_list<double> values) {
    return {std::min(values), std::max(values)};
}

Span combine(Op op, Span a, Span b) {
    switch (op) {
    case Op::Add: return {a.low + b.low, a.high + b.high};
    case Op::Sub: return {a.low - b.high, a.high - b.low};
    case Op::Mul: return hull({a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high});
    case Op::Div:
    case Op::FloorDiv:
        return b.low > 0 ? hull({a.low / b.low, a.low / b.high, a.high / b.low, a.high / b.high}) : Span{};
    case Op::Shl: return combine(Op::Mul, a, {std::exp2(b.low), std::exp2(std::min(b.high, 64.0))});
    case Op::Shr: return combine(Op::Div, a, {std::exp2(b.low), std::exp2(std::min(b.high, 64.0))});
    case Op::Mod: return a.low >= 0 ? Span{0, std::min(a.high, b.high - 1)} : Span{};
    case Op::BitAnd:
        return a.low >= 0 || b.low >= 0 ? Span{0, std::min(a.low >= 0 ? a.high : b.high, b.low >= 0 ? b.high : a.high)}
                                        : Span{};
    case Op::BitOr:
    case Op::BitXor: return a.low >= 0 && b.low >= 0 ? Span{0, a.high + b.high} : Span{};
    case Op::Min: return {std::min(a.low, b.low), std::min(a.high, b.high)};
    case Op::Max: return {std::max(a.low, b.low), std::max(a.high, b.high)};
    default: return isComparison(op) || op == Op::And || op == Op::Or ? Span{0, 1} : Span{};
    }
}

/// Interval arithmetic on values, given one range for all data.
class Bounder {
public:
    Bounder(const Kernel& kernel, const Values& sizes) : kernel_(kernel), sizes_(sizes) {}

    /// The widest range of data that keeps the expression within [0, limit), or the least if none is known to.
    runner::Interval widestFor(const Expr& expr, std::int64_t limit) {
        const auto fits = [&](runner::Interval data) {
            data_ = data;
            const Span span = spanOf(expr);
            return span.low > -1 && span.high < static_cast<double>(limit);
        };
        // Indices may count from 1.
        for (const std::int64_t low : {0, 1}) {
            if (!fits({low, low}))
                continue;
            std::int64_t high = low;
            for (std::int64_t step = std::int64_t{1} << 31; step > 0; step /= 2)
                if (high + step <= std::max<std::int64_t>(limit, 255) && fits({low, high + step}))
                    high += step;
            return {low, high};
        }
        return {};
    }

private:
    Span spanOf(const Expr& expr) {
        switch (expr->op) {
        case Op::Integer: return hull({static_cast<double>(expr->value)});
        case Op::Real: return hull({std::strtod(expr->text.c_str(), nullptr)});
        case Op::Name:
        case Op::Element: return wrapped(spanOfName(expr->text), expr->type);
        case Op::Neg: return combine(Op::Sub, {0, 0}, spanOf(expr[0]));
        case Op::Not: return {0, 1};
        case Op::Select: {
            const Span a = spanOf(expr[1]);
            const Span b = spanOf(expr[2]);
            return hull({a.low, a.high, b.low, b.high});
        }
        case Op::Cast:
        case Op::Convert: return wrapped(truncated(spanOf(expr[0]), expr->type), expr->type);
        case Op::Call: {
            const Span a = spanOf(expr[0]);
            return isOneOf(expr->text, {"abs", "labs", "llabs", "fabs", "floor"}) && a.low >= 0 ? a : Span{};
        }
        default:
            if (expr->operands.size() != 2)
                return {};
            return truncated(combine(expr->op, spanOf(expr[0]), spanOf(expr[1])), expr->type);
        }
    }

    static Span truncated(Span span, Type type) {
        return isFloating(type) ? span : Span{std::trunc(span.low), std::trunc(span.high)};
    }

    /// Whatever is stored in a byte, it can index a table of 256.
    static Span wrapped(Span span, Type type) {
        const double most = std::exp2(8 * bytesOf(type)) - 1;
        return isUnsigned(type) && (span.low < 0 || span.high > most) ? Span{0, most} : span;
    }

    Span spanOfName(const std::string& name) {
        const Variable* variable = kernel_.find(name);
        if (variable == nullptr)
            return spanOfCounter(name);
        if (variable->role == Variable::Role::Size)
            return hull({static_cast<double>(sizes_.at(name))});
        Span span{static_cast<double>(data_.low),
                  static_cast<double>(data_.high) + (isFloating(variable->type) ? 15.0 / 16 : 0)};
        if (!open_.insert(name).second)
            return {}; // It feeds itself, as a running count does.
        bool first = variable->role == Variable::Role::Temporary;
        forEachValueOf(kernel_, name, [&](const Expr& value) {
            const Span own = spanOf(value);
            span = std::exchange(first, false) ? own : hull({span.low, span.high, own.low, own.high});
        });
        open_.erase(name);
        return span;
    }

    Span spanOfCounter(const std::string& name) {
        const auto [known, isNew] = counters_.emplace(name, Span{0, 0});
        if (!isNew)
            return known->second;
        const poly::Budget budget;
        poly::Set values = poly::nothing();
        for (const Statement& statement : kernel_.statements)
            if (std::ranges::any_of(statement.loops, [&](int loop) { return kernel_.loops[loop].name == name; }))
                values = values | poly::setOf(substitute(allOf(domainOf(kernel_, statement)), substitutionOf(sizes_)));
        return known->second = {static_cast<double>(poly::least(values, named(name)).value_or(0)),
                                static_cast<double>(poly::greatest(values, named(name)).value_or(0))};
    }

    const Kernel& kernel_;
    const Values& sizes_;
    runner::Interval data_;
    Names open_;
    std::map<std::string, Span> counters_;
};

} // namespace

void markDataNeeds(const Kernel& kernel, runner::Job& job) {
    const Names exact{"abs",  "labs",  "llabs", "fabs", "fmin",      "fmax", "sqrt",     "fma",  "floor",
                      "ceil", "trunc", "round", "rint", "nearbyint", "fmod", "copysign", "fdim", "ldexp"};
    const Names partial{"sqrt", "log", "log2", "log10", "log1p", "pow", "acosh", "fmod"};
    const auto inspect = [&](const Expr& expr) {
        const bool divides = expr->op == Op::Div || expr->op == Op::Mod;
        if (expr->op == Op::Call && !isOneOf(expr->text, exact))
            job.callsInexactMath = true;
        if (!divides && !(expr->op == Op::Call && isOneOf(expr->text, partial)))
            return;
        const Names sources = sourcesOf(kernel, divides ? expr[1] : expr);
        for (runner::Argument& argument : job.arguments) {
            if (!sources.contains(argument.name))
                continue;
            if (!isFloating(argument.type))
                argument.positive = true;
            else if (argument.role == Variable::Role::Array)
                job.needsTameData = true;
        }
    };
    for (const Statement& statement : kernel.statements)
        visit(statement.body, inspect);
    for (runner::Argument& argument : job.arguments)
        argument.positive = argument.positive || (!isFloating(argument.type) && addsToItself(kernel, argument.name));
}

std::map<std::string, runner::Interval> rangesOfData(const Kernel& kernel, const Values& sizes) {
    std::map<std::string, runner::Interval> ranges;
    Bounder bounder(kernel, sizes);
    const auto confine = [&](const Expr& expr, std::int64_t limit) {
        const Names sources = sourcesOf(kernel, expr);
        if (sources.empty())
            return;
        const runner::Interval own = bounder.widestFor(expr, limit);
        for (const std::string& source : sources) {
            runner::Interval& range = ranges.emplace(source, own).first->second;
            range.low = std::max(range.low, own.low);
            range.high = std::max(range.low, std::min(range.high, own.high));
        }
    };
    const auto inspect = [&](const Expr& expr) {
        if (expr->op == Op::Shl || expr->op == Op::Shr)
            confine(expr[1], 16);
        for (std::size_t axis = 0; expr->op == Op::Element && axis < expr->operands.size(); ++axis)
            confine(expr[axis], evaluate(kernel.find(expr->text)->extents.at(axis), sizes));
    };
    for (const Statement& statement : kernel.statements)
        visit(statement.body, inspect);
    return ranges;
}

} // namespace loopscope::device
