#include "analysis/oracle.h"

#include <algorithm>

namespace loopscope {
namespace {

std::size_t hashOf(const Expr& expr) {
    std::size_t hash = 31 * static_cast<std::size_t>(expr->op) + static_cast<std::size_t>(expr->value) +
                       (expr->op == Op::Integer ? 0 : std::hash<std::string>()(expr->text));
    for (const Expr& operand : expr->operands)
        hash = 1'000'003 * hash + hashOf(operand);
    return hash;
}

bool haveSameRuns(const LeafModel& a, const LeafModel& b) {
    return a.loops() == b.loops() && a.leaf().domain == b.leaf().domain && a.leaf().counters == b.leaf().counters;
}

} // namespace

bool Oracle::canHappen(const Question& question) {
    const Expr condition = allOf(question.conditions);
    if (constantOf(condition) == 0)
        return false;
    const LeafModel* first = standInFor(question.first);
    const LeafModel* second = standInFor(question.second);
    const Key key{first, second, hashOf(condition)};
    for (auto [known, end] = answers_.equal_range(key); known != end; ++known)
        if (known->second.first == condition)
            return known->second.second;
    const bool answer = poly::holdsSomewhere(first->runs(0) & second->runs(1), condition);
    answers_.emplace(key, std::pair(condition, answer));
    return answer;
}

const LeafModel* Oracle::standInFor(const LeafModel* leaf) {
    if (const auto known = standIns_.find(leaf); known != standIns_.end())
        return known->second;
    const auto alike =
        std::ranges::find_if(standIns_, [&](const auto& each) { return haveSameRuns(*each.first, *leaf); });
    const LeafModel* standIn = alike == standIns_.end() ? leaf : alike->second;
    return standIns_[leaf] = standIn;
}

} // namespace loopscope
