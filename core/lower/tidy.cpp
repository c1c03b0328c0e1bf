// Moves and removes tests and other things that the passes leave behind, without changing what runs.

#include "lower/passes.h"

#include <algorithm>

namespace loopscope {
namespace {

bool neverRuns(const For& loop) {
    return loop.mostTrips == 0 || constantOf(isBeforeEnd(loop, loop.begin)) == 0;
}

bool isUsed(const Code& code, const std::string& name) {
    bool used = false;
    if (const auto* action = code.as<Do>())
        visit(action->stmt, [&](const Expr& expr) { used = used || expr->text == name; });
    if (const auto* branch = code.as<If>())
        used = mentions(branch->condition, name);
    if (const auto* prefetch = code.as<PrefetchLine>())
        used = mentions(prefetch->element, name);
    if (const auto* call = code.as<Invoke>())
        used = std::ranges::any_of(call->arguments, [&](const Expr& argument) { return mentions(argument, name); });
    if (const auto* loop = code.as<For>())
        used = std::ranges::any_of(loop->threadSums, [&](const auto& sum) { return sum.second == name; });
    const auto usesIt = [&](const Code& inner) { return isUsed(inner, name); };
    return used || std::ranges::any_of(code.body, usesIt) || std::ranges::any_of(code.otherwise, usesIt);
}

bool isPlainTest(const Code& code) {
    return code.as<If>() != nullptr && code.otherwise.empty() && isIndex(code.as<If>()->condition);
}

/// A scalar is declared where it is first used, and what is never used is not declared.
Block declaredLate(Code scope) {
    const Declare& declaration = *scope.as<Declare>();
    const auto first =
        std::ranges::find_if(scope.body, [&](const Code& item) { return isUsed(item, declaration.name); });
    if (first == scope.body.end())
        return std::move(scope.body);
    const auto end = declaration.extents.empty() ? first : scope.body.begin();
    Block block(std::make_move_iterator(scope.body.begin()), std::make_move_iterator(end));
    scope.body.erase(scope.body.begin(), end);
    block.push_back(std::move(scope));
    return block;
}

/// What a node comes to once its parts are tidy.
Block simplified(Code code) {
    if (const auto* loop = code.as<For>(); loop != nullptr && (neverRuns(*loop) || code.body.empty()))
        return {};
    if (code.as<Declare>() != nullptr)
        return declaredLate(std::move(code));
    if (auto* branch = code.as<If>()) {
        if (const auto holds = constantOf(branch->condition)) {
            Block taken = std::move(*holds != 0 ? code.body : code.otherwise);
            if (!taken.empty() && !code.comment.empty())
                taken.front().comment = code.comment;
            return taken;
        }
        if (code.body.empty() && code.otherwise.empty())
            return {};
        if (isPlainTest(code) && code.body.size() == 1 && isPlainTest(code.body.front())) {
            Code inner = std::move(code.body.front());
            branch->condition = allOf({branch->condition, inner.as<If>()->condition});
            code.body = std::move(inner.body);
        }
    }
    return {std::move(code)};
}

} // namespace

Block hoistTileTests(Block block, const PassContext& /*context*/) {
    return rewriteLoops(std::move(block), [](Code code) -> Block {
        const For& loop = *code.as<For>();
        const If* choice = code.body.size() == 1 ? code.body.front().as<If>() : nullptr;
        if (choice == nullptr || !choice->choosesFullTile || loop.parallel || loop.axis ||
            mentions(choice->condition, loop.counter))
            return {std::move(code)};
        const Code& inner = code.body.front();
        return {Code{*choice, {Code{loop, inner.body}}, {Code{loop, inner.otherwise}}, code.comment}};
    });
}

Block tidy(Block block) {
    Block result;
    for (Code& code : block) {
        code.body = tidy(std::move(code.body));
        code.otherwise = tidy(std::move(code.otherwise));
        for (Code& part : simplified(std::move(code))) {
            if (!result.empty() && isPlainTest(result.back()) && isPlainTest(part) &&
                result.back().as<If>()->condition == part.as<If>()->condition)
                append(result.back().body, std::move(part.body));
            else
                result.push_back(std::move(part));
        }
    }
    return result;
}

} // namespace loopscope
