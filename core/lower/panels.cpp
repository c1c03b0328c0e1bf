#include "lower/panels.h"

#include "analysis/ranges.h"
#include "lower/panel_plan.h"

#include <algorithm>
#include <bit>
#include <cstdlib>

namespace loopscope {
namespace {

using Routine = Invoke::Routine;

constexpr int lineBytes = 64;
/// Between the ranges of signed and unsigned bytes.
constexpr int signBit = 128;

Expr roundedUp(const Expr& count, std::int64_t step) {
    return quotient(count + (step - 1), step) * step;
}

bool isContiguousIn(const Expr& cell, const std::string& loop) {
    return !cell->operands.empty() && LinearForm(cell->operands.back()).coefficientOf(loop) == 1 &&
           std::none_of(cell->operands.begin(), cell->operands.end() - 1,
                        [&](const Expr& subscript) { return mentions(subscript, loop); });
}

/// One operand's panels.
class Packer {
public:
    Packer(Draft& draft, Conversions& conversions, const Contraction& contraction, const BlockProduct& product,
           const Blocking& blocking, bool rows)
        : draft_(draft), conversions_(conversions), contraction_(contraction), product_(product), blocking_(blocking),
          rows_(rows), operand_(rows ? contraction.a : contraction.b),
          block_(rows ? blocking.rowBlock : blocking.columnBlock) {
        const Draft::Memory* memory = draft.memory(operand_.cell->text);
        source_ = memory != nullptr ? memory->source : operand_.cell->text;
        // A zero point in the padding may differ from call to call.
        once_ = draft.program.constants.contains(source_) && (memory == nullptr || memory->isConverted) &&
                (!operand_.zeroPoint || constantOf(operand_.zeroPoint));
        if (!block_.empty())
            own_ = Loop{.name = rows ? contraction.rows->name : contraction.columns.name,
                        .phase = integer(0),
                        .blockSize = rows ? product.rows() : product.columns()};
    }

    /// How many of the outermost loops it has to be packed inside, as they change it.
    std::size_t changingLoops() const {
        std::size_t count = 0;
        for (std::size_t at = 0; at < contraction_.around.size(); ++at)
            if (writes(draft_.bodyOf(contraction_.around[at].name), operand_.cell->text))
                count = at + 1;
        return count;
    }

    /// Finds the place, and the axes that tell its panels apart.
    void place(const PanelPlan& plan) {
        std::vector<std::string> kept = rows_ ? plan.ofRows : plan.ofColumns;
        kept.push_back(block_);
        const auto dependsOn = [&](const Loop& loop) { return std::ranges::count(kept, loop.name) > 0; };
        const std::vector<Loop>& path = blocking_.path;
        at_ = once_ ? 0 : std::ranges::find_if_not(path, dependsOn) - path.begin();
        cells_ = blockedConditions(draft_, rows_ ? plan.presence.inRows : plan.presence.inColumns, blocking_,
                                   rows_ ? blocking_.rowBounds : blocking_.columnBounds);
        std::vector<std::string> inner = namesOf(contraction_.summed);
        if (own_)
            inner.push_back(own_->name);
        panels_ = conditionsWithout(draft_, cells_, inner);

        std::vector<std::string> outer;
        for (std::size_t at = 0; at < path.size(); ++at) {
            if (!dependsOn(path[at]))
                continue;
            if (at >= at_)
                addAxis(path[at], outer);
            outer.push_back(path[at].name);
        }
    }

    /// The first cell of the panel for the current block.
    Expr declare(const std::string& stem, Type type, bool holdsBits, const std::vector<Expr>& panel) {
        Declare declaration{
            .name = draft_.names.fresh(source_ + stem), .type = type, .extents = extents_, .holdsBits = holdsBits};
        declaration.extents.insert(declaration.extents.end(), panel.begin(), panel.end());
        draft_.declare({.declaration = declaration,
                        .source = source_,
                        .owner = at_ == 0 ? "" : blocking_.path[at_ - 1].name,
                        .isConverted = once_});
        if (once_)
            conversions_.constants.push_back(draft_.memories.back().declaration);
        std::vector<Expr> subscripts = subscripts_;
        subscripts.resize(declaration.extents.size(), integer(0));
        return element(declaration.name, type, subscripts);
    }

