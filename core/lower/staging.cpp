// Staging: a buffer for the box of cells that one iteration of a loop touches, and the copies that fill and empty it.

#include "analysis/ranges.h"
#include "lower/boxes.h"
#include "lower/grid.h"

#include <algorithm>
#include <bit>
#include <numeric>

namespace loopscope {
namespace {

/// Copies of buffers with this many vectors are unrolled, so that the compiler can keep the buffer in registers.
constexpr std::int64_t mostRegisters = 32;

/// Leaves out the cells that every access steps over. They may all lie at a phase that the loops around decide, as
/// when a work-item takes every 16th row.
void closeGaps(std::vector<Side>& box, const std::vector<Node>& body, const std::string& array,
               const poly::Set& cells) {
    for (std::size_t axis = 0; axis < box.size(); ++axis) {
        std::vector<LinearForm> offsets;
        std::optional<Expr> phase;
        for (const Placed& placed : leavesOf(body)) {
            visit(placed.node->leaf.body, [&](const Expr& expr) {
                if (expr->op != Op::Element || expr->text != array)
                    return;
                LinearForm outer = offsets.emplace_back(expr[axis] - box[axis].origin);
                outer.constant = 0;
                std::erase_if(outer.terms, [&](const LinearForm::Term& term) {
                    return !isQuasiAffine(term.atom) || std::ranges::any_of(placed.around, [&](const Loop* loop) {
                        return mentions(term.atom, loop->name);
                    });
                });
                phase = phase.value_or(outer.toExpr());
            });
        }
        for (const Expr& start : {integer(0), phase.value_or(integer(0))}) {
            std::int64_t stride = 0;
            for (const LinearForm& each : offsets) {
                const LinearForm offset(each.toExpr() - start);
                stride = std::gcd(stride, offset.constant);
                for (const LinearForm::Term& term : offset.terms)
                    stride = std::gcd(stride, term.coefficient);
            }
            if (stride > 1 && poly::implies(cells, isWithin({start}, {integer(stride)}))) {
                box[axis] = {box[axis].origin + start, floorQuotient(box[axis].extent + (stride - 1), stride), stride};
                break;
            }
        }
    }
}

/// One nest copies a simple shape. The test for a union of many pieces would cost more than copying their overlaps
/// twice.
std::vector<poly::Set> partsToCopy(const poly::Set& cells) {
    constexpr std::size_t mostPiecesInOneNest = 3;
    std::vector<poly::Set> parts;
    for (const poly::BasicSet& piece : poly::piecesOf(cells))
        if (poly::Set part(isl_set_from_basic_set(piece.copy())); !poly::isEmpty(part))
            parts.push_back(std::move(part));
    return parts.empty() || parts.size() > mostPiecesInOneNest ? parts : std::vector{cells};
}

class Stager {
public:
    Stager(Draft& draft, std::string loop, const Staging& staging, std::string array)
        : draft_(draft), loop_(std::move(loop)), body_(draft.bodyOf(loop_)), staging_(staging),
          array_(std::move(array)), type_(draft.program.find(staging.array)->type) {}

    void run() {
        if (draft_.onGrid && (loop_.empty() || std::ranges::any_of(body_, holdsGridLoop))) {
            note(message("%1 is not staged, as its buffer would serve more than one work-group.", staging_.array));
            return;
        }
        if (draft_.onGrid)
            view_ = ownersViewOf(draft_, body_, array_, false);
        if (view_ && !(findBox(view_->body) && fitsIn(mostPrivateBytes)))
            view_.reset();
        if (!view_ && !(findBox(body_) && (!draft_.onGrid || fitsOnGrid())))
            return;
        buffer_ = draft_.names.fresh(staging_.array + "_tile");
        draft_.declare({.declaration = {buffer_, type_, extents_},
                        .source = staging_.array,
                        .owner = loop_,
                        .stagedAt = loop_,
                        .isPerItem = view_.has_value()});
        for (const Placed& placed : loopsOf(body_)) {
            lanes_ = std::max(lanes_, placed.node->loop->lanes);
            isUnrolled_ = isUnrolled_ || placed.node->loop->unroll == Loop::wholly;
        }
        redirect(body_, {});
        for (const poly::Set& part : partsToCopy(cells_.read))
            body_.insert(body_.begin(), inPhase(copy(part, true)));
        for (const poly::Set& part : partsToCopy(cells_.written))
            body_.push_back(inPhase(copy(part, false)));
    }

private:
    void note(const Message& text) {
        if (std::ranges::count(draft_.notes, text.text(), [](const Message& each) { return each.text(); }) == 0)
            draft_.notes.push_back(text);
    }

