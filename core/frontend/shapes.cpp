// The second pass: conditions and subscripts become index expressions, flat subscripts are taken apart into rows and
// columns, and arrays get the extents that the source leaves out.
#include "frontend/draft.h"
#include "frontend/extents.h"
#include "frontend/polynomial.h"
#include "ir/expr_text.h"

#include <algorithm>
#include <numeric>

namespace loopscope::frontend {
namespace {

using Trust = Facts::Trust;

/// A precondition that only smaller sizes meet would make a coincidence the rule.
constexpr int roomySize = 16;
/// A smaller constant factor is a stride within one row.
constexpr int shortestConstantRow = 3;

struct Access {
    Expr element;
    Known known;
    bool isSure = false;          ///< No condition on data guards it.
    std::vector<Expr> subscripts; ///< Polynomials, then the final subscripts.
    std::vector<Expr> opaque;
};

/// A flat array's subscripts in dimensions, and the extents of all but the outermost.
struct Layout {
    std::vector<std::vector<Expr>> subscripts;
    std::vector<Expr> rowExtents;
    Facts facts;
};

bool isOpaque(const Expr& index) {
    bool found = false;
    visit(index, [&](const Expr& each) { found = found || each->text.starts_with('#'); });
    return found;
}

class Shaper {
public:
    explicit Shaper(Draft& draft) : draft_(draft) {}

    void run() {
        for (std::size_t index = 0; index < draft_.statements.size(); ++index) {
            Stmt& body = draft_.statements[index].body;
            isSure_ = body.isAssignment();
            visit(body, [&](const Expr& each) {
                isSure_ = isSure_ && each->op != Op::Select && each->op != Op::And && each->op != Op::Or;
            });
            survey(body, draft_.domains[index]);
        }
        for (Slot& slot : draft_.slots) {
            // While a field is shaped, one axis stands for those of its array of structs.
            std::vector<Expr>& extents = slot.variable.extents;
            if (const std::size_t outer = slot.variable.fieldAxis; outer > 0) {
                extents.erase(extents.begin() + 1, extents.begin() + outer);
                extents[0] = integer(1);
            }
            if (!extents.empty())
                shape(slot, accesses_[slot.variable.name]);
        }
        for (Statement& statement : draft_.statements)
            statement.body = mapExprs(statement.body, [&](const Expr& expr) { return finished(expr); });
        for (Slot& slot : draft_.slots)
            if (slot.variable.fieldAxis > 0)
                takeShape(slot.variable, draft_.find(slot.owner)->variable);
    }

private:
    static void takeShape(Variable& field, const Variable& structs) {
        field.extents.erase(field.extents.begin());
        field.extents.insert(field.extents.begin(), structs.extents.begin(), structs.extents.end());
        field.fieldAxis = structs.extents.size();
        field.flat = structs.flat;
        field.rowPointers = structs.rowPointers;
        field.extentInferred = structs.extentInferred;
        field.extentGuessed = structs.extentGuessed;
    }

    /// Null unless it is a field in an array of structs.
    const Slot* fieldOf(const Expr& expr) const {
        const Slot* slot = expr->op == Op::Element ? draft_.find(expr->text) : nullptr;
        return slot != nullptr && slot->variable.fieldAxis > 0 ? slot : nullptr;
    }
    void survey(Stmt& stmt, const Known& known) {
        if (stmt.isAssignment()) {
            if (stmt.target->operands.empty() && mentions(stmt.value, stmt.target->text))
                tallies_.insert(stmt.target->text);
            stmt.target = surveyed(stmt.target, known);
            stmt.value = surveyed(stmt.value, known);
            return;
        }
        stmt.condition = surveyedCondition(stmt.condition, known);
        for (Stmt& inner : stmt.then)
            survey(inner, narrowed(known, stmt.condition, true));
        for (Stmt& inner : stmt.otherwise)
            survey(inner, narrowed(known, stmt.condition, false));
    }

