#include "emit/printer.h"

#include <algorithm>
#include <cctype>
#include <cstdlib>
#include <numeric>
#include <utility>

namespace loopscope {
namespace {

/// Whether the block can follow `for` or `if` without braces, and without a dangling `else`.
bool needsNoBraces(const Block& block) {
    if (block.size() != 1 || !block.front().comment.empty())
        return false;
    const Code& only = block.front();
    if (const auto* loop = only.as<For>())
        return !loop->parallel && !loop->axis && needsNoBraces(only.body);
    const auto* action = only.as<Do>();
    return only.as<PrefetchLine>() != nullptr || (only.as<Invoke>() != nullptr && only.body.empty()) ||
           (action != nullptr && action->stmt.isAssignment() && !action->atomic);
}

/// The value that the scope's first statement gives its variable, if it starts that way.
Expr firstValue(const Code& scope) {
    const Declare& declaration = *scope.as<Declare>();
    const Do* action = scope.body.front().as<Do>();
    if (!declaration.extents.empty() || action == nullptr || !action->stmt.isAssignment())
        return {};
    const Stmt& stmt = action->stmt;
    return stmt.target->op == Op::Element && stmt.target->text == declaration.name &&
                   !mentions(stmt.value, declaration.name)
               ? stmt.value
               : Expr();
}

/// A macro doubles its arguments, so a long chain of minima or maxima would take the compiler minutes to expand.
Expr balanced(const Expr& chain) {
    std::vector<Expr> parts;
    Expr rest = chain;
    for (; chain->op != Op::FloorDiv && rest->op == chain->op; rest = Expr(rest[0]))
        parts.insert(parts.begin(), rest[1]);
    parts.insert(parts.begin(), rest);
    if (parts.size() < 4)
        return chain;
    const auto joined = [&](auto first, auto end) {
        return std::accumulate(first + 1, end, *first,
                               [&](const Expr& a, const Expr& b) { return binary(chain->op, a, b); });
    };
    const auto middle = parts.begin() + std::ssize(parts) / 2;
    return binary(chain->op, joined(parts.begin(), middle), joined(middle, parts.end()));
}

} // namespace

void appendText(Listing& listing, const std::string& text) {
    listing.text += text;
    listing.lines.resize(listing.lines.size() + std::ranges::count(text, '\n'));
}

void append(Listing& listing, const Listing& more) {
    listing.text += more.text;
    listing.lines.insert(listing.lines.end(), more.lines.begin(), more.lines.end());
}

std::string scheduleComment(const Program& program, const std::string& indent) {
    constexpr std::size_t width = 100;
    std::string text;
    std::size_t lineStart = 0;
    for (const std::string& step : program.steps) {
        if (text.empty()) {
            text = indent + "// Schedule: ";
        } else if (text.size() - lineStart + step.size() > width) {
            lineStart = text.size();
            text += ";\n" + indent + "//           ";
        } else {
            text += "; ";
        }
        text += step;
    }
    text += text.empty() ? "" : "\n";
    if (program.reassociates)
        text += indent + "// Sums and products are reassociated, so results differ from the original's by rounding.\n";
    else if (program.reordersSums())
        text += indent +
                "// On a CPU, the sums of amx and dot change order and may flush denormals to zero, so results "
                "differ by rounding.\n";
    for (const auto& [array, type] : program.loweredPrecisions())
        text += indent + "// INEXACT: " + array +
                (program.narrowArithmetic.contains(array) ? " and the arithmetic on it are" : " is") + " rounded to " +
                std::string(shortName(type)) + ", so results differ from the original's.\n";
    if (program.forced)
        text += indent + "// WARNING: a refused step was forced. This code may compute wrong results.\n";
    return text;
}

Printer::Printer(const Program& program, std::set<std::string> reserved, Indentation indentation)
    : program_(program), reserved_(std::move(reserved)), indentation_(std::move(indentation)) {}

void Printer::line(const std::string& text) {
    listing_.text += indentation_.base;
    for (int level = 0; level < depth_; ++level)
        listing_.text += indentation_.step;
    listing_.text += text + "\n";
    listing_.lines.push_back(tag_);
    tag_.opensLoop = false;
}

Listing Printer::take() {
    return std::exchange(listing_, {});
}

std::string Printer::prelude() const {
    std::string text;
    for (const bool macros : {false, true})
        for (const std::string& definition : helperDefinitions_)
            text += definition.starts_with('#') == macros ? definition + "\n" : "";
    return text.empty() ? text : text + "\n";
}

std::string Printer::unused(const std::string& stem) const {
    const auto isTaken = [&](const std::string& candidate) {
        const auto has = [&](const auto& entry) { return entry.second == candidate; };
        return reserved_.contains(candidate) || std::ranges::any_of(identifiers_, has) ||
               std::ranges::any_of(helperNames_, has);
    };
    std::string candidate = stem;
    for (int number = 2; isTaken(candidate); ++number)
        candidate = stem + "_" + std::to_string(number);
    return candidate;
}

const std::string& Printer::bind(const std::string& name) {
    return identifiers_[name] = unused(legalName(counterOf(name)));
}

void Printer::unbind(const std::string& name) {
    identifiers_.erase(name);
}

std::string Printer::identifier(const std::string& name) const {
    const auto found = identifiers_.find(name);
    if (found != identifiers_.end())
        return found->second;
    const Variable* field = seesMacros() ? program_.kernel->find(name) : nullptr;
    return field != nullptr && !field->spelling.empty() ? field->spelling : name;
}

std::string Printer::helper(const std::string& stem, const std::string& definition) {
    if (const auto known = helperNames_.find(stem); known != helperNames_.end())
        return known->second;
    const std::string name = unused(stem);
    helperDefinitions_.push_back(std::string(definition).replace(definition.find('$'), 1, name));
    return helperNames_[stem] = name;
}

const Declare* Printer::declared(const std::string& name) const {
    const auto found = declarations_.find(name);
    return found == declarations_.end() ? nullptr : &found->second;
}

void Printer::indented(const std::function<void()>& print) {
    ++depth_;
    print();
    --depth_;
}

void Printer::printBraced(const std::string& head, const std::function<void()>& inside) {
    line(head.empty() ? "{" : head + " {");
    indented(inside);
    line("}");
}

void Printer::printCompound(const std::string& head, const Block& body) {
    if (!needsNoBraces(body)) {
        printBraced(head, [&] { printBlock(body); });
        return;
    }
    line(head);
    indented([&] { printBlock(body); });
}

void Printer::printBlock(const Block& block) {
    for (const Code& code : block)
        printItem(code, &code == &block.back());
}

void Printer::printItem(const Code& code, bool last) {
    if (!code.comment.empty())
        line("// " + code.comment);
    if (code.as<For>() != nullptr && (last || !code.as<For>()->axis))
        printLoop(code);
    else if (code.as<For>() != nullptr)
        printBraced("", [&] { printLoop(code); });
    else if (code.as<If>() != nullptr)
        printBranch(code);
    else if (const auto* action = code.as<Do>())
        printStatement(*action, action->stmt);
    else if (const auto* prefetch = code.as<PrefetchLine>())
        printPrefetch(prefetch->element);
    else if (const auto* barrier = code.as<Barrier>())
        printBarrier(*barrier);
    else if (code.as<Invoke>() != nullptr)
        printCall(code);
    else if (last)
        printScope(code);
    else
        printBraced("", [&] { printScope(code); });
}

void Printer::printBranch(const Code& code) {
    const If& branch = *code.as<If>();
    const std::string head = "if (" + print(branch.condition) + ")";
    if (code.otherwise.empty()) {
        printCompound(head, code.body);
        return;
    }
    line(head + (branch.choosesFullTile ? " { // full tile" : " {"));
    indented([&] { printBlock(code.body); });
    printBraced("} else", [&] {
        if (branch.choosesFullTile)
            listing_.text.insert(listing_.text.size() - 1, " // partial tile");
        const bool outer = std::exchange(tag_.inRemainder, tag_.inRemainder || branch.choosesFullTile);
        printBlock(code.otherwise);
        tag_.inRemainder = outer;
    });
}

void Printer::printCall(const Code& code) {
    const Invoke& call = *code.as<Invoke>();
    const int outer = std::exchange(tag_.statement, call.statement);
    if (code.body.empty())
        line(spellInvocation(call) + ";");
    else
        printCompound("if (" + spellInvocation(call) + ")", code.body);
    tag_.statement = outer;
}

void Printer::printScope(const Code& code) {
    const Declare& declaration = *code.as<Declare>();
    const Expr first = firstValue(code);
    enter(declaration);
    bind(declaration.name);
    tag_.statement = first ? code.body.front().as<Do>()->statement : -1;
    printDeclaration(declaration, first, [&] {
        tag_.statement = -1;
        for (auto item = code.body.begin() + (first ? 1 : 0); item != code.body.end(); ++item)
            printItem(*item, item + 1 == code.body.end());
    });
    unbind(declaration.name);
}

std::string Printer::declarator(const Declare& declaration) {
    std::string text = typeName(declaration.type, declaration.lanes) + " " + identifier(declaration.name);
    for (const Expr& extent : declaration.extents)
        text += "[" + print(maximum(simplify(extent), integer(1))) + "]";
    return text;
}

void Printer::printDeclaration(const Declare& declaration, const Expr& first, const std::function<void()>& inside) {
    line(declarator(declaration) + (first ? " = " + print(first) : "") + ";");
    inside();
}

void Printer::printStatement(const Do& action, const Stmt& stmt) {
    const int outer = std::exchange(tag_.statement, action.statement);
    const bool inRemainder = std::exchange(tag_.inRemainder, tag_.inRemainder || action.inRemainder);
    const auto printAll = [&](const std::vector<Stmt>& stmts) {
        indented([&] { std::ranges::for_each(stmts, [&](const Stmt& inner) { printStatement(action, inner); }); });
    };
    if (stmt.isAssignment()) {
        printAssignmentLine(action, stmt);
    } else {
        const bool braced = stmt.then.size() != 1 || !stmt.then.front().isAssignment() || !stmt.otherwise.empty();
        line("if (" + print(stmt.condition) + (braced ? ") {" : ")"));
        printAll(stmt.then);
        if (!stmt.otherwise.empty())
            line("} else {");
        printAll(stmt.otherwise);
        if (braced)
            line("}");
    }
    tag_.statement = outer;
    tag_.inRemainder = inRemainder;
}

void Printer::printAssignmentLine(const Do& /*action*/, const Stmt& assignment) {
    line(printAssignment(assignment) + ";");
}

void Printer::withinLoop(const For& loop, const std::function<void()>& print) {
    const Listing::Line outer = tag_;
    if (!loop.loop.empty())
        tag_ = {loop.loop, true};
    tag_.inRemainder = outer.inRemainder || loop.isRemainder;
    bind(loop.counter);
    print();
    unbind(loop.counter);
    tag_.loop = outer.loop;
    tag_.inRemainder = outer.inRemainder;
}

std::string Printer::loopTest(const For& loop) {
    return print(loop.step > 0 ? binary(Op::Lt, named(loop.counter), loop.end)
                               : binary(Op::Ge, named(loop.counter), loop.end + 1));
}

void Printer::printLoop(const Code& code) {
    const For& loop = *code.as<For>();
    withinLoop(loop, [&] {
        const std::string counter = identifier(loop.counter);
        const std::string sign = loop.step > 0 ? "+" : "-";
        const std::string advance =
            std::abs(loop.step) == 1 ? sign + sign : " " + sign + "= " + std::to_string(std::abs(loop.step));
        printCompound("for (" + indexType() + " " + counter + " = " + print(loop.begin) + "; " + loopTest(loop) + "; " +
                          counter + advance + ")",
                      code.body);
    });
}

Expr Printer::flatOffset(const Expr& cell, const std::vector<Expr>& extents) const {
    Substitution fixed;
    for (const auto& [size, value] : program_.fixedSizes)
        fixed[size] = integer(value);
    Expr offset = cell->operands.empty() ? integer(0) : cell[0];
    for (std::size_t axis = 1; axis < extents.size(); ++axis) {
        const Expr extent = substitute(extents[axis], fixed);
        const Expr row = constantOf(offset) == 1 ? extent : binary(Op::Mul, offset, extent);
        if (constantOf(offset) == 0)
            offset = cell[axis];
        else if (isIndex(row) && isIndex(cell[axis]) && !constantOf(extent))
            offset = row + cell[axis];
        else
            offset = constantOf(cell[axis]) == 0 ? row : binary(Op::Add, row, cell[axis]);
    }
    return offset;
}

std::string Printer::spellCell(const Expr& cell) {
    std::string text = identifier(cell->text);
    for (const Expr& subscript : cell->operands)
        text += "[" + print(subscript) + "]";
    return text;
}

ExprPrinter::Text Printer::spell(const Expr& expr) {
    const auto call = [&](const std::string& stem, const std::string& body) {
        const std::string name = helper(stem, "#define $(a, b) (" + body + ")");
        return Text{name + "(" + printList(balanced(expr)->operands) + ")"};
    };
    const auto cast = [&](const std::string& type, const std::string& operand) {
        return Text{"(" + type + ")" + operand, Level::Prefix};
    };
    if (expr->lanes > 1 || expr->op == Op::Lane)
        return spellVector(expr);
    switch (expr->op) {
    case Op::Integer:
        if (!seesMacros() && !expr->text.empty() && std::isdigit(static_cast<unsigned char>(expr->text.front())) == 0)
            return spell(integer(expr->value, expr->type));
        break;
    case Op::Name: {
        // Index arithmetic must not wrap below zero.
        const Variable* size = expr->type == Type::Index ? program_.find(expr->text) : nullptr;
        return size != nullptr && isUnsigned(size->type) ? cast(indexType(), identifier(expr->text))
                                                         : Text{identifier(expr->text)};
    }
    case Op::Element: return {spellCell(expr)};
    case Op::Convert:
        if (expr[0]->type != Type::Index || (expr->type == Type::I32 && program_.kernel->indexType == Type::I32))
            break;
        [[fallthrough]];
    case Op::Cast: return cast(typeName(expr->type, 1), print(expr[0], Level::Prefix));
    case Op::Div:
        // Infinity is 1.0 / 0.0, with the source's macro as its text.
        if (seesMacros() && !expr->text.empty())
            return {expr->text};
        break;
    case Op::Min: return call("MIN", "(a) < (b) ? (a) : (b)");
    case Op::Max: return call("MAX", "(a) > (b) ? (a) : (b)");
    case Op::FloorDiv: return call("FLOOR_DIV", "((a) - ((a) < 0 ? (b) - 1 : 0)) / (b)");
    default: break;
    }
    return ExprPrinter::spell(expr);
}

} // namespace loopscope