    bool fitsIn(std::int64_t mostBytes) const {
        return constantBytes(type_, extents_).value_or(mostBytes + 1) <= mostBytes;
    }

    /// A group's buffer goes to local memory, whose limit is checked before the launch.
    bool fitsOnGrid() {
        const Placed placed = *findLoop(draft_.program.body, loop_);
        std::optional<GridAxis> innermost = placed.node->loop->axis;
        for (auto outer = placed.around.rbegin(); outer != placed.around.rend() && !innermost; ++outer)
            innermost = (*outer)->axis;
        if (!constantBytes(type_, extents_))
            note(message("%1 is not staged, as a device needs a buffer of constant size, and the box around its cells "
                         "grows with the sizes. Strip each loop inside that moves over it; accesses that lie far "
                         "apart cannot share a buffer.",
                         staging_.array));
        else if ((!innermost || innermost->level != GridAxis::Level::Group) && !fitsIn(mostPrivateBytes))
            note(message("%1 is not staged, as each work-item would need %2 bytes for it, and has %3.", staging_.array,
                         *constantBytes(type_, extents_), mostPrivateBytes));
        else
            return true;
        return false;
    }

    /// `items` renames the counters of the view's work-items to those of the phase around the body.
    void redirect(std::vector<Node>& body, const Substitution& items) {
        for (Node& node : body) {
            if (!node.loop) {
                rewriteElements(node.leaf, array_, [&](const Expr& cell) { return inBuffer(cell->operands, items); });
                continue;
            }
            Substitution inner = items;
            if (view_ && isItemLoop(node) && inner.size() < view_->loops.size())
                inner[view_->loops[items.size()].name] = named(node.loop->name);
            if (!items.empty() && (node.loop->unroll == Loop::wholly || node.loop->lanes > 1) &&
                node.loop->blockSize > 0)
                draft_.loops.at(node.loop->name).staysUnrolled = true;
            redirect(node.body, inner);
        }
    }

    /// Each work-item copies its own cells.
    Node inPhase(Node nest) {
        if (!view_)
            return nest;
        const std::string comment = nest.loop ? std::exchange(draft_.loops.at(nest.loop->name).comment, "") : "";
        for (const Node* node = &nest; node->loop; node = &node->body.front())
            draft_.loops.at(node->loop->name).staysUnrolled = node->loop->unroll == Loop::wholly;
        for (auto loop = view_->loops.rbegin(); loop != view_->loops.rend(); ++loop)
            nest = itemLoop(draft_, loop->name, *loop->axis, {.pin = draft_.loops.at(loop->name).pin}, {nest});
        draft_.loops.at(nest.loop->name).comment = comment;
        return nest;
    }

    /// False if the body touches no cell.
    bool findBox(const std::vector<Node>& body) {
        const std::vector<Expr> arrayExtents = draft_.extentsOf(array_);
        cells_ = cellsToCopy(body, array_, arrayExtents);
        const poly::Set touched = poly::coalesced(cells_.read | cells_.written) & assumedSizes(draft_.program);
        if (poly::isEmpty(touched))
            return false;
        box_ = boxAround(draft_.program, touched, arrayExtents);
        closeGaps(box_, body, array_, touched);
        axes_.clear();
        extents_.clear();
        for (std::size_t axis = 0; axis < box_.size(); ++axis)
            if (constantOf(box_[axis].extent) != 1)
                axes_.push_back(axis);
        if (staging_.transpose && axes_.size() >= 2)
            std::swap(axes_[axes_.size() - 2], axes_.back());
        for (const std::size_t axis : axes_)
            extents_.push_back(box_[axis].extent);
        if (!extents_.empty())
            extents_.back() = extents_.back() + staging_.pad;
        return true;
    }

