#include "frontend/assemble.h"

#include "frontend/draft.h"
#include "frontend/unit.h"

#include <algorithm>

namespace loopscope::frontend {
namespace {

using Role = Variable::Role;

/// Applies `change` to every expression of the kernel.
void changeExprs(Kernel& kernel, const std::function<Expr(const Expr&)>& change) {
    const auto changeAll = [&](std::vector<Expr>& exprs) { std::ranges::transform(exprs, exprs.begin(), change); };
    for (SourceLoop& loop : kernel.loops) {
        loop.begin = change(loop.begin);
        loop.condition = change(loop.condition);
    }
    for (Statement& statement : kernel.statements) {
        changeAll(statement.conditions);
        statement.body = mapExprs(statement.body, change);
    }
    for (Variable& variable : kernel.variables)
        changeAll(variable.extents);
    changeAll(kernel.preconditions);
}

void renameCounters(Kernel& kernel, const std::map<std::string, std::string>& renamed) {
    changeExprs(kernel, [&](const Expr& expr) {
        return rewrite(expr, [&](const Expr& each) {
            return each->op == Op::Name && renamed.contains(each->text) ? named(renamed.at(each->text), each->type)
                                                                        : each;
        });
    });
}

/// Drops the loops without statements, and numbers the others as if those had never been there.
void dropEmptyLoops(Kernel& kernel) {
    std::map<int, int> kept;
    for (const Statement& statement : kernel.statements)
        for (const int loop : statement.loops)
            kept[loop] = 0;
    if (kept.size() == kernel.loops.size())
        return;
    std::vector<SourceLoop> loops;
    std::map<std::string, std::string> renamed;
    std::map<std::string, int> uses;
    for (auto& [before, after] : kept) {
        after = std::ssize(loops);
        SourceLoop& loop = loops.emplace_back(kernel.loops[before]);
        const std::string counter = counterOf(loop.name);
        const int use = ++uses[counter];
        loop.name = renamed[kernel.loops[before].name] = use == 1 ? counter : counter + "@" + std::to_string(use);
    }
    kernel.loops = std::move(loops);
    for (Statement& statement : kernel.statements)
        for (int& loop : statement.loops)
            loop = kept[loop];
    renameCounters(kernel, renamed);
}

/// What the file sets a scalar to: its initialiser, or for a parameter the argument of a call.
std::optional<double> suggestionFor(const Declaration* variable, const Function& function, const Syntax& syntax) {
    const auto position = std::ranges::find(function.parameters, variable) - function.parameters.begin();
    if (position == std::ssize(function.parameters))
        return variable->isAutomatic() && changedIn(function.body).contains(variable) ? std::nullopt
                                                                                      : variable->initialValue;
    std::optional<double> found;
    for (const Function& caller : syntax.functions) {
        walk(caller.body, [&](const Node& call) {
            if (found || call.helper != &function)
                return;
            const Declaration* passed = variableOf(call[position]);
            found = passed != nullptr && !changedIn(caller.body).contains(passed) ? passed->initialValue
                                                                                  : call[position].constant;
        });
    }
    return found;
}

/// The names that counters are held against where that is no affine condition, like H in `y * stride + i < H`.
std::set<std::string> limitsOfCounters(const Kernel& kernel) {
    const auto followsCounters = [&](const Expr& expr) {
        bool readsData = false;
        visit(expr,
              [&](const Expr& each) { readsData = readsData || each->op == Op::Element || isFloating(each->type); });
        return !readsData &&
               std::ranges::any_of(kernel.loops, [&](const SourceLoop& loop) { return mentions(expr, loop.name); });
    };
    std::set<std::string> limits;
    for (const Statement& statement : kernel.statements)
        visit(statement.body, [&](const Expr& test) {
            for (std::size_t side = 0; side < 2 && test->op >= Op::Lt && test->op <= Op::Ge; ++side)
                if (followsCounters(test) && !followsCounters(test[side]))
                    visit(test[side], [&](const Expr& each) { limits.insert(each->op == Op::Name ? each->text : ""); });
        });
    return limits;
}

void addVariables(Kernel& kernel, const Draft& draft, const Region& region, const Syntax& syntax) {
    const auto& parameters = region.function->parameters;
    std::vector<Slot> slots = draft.slots;
    std::erase_if(slots, [](const Slot& slot) { return slot.record != nullptr; });
    std::ranges::stable_sort(slots, {}, [&](const Slot& slot) {
        const Declaration* source = slot.kind.empty() ? slot.declaration : draft.find(slot.owner)->declaration;
        while (source != nullptr && source->owner != nullptr)
            source = source->owner;
        return std::pair(slot.variable.role == Role::Temporary,
                         std::ranges::find(parameters, source) - parameters.begin());
    });
    for (Slot& slot : slots) {
        if (slot.variable.role == Role::Scalar)
            slot.variable.suggestedValue = suggestionFor(slot.declaration, *region.function, syntax);
        kernel.variables.push_back(std::move(slot.variable));
    }

    std::set<std::string> sizes;
    std::set<std::string> used;
    bool isWide = draft.needsWideIndex;
    changeExprs(kernel, [&](const Expr& expr) {
        visit(expr, [&](const Expr& each) {
            used.insert(each->text);
            if (each->type == Type::Index && each->op == Op::Name)
                sizes.insert(each->text);
            isWide = isWide || (each->type == Type::Index && each->value != static_cast<std::int32_t>(each->value));
        });
        return expr;
    });
    std::erase_if(kernel.variables,
                  [&](const Variable& each) { return each.role == Role::Temporary && !used.contains(each.name); });
    sizes.merge(limitsOfCounters(kernel));
    for (Variable& variable : kernel.variables) {
        if (variable.role == Role::Scalar && sizes.contains(variable.name)) {
            variable.role = Role::Size;
            isWide = isWide || variable.type == Type::U32 || bytesOf(variable.type) == 8;
        }
    }
    kernel.indexType = isWide ? Type::I64 : Type::I32;
}

/// The start of the line after the comments that open the file, up to a blank line. 0 if there are none, or if they
/// are the documentation of what follows.
std::size_t afterOpeningComment(std::string_view text) {
    std::size_t end = 0;
    for (std::size_t at = text.find_first_not_of(" \t\n"); at != std::string_view::npos;) {
        const std::string_view rest = text.substr(at);
        if (rest.starts_with("/*"))
            at = text.find_first_not_of(" \t", text.find("*/", at + 2) + 2);
        else if (rest.starts_with("//"))
            at = text.find('\n', at);
        else if (rest.starts_with('\n'))
            return end;
        else
            break;
        if (at != std::string_view::npos && text[at] == '\n' && text[at - 1] != '\\') {
            end = at + 1;
            at = text.find_first_not_of(" \t", end);
        } else if (rest.starts_with("//")) {
            break;
        }
    }
    return text.starts_with("/**") || text.starts_with("///") ? 0 : end;
}

/// Above the comments, attributes and `extern "C"` that belong to the function, and outside any conditional around it.
std::size_t preludeOffset(const Unit& unit, const Function& function) {
    const FileTokens& file = unit.tokens();
    auto before = file.between(0, unit.widened(function.span).begin);
    while (!before.empty() && before.back().text != ";" && before.back().text != "}" && before.back().text != "{")
        before = before.first(before.size() - 1);
    std::size_t end = before.empty() ? 0 : before.back().end;
    const std::size_t start = file.code[before.size()].begin;
    for (const Directive& directive : file.directives)
        if (directive.begin() < start && directive.word(0) != "pragma")
            end = std::max(end, directive.end());
    if (end == 0)
        return afterOpeningComment(file.text);
    // A comment or the function itself may start on the line where the code before it ends.
    for (std::size_t at = end; at < start; ++at) {
        if (file.text.substr(at, 2) == "/*")
            at = file.text.find("*/", at + 2) + 1;
        else if (file.text.substr(at, 2) == "//" || file.text[at] == '\n')
            return file.text.find('\n', at) + 1;
    }
    return afterOpeningComment(file.text);
}

void describeSource(Kernel& kernel, const Draft& draft, const Unit& unit, const Region& region) {
    SourceFile& source = kernel.source;
    source.path = unit.path();
    source.text = unit.tokens().text;
    source.preludeAt = preludeOffset(unit, *region.function);
    source.isCpp = unit.isCpp();
    const Node code = region.code();
    const Variables own = declaredIn(code);
    for (const Declaration* variable : mentionedIn(code)) {
        const Slot* slot = draft.find(variable);
        if (!own.contains(variable) && variable->isAutomatic() &&
            (slot == nullptr || slot->variable.role == Role::Temporary))
            source.unusedNames.push_back(variable->name);
    }
    std::set<std::string> ownTypes;
    walk(code, [&](const Node& each) { ownTypes.insert(each.kind == Node::Kind::DeclareType ? each.text : ""); });
    for (const auto& [name, value] : draft.namedConstants)
        if (!ownTypes.contains(name))
            source.pinnedConstants.push_back({name, value});
    changeExprs(kernel, [&](const Expr& expr) {
        return rewrite(expr, [&](const Expr& each) {
            return isNamedConstant(each) && ownTypes.contains(each->text) ? integer(each->value) : each;
        });
    });
}

/// Where one variable holds all that the nest uses of an array of structs, steps can call it by the array's name.
void nameFieldsAfterArrays(Kernel& kernel, const Draft& draft) {
    for (const Slot& slot : draft.slots) {
        if (slot.variable.fields.empty() || std::ranges::count(draft.slots, slot.owner, &Slot::owner) > 1)
            continue;
        std::ranges::find(kernel.variables, slot.variable.name, &Variable::name)->name = slot.owner;
        changeExprs(kernel, [&](const Expr& expr) {
            return rewrite(expr, [&](const Expr& each) {
                return each->op == Op::Element && each->text == slot.variable.name
                           ? element(slot.owner, each->type, each->operands)
                           : each;
            });
        });
    }
}

/// A nest that fills only local arrays, as in a short main(), has those as its results.
void ensureResults(Draft& draft, const Span& where) {
    const Kernel written{.statements = draft.statements};
    const auto isResult = [&](const Slot& slot) {
        return slot.variable.role == Role::Array && written.writes(slot.variable.name);
    };
    if (std::ranges::none_of(draft.slots, isResult))
        for (Slot& slot : draft.slots)
            if (slot.declaration != nullptr && slot.record == nullptr && slot.variable.role == Role::Temporary)
                slot.variable.role = Role::Array;
    const auto isInLoop = [](const Statement& statement) { return !statement.loops.empty(); };
    if (std::ranges::none_of(draft.slots, isResult) || std::ranges::none_of(draft.statements, isInLoop))
        refuse(where, message("These loops store nothing that outlives them."));
}

} // namespace

bool renameLoop(Kernel& kernel, const std::string& loop, const std::string& name) {
    const auto found = std::ranges::find(kernel.loops, loop, &SourceLoop::name);
    if (found == kernel.loops.end() || kernel.find(name) != nullptr ||
        std::ranges::any_of(kernel.loops, [&](const SourceLoop& each) { return counterOf(each.name) == name; }))
        return false;
    renameCounters(kernel, {{loop, name}});
    found->name = name;
    return true;
}

Kernel assembleKernel(const Unit& unit, const Syntax& syntax, const Region& region, const ReadOptions& options) {
    if (region.obstacle)
        fail(*region.obstacle);
    const poly::Budget budget;
    const Span text = textOf(region, unit);
    Kernel kernel{.name = region.function->name};
    kernel.source.nest = unit.rangeOf(text);
    kernel.source.identifiers = unit.identifiers();
    Draft draft = readNest(unit, syntax, region, kernel.source.identifiers);
    ensureResults(draft, text);
    shapeArrays(draft);

    kernel.note = draft.note;
    kernel.loops = draft.loops;
    kernel.statements = draft.statements;
    kernel.preconditions = draft.facts.preconditions;
    dropEmptyLoops(kernel);
    addVariables(kernel, draft, region, syntax);
    describeSource(kernel, draft, unit, region);
    kernel.referenceSource = referenceSource(unit, options, region, draft, kernel);
    nameFieldsAfterArrays(kernel, draft);
    return kernel;
}

} // namespace loopscope::frontend
