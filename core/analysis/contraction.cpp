#include "analysis/contraction.h"

#include "analysis/ranges.h"
#include "ir/expr_text.h"

#include <algorithm>
#include <cstdlib>
#include <fmt/format.h>
#include <utility>

namespace loopscope {
namespace {

using Role = ProductMark::Role;

bool hasRole(const Loop& loop, Role role) {
    return loop.product && loop.product->role == role;
}

Message typeText(Type type) {
    return verbatim(std::string(isNarrow(type) ? shortName(type) : cName(type)));
}

/// Goes through the needs in turn, and skips those that an earlier miss leaves without meaning.
class Inspection {
public:
    Inspection(const Program& program, const Placed& depth, const NarrowTypes& narrow)
        : program_(program), depth_(depth), narrow_(narrow) {
        found_.mark = *depth.node->loop->product;
        found_.depth = depth.node->loop->name;
    }

    Contraction run() && {
        findLoops();
        if (checkStatement()) {
            require(message("The operands are both 8-bit integers, or both bf16"), operandTypes());
            require(message("The sum is an int for integers, and a float for bf16"), sumType());
            require(message("One operand follows the rows, the other the columns, and the sum stays in one place"),
                    roles());
            require(message("The operands have known subscripts, and do not change meanwhile"), readability());
        }
        require(message("The loops of rows and columns are nested directly, around the summed loops"), nesting());
        require(message("These loops step by one, and have no marks but threads on the rows or columns"), marks());
        if (firstMiss() == nullptr)
            require(message("Each condition concerns only one of the three arrays"), conditions());
        if (found_.a.zeroPoint || found_.b.zeroPoint)
            require(message("Only the rows have a zero point, and any padding can be filled with it"), zeroPoint());
        if (firstMiss() == nullptr || found_.mark.isAmx())
            require(message("The block fits in the registers"), registers());
        if (const Requirement* miss = firstMiss())
            fail({.kind = Failure::Kind::Refused,
                  .message = miss->finding,
                  .array = blamed_,
                  .checklist = std::move(checklist_)});
        return std::move(found_);
    }

private:
    void require(Message need, Message finding) {
        const bool met = finding.empty();
        checklist_.push_back({std::move(need), met, std::move(finding)});
    }

    const Requirement* firstMiss() const {
        const auto miss = std::ranges::find(checklist_, false, &Requirement::met);
        return miss == checklist_.end() ? nullptr : &*miss;
    }

    Message blaming(const Expr& cell, Message finding) {
        blamed_ = blamed_.empty() ? cell->text : blamed_;
        return finding;
    }

    /// The nodes from the outermost loop down to the first leaf under the depth loop.
    void findLoops() {
        const std::vector<Node>* body = &program_.body;
        for (const Loop* loop : depth_.around) {
            path_.push_back(
                &*std::ranges::find_if(*body, [&](const Node& node) { return node.loop && &*node.loop == loop; }));
            body = &path_.back()->body;
        }
        for (const Node* node = depth_.node; node->loop; node = &node->body.front())
            path_.push_back(node);
        const auto isCellLoop = [](const Node* node) {
            return hasRole(*node->loop, Role::Rows) || hasRole(*node->loop, Role::Columns);
        };
        first_ = std::ranges::find_if(path_, isCellLoop) - path_.begin();
        const std::size_t depthAt = depth_.around.size();
        firstSummed_ = path_.rend() - std::find_if(path_.rend() - std::ssize(depth_.around), path_.rend(), isCellLoop);
        firstSummed_ = first_ < depthAt ? firstSummed_ : depthAt;
        for (std::size_t at = 0; at < path_.size(); ++at) {
            const Loop& loop = *path_[at]->loop;
            if (hasRole(loop, Role::Rows)) {
                found_.rows = loop;
                found_.rowsOutside = found_.columns.name.empty();
            } else if (hasRole(loop, Role::Columns)) {
                found_.columns = loop;
            } else if (at >= firstSummed_) {
                found_.summed.push_back(loop);
                summed_.push_back(loop.name);
            } else {
                found_.around.push_back(loop);
            }
        }
        found_.leaf = leavesOf(path_.back()->body).back().node->leaf;
    }