    /// Adds what the affine parts of a condition tell when it has that outcome.
    static Known narrowed(const Known& known, const Expr& condition, bool outcome) {
        if (isIndex(condition))
            return known & (outcome ? condition : negation(condition));
        if (condition->op == Op::Not)
            return narrowed(known, condition[0], !outcome);
        if (condition->op == (outcome ? Op::And : Op::Or))
            return narrowed(narrowed(known, condition[0], outcome), condition[1], outcome);
        return known;
    }

    Expr surveyedCondition(const Expr& test, const Known& known) {
        const std::vector<std::string> sizes = draft_.facts.sizesIn(known);
        const auto isSize = [&](const std::string& name) { return std::ranges::count(sizes, name) > 0; };
        if (draft_.facts.dependsOnCounters(test) || std::ranges::all_of(draft_.facts.sizesIn({test}), isSize))
            if (Expr index = Indexer(draft_.facts, known, Trust::Nothing).condition(test))
                return index;
        return surveyed(test, known);
    }

    Expr surveyed(const Expr& expr, const Known& known) {
        if (isIndex(expr))
            return isQuasiAffine(expr) ? withinDomain(expr, known) : expr;
        std::vector<Expr> operands = expr->operands;
        if (const Slot* field = fieldOf(expr)) {
            const auto inner = operands.begin() + field->variable.fieldAxis;
            operands[0] = element(field->owner, Type::U8, {operands.begin(), inner});
            operands.erase(operands.begin() + 1, inner);
        }
        if (expr->op == Op::Select) {
            operands[0] = surveyedCondition(expr[0], known);
            for (const int side : {1, 2})
                operands[side] = surveyed(expr[side], narrowed(known, operands[0], side == 1));
        } else if (expr->op == Op::And || expr->op == Op::Or) {
            operands[0] = surveyedCondition(expr[0], known);
            operands[1] = surveyedCondition(expr[1], narrowed(known, operands[0], expr->op == Op::And));
        } else {
            for (Expr& operand : operands)
                operand = surveyed(operand, known);
        }
        Expr result = withOperands(expr, std::move(operands));
        if (expr->op == Op::Element && !expr->operands.empty())
            accesses_[expr->text].push_back({.element = result, .known = known, .isSure = isSure_});
        return result;
    }

    /// The trip count `max(m, 0)` that moved a pointer is plain `m` where the loop has run.
    Expr withinDomain(const Expr& index, const Known& known) const {
        bool hasExtreme = false;
        visit(index,
              [&](const Expr& each) { hasExtreme = hasExtreme || each->op == Op::Max || each->op == Op::FloorDiv; });
        return hasExtreme ? poly::simplifyWithin(index, draft_.facts.setOf(known)) : index;
    }

