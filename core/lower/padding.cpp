// Keeps partial tiles in whole vectors.
//
// A staging buffer is as wide as a full tile. If a vector loop reaches memory through such buffers alone, it can run
// over the full width even in a partial tile: the surplus iterations compute on spare cells, which are never copied
// back. Those cells are cleared first, as stray denormals and NaNs would be slow.

#include "analysis/ranges.h"
#include "lower/draft.h"

#include <algorithm>

namespace loopscope {
namespace {

/// Whether running it on values that the source never sees is harmless.
bool cannotTrap(const Stmt& stmt) {
    bool harmless = stmt.isAssignment();
    visit(stmt, [&](const Expr& expr) {
        if (isIndex(expr))
            return;
        const bool integral = !isFloating(expr->type);
        const bool narrows = (expr->op == Op::Cast || expr->op == Op::Convert) && integral && isFloating(expr[0]->type);
        const bool partial = expr->op == Op::Div || expr->op == Op::Mod || expr->op == Op::Shl || expr->op == Op::Shr;
        const bool branches = expr->op == Op::Select || expr->op == Op::And || expr->op == Op::Or;
        harmless = harmless && !narrows && !(partial && integral) && !branches && expr->op != Op::Call;
    });
    return harmless;
}

class Padder {
public:
    Padder(Draft& draft, std::string loop) : draft_(draft), name_(std::move(loop)) {}

    void run() {
        Node& node = *loopNode(draft_.program.body, name_);
        if (!findBuffers(node))
            return;
        const std::vector<Node> real = node.body;
        std::map<std::string, poly::Set> used;
        for (const std::string& buffer : buffers_)
            used[buffer] = cellsOf(buffer);

        // Look at the surplus iterations by themselves, then widen the loop to both.
        std::vector<Node> padded = real;
        for (std::size_t index = 0; index < real.size(); ++index) {
            padded[index].leaf.domain = paddedDomain(real[index].leaf, node.loop->blockSize);
            node.body[index].leaf.domain = padded[index].leaf.domain;
            node.body[index].leaf.domain.push_back(negation(allOf(real[index].leaf.domain)));
        }
        std::map<std::string, poly::Set> spare;
        bool harmless = true;
        for (const std::string& buffer : buffers_) {
            const TouchedCells surplus = surplusCells(buffer);
            const poly::Set touched = surplus.read | surplus.written;
            harmless = harmless && poly::isEmpty(surplus.written & used[buffer]) &&
                       poly::implies(touched, cellIsWithin(draft_.extentsOf(buffer)));
            spare[buffer] = touched - used[buffer];
        }
        node.body = harmless ? padded : real;
        for (const auto& [buffer, cells] : spare)
            if (harmless && !poly::isEmpty(cells))
                clear(buffer, cells);
    }

private:
    /// Collects the buffers that change along the loop. False if anything else does, or is written.
    bool findBuffers(const Node& node) {
        for (const Node& item : node.body) {
            if (item.loop || item.leaf.statement < 0 || !cannotTrap(item.leaf.body))
                return false;
            for (const Access& access : accessesOf(item.leaf.body)) {
                const Draft::Memory* memory = draft_.memory(access.array());
                const bool varies = mentions(access.element, name_);
                if (!access.isExact() || (memory != nullptr && memory->isPerItem))
                    return false;
                if (memory != nullptr && memory->stagedAt && varies)
                    buffers_.insert(access.array());
                else if (varies || (access.isWrite && (memory == nullptr || memory->owner != name_)))
                    return false;
            }
        }
        // A temporary of the loop's own is set in every lane only if all statements share one domain.
        return !buffers_.empty() && std::ranges::all_of(node.body, [&](const Node& item) {
            return item.leaf.domain == node.body.front().leaf.domain;
        });
    }

    std::vector<Expr> paddedDomain(const Leaf& leaf, std::int64_t blockSize) const {
        std::vector<Expr> domain = leaf.domain;
        std::erase_if(domain, [&](const Expr& condition) { return mentions(condition, name_); });
        const Expr someLane = poly::conditionOf(poly::without(poly::setOf(leaf.domain), {name_}), poly::setOf(domain));
        std::ranges::copy(conjunctsOf(someLane), std::back_inserter(domain));
        domain.insert(domain.end(),
                      {binary(Op::Ge, named(name_), integer(0)), binary(Op::Lt, named(name_), integer(blockSize))});
        return domain;
    }

    std::vector<Node>& stagedBody(const std::string& buffer) { return draft_.bodyOf(*draft_.memory(buffer)->stagedAt); }

    poly::Set cellsOf(const std::string& buffer) {
        const TouchedCells cells = touchedCells(stagedBody(buffer), buffer);
        return poly::coalesced(cells.read | cells.written);
    }

    /// What the loop's own leaves touch, over one filling of the buffer.
    TouchedCells surplusCells(const std::string& buffer) {
        const Placed placed = *findLoop(stagedBody(buffer), name_);
        Node nest = *placed.node;
        std::for_each(placed.around.rbegin(), placed.around.rend(),
                      [&](const Loop* outer) { nest = {.loop = *outer, .body = {nest}}; });
        return touchedCells({nest}, buffer);
    }

    /// Clears the whole buffer before it is filled, wherever any spare cell will be touched.
    void clear(const std::string& buffer, const poly::Set& spare) {
        const Declare declaration = draft_.memory(buffer)->declaration;
        std::vector<std::string> cells;
        std::vector<std::string> counters;
        std::vector<Expr> subscripts;
        while (cells.size() < declaration.extents.size()) {
            cells.push_back(cellName(cells.size()));
            counters.push_back(freshCounter(draft_, declaration.extents.size() - cells.size()));
            subscripts.push_back(named(counters.back()));
        }
        Node nest = nestOver(
            draft_, counters, declaration.extents,
            {.statement = copyLeaf,
             .domain = conjunctsOf(poly::conditionOf(poly::without(spare, cells))),
             .body = {element(buffer, declaration.type, subscripts), convert(integer(0, Type::I32), declaration.type)}},
            "clear the cells that only surplus lanes use");
        std::vector<Node>& body = stagedBody(buffer);
        body.insert(body.begin(), std::move(nest));
    }

    Draft& draft_;
    std::string name_;
    std::set<std::string> buffers_;
};

} // namespace

void padVectorLoops(Draft& draft) {
    std::vector<std::string> candidates;
    for (const Placed& placed : loopsOf(draft.program.body))
        if (const Loop& loop = *placed.node->loop; loop.lanes > 1 && loop.blockSize > 0)
            candidates.push_back(loop.name);
    for (const std::string& name : candidates)
        Padder(draft, name).run();
}

} // namespace loopscope