    bool checkStatement() {
        const std::optional<Stmt> stmt = soleStatementOf(program_, *path_.back(), narrow_);
        const auto sum = stmt ? productSumOf(*stmt, summed_, narrow_) : std::nullopt;
        Message finding;
        if (!stmt) {
            finding = message("%1 does more than add one term to a sum", path_.back()->loop->name);
        } else if (!stmt->isAssignment()) {
            finding =
                message("the condition %1 depends on data, or on a product of counters and sizes, as with a stride "
                        "that is no constant",
                        toText(stmt->condition));
        } else if (!sum) {
            finding = message("%1 is %2, which is no such sum", statementName(found_.leaf.statement), toText(*stmt));
        } else {
            static_cast<ProductSum&>(found_) = *sum;
            found_.leaf.body = *stmt;
            addCondition(sum->condition);
            found_.domainAsWritten = found_.leaf.domain;
            addCondition(sum->a.condition);
            addCondition(sum->b.condition);
        }
        const bool met = finding.empty();
        require(message("One statement adds a product of two array elements to a sum"), std::move(finding));
        if (met && (followsColumns(found_.a.cell) || followsRows(found_.b.cell)))
            std::swap(found_.a, found_.b);
        return met;
    }

    void addCondition(const Expr& condition) {
        if (condition)
            std::ranges::copy(conjunctsOf(condition), std::back_inserter(found_.leaf.domain));
    }

    bool followsRows(const Expr& expr) const { return found_.rows && mentions(expr, found_.rows->name); }
    bool followsColumns(const Expr& expr) const { return mentions(expr, found_.columns.name); }

    Message operandTypes() {
        const auto& [sum, a, b, factors, subtracts, condition] = static_cast<const ProductSum&>(found_);
        std::vector<std::string> cures;
        for (const auto* operand : {&a, &b})
            if (isFloating(operand->stored) && operand->stored != Type::BF16)
                cures.push_back("precision " + operand->cell->text + " bf16");
        const Message types =
            message("%1 is %2 and %3 is %4", a.cell->text, typeText(a.stored), b.cell->text, typeText(b.stored));
        const auto suits = [](Type type) { return bytesOf(type) == 1 || type == Type::BF16; };
        const Expr& culprit = suits(a.stored) ? b.cell : a.cell;
        if (a.cell->type == Type::F32 && b.cell->type == Type::F32 && !cures.empty() && a.stored != Type::F16 &&
            b.stored != Type::F16)
            return blaming(culprit,
                           message("%1; \"%2\" would round them", types,
                                   fmt::to_string(fmt::join(cures.begin(), std::ranges::unique(cures).begin(), "; "))));
        if (!suits(a.stored) || !suits(b.stored) || isFloating(a.stored) != isFloating(b.stored))
            return blaming(culprit, types);
        if (found_.mark.instructions == InstructionSet::AvxVnni && isFloating(a.stored))
            return blaming(a.cell, message("AVX-VNNI has no instructions for bf16"));
        return {};
    }

    Message sumType() {
        const Expr& sum = found_.sum;
        if (const auto narrow = narrow_.find(sum->text); narrow != narrow_.end())
            return blaming(sum, message("%1 is rounded to %2 after every term; sum in a float, and store that",
                                        sum->text, typeText(narrow->second)));
        const Type wanted = isFloating(found_.a.stored) ? Type::F32 : Type::I32;
        if (sum->type != wanted)
            return blaming(sum, message("%1 is %2", sum->text, typeText(sum->type)));
        Message finding;
        visit(found_.leaf.body, [&](const Expr& expr) {
            if (expr->op == Op::Element && program_.narrowArithmetic.contains(expr->text))
                finding = blaming(expr, message("the arithmetic on %1 is done in 16 bits", expr->text));
        });
        const Expr& value = found_.leaf.body.value;
        for (const Expr& part : value->op == Op::Convert ? std::vector{value[0]} : found_.factors)
            if (part->type != wanted)
                finding = message("the terms are computed in %1", typeText(part->type));
        return finding;
    }

