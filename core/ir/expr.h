// Immutable, typed expression trees without side effects, shared by every stage.
//
// A *value* expression follows C: every conversion is a node, so both operands of an arithmetic operator or a
// comparison have one type (shifts excepted), and comparisons and logical operators give I32.
// An *index* expression has only leaves of Type::Index: integers, counters and sizes. The two meet in three places:
// the subscripts of an Element, the condition of a Select, And, Or or `if`, and the operand of a Cast or Convert.
#pragma once

#include "ir/type.h"

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace loopscope {

// clang-format off
enum class Op {
    Integer, ///< `value`; `text` is the source's spelling ("0xff", "N"), if any.
    Real,    ///< `text` is a C literal of this type ("0.5f").
    Name,    ///< `text` names a loop ("j@2"), a size or a read-only scalar.
    Element, ///< `text` names an array or a written scalar; the operands are its subscripts.
    Neg, Not, BitNot,
    Add, Sub, Mul, Div, Mod, Shl, Shr, BitAnd, BitOr, BitXor, ///< Div and Mod truncate, as in C.
    Lt, Le, Gt, Ge, Eq, Ne, And, Or,
    Select,             ///< `a ? b : c`
    Cast,               ///< A conversion that is written out.
    Convert,            ///< A conversion that C makes silently.
    Call,               ///< `text` names a pure function of <math.h>, or abs, labs or llabs.
    Min, Max, FloorDiv, ///< In index expressions only.
    // Made by lowering only. An Element with several lanes is that many neighbouring cells.
    Broadcast, ///< One scalar in every lane.
    Gather,    ///< One operand a lane.
    Lane,      ///< One lane of a vector: (vector, lane).
    Blend,     ///< (mask, a, b) lane by lane. A mask has all bits set or none, in lanes as wide as a's.
};
// clang-format on

struct ExprNode;

class Expr {
public:
    Expr() = default;
    Expr(ExprNode node);

    explicit operator bool() const { return node_ != nullptr; }
    const ExprNode* operator->() const { return node_.get(); }
    const ExprNode& operator*() const { return *node_; }
    const Expr& operator[](std::size_t operand) const;
    /// Same structure; the spelling of integers does not count.
    bool operator==(const Expr& other) const;
    bool isSameNode(const Expr& other) const { return node_ == other.node_; }

private:
    std::shared_ptr<const ExprNode> node_;
};

struct ExprNode {
    Op op = Op::Integer;
    Type type = Type::Index;
    std::vector<Expr> operands;
    std::string text;
    std::int64_t value = 0;
    int lanes = 1;
};

Expr integer(std::int64_t value, Type type = Type::Index);
Expr named(std::string name, Type type = Type::Index);
Expr element(std::string array, Type type, std::vector<Expr> subscripts);
/// Exactly this node, unsimplified. It takes the type and lanes of `a`, but scalar tests give I32.
Expr unary(Op op, Expr a);
Expr binary(Op op, Expr a, Expr b);
Expr select(Expr condition, Expr a, Expr b);
/// A silent conversion, or `a` itself if it has that type.
Expr convert(Expr a, Type type);
/// The scalar with its silent conversion, if it has one, written out.
Expr explicitly(const Expr& scalar);
Expr withOperands(const Expr& expr, std::vector<Expr> operands);

bool isComparison(Op op);
std::optional<std::int64_t> constantOf(const Expr& expr);
/// Whether all leaves are integers and names of Type::Index.
bool isIndex(const Expr& expr);
bool mentions(const Expr& expr, const std::string& name);

/// Visits every node, parents first.
void visit(const Expr& expr, const std::function<void(const Expr&)>& visitor);
/// Rebuilds the tree, children first. Untouched subtrees are shared.
Expr rewrite(const Expr& expr, const std::function<Expr(const Expr&)>& rule);

using Values = std::map<std::string, std::int64_t>;

/// The value of an index expression or condition. Fails with Kind::Input on overflow or division by zero.
std::int64_t evaluate(const Expr& expr, const Values& values);

} // namespace loopscope
