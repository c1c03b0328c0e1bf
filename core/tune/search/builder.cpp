#include "tune/search/builder.h"

#include "ir/canceled.h"
#include "transform/schedule.h"

#include <algorithm>
#include <fmt/format.h>

namespace loopscope::tune {
namespace {

/// The statements of a loop's item, from top to bottom.
std::vector<int> statementsIn(const Node& item) {
    if (!item.loop)
        return {item.leaf.statement};
    std::vector<int> statements;
    for (const Placed& placed : leavesOf(item.body))
        if (!placed.node->peeled)
            statements.push_back(placed.node->leaf.statement);
    return statements;
}

} // namespace

Builder::Builder(std::shared_ptr<const Program> start, const Values& sizes, Memo& memo, std::stop_token stop)
    : program_(std::move(start)), sizes_(&sizes), memo_(&memo), stop_(std::move(stop)) {}

bool Builder::apply(const std::string& step) {
    if (stop_.stop_requested())
        failCanceled();
    std::vector<std::string> key = program_->steps;
    key.push_back(step);
    auto known = memo_->find(key);
    if (known == memo_->end()) {
        const auto work = [&] {
            return std::make_shared<const Program>(*applySteps(*program_, *parseSchedule(step), Repairs::Skip));
        };
        known = memo_->emplace(std::move(key), attempt(work)).first;
    }
    if (known->second)
        program_ = *known->second;
    else
        blamed_ = known->second.failure().array;
    return static_cast<bool>(known->second);
}

std::optional<std::pair<std::string, std::string>> Builder::strip(const std::string& loop, std::int64_t size) {
    const std::vector<Placed> before = loopsOf(program_->body);
    const auto at =
        std::ranges::find(before, loop, [](const Placed& each) { return each.node->loop->name; }) - before.begin();
    if (!apply(fmt::format("strip {} {}", loop, size)))
        return std::nullopt;
    const std::vector<Placed> after = loopsOf(program_->body);
    return std::pair(after[at].node->loop->name, after[at + 1].node->loop->name);
}

bool Builder::reorder(const std::vector<std::string>& loops) {
    const auto depthOf = [&](const std::string& loop) { return findLoop(program_->body, loop)->around.size(); };
    return std::ranges::is_sorted(loops, {}, depthOf) || apply(fmt::format("reorder {}", fmt::join(loops, " ")));
}

bool Builder::isolate(int statement, std::size_t level) {
    for (std::size_t at = nest(statement).last(); at-- > level;)
        if (!cutAround(statement, at))
            return false;
    return true;
}

bool Builder::cutAround(int statement, std::size_t level) {
    // The cut after the item comes first, so that the loop keeps its name for the second.
    const std::string loop = nest(statement).name(level);
    std::vector<std::vector<int>> items;
    for (const Node& item : findLoop(program_->body, loop)->node->body)
        if (!item.peeled)
            items.push_back(statementsIn(item));
    const auto own =
        std::ranges::find_if(items, [&](const auto& each) { return std::ranges::count(each, statement) > 0; });
    return (own + 1 == items.end() || split(loop, own->back())) &&
           (own == items.begin() || split(loop, (own - 1)->back()));
}

bool Builder::sinkAround(int statement, std::size_t level, bool allLast) {
    const Nest around = nest(statement);
    const std::string& loop = around.name(level);
    const std::string& inner = around.name(level + 1);
    const std::vector<Node> items = findLoop(program_->body, loop)->node->body;
    const auto own =
        std::ranges::find_if(items, [&](const Node& item) { return item.loop && item.loop->name == inner; });
    // The cut after the loop comes first, as in `cutAround`.
    const auto sinks = [&](const Node& item) { return !item.loop && sink(item.leaf.statement, inner, allLast); };
    if (own + 1 != items.end() && !trySplit(loop, statementsIn(*own).back()) &&
        !std::all_of(own + 1, items.end(), sinks))
        return false;
    return own == items.begin() || trySplit(loop, statementsIn(*(own - 1)).back()) ||
           std::all_of(std::make_reverse_iterator(own), items.rend(), sinks);
}

bool Builder::trySplit(const std::string& loop, int after) {
    Builder tried = *this;
    if (!tried.split(loop, after))
        return false;
    *this = tried;
    return true;
}

bool Builder::sink(int statement, const std::string& loop, bool last) {
    return apply(fmt::format("sink {} into {}{}", statementName(statement), loop, last ? " last" : ""));
}

bool Builder::reorderExpanding(const std::vector<std::string>& loops) {
    return withExpansions([&] { return reorder(loops); }, {loops.rbegin(), loops.rend() - 1});
}

bool Builder::split(const std::string& loop, int after) {
    return withExpansions([&] { return apply(fmt::format("split {} after {}", loop, statementName(after))); }, {loop});
}

bool Builder::withExpansions(const std::function<bool()>& take, const std::vector<std::string>& loops) {
    for (std::set<std::string> expanded; !take();) {
        const std::string temporary = blamed_;
        const Variable* variable = program_->find(temporary);
        const auto expand = [&](const std::string& loop) {
            return apply(fmt::format("expand {} {}", temporary, loop));
        };
        if (variable == nullptr || variable->role != Variable::Role::Temporary || !expanded.insert(temporary).second ||
            !std::ranges::all_of(loops, expand))
            return false;
    }
    return true;
}

} // namespace loopscope::tune