    void shape(Slot& slot, std::vector<Access>& accesses) {
        Variable& array = slot.variable;
        for (Access& access : accesses) {
            for (const Expr& subscript : access.element->operands) {
                visit(subscript, [&](const Expr& each) {
                    draft_.needsWideIndex |= each->op == Op::Mul && bytesOf(each->type) == 8 &&
                                             each->type != Type::Index && !isFloating(each->type) &&
                                             isWrittenWide(each);
                });
                const Expr even = withDivisionInside(subscript, access.known);
                access.subscripts.push_back(
                    even ? even
                         : Indexer(draft_.facts, access.known, Trust::Sizes).polynomial(subscript, access.opaque));
            }
        }
        if (array.extents.size() == 1 && array.role == Variable::Role::Array && !accesses.empty())
            delinearise(slot, accesses);
        if (slot.isWalked && !array.rowPointers)
            checkRows(slot, accesses);
        else if (!array.flat)
            checkColumns(slot, accesses);

        for (Access& access : accesses) {
            for (std::size_t dimension = 0; dimension < access.subscripts.size(); ++dimension) {
                Expr& subscript = access.subscripts[dimension];
                if (isQuasiAffine(subscript) && !isOpaque(subscript))
                    subscript = tidied(subscript);
                else if (const Expr simple = Polynomial(subscript).toExpr(); isQuasiAffine(simple) && !isOpaque(simple))
                    subscript = simple;
                else if (!array.flat)
                    subscript = access.element[dimension];
                else
                    subscript = subscript->op == Op::Name ? access.opaque.at(std::stoul(subscript->text.substr(1)))
                                                          : valueOf(subscript, Type::I64, access.opaque);
            }
            subscripts_[&*access.element] = access.subscripts;
        }
        for (std::size_t dimension = 0; dimension < array.extents.size(); ++dimension) {
            if (array.extents[dimension])
                continue;
            ExtentFinder finder(draft_.facts, tallies_);
            for (const Access& access : accesses)
                finder.cover(access.subscripts[dimension], access.known);
            if (finder.isGuess() && array.role == Variable::Role::Temporary)
                refuse(slot.firstUse, message("The extents of %1 must be expressions of sizes.", array.name));
            array.extents[dimension] = finder.extent();
            array.extentInferred = array.extentInferred || array.role == Variable::Role::Array;
            array.extentGuessed = array.extentGuessed || finder.isGuess();
        }
    }

    /// Products that the reader made for a moving pointer have only index expressions under them.
    static bool isWrittenWide(const Expr& product) {
        bool found = false;
        visit(product, [&](const Expr& each) { found = found || (each->op == Op::Name && each->type != Type::Index); });
        return found;
    }

    /// Packed values are found at `(i * n + k) / 2`, which is `i * (n / 2) + k / 2` where n is even.
    Expr withDivisionInside(const Expr& subscript, const Known& known) {
        Facts facts = draft_.facts;
        const bool divides = subscript->op == Op::Div || subscript->op == Op::Shr;
        const Expr index = divides ? Indexer(facts, known, Trust::Sizes).number(subscript) : Expr();
        if (!index || (index->op != Op::Div && index->op != Op::FloorDiv) || isQuasiAffine(index))
            return {};
        const std::int64_t divisor = constantOf(simplify(index[1])).value_or(0);
        Expr rows = integer(0);
        Expr rest = integer(0);
        const Polynomial dividend(index[0]);
        for (auto [coefficient, atoms] : dividend.terms()) {
            const bool isProduct = atoms.size() > 1;
            if (isProduct) {
                const auto length = std::ranges::find_if(
                    atoms.rbegin(), atoms.rend(), [&](const Expr& atom) { return !facts.dependsOnCounters(atom); });
                const auto isNatural = [&](const Expr& atom) {
                    return facts.demand(known, compare(Op::Ge, atom, integer(0)), Trust::Sizes);
                };
                if (divisor <= 0 || coefficient < 0 || length == atoms.rend() ||
                    !std::ranges::all_of(atoms, isNatural) ||
                    !facts.demand({}, compare(Op::Eq, remainder(*length, divisor), integer(0)), Trust::Nothing))
                    return {};
                *length = quotient(*length, divisor);
            }
            (isProduct ? rows : rest) =
                (isProduct ? rows : rest) +
                std::accumulate(atoms.begin(), atoms.end(), integer(coefficient), std::multiplies());
        }
        if (divisor <= 0 || !facts.demand(known, compare(Op::Ge, rest, integer(0)), Trust::Sizes))
            return {};
        draft_.facts = facts;
        return rows + quotient(rest, divisor);
    }