    Expr inBuffer(const std::vector<Expr>& cell, const Substitution& items = {}) const {
        std::vector<Expr> subscripts(axes_.size());
        std::ranges::transform(axes_, subscripts.begin(), [&](std::size_t axis) {
            return floorQuotient(cell[axis] - substitute(box_[axis].origin, items), box_[axis].stride);
        });
        return element(buffer_, type_, subscripts);
    }

    /// Copies run in the array's own order, and in vectors where both sides are contiguous.
    Node copy(const poly::Set& cells, bool inwards) {
        const Walk walk = walkOver(draft_, box_, cells);
        const Expr outside = element(array_, type_, walk.cell);
        const Expr inside = inBuffer(walk.cell);
        Node nest = nestOver(draft_, walk.counters, walk.extents,
                             {.statement = copyLeaf,
                              .domain = walk.domain,
                              .body = {inwards ? inside : outside, inwards ? outside : inside}},
                             inwards ? "copy " + staging_.array + " in" : "copy " + staging_.array + " back");
        // A device has no cache to fall back on: its work-items keep only what constant subscripts reach in registers.
        constexpr std::int64_t mostScalarRegisters = 128;
        if (draft_.onGrid && isUnrolled_ && lanes_ == 1 && fitsIn(mostScalarRegisters * bytesOf(type_))) {
            for (Node* node = &nest; node->loop; node = &node->body.front())
                node->loop->unroll = Loop::wholly;
            return nest;
        }
        if (walk.axes.empty() || walk.axes.back() + 1 != box_.size() || axes_.back() != walk.axes.back() ||
            box_.back().stride != 1)
            return nest;
        const std::int64_t width =
            lanes_ > 1 ? lanes_ : std::min(draft_.vectors.bytes / bytesOf(type_), draft_.vectors.mostLanes);
        const std::int64_t lanes = std::bit_floor(
            static_cast<std::uint64_t>(std::min(width, constantOf(walk.extents.back()).value_or(width))));
        const auto bytes = constantBytes(type_, walk.extents);
        const bool inRegisters = lanes_ > 1 && bytes && *bytes <= mostRegisters * lanes * bytesOf(type_);
        for (Node* node = &nest; node->loop; node = &node->body.front()) {
            node->loop->unroll = inRegisters ? Loop::wholly : 1;
            node->loop->lanes = node->body.front().loop ? 1 : static_cast<int>(lanes);
        }
        return nest;
    }

    Draft& draft_;
    std::string loop_;
    std::vector<Node>& body_;
    const Staging& staging_;
    std::string array_;
    Type type_;
    std::optional<ItemView> view_; ///< Set where each work-item gets a buffer of its own.
    TouchedCells cells_;
    std::vector<Side> box_;
    std::vector<std::size_t> axes_; ///< The array's axis for each of the buffer's.
    std::vector<Expr> extents_;
    std::string buffer_;
    int lanes_ = 1;
    bool isUnrolled_ = false;
};

} // namespace

void addStaging(Draft& draft) {
    std::vector<Loop> loops = snapshotOfLoops(draft);
    loops.insert(loops.begin(), {.stagings = draft.program.stagings});
    for (const Loop& loop : loops)
        for (const Staging& staging : loop.stagings)
            for (const std::string& array : storageOf(draft, draft.bodyOf(loop.name), staging.array))
                Stager(draft, loop.name, staging, array).run();
}

std::optional<std::int64_t> stagedBytes(const Program& program, const std::vector<Node>& body, const Staging& staging) {
    const Variable& array = *program.find(staging.array);
    const TouchedCells cells = touchedCells(body, array.name);
    const poly::Set touched = (cells.read | cells.written) & assumedSizes(program);
    if (poly::isEmpty(touched))
        return 0;
    std::vector<Expr> extents;
    for (const Side& side : boxAround(program, touched, array.extents))
        extents.push_back(constantOf(side.extent) == 1 ? side.extent : side.extent + staging.pad);
    return constantBytes(array.type, extents);
}

} // namespace loopscope
