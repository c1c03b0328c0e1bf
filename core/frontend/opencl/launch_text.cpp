// Launch sizes as text: in lists, in comments, and as the kernel's own code suggests them.
#include "frontend/opencl/launch.h"
#include "frontend/opencl_file.h"
#include "frontend/usage.h"
#include "ir/plain_text.h"

#include <fmt/format.h>

#include <algorithm>

namespace loopscope {
namespace frontend {
namespace {

using Kind = Node::Kind;

/// What follows "loopscope:", if the line is a comment that starts so.
std::optional<std::string_view> launchCommentIn(std::string_view line) {
    const auto skip = [&](std::string_view letters) {
        line.remove_prefix(std::min(line.find_first_not_of(letters), line.size()));
    };
    skip(" \t");
    if (!line.starts_with("//") && !line.starts_with("/*") && !line.starts_with('*'))
        return std::nullopt;
    skip("/*");
    const std::size_t colon = line.find(':');
    if (colon == std::string_view::npos || lowerCase(trimmed(line.substr(0, colon))) != "loopscope")
        return std::nullopt;
    return line.substr(colon + 1);
}

void readComment(std::string_view line, const Span& where, LaunchSize& launch) {
    for (const std::string& item : itemsOf(line.substr(0, line.find("*/")), ';')) {
        if (item.empty())
            continue;
        const std::size_t equals = item.find('=');
        const std::string name = trimmed(item.substr(0, equals));
        const std::string value = equals == std::string::npos ? "" : trimmed(item.substr(equals + 1));
        if (name.empty() || value.empty())
            refuse(where, message("“%1” is not NAME = VALUE. A launch comment reads: // loopscope: global = n, m; "
                                  "local = 16, 16; A = n * m",
                                  item));
        (lowerCase(name) == "global"  ? launch.global
         : lowerCase(name) == "local" ? launch.local
                                      : launch.lengths[name]) = value;
    }
}

const Node& withoutCasts(const Node& node) {
    return node.kind == Kind::Cast || node.kind == Kind::Conversion ? withoutCasts(node[0]) : node;
}

bool isCallOn(const Node& node, const char* function, int axis) {
    return node.kind == Kind::LibraryCall && node.text == function && node.children.size() == 1 &&
           node[0].constant == axis;
}

/// `get_global_id(axis)`, or a sum that puts it together from the group's and the item's.
bool isGlobalId(const Node& node, int axis) {
    bool hasGroup = false;
    bool hasItem = false;
    const Node& plain = withoutCasts(node);
    walk(plain, [&](const Node& each) {
        hasGroup = hasGroup || isCallOn(each, "get_group_id", axis);
        hasItem = hasItem || isCallOn(each, "get_local_id", axis);
    });
    return isCallOn(plain, "get_global_id", axis) ||
           (hasGroup && hasItem && plain.kind == Kind::Binary && plain.op == Op::Add);
}

/// The `n` of the first `i < n` or `i >= n` in a condition.
std::string guardOf(const Unit& unit, const Entry& entry, int axis) {
    Variables ids;
    std::string found;
    const auto inspect = [&](const Node& test) {
        if (!found.empty() || test.kind != Kind::Binary || test.op < Op::Lt || test.op > Op::Ge)
            return;
        const int side = test.op == Op::Lt || test.op == Op::Ge ? 0 : 1;
        const Node& id = withoutCasts(test[side]);
        const Node& bound = withoutCasts(test[1 - side]);
        const auto isGiven = [](const Declaration* each) { return each->storage != Declaration::Storage::Local; };
        if (((id.kind == Kind::Variable && ids.contains(id.variable)) || isGlobalId(id, axis)) && !isZero(bound) &&
            bound.type.isInteger() && !contains(bound, Kind::Subscript) && !contains(bound, Kind::LibraryCall) &&
            std::ranges::all_of(mentionedIn(bound), isGiven)) {
            const std::string text(unit.tokens().text.substr(bound.span.begin, bound.span.end - bound.span.begin));
            // Where the bound stands in a macro's own text, its place is that of the whole call.
            found = bound.span.begin == test.span.begin && bound.span.end == test.span.end ? "" : text;
        }
    };
    walk(entry.function->body, [&](const Node& each) {
        if (each.kind == Kind::Declare && isGlobalId(each.variable->initialiser, axis))
            ids.insert(each.variable);
        if (each.kind == Kind::Assign && variableOf(each[0]) != nullptr && isGlobalId(each[1], axis))
            ids.insert(variableOf(each[0]));
        if (each.kind == Kind::If)
            walk(each[0], inspect);
    });
    return found;
}

} // namespace

std::vector<std::string> itemsOf(std::string_view list, char separator) {
    std::vector<std::string> items;
    std::size_t begin = 0;
    int depth = 0;
    for (std::size_t at = 0; at <= list.size(); ++at) {
        if (at == list.size() || (list[at] == separator && depth == 0)) {
            items.push_back(trimmed(list.substr(begin, at - begin)));
            begin = at + 1;
        } else {
            depth += (list[at] == '(') - (list[at] == ')');
        }
    }
    return items;
}

LaunchSize launchInFile(const Unit& unit, const Entry& entry, std::size_t from) {
    LaunchSize launch;
    const std::string_view text = unit.tokens().text;
    for (std::size_t at = from; at < entry.text.end;) {
        const std::size_t end = std::min(text.find('\n', at), text.size());
        if (const auto comment = launchCommentIn(text.substr(at, end - at)))
            readComment(*comment, unit.spanAt(at), launch);
        at = end + 1;
    }
    if (launch.local.empty() && !entry.requiredLocal.empty()) {
        std::vector<std::string> extents = itemsOf(entry.requiredLocal);
        while (std::ssize(extents) > entry.axes && extents.back() == "1")
            extents.pop_back();
        launch.local = fmt::to_string(fmt::join(extents, ", "));
    }
    return launch;
}

LaunchSize suggestedLaunch(const Unit& unit, const Entry& entry) {
    LaunchSize launch;
    std::vector<std::string> guards;
    guards.reserve(entry.axes);
    for (int axis = 0; axis < entry.axes; ++axis)
        guards.push_back(guardOf(unit, entry, axis));
    if (std::ranges::count(guards, "") == 0)
        launch.global = fmt::to_string(fmt::join(guards, ", "));
    // A tile that is as wide as it is high most likely has a cell for each work-item.
    for (const CXCursor array : entry.localArrays) {
        std::vector<std::string> extents;
        for (const CXCursor extent : extentsUnder(array)) {
            const Span span = unit.widened(unit.spanOf(extent));
            extents.emplace_back(unit.tokens().text.substr(span.begin, span.end - span.begin));
        }
        if (launch.local.empty() && std::ssize(extents) == entry.axes &&
            std::ranges::count(extents, extents.front()) == entry.axes)
            launch.local = fmt::to_string(fmt::join(extents, ", "));
    }
    return launch;
}

std::string launchText(const LaunchSize& launch) {
    std::vector<std::string> items;
    if (!launch.global.empty())
        items.push_back("global = " + launch.global);
    if (!launch.local.empty())
        items.push_back("local = " + launch.local);
    for (const auto& [name, length] : launch.lengths)
        items.push_back(name + " = " + length);
    return fmt::to_string(fmt::join(items, "; "));
}

} // namespace frontend

Result<std::map<std::string, std::string>> parseLengths(const std::vector<std::string>& lists) {
    return attempt([&] {
        std::map<std::string, std::string> lengths;
        for (const std::string& list : lists) {
            std::string name;
            for (const std::string& item : frontend::itemsOf(list)) {
                const std::size_t equals = item.find('=');
                if (equals == std::string::npos && !name.empty() && !item.empty()) {
                    lengths[name] += ", " + item; // An image's height.
                    continue;
                }
                name = trimmed(item.substr(0, equals));
                const std::string value = equals == std::string::npos ? "" : trimmed(item.substr(equals + 1));
                if (name.empty() || value.empty())
                    fail(Failure::Kind::Input, message("%1 takes NAME=VALUE, not '%2'.", "--length", item));
                if (!lengths.emplace(name, value).second)
                    fail(Failure::Kind::Input, message("%1 sets %2 twice.", "--length", name));
            }
        }
        return lengths;
    });
}

LaunchSize completed(const LaunchSize& given, LaunchSize inFile) {
    const auto isBlank = [](const std::string& text) { return trimmed(text).empty(); };
    inFile.global = isBlank(given.global) ? inFile.global : given.global;
    inFile.local = isBlank(given.local) ? inFile.local : given.local;
    for (const auto& [name, length] : given.lengths)
        if (!isBlank(length))
            inFile.lengths[name] = length;
    return inFile;
}

std::string launchComment(const LaunchSize& launch) {
    return "// loopscope: " + frontend::launchText(launch);
}

} // namespace loopscope