    void delinearise(Slot& slot, std::vector<Access>& accesses) {
        Variable& array = slot.variable;
        Layout flat{.facts = draft_.facts};
        for (const Access& access : accesses)
            flat.subscripts.push_back(access.subscripts);
        const auto layout = inRows(flat, accesses);
        if (!layout || layout->rowExtents.empty())
            return;
        Expr rows = array.extents[0];
        for (auto length = layout->rowExtents.rbegin(); rows && length != layout->rowExtents.rend(); ++length) {
            const auto [whole, rest] = Polynomial(rows).dividedBy(Polynomial(*length));
            rows = rest.terms().empty() ? whole.toExpr() : Expr();
        }
        // A declared extent is given up only for rows of a size, and never where a struct has room for just that much.
        const auto isFixed = [](const Expr& each) { return constantOf(each).has_value(); };
        if (!rows && array.extents[0] && (!slot.owner.empty() || std::ranges::all_of(layout->rowExtents, isFixed)))
            return;
        array.flat = true;
        array.extents = layout->rowExtents;
        array.extents.insert(array.extents.begin(), rows);
        draft_.facts = layout->facts;
        for (std::size_t index = 0; index < accesses.size(); ++index)
            accesses[index].subscripts = layout->subscripts[index];
    }

    /// Splits the outermost subscript for as long as that works. Nothing if one that is not affine remains.
    std::optional<Layout> inRows(const Layout& layout, const std::vector<Access>& accesses) const {
        const bool isAffine = std::ranges::all_of(layout.subscripts, [](const std::vector<Expr>& subscripts) {
            return isQuasiAffine(Polynomial(subscripts[0]).toExpr());
        });
        std::optional<Layout> best;
        for (const Expr& length : rowLengths(layout)) {
            if (constantOf(length).has_value() != isAffine)
                continue;
            auto candidate = split(layout, length, accesses);
            candidate = candidate ? inRows(*candidate, accesses) : candidate;
            if (candidate && (!best || candidate->facts.preconditions.size() < best->facts.preconditions.size()))
                best = std::move(candidate);
            if (best && best->facts.preconditions.size() == layout.facts.preconditions.size())
                break;
        }
        return best || !isAffine ? best : layout;
    }

    /// What the counters are multiplied by, as it is written and as it is once multiplied out.
    std::vector<Expr> rowLengths(const Layout& layout) const {
        std::vector<Expr> lengths;
        const auto add = [&](const Expr& length) {
            if (isQuasiAffine(length) && !layout.facts.dependsOnCounters(length) &&
                constantOf(length).value_or(shortestConstantRow) >= shortestConstantRow &&
                std::ranges::count(lengths, length) == 0)
                lengths.push_back(length);
        };
        std::set<std::int64_t> scales{1};
        for (const std::vector<Expr>& subscripts : layout.subscripts) {
            const Polynomial sum(subscripts[0]);
            for (const Polynomial::Term& term : sum.terms())
                if (std::ranges::any_of(term.atoms,
                                        [&](const Expr& atom) { return layout.facts.dependsOnCounters(atom); }))
                    scales.insert(std::abs(term.coefficient));
        }
        for (const std::int64_t scale : scales) {
            add(integer(scale));
            for (const std::vector<Expr>& subscripts : layout.subscripts)
                visit(subscripts[0], [&](const Expr& each) {
                    if (each->op == Op::Mul)
                        for (const Expr& factor : factorsOf(each))
                            if (const Expr length = simplify(factor); !constantOf(length))
                                add(length * scale);
                });
        }
        return lengths;
    }