    Message roles() {
        const auto& [sum, a, b, factors, subtracts, condition] = static_cast<const ProductSum&>(found_);
        for (const Expr& cell : {a.cell, b.cell})
            if (followsRows(cell) && followsColumns(cell))
                return blaming(cell, message("%1 changes with both %2 and %3; name the loops in the order rows, "
                                             "columns, summed",
                                             toText(cell), found_.rows->name, found_.columns.name));
        if (followsColumns(a.cell) || followsRows(b.cell))
            return blaming(a.cell, message("both operands change with %1",
                                           followsColumns(a.cell) ? found_.columns.name : found_.rows->name));
        std::vector<Expr> steady = factors;
        steady.push_back(a.zeroPoint ? a.zeroPoint : integer(0));
        if (std::ranges::any_of(steady, [&](const Expr& each) { return mentions(each, found_.sum->text); }))
            return blaming(sum, message("the terms depend on the sum %1", sum->text));
        steady.push_back(sum);
        for (const std::string& loop : summed_)
            for (const Expr& each : steady)
                if (mentions(each, loop))
                    return message("%1 changes with %2, which is summed over", toText(each), loop);
        return {};
    }

    Message readability() {
        for (const Expr& cell : {found_.a.cell, found_.b.cell}) {
            if (!std::ranges::all_of(cell->operands, isQuasiAffine))
                return blaming(cell, message("a subscript of %1 depends on data", cell->text));
            if (first_ < path_.size() && writes(path_[first_]->body, cell->text))
                return blaming(cell, message("%1 is written inside %2", cell->text, path_[first_]->loop->name));
        }
        if (std::ranges::any_of(found_.sum->operands,
                                [&](const Expr& subscript) { return mentions(subscript, found_.sum->text); }))
            return blaming(found_.sum, message("a subscript of %1 depends on the sums", found_.sum->text));
        return {};
    }

    Message nesting() const {
        const auto count = [&](Role role) {
            return std::ranges::count_if(path_, [&](const Node* node) { return hasRole(*node->loop, role); });
        };
        if (count(Role::Columns) == 0)
            return message("%1 is not inside the rows and the columns; name the loops in the order rows, columns, "
                           "summed, or split and reorder them so",
                           found_.depth);
        if (count(Role::Columns) != 1 || count(Role::Rows) > 1 || count(Role::Depth) != 1)
            return message("the loops around %1 already belong to another contraction", found_.depth);
        const std::size_t cellLoops = found_.rows ? 2 : 1;
        for (std::size_t at = std::min(first_, firstSummed_); at < path_.size(); ++at) {
            const Loop& loop = *path_[at]->loop;
            const bool isCellLoop = hasRole(loop, Role::Rows) || hasRole(loop, Role::Columns);
            if (at + 1 != firstSummed_ && path_[at]->body.size() > 1 && path_[at] != path_.back())
                return message("%1 holds more than one loop or statement; split it", loop.name);
            if (isCellLoop && at > depth_.around.size())
                return message("%1 is inside %2", loop.name, found_.depth);
            if (!isCellLoop && at < first_ + cellLoops)
                return message("%1 stands between the rows and the columns", loop.name);
        }
        return {};
    }

    Message marks() const {
        for (std::size_t at = 0; at < path_.size(); ++at) {
            Loop loop = *path_[at]->loop;
            if (at < std::min(first_, firstSummed_)) {
                if (loop.jam != 1)
                    return message("%1 is jammed", loop.name);
                continue;
            }
            if (std::abs(loop.step) != 1)
                return message("%1 steps by %2; strip it first", loop.name, loop.step);
            if (loop.product && loop.product->role != Role::Depth) {
                ProductMark own = *loop.product;
                own.role = Role::Depth;
                if (own != found_.mark)
                    return message("%1 already serves other instructions or another block", loop.name);
                loop.parallel = false;
            }
            loop.product.reset();
            if (const std::vector<std::string> others = marksOf(loop); !others.empty())
                return message("%1 cannot both be part of a contraction and have the mark \"%2\"", loop.name,
                               others.front());
        }
        return {};
    }

    Message conditions() {
        const poly::Set terms = assumedSizes(program_) & poly::setOf(found_.leaf.domain);
        const Presence presence{terms, poly::without(terms, {found_.columns.name}),
                                found_.rows ? poly::without(terms, {found_.rows->name}) : terms,
                                poly::without(terms, summed_)};
        padsRows_ = presence.padsRows();
        if (!presence.isExact())
            return message("which terms are added depends on the row, the column and the summed loops together");
        return {};
    }

