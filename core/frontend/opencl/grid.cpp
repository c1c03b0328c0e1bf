// The compiler reads the launch size too, in a function at the end of the file, so that its macros mean what they do
// in the kernel.
#include "frontend/opencl/launch.h"
#include "ir/index.h"

#include <fmt/format.h>

#include <algorithm>
#include <regex>

namespace loopscope::frontend {
namespace {

using Kind = Node::Kind;

/// One number of the launch size.
struct Item {
    Message role; ///< "The global size"
    std::string text;
    Expr value;

    [[noreturn]] void refuse(const Message& why) const {
        fail(Failure::Kind::Input, message("%1 “%2” cannot be used: %3.", role, text, why));
    }
};

/// Also takes "{16, 16}" and "16x16".
std::vector<std::string> axesOf(const std::string& list) {
    static const std::regex braces(R"(^\s*[{\[](.*)[}\]]\s*$)");
    static const std::regex product(R"(\s*[1-9]\d*(\s*(x|X|×)\s*\d+)+\s*)");
    static const std::regex times("x|X|×");
    const std::string bare = std::regex_replace(list, braces, "$1");
    return itemsOf(std::regex_match(bare, product) ? std::regex_replace(bare, times, ",") : bare);
}

/// Null unless it is integer arithmetic on the function's parameters.
Expr indexOf(const Node& node) {
    if (!node.type.isInteger())
        return {};
    if (node.constant)
        return integer(static_cast<std::int64_t>(*node.constant));
    if (node.kind == Kind::Integer || node.kind == Kind::SizeOf)
        return integer(node.value);
    if (node.kind == Kind::Variable)
        return node.variable->storage == Declaration::Storage::Parameter ? named(node.variable->name)
               : node.variable->initialInteger                           ? integer(*node.variable->initialInteger)
                                                                         : Expr();
    std::vector<Expr> parts;
    for (const Node& child : node.children)
        if (!parts.emplace_back(indexOf(child)))
            return {};
    if (node.kind == Kind::Cast || node.kind == Kind::Conversion)
        return parts[0];
    if (node.kind == Kind::Unary && node.op == Op::Neg)
        return parts[0] * -1;
    if (node.kind == Kind::Choice)
        return select(parts[0], parts[1], parts[2]);
    if (node.kind == Kind::LibraryCall && (node.text == "min" || node.text == "max"))
        return node.text == "min" ? minimum(parts[0], parts[1]) : maximum(parts[0], parts[1]);
    if (node.kind != Kind::Binary)
        return {};
    const std::int64_t right = constantOf(parts[1]).value_or(-1);
    if ((node.op == Op::Shl || node.op == Op::Shr) && right >= 0 && right < 31)
        return node.op == Op::Shl ? parts[0] * (1 << right) : floorQuotient(parts[0], 1 << right);
    const bool divides = (node.op == Op::Div || node.op == Op::Mod) && constantOf(parts[1]) != 0;
    const bool isPlain = (node.op >= Op::Add && node.op <= Op::Mul) || divides || isComparison(node.op);
    return isPlain ? simplify(binary(node.op, parts[0], parts[1])) : Expr();
}

/// Only operands and operators reach the compiler. Adds the names that nothing declares to `ownSizes`.
void checkWords(const Item& item, const Entry& entry, const std::set<std::string>& declared, Grid& grid) {
    static const std::regex foreign(R"([^\w \t+\-*/%()<>=!?:,.]|/\*|//)");
    static const std::regex word(R"(\b[A-Za-z_]\w*\b(\s*\()?)");
    static const std::set<std::string> keywords{"char", "short", "int", "long", "unsigned", "float", "double", "half"};
    if (item.text.empty())
        item.refuse(message("a number is missing"));
    if (std::regex_search(item.text, foreign) ||
        std::ranges::count(item.text, '(') != std::ranges::count(item.text, ')'))
        item.refuse(message("it must be a number, or a C expression of the kernel's integer parameters and macros"));
    for (std::sregex_iterator at(item.text.begin(), item.text.end(), word); at != std::sregex_iterator(); ++at) {
        const std::string name = at->str();
        const EntryParameter* parameter = entry.find(name);
        if (parameter != nullptr && !parameter->isInteger())
            item.refuse(message("%1 is not an integer", name));
        if (parameter == nullptr && !(*at)[1].matched && !declared.contains(name) && !keywords.contains(name) &&
            std::ranges::count(grid.ownSizes, name) == 0)
            grid.ownSizes.push_back(name);
    }
}

void evaluateAll(const Unit& unit, const ReadOptions& options, const Entry& entry, Grid& grid,
                 const std::vector<Item*>& items) {
    const std::set<std::string> declared = unit.declaredNames();
    for (const Item* item : items)
        checkWords(*item, entry, declared, grid);
    std::string text =
        std::string(unit.tokens().text) + "\nvoid loopscope_take(long);\nvoid loopscope_launch(int loopscope_";
    for (const EntryParameter& parameter : entry.parameters)
        text += parameter.isInteger() ? ", int " + parameter.name : "";
    for (const std::string& name : grid.ownSizes)
        text += ", int " + name;
    text += ") {\n";
    const auto firstLine = std::ranges::count(text, '\n') + 1;
    for (const Item* item : items)
        text += "loopscope_take((" + item->text + "));\n";

    const Unit probe(unit.path(), text + "}\n", options, unit.language());
    if (const std::vector<Failure> errors = probe.errors(); !errors.empty())
        items[std::clamp<std::ptrdiff_t>(errors[0].location->line - firstLine, 0, std::ssize(items) - 1)]->refuse(
            verbatim(errors[0].detail));
    const Syntax syntax = readSyntax(probe);
    const Node& body = std::ranges::find(syntax.functions, "loopscope_launch", &Function::name)->body;
    for (std::size_t at = 0; at < items.size(); ++at) {
        Item& item = *items[at];
        const bool isWhole =
            body.children.size() == items.size() && body[at].children.size() == 1 && bare(body[at][0]).type.isInteger();
        item.value = isWhole ? indexOf(body[at][0]) : Expr();
        if (!item.value)
            item.refuse(message("it must be a whole number, made with + - * / %, shifts, min and max"));
        if (constantOf(item.value).value_or(1) < 1)
            item.refuse(message("it is %1, and must be at least 1", item.value->value));
        if (constantOf(item.value).value_or(1) > std::numeric_limits<int>::max())
            item.refuse(message("it is %1, which is more than an int can count", item.value->value));
    }
}

std::vector<Item> itemsFor(const Message& role, const std::string& list) {
    constexpr std::size_t longestList = 1000; // std::regex recurses for each character that it matches.
    if (list.size() > longestList)
        fail(Failure::Kind::Input, message("%1 may have at most %2 characters.", role, longestList));
    std::vector<Item> items;
    for (const std::string& text : list.empty() ? std::vector<std::string>() : axesOf(list))
        items.push_back({role, text});
    if (items.size() > 3)
        Item{role, list}.refuse(message("it has more than three axes"));
    return items;
}

std::vector<Item> lengthItems(const Entry& entry, const std::string& name, const std::string& list) {
    const EntryParameter* parameter = entry.find(name);
    if (parameter == nullptr || parameter->kind == EntryParameter::Kind::Value) {
        std::vector<std::string> names;
        for (const EntryParameter& each : entry.parameters)
            if (each.kind != EntryParameter::Kind::Value)
                names.push_back(each.name);
        fail(Failure::Kind::Input, message("A length is given for %1, but the pointers of %2 are: %3.", name,
                                           entry.function->name, fmt::to_string(fmt::join(names, ", "))));
    }
    const Message role = message("The length of %1", name);
    std::vector<Item> items = itemsFor(role, list);
    const bool isImage = parameter->kind == EntryParameter::Kind::Image;
    if (items.size() != (isImage ? 2 : 1))
        Item{role, list}.refuse(isImage ? message("an image takes a width and a height, as in “w, h”")
                                        : message("a pointer takes one number, as in “n * m”"));
    return items;
}

/// With 1 for the axes that are left out.
std::array<std::int64_t, 3> groupSizeOf(const std::vector<Item>& items) {
    std::array<std::int64_t, 3> size{1, 1, 1};
    for (std::size_t axis = 0; axis < items.size(); ++axis) {
        if (!constantOf(items[axis].value))
            items[axis].refuse(message("a work-group's size must be made of numbers and defined macros"));
        size.at(axis) = items[axis].value->value;
    }
    return size;
}

} // namespace

Expr Grid::groups(std::size_t axis) const {
    return local.empty() ? global[axis] : quotient(global[axis] + (local[axis] - 1), local[axis]);
}

Grid gridOf(const Unit& unit, const ReadOptions& options, const Entry& entry, const LaunchSize& launch) {
    std::vector<Item> global = itemsFor(message("The global size"), launch.global);
    std::vector<Item> local = itemsFor(message("The local size"), launch.local);
    std::vector<Item> required = itemsFor(verbatim("reqd_work_group_size"), entry.requiredLocal);
    std::map<std::string, std::vector<Item>> lengths;
    for (const auto& [name, list] : launch.lengths)
        lengths[name] = lengthItems(entry, name, list);
    std::vector<Item*> all;
    const auto add = [&](std::vector<Item>& items) {
        for (Item& item : items)
            all.push_back(&item);
    };
    add(global), add(local), add(required);
    for (auto& [name, items] : lengths)
        add(items);
    Grid grid{.text = launch};
    evaluateAll(unit, options, entry, grid, all);

    const Item wholeLocal{message("The local size"), launch.local};
    if (std::ssize(global) < entry.axes)
        Item{global[0].role, launch.global}.refuse(
            message("%1 uses %2 axes, so it needs as many numbers", entry.function->name, entry.axes));
    const std::array<std::int64_t, 3> groupSize = groupSizeOf(local);
    if (!required.empty() && groupSize != groupSizeOf(required))
        wholeLocal.refuse(message("the kernel's reqd_work_group_size is %1", entry.requiredLocal));
    if (std::any_of(groupSize.begin() + std::ssize(global), groupSize.end(), [](auto extent) { return extent > 1; }) ||
        (required.empty() && !local.empty() && local.size() < global.size()))
        wholeLocal.refuse(message("it must have as many axes as the global size, which has %1", global.size()));
    std::ranges::transform(global, std::back_inserter(grid.global), &Item::value);
    if (!local.empty())
        grid.local.assign(groupSize.begin(), groupSize.begin() + std::ssize(global));
    for (const auto& [name, items] : lengths)
        std::ranges::transform(items, std::back_inserter(grid.lengths[name]), &Item::value);
    return grid;
}

} // namespace loopscope::frontend