    static std::optional<Layout> split(Layout layout, const Expr& length, const std::vector<Access>& accesses) {
        Facts& facts = layout.facts;
        bool columnsMove = false;
        for (std::size_t index = 0; index < accesses.size(); ++index) {
            std::vector<Expr>& subscripts = layout.subscripts[index];
            const Known& known = accesses[index].known;
            const auto [whole, rest] = Polynomial(subscripts[0]).dividedBy(Polynomial(length));
            const Expr column = rest.toExpr();
            if (!isQuasiAffine(column) || isOpaque(column))
                return std::nullopt;
            // The division cannot tell `(i + 1) * n - 1` from `i * n + (n - 1)`; the range of the column can.
            const auto starts = [&](int carry) { return compare(Op::Ge, column + length * carry, integer(0)); };
            const auto fits = [&](int carry) {
                return allOf({starts(carry), compare(Op::Lt, column + length * carry, length)});
            };
            static constexpr std::array carries{0, 1, -1, 2, -2};
            const auto* carry = std::ranges::find_if(carries, [&](int each) { return facts.holds(known, fits(each)); });
            if (carry == carries.end() && !constantOf(length))
                carry = std::ranges::find_if(
                    carries, [&](int each) { return facts.demand(known, fits(each), Trust::Nothing, roomySize); });
            if (carry == carries.end())
                return std::nullopt;
            subscripts[0] = column + length * *carry;
            subscripts.insert(subscripts.begin(), whole.toExpr() - *carry);
            columnsMove = columnsMove || facts.dependsOnCounters(column);
        }
        layout.rowExtents.insert(layout.rowExtents.begin(), length);
        return columnsMove || !constantOf(length) ? std::optional(std::move(layout)) : std::nullopt;
    }

    void checkRows(const Slot& slot, const std::vector<Access>& accesses) {
        const Variable& array = slot.variable;
        for (const Access& access : accesses) {
            for (std::size_t dimension = 1; dimension < array.extents.size(); ++dimension) {
                const Expr column = Polynomial(access.subscripts[dimension]).toExpr();
                if (!array.extents[dimension] || (isOpaque(column) && column->op == Op::Name))
                    continue;
                const Expr fits =
                    allOf({compare(Op::Ge, column, integer(0)), compare(Op::Lt, column, array.extents[dimension])});
                if (isOpaque(column) || !draft_.facts.demand(access.known, fits, Trust::Nothing))
                    refuse(slot.firstUse,
                           message("A pointer may run from one row of %1 into another. Use a subscript for each "
                                   "dimension.",
                                   array.name));
            }
        }
    }

    /// Subscripts are assumed to stay within their rows, but not one that leaves its row at all sizes.
    void checkColumns(const Slot& slot, const std::vector<Access>& accesses) const {
        const std::vector<Expr>& extents = slot.variable.extents;
        for (const Access& access : accesses) {
            for (std::size_t dimension = 1; dimension < extents.size() && access.isSure; ++dimension) {
                const Expr& column = access.subscripts[dimension];
                const Expr fits = extents[dimension] ? isWithin({column}, {extents[dimension]}) : Expr();
                if (fits && isQuasiAffine(fits) && !isOpaque(fits) &&
                    !Facts(draft_.facts).demand(access.known, fits, Trust::Nothing, 0))
                    refuse(slot.firstUse, message("%1 reaches outside its row, which has %2 elements.",
                                                  toText(access.element), toText(extents[dimension])));
            }
        }
    }

    /// With the final subscripts, and with macros expanded in values.
    Expr finished(const Expr& expr) const {
        if (isNamedConstant(expr) && expr->type != Type::Index)
            return integer(expr->value, expr->type);
        const auto shaped = subscripts_.find(&*expr);
        std::vector<Expr> operands = shaped == subscripts_.end() ? expr->operands : shaped->second;
        for (Expr& operand : operands)
            operand = finished(operand);
        if (fieldOf(expr) != nullptr) {
            const Expr whole = operands[0];
            operands.erase(operands.begin());
            operands.insert(operands.begin(), whole->operands.begin(), whole->operands.end());
        }
        return withOperands(expr, std::move(operands));
    }

    Draft& draft_;
    bool isSure_ = false; ///< Of the statement being surveyed.
    std::map<std::string, std::vector<Access>> accesses_;
    std::map<const ExprNode*, std::vector<Expr>> subscripts_;
    std::set<std::string> tallies_; ///< Scalars that are computed from their own old value.
};

} // namespace

void shapeArrays(Draft& draft) {
    Shaper(draft).run();
}

} // namespace loopscope::frontend