    Expr declarePanel(const std::vector<Expr>& extents) {
        // Bytes keep their declared type when their sign bit is flipped, so that the copy needs no conversion.
        const Type packed = rows_ ? product_.rowType : product_.columnType;
        return declare("_packed", bytesOf(packed) == 1 || isNarrow(packed) ? operand_.cell->type : packed,
                       isNarrow(packed), extents);
    }

    void call(Routine routine, std::vector<Expr> arguments) {
        nodes_.push_back(invocation(draft_, {routine, product_, std::move(arguments)}, panels_));
    }

    /// Runs the statement for each of the operand's cells, along `contiguous` innermost.
    void forEachCell(Stmt stmt, int cellBytes, const Expr& contiguous) {
        std::vector<Loop> loops;
        loops.reserve(contraction_.summed.size() + 1);
        for (const Loop& loop : contraction_.summed)
            loops.push_back({.name = loop.name, .phase = integer(0)});
        if (own_)
            loops.insert(rows_ ? loops.begin() : loops.end(), *own_);
        std::ranges::stable_partition(loops, [&](const Loop& loop) { return !isContiguousIn(contiguous, loop.name); });
        if (Loop& last = loops.back(); isContiguousIn(contiguous, last.name) && isContiguousIn(stmt.target, last.name))
            last.lanes = std::min({draft_.vectors.bytes / cellBytes, draft_.vectors.mostLanes,
                                   last.blockSize > 0 ? 1 << std::countr_zero(std::uint64_t(last.blockSize)) : 64});
        // Only a vector loop gains from a version for full blocks.
        for (Loop& loop : loops)
            loop.blockSize = loop.lanes == 1 ? 0 : loop.blockSize;
        std::ranges::move(
            copiesAround(draft_, loops, {{.leaf = {.statement = copyLeaf, .domain = cells_, .body = std::move(stmt)}}}),
            std::back_inserter(nodes_));
    }

    /// Puts the nests where they run.
    void finish() {
        const auto isParallel = [](const Loop& loop) { return loop.parallel; };
        const auto from = blocking_.path.begin() + static_cast<std::ptrdiff_t>(at_);
        if (!axes_.empty() && std::none_of(blocking_.path.begin(), from, isParallel))
            axes_.front().parallel = std::any_of(from, blocking_.path.end(), isParallel);
        std::vector<Node> nodes = copiesAround(draft_, axes_, std::move(nodes_));
        for (const Node& node : nodes)
            if (node.loop && std::ranges::none_of(nodes, [&](const Node& each) { return &each < &node && each.loop; }))
                draft_.loops[node.loop->name].comment = "pack " + source_;
        if (once_)
            std::ranges::move(nodes, std::back_inserter(conversions_.prepare));
        else
            surround(draft_, blocking_.path, at_, std::move(nodes));
    }

    Expr cell() const { return substitute(operand_.cell, blocking_.counters); }
    /// The counter within a block.
    Expr counter() const { return own_ ? named(own_->name) : integer(0); }

private:
    void addAxis(const Loop& loop, const std::vector<std::string>& outer) {
        bool keepsPhase = true;
        for (const Loop& other : blocking_.path)
            keepsPhase = keepsPhase && (!mentions(loop.phase, other.name) || std::ranges::count(outer, other.name) > 0);
        const std::int64_t stride = keepsPhase ? std::abs(loop.step) : 1;
        const PanelAxis axis = panelAxisOf(draft_.program, panels_, loop.name, outer);
        axes_.push_back({.name = loop.name, .step = stride, .phase = keepsPhase ? loop.phase : integer(0)});
        subscripts_.push_back(quotient(named(loop.name) - axis.begin, stride));
        extents_.push_back(quotient(axis.room + (stride - 1), stride));
    }

    Draft& draft_;
    Conversions& conversions_;
    const Contraction& contraction_;
    const BlockProduct& product_;
    const Blocking& blocking_;
    bool rows_;
    const ProductSum::Operand& operand_;
    std::string block_;
    std::string source_;
    bool once_ = false;
    std::optional<Loop> own_;

