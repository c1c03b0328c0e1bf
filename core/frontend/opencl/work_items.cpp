#include "frontend/opencl/work_items.h"

#include "frontend/draft.h"

#include <fmt/format.h>

#include <algorithm>

namespace loopscope::frontend {
namespace {

/// A call of a work-item function, or a sum of such that is the global id.
struct Site {
    std::string function;
    std::size_t axis = 0;
    std::span<const Token> tokens;
    std::string assigned; ///< The variable whose whole value it is.
};

constexpr std::size_t tokensInCall = 4;

std::string wordAt(std::span<const Token> tokens, std::size_t at) {
    return at < tokens.size() ? tokens[at].text : "";
}

bool isCallAt(std::span<const Token> tokens, std::size_t at) {
    const std::string axis = wordAt(tokens, at + 2);
    return isWorkItemFunction(wordAt(tokens, at)) && wordAt(tokens, at + 1) == "(" && wordAt(tokens, at + 3) == ")" &&
           axis.size() == 1 && axis[0] >= '0' && axis[0] <= '2';
}

/// `get_group_id(d) * get_local_size(d) + get_local_id(d)` in any order, where nothing around it binds more tightly.
bool isGlobalIdAt(std::span<const Token> tokens, std::size_t at) {
    static const std::set<std::string> forms{
        "get_group_id*get_local_size+get_local_id", "get_local_size*get_group_id+get_local_id",
        "get_local_id+get_group_id*get_local_size", "get_local_id+get_local_size*get_group_id"};
    static const std::set<std::string> before{"=", "(", "[", ","};
    static const std::set<std::string> after{";", ")", "]", ",", "+", "-", "<", ">="};
    for (const std::size_t call : {at, at + 5, at + 10})
        if (!isCallAt(tokens, call) || tokens[call + 2].text != tokens[at + 2].text)
            return false;
    return before.contains(wordAt(tokens, at - 1)) && after.contains(wordAt(tokens, at + 14)) &&
           forms.contains(tokens[at].text + tokens[at + 4].text + tokens[at + 5].text + tokens[at + 9].text +
                          tokens[at + 10].text);
}

void findSites(std::span<const Token> tokens, std::vector<Site>& sites) {
    for (std::size_t at = 0; at < tokens.size(); ++at) {
        if (!isCallAt(tokens, at))
            continue;
        const bool isSum = isGlobalIdAt(tokens, at);
        Site site{isSum ? "get_global_id" : tokens[at].text, static_cast<std::size_t>(tokens[at + 2].text[0] - '0'),
                  tokens.subspan(at, isSum ? 3 * tokensInCall + 2 : tokensInCall)};
        const bool isCast = wordAt(tokens, at - 1) == ")" && wordAt(tokens, at - 3) == "(";
        const std::size_t sign = at - (isCast ? 4 : 1);
        const std::string next = wordAt(tokens, at + site.tokens.size());
        if (wordAt(tokens, sign) == "=" && sign > 0 && tokens[sign - 1].isWord && (next == ";" || next == ","))
            site.assigned = tokens[sign - 1].text;
        at += site.tokens.size() - 1;
        sites.push_back(std::move(site));
    }
}

/// Those in the body, and those in macros that name a function which the kernel calls.
std::vector<Site> sitesOf(const Unit& unit, const Entry& entry) {
    std::vector<Site> sites;
    for (const Directive& directive : unit.tokens().directives)
        if (!directive.skipped && directive.word(0) == "define")
            findSites(directive.tokens, sites);
    std::erase_if(sites, [&](const Site& site) {
        return std::ranges::none_of(entry.calls, [&](const BuiltInCall& call) {
            return call.name == site.tokens[0].text && call.axis == static_cast<int>(site.axis);
        });
    });
    const Span& body = entry.function->body.span;
    findSites(unit.tokens().between(body.begin, body.end), sites);
    return sites;
}

bool isAboutGroups(const std::string& function) {
    return isWorkItemFunction(function) && !function.starts_with("get_global");
}

} // namespace

bool needsLocalSize(const Unit& unit, const Entry& entry) {
    if (entry.obstacle)
        return !entry.localArrays.empty() || std::ranges::any_of(entry.calls, isAboutGroups, &BuiltInCall::name) ||
               std::ranges::count(entry.parameters, EntryParameter::Kind::Local, &EntryParameter::kind) > 0;
    return std::ranges::any_of(sitesOf(unit, entry), isAboutGroups, &Site::function);
}

WorkItems::WorkItems(const Unit& unit, const Entry& entry, const Grid& grid) : grid_(grid), taken_(unit.identifiers()) {
    taken_.insert(grid.ownSizes.begin(), grid.ownSizes.end());
    const std::vector<Site> sites = sitesOf(unit, entry);
    std::vector<GridLoop> items;
    for (std::size_t axis = grid.global.size(); axis-- > 0;) {
        const auto splits = [&](const Site& site) {
            return site.axis == axis && (site.function == "get_group_id" || site.function == "get_local_id");
        };
        const char letter = "xyz"[axis];
        if (std::ranges::none_of(sites, splits)) {
            items.push_back({freeName(fmt::format("global_{}", letter)), grid.global[axis], axis});
            continue;
        }
        loops.push_back({freeName(fmt::format("group_{}", letter)), grid.groups(axis), axis, false});
        items.push_back({freeName(fmt::format("item_{}", letter)), integer(grid.local.at(axis)), axis, false});
    }
    loops.insert(loops.end(), items.begin(), items.end());

    for (const Site& site : sites) {
        const std::string value = valueOf(site.function, site.axis);
        // No value is negative, so one that is only stored needs no detour through size_t.
        edits[site.tokens.front().begin] = {site.tokens.back().end,
                                            site.assigned.empty() ? "((unsigned long)" + value + ")" : value};
        const auto loop = std::ranges::find(loops, value, &GridLoop::counter);
        if (loop != loops.end() && loop->wish.empty()) {
            loop->wish = site.assigned;
            loop->offset = site.tokens.front().begin;
        }
    }
}

std::string WorkItems::freeName(const std::string& wish) const {
    std::string name = wish;
    for (int number = 2; taken_.contains(name); ++number)
        name = wish + std::to_string(number);
    return name;
}

GridLoop& WorkItems::loopOf(std::size_t axis, bool isItem) {
    return isItem ? *std::ranges::find(loops.rbegin(), loops.rend(), axis, &GridLoop::axis)
                  : *std::ranges::find(loops, axis, &GridLoop::axis);
}

/// The body may hide or change the parameters that the value is made of.
std::string WorkItems::constant(const std::string& wish, const Expr& value) {
    if (constantOf(value))
        return std::to_string(value->value);
    const std::string name = freeName(wish);
    if (declared_.insert(name).second)
        declarations += fmt::format("const int {} = {}; ", name, plainText(value, false));
    return name;
}

std::string WorkItems::valueOf(const std::string& function, std::size_t axis) {
    if (axis >= grid_.global.size() || function == "get_global_offset")
        return function.ends_with("_id") || function.ends_with("offset") ? "0" : "1";
    const std::int64_t local = grid_.local.empty() ? 1 : grid_.local[axis];
    const GridLoop& outer = loopOf(axis, false);
    const GridLoop& inner = loopOf(axis, true);
    if (function == "get_global_id")
        return outer.isWholeAxis ? outer.counter : fmt::format("({} * {} + {})", local, outer.counter, inner.counter);
    if (function.ends_with("_id"))
        return function == "get_group_id" ? outer.counter : inner.counter;
    if (function == "get_local_size")
        return std::to_string(local);
    return function == "get_num_groups" ? constant(fmt::format("groups_{}", "xyz"[axis]), grid_.groups(axis))
                                        : constant(fmt::format("items_{}", "xyz"[axis]), grid_.groups(axis) * local);
}

} // namespace loopscope::frontend
