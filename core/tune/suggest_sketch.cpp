#include "tune/suggest_sketch.h"

#include "transform/schedule.h"

#include <algorithm>
#include <fmt/format.h>

namespace loopscope::tune::suggesting {

Placed leafOf(const Program& program, int statement) {
    const std::vector<Placed> leaves = leavesOf(program.body);
    return *std::ranges::find_if(
        leaves, [&](const Placed& each) { return !each.node->peeled && each.node->leaf.statement == statement; });
}

std::vector<int> statementsIn(const Program& program, const std::string& loop) {
    std::vector<int> statements;
    for (const Placed& leaf : leavesOf(findLoop(program.body, loop)->node->body))
        if (!leaf.node->peeled)
            statements.push_back(leaf.node->leaf.statement);
    return statements;
}

void Sketch::take(const std::string& step) {
    for (const Step& parsed : *parseSchedule(step))
        parsed.description->reshape(program, parsed.arguments);
    steps.push_back(step);
}

void Sketch::isolate(std::size_t depth, const std::vector<int>& kept) {
    const std::vector<std::string> loops = loopsAround(kept.front(), 0);
    const std::vector<int> all = statementsIn(program, loops[depth]);
    for (const Variable& variable : program.kernel->variables) {
        if (variable.role != Variable::Role::Temporary || !program.find(variable.name)->extents.empty())
            continue;
        const auto isUser = [&](int each) { return uses({*leafOf(program, each).node}, variable.name); };
        std::size_t shared = 0;
        for (const int other : all) {
            if (std::ranges::count(kept, other) > 0 || !isUser(other) || std::ranges::none_of(kept, isUser))
                continue;
            const std::vector<std::string> others = loopsAround(other, 0);
            shared = std::max<std::size_t>(shared, std::ranges::mismatch(loops, others).in1 - loops.begin());
        }
        for (; shared > depth; --shared)
            take(fmt::format("expand {} {}", variable.name, loops[shared - 1]));
    }
    const auto cutAfter = [&](int statement) {
        take(fmt::format("split {} after {}", loops[depth], statementName(statement)));
    };
    if (all.back() != kept.back())
        cutAfter(kept.back());
    if (all.front() != kept.front())
        cutAfter(*(std::ranges::find(all, kept.front()) - 1));
}

std::vector<std::string> Sketch::loopsAround(int statement, std::size_t depth) const {
    std::vector<std::string> names;
    for (const std::vector<const Loop*> loops = leafOf(program, statement).around; depth < loops.size(); ++depth)
        names.push_back(loops[depth]->name);
    return names;
}

} // namespace loopscope::tune::suggesting