    std::size_t at_ = 0;       ///< It is packed just before this loop of the path.
    std::vector<Expr> cells_;  ///< The conditions under which a cell is packed.
    std::vector<Expr> panels_; ///< Those under which a panel has any.
    std::vector<Loop> axes_;
    std::vector<Expr> subscripts_;
    std::vector<Expr> extents_;
    std::vector<Node> nodes_;
};

/// The cell of the same panel with these last subscripts.
Expr cellOf(const Expr& first, const std::vector<Expr>& last) {
    std::vector<Expr> subscripts = first->operands;
    std::ranges::copy(last, subscripts.end() - std::ssize(last));
    return withOperands(first, subscripts);
}

Expr asInt(const Expr& value) {
    return convert(value, Type::I32);
}

/// Gives the excess that the row panel's values have over the source's, if any.
Expr packRows(Packer& packer, const ProductSum::Operand& a, const BlockProduct& product, const PanelPlan& plan,
              Panels& panels) {
    // Rows that are a power of two apart would share a few cache sets, so the pitch is an odd number of lines.
    const int cellBytes = bytesOf(product.rowType);
    const int line = lineBytes / cellBytes;
    const Expr pitch = quotient(plan.room + (line - 1), 2 * std::int64_t{line}) * (2 * std::int64_t{line}) + line;
    const Expr first = packer.declarePanel({integer(product.rows()), pitch});

    Expr value = packer.cell();
    Expr excess = a.zeroPoint;
    Expr padding = integer(0, Type::I32);
    if (a.zeroPoint && plan.presence.padsRows() && cellBytes > 1)
        value = binary(Op::Sub, convert(value, Type::I16), convert(std::exchange(excess, {}), Type::I16));
    else if (a.zeroPoint && plan.presence.padsRows())
        padding = asInt(a.zeroPoint);
    if (cellBytes == 1 && product.rowType != a.stored) {
        const int shift = isUnsigned(a.stored) ? -signBit : signBit;
        value = binary(Op::BitXor, value, integer(-shift, a.stored));
        padding = a.zeroPoint ? binary(Op::BitXor, padding, integer(signBit, Type::I32)) : integer(signBit, Type::I32);
        excess = excess ? binary(Op::Add, asInt(excess), integer(shift, Type::I32)) : integer(shift, Type::I32);
    }
    packer.call(Routine::Fill, {first, padding, pitch * (std::int64_t{product.rows()} * cellBytes)});
    packer.forEachCell({cellOf(first, {packer.counter(), plan.offset}), convert(value, first->type)}, cellBytes,
                       packer.cell());
    packer.finish();
    panels.arguments = {first, pitch};
    return excess ? asInt(excess) : excess;
}

void packColumns(Packer& packer, const BlockProduct& product, const PanelPlan& plan, Panels& panels) {
    const int cellBytes = bytesOf(product.columnType);
    const Expr columns = integer(product.columns());
    const Expr depth = roundedUp(plan.depth, product.depthStep());
    const Expr first = packer.declarePanel({roundedUp(plan.room, product.depthStep()), columns});
    const Expr cell = cellOf(first, {plan.offset, packer.counter()});
    packer.call(Routine::Fill, {first, integer(0), depth * (std::int64_t{product.columns()} * cellBytes)});
    packer.forEachCell({cell, convert(packer.cell(), first->type)}, cellBytes, packer.cell());
    if (panels.excess) {
        const Expr sums = packer.declare("_sums", Type::I32, false, {columns});
        panels.columnSum = cellOf(sums, {packer.counter()});
        packer.call(Routine::Fill, {sums, integer(0), columns * bytesOf(Type::I32)});
        packer.forEachCell({panels.columnSum, binary(Op::Add, panels.columnSum, asInt(cell)), true}, bytesOf(Type::I32),
                           cell);
    }
    if (product.group() > 1)
        packer.call(Routine::Interleave, {first, roundedUp(plan.depth, product.group())});
    packer.finish();
    panels.arguments.insert(panels.arguments.end(), {first, depth});
}

} // namespace

Panels addPanels(Draft& draft, Conversions& conversions, const Contraction& contraction, const BlockProduct& product,
                 const Blocking& blocking) {
    Packer rows(draft, conversions, contraction, product, blocking, true);
    Packer columns(draft, conversions, contraction, product, blocking, false);
    const PanelPlan plan = panelPlanOf(draft.program, contraction, rows.changingLoops(), columns.changingLoops());
    rows.place(plan);
    columns.place(plan);
    Panels panels{.padsTerms = plan.presence.padsRows() || plan.presence.padsColumns()};
    panels.excess = packRows(rows, contraction.a, product, plan, panels);
    if (panels.excess)
        panels.excess = substitute(panels.excess, blocking.counters, draft.program.kernel->indexType);
    packColumns(columns, product, plan, panels);
    return panels;
}

} // namespace loopscope
