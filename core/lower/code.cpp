#include "lower/code.h"

#include "ir/kernel.h"

#include <algorithm>
#include <cstdlib>
#include <utility>

namespace loopscope {

std::string NameSupply::fresh(const std::string& stem) {
    return counterOf(stem) + "@_" + std::to_string(++count_);
}

void append(Block& block, Block more) {
    std::ranges::move(more, std::back_inserter(block));
}

Code assign(Expr target, Expr value, int statement) {
    return {Do{.stmt = {.target = std::move(target), .value = std::move(value)}, .statement = statement}};
}

Block declaring(const std::vector<Declare>& declarations, Block block) {
    for (auto declaration = declarations.rbegin(); declaration != declarations.rend() && !block.empty();
         ++declaration) {
        Code scope{*declaration, std::exchange(block, {})};
        block.push_back(std::move(scope));
    }
    return block;
}

void forEachCode(const Block& block, const std::function<void(const Code&)>& visitor) {
    for (const Code& code : block) {
        visitor(code);
        forEachCode(code.body, visitor);
        forEachCode(code.otherwise, visitor);
    }
}

void forEachCode(Block& block, const std::function<void(Code&)>& visitor) {
    for (Code& code : block) {
        visitor(code);
        forEachCode(code.body, visitor);
        forEachCode(code.otherwise, visitor);
    }
}

bool holdsLoop(const Code& code) {
    return code.as<For>() != nullptr || std::ranges::any_of(code.body, holdsLoop) ||
           std::ranges::any_of(code.otherwise, holdsLoop);
}

Block mapExprs(Block block, const std::function<Expr(const Expr&)>& change) {
    forEachCode(block, [&](Code& code) {
        if (auto* loop = code.as<For>()) {
            loop->begin = change(loop->begin);
            loop->end = change(loop->end);
        } else if (auto* branch = code.as<If>()) {
            branch->condition = change(branch->condition);
        } else if (auto* action = code.as<Do>()) {
            action->stmt = mapExprs(action->stmt, change);
        } else if (auto* prefetch = code.as<PrefetchLine>()) {
            prefetch->element = change(prefetch->element);
        } else if (auto* call = code.as<Invoke>()) {
            std::ranges::transform(call->arguments, call->arguments.begin(), change);
        }
    });
    return block;
}

Block substitute(Block block, const Substitution& substitution, Type indexType) {
    return mapExprs(std::move(block), [&](const Expr& expr) { return substitute(expr, substitution, indexType); });
}

Block renameMemory(Block block, const std::string& from, const std::string& to) {
    forEachCode(block, [&](Code& code) {
        if (auto* loop = code.as<For>(); loop != nullptr && loop->reductions.erase(from) > 0)
            loop->reductions.insert(to);
    });
    return mapExprs(std::move(block), [&](const Expr& whole) {
        return rewrite(whole, [&](const Expr& expr) {
            return expr->op == Op::Element && expr->text == from ? element(to, expr->type, expr->operands) : expr;
        });
    });
}

Block rewriteLoops(Block block, const std::function<Block(Code)>& change) {
    Block result;
    for (Code& code : block) {
        code.body = rewriteLoops(std::move(code.body), change);
        code.otherwise = rewriteLoops(std::move(code.otherwise), change);
        if (code.as<For>() != nullptr)
            append(result, change(std::move(code)));
        else
            result.push_back(std::move(code));
    }
    return result;
}

// Where the loop is empty, truncating division puts the result at or past its end, so the rest is empty too.
Expr endOfGroups(const For& loop, std::int64_t factor) {
    const std::int64_t stride = std::abs(loop.step);
    const std::int64_t direction = loop.step / stride;
    const Expr span = (loop.end - loop.begin) * direction;
    if (loop.mostTrips && *loop.mostTrips < factor)
        return loop.begin;
    if (stride == 1 && constantOf(loop.begin) != 0)
        return loop.end - remainder(span, factor) * direction;
    return loop.begin + quotient(span + (stride - 1), stride * factor) * (factor * loop.step);
}

For overGroups(const For& loop, std::int64_t factor) {
    const bool constant = constantOf(loop.end - loop.begin) || (loop.mostTrips && *loop.mostTrips < factor);
    return {.counter = loop.counter,
            .begin = loop.begin,
            .end = constant ? endOfGroups(loop, factor) : loop.end - (factor - 1) * loop.step,
            .step = loop.step * factor,
            .loop = loop.loop,
            .parallel = loop.parallel,
            .threadSums = loop.threadSums,
            .isRemainder = loop.isRemainder,
            .mostTrips = loop.mostTrips ? std::optional(*loop.mostTrips / factor) : std::nullopt,
            .reductions = loop.reductions,
            .sumsStandApart = loop.sumsStandApart};
}

For overRest(const For& loop, std::int64_t factor) {
    return {.counter = loop.counter,
            .begin = endOfGroups(loop, factor),
            .end = loop.end,
            .step = loop.step,
            .loop = loop.loop,
            .isRemainder = true,
            .mostTrips = std::min(factor - 1, loop.mostTrips.value_or(factor)),
            .reductions = loop.reductions,
            .sumsStandApart = loop.sumsStandApart};
}

Expr isBeforeEnd(const For& loop, const Expr& value) {
    std::vector<Expr> tests = conjunctsOf(compare(loop.step > 0 ? Op::Lt : Op::Gt, value, loop.end));
    // `6 * i_o + 1 < n` reads better than `1 < n - 6 * i_o`.
    for (Expr& test : tests) {
        if (!isComparison(test->op) || !constantOf(test[0]))
            continue;
        Expr subtracted = integer(0);
        for (const auto& [atom, coefficient] : LinearForm(test[1]).terms)
            subtracted = subtracted + atom * std::max<std::int64_t>(-coefficient, 0);
        test = binary(test->op, test[0] + subtracted, test[1] + subtracted);
    }
    return allOf(tests);
}

} // namespace loopscope
