#include "ir/expr_text.h"

#include <stdexcept>

namespace loopscope {
namespace {

using Level = ExprPrinter::Level;

struct Operator {
    const char* symbol;
    Level level;
};

std::optional<Operator> operatorOf(Op op) {
    switch (op) {
    case Op::Add: return Operator{"+", Level::Sum};
    case Op::Sub: return Operator{"-", Level::Sum};
    case Op::Mul: return Operator{"*", Level::Product};
    case Op::Div: return Operator{"/", Level::Product};
    case Op::Mod: return Operator{"%", Level::Product};
    case Op::Shl: return Operator{"<<", Level::Shift};
    case Op::Shr: return Operator{">>", Level::Shift};
    case Op::BitAnd: return Operator{"&", Level::BitAnd};
    case Op::BitOr: return Operator{"|", Level::BitOr};
    case Op::BitXor: return Operator{"^", Level::BitXor};
    case Op::Lt: return Operator{"<", Level::Order};
    case Op::Le: return Operator{"<=", Level::Order};
    case Op::Gt: return Operator{">", Level::Order};
    case Op::Ge: return Operator{">=", Level::Order};
    case Op::Eq: return Operator{"==", Level::Equality};
    case Op::Ne: return Operator{"!=", Level::Equality};
    case Op::And: return Operator{"&&", Level::And};
    case Op::Or: return Operator{"||", Level::Or};
    default: return std::nullopt;
    }
}

const Expr& withoutScalarConversions(const Expr& expr) {
    return expr->op == Op::Convert && expr->lanes == 1 ? withoutScalarConversions(expr[0]) : expr;
}

std::string integerText(const Expr& expr) {
    if (!expr->text.empty())
        return expr->text;
    switch (expr->type) {
    case Type::U32: return std::to_string(static_cast<std::uint32_t>(expr->value)) + "u";
    case Type::U64: return std::to_string(static_cast<std::uint64_t>(expr->value)) + "ull";
    case Type::I64: return std::to_string(expr->value) + "ll";
    default: return std::to_string(expr->value);
    }
}

std::string blockText(const std::vector<Stmt>& block) {
    std::string text;
    for (const Stmt& stmt : block)
        text += (text.empty() ? "" : "; ") + toText(stmt);
    return block.size() == 1 && block.front().isAssignment() ? text : "{ " + text + " }";
}

} // namespace

std::string ExprPrinter::print(const Expr& expr, Level needed) {
    const Text spelled = spell(expr);
    return spelled.level < needed ? "(" + spelled.text + ")" : spelled.text;
}

std::string ExprPrinter::printList(const std::vector<Expr>& exprs) {
    std::string text;
    for (const Expr& expr : exprs)
        text += (text.empty() ? "" : ", ") + print(expr);
    return text;
}

std::string ExprPrinter::printAssignment(const Stmt& assignment) {
    const Expr& value = withoutScalarConversions(assignment.value);
    if (assignment.compound && value->op >= Op::Add && value->op <= Op::BitXor &&
        withoutScalarConversions(value[0]) == assignment.target)
        return print(assignment.target) + " " + operatorOf(value->op)->symbol + "= " + print(value[1]);
    return print(assignment.target) + " = " + print(assignment.value);
}

ExprPrinter::Text ExprPrinter::spellBinary(const Expr& expr) {
    const auto [symbol, level] = *operatorOf(expr->op);
    const auto side = [&, own = level](std::size_t index) {
        const Text operand = spell(expr[index]);
        bool bare = operand.level > own || (operand.level == own && index == 0);
        // Compilers warn about these mixtures, and readers misread them.
        if ((own >= Level::BitOr && own <= Level::BitAnd) || own == Level::Shift)
            bare = operand.level >= Level::Prefix || (operand.level == own && index == 0);
        else if (own == Level::Or && operand.level == Level::And)
            bare = false;
        else if (own == Level::Equality || own == Level::Order)
            bare = operand.level > Level::Order && operand.text.front() != '!';
        return bare ? operand.text : "(" + operand.text + ")";
    };
    return {side(0) + " " + symbol + " " + side(1), level};
}

ExprPrinter::Text ExprPrinter::spell(const Expr& expr) {
    const auto call = [&](const std::string& function) {
        return Text{function + "(" + printList(expr->operands) + ")"};
    };
    const auto prefixed = [&](const std::string& prefix) {
        const std::string operand = print(expr[0], Level::Prefix);
        return Text{prefix + (prefix == "-" && operand.front() == '-' ? "(" + operand + ")" : operand), Level::Prefix};
    };
    if (operatorOf(expr->op))
        return spellBinary(expr);
    switch (expr->op) {
    case Op::Integer:
    case Op::Real: {
        const std::string text = expr->op == Op::Real ? expr->text : integerText(expr);
        return {text, text.front() == '-' ? Level::Prefix : Level::Atom};
    }
    case Op::Name: return {expr->text};
    case Op::Element: {
        std::string text = expr->text;
        for (const Expr& subscript : expr->operands)
            text += "[" + print(subscript) + "]";
        return {text};
    }
    case Op::Neg: return prefixed("-");
    case Op::Not: return prefixed("!");
    case Op::BitNot: return prefixed("~");
    case Op::Cast: return prefixed("(" + std::string(cName(expr->type)) + ")");
    case Op::Convert: return spell(expr[0]);
    case Op::Select:
        return {print(expr[0], Level::Or) + " ? " + print(expr[1], Level::Or) + " : " + print(expr[2]), Level::Select};
    case Op::Call: return call(expr->text);
    case Op::Min: return call("min");
    case Op::Max: return call("max");
    case Op::FloorDiv: return call("floor_div");
    default: throw std::logic_error("vector expressions need a target's printer");
    }
}

std::string toText(const Expr& expr) {
    return ExprPrinter().print(expr);
}

std::string toText(const Stmt& stmt) {
    if (stmt.isAssignment())
        return ExprPrinter().printAssignment(stmt);
    const std::string text = "if (" + toText(stmt.condition) + ") " + blockText(stmt.then);
    return stmt.otherwise.empty() ? text : text + "; else " + blockText(stmt.otherwise);
}

} // namespace loopscope