    Message zeroPoint() {
        const ProductSum::Operand& a = found_.a;
        const ProductSum::Operand& b = found_.b;
        if (b.zeroPoint)
            return blaming(b.cell, a.zeroPoint
                                       ? message("both operands have a zero point, and only one can")
                                       : message("%1 has a zero point, so its loop has to be the rows", b.cell->text));
        if (padsRows_ && !found_.canPadWithZeroPoint())
            return blaming(a.cell, message("%1 is padded with its zero point, so %2 has to be one value of the type %3",
                                           a.cell->text, toText(a.zeroPoint), typeText(a.stored)));
        return {};
    }

    Message registers() const {
        const ProductMark& mark = found_.mark;
        if (mark.rowRegisters == 0)
            return {};
        const bool widens = mark.instructions == InstructionSet::Avx2 && !isFloating(found_.a.stored);
        const BlockProduct asked{mark.instructions.value_or(InstructionSet::Avx512), widens ? Type::I16 : Type::I8,
                                 Type::I8, mark.rowRegisters, mark.columnRegisters};
        if (asked.registersUsed() <= asked.registersAvailable())
            return {};
        const int sums = mark.rowRegisters * mark.columnRegisters;
        if (mark.isAmx())
            return message("a block of %1×%2 needs %3 of 8 tiles: %4 for the sums, and %1 and %2 for the operands",
                           mark.rowRegisters, mark.columnRegisters, asked.registersUsed(), sums);
        return message("a block of %1×%2 needs %3 of %4 vector registers, %5 of them for the sums", mark.rowRegisters,
                       mark.columnRegisters, asked.registersUsed(), asked.registersAvailable(), sums);
    }

    const Program& program_;
    const Placed& depth_;
    const NarrowTypes& narrow_;
    std::vector<const Node*> path_;
    std::size_t first_ = 0; ///< Of the loops of rows and columns, in the path.
    std::size_t firstSummed_ = 0;
    std::vector<std::string> summed_;
    Contraction found_;
    std::vector<Requirement> checklist_;
    std::string blamed_;
    bool padsRows_ = false;
};

} // namespace

bool Contraction::canPadWithZeroPoint() const {
    if (const auto value = constantOf(a.zeroPoint))
        return isUnsigned(a.stored) ? std::in_range<std::uint8_t>(*value) : std::in_range<std::int8_t>(*value);
    bool isSteady = a.zeroPoint->type == a.stored;
    visit(a.zeroPoint, [&](const Expr& part) {
        // A panel is packed ahead of its use, perhaps before an array is there to be read.
        isSteady = isSteady && part->op == Op::Name;
    });
    return isSteady;
}

std::vector<Contraction> contractionsOf(const Program& program, const NarrowTypes& narrow) {
    std::vector<Contraction> found;
    const std::vector<Placed> nodes = nodesOf(program.body);
    const auto isDepth = [](const Placed& each) { return each.node->loop && hasRole(*each.node->loop, Role::Depth); };
    for (const Placed& placed : nodes)
        if (isDepth(placed))
            found.push_back(Inspection(program, placed, narrow).run());
    for (const Placed& placed : nodes)
        if (const auto& loop = placed.node->loop;
            loop && loop->product && !isDepth(placed) && std::ranges::none_of(nodesOf(placed.node->body), isDepth))
            fail(Failure::Kind::Refused,
                 message("the loop %1 would be cut off from the sum that it runs with; take this step first",
                         loop->name));
    return found;
}

bool writes(const std::vector<Node>& body, const std::string& array) {
    bool found = false;
    for (const Placed& placed : leavesOf(body))
        forEachAssignment(placed.node->leaf.body,
                          [&](const Stmt& stmt) { found = found || stmt.target->text == array; });
    return found;
}

bool Presence::isExact() const {
    return poly::isSubset(inRows & inColumns & inSums, terms);
}

bool Presence::padsRows() const {
    return !poly::isSubset(inColumns & inSums, inRows);
}

bool Presence::padsColumns() const {
    return !poly::isSubset(inRows & inSums, inColumns);
}

} // namespace loopscope
