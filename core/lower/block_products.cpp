// Lowers `amx` and `dot`:
//
//   for i, j { start; for k { sum += a * b }; finish }
//   =>  for i_block, j_block { multiply(sums, panels);  for i, j { start; sum += sums[i][j]; finish } }
//
// So whatever follows the sum runs on a block that is still in the first-level cache, in vectors along j.

#include "lower/block_products.h"

#include "analysis/ranges.h"
#include "lower/panels.h"

#include <algorithm>
#include <span>

namespace loopscope {
namespace {

using Routine = Invoke::Routine;

/// Integer sums may pass through an overflow that the source's order does not have.
Expr wrapping(Op op, const Expr& a, const Expr& b) {
    if (isFloating(a->type))
        return binary(op, a, b);
    const auto cast = [](const Expr& value, Type type) {
        const bool undoes = value->op == Op::Cast && value[0]->type == type;
        return undoes ? value[0] : Expr(ExprNode{.op = Op::Cast, .type = type, .operands = {value}});
    };
    return cast(binary(op, cast(a, Type::U32), cast(b, Type::U32)), Type::I32);
}

/// The contractions that share their loops of rows and columns.
class Region {
public:
    Region(Draft& draft, Conversions& conversions, std::span<const Contraction> contractions)
        : draft_(draft), conversions_(conversions), contractions_(contractions), first_(contractions.front()) {
        for (const Contraction& each : contractions)
            products_.push_back(blockProductOf(each, draft.vectors.bytes, draft.vectors.dots));
        // Sums of different types may have been given different instructions, and so different blocks.
        for (const BlockProduct& product : products_)
            if (product.rows() != products_.front().rows() || product.columns() != products_.front().columns())
                fail(Failure::Kind::Refused,
                     message("The sums in %1 need different blocks on this processor. Give each the same \"block\" "
                             "and \"with\", or split the loop.",
                             first_.columns.name));
    }

    /// `sharedLoops`: how many of the outermost loops hold other regions too.
    void lower(std::size_t sharedLoops) {
        cutIntoBlocks();
        std::vector<Node> multiplications;
        for (std::size_t at = 0; at < contractions_.size(); ++at)
            std::ranges::move(multiply(contractions_[at], products_[at]), std::back_inserter(multiplications));
        std::vector<Node>& block = draft_.bodyOf(blocking_.path.back().name);
        block.insert(block.end() - 1, multiplications.begin(), multiplications.end());
        vectorizeColumns();
        if (first_.mark.isAmx())
            claimTiles(sharedLoops);
    }

private:
    void cutIntoBlocks() {
        const BlockProduct& product = products_.front();
        std::vector<Loop> blocks;
        std::vector<Loop> within;
        const auto cut = [&](const Loop& loop, int size, std::string& name, std::vector<Expr>& bounds) {
            name = draft_.names.fresh(counterOf(loop.name) + "_block");
            blocking_.counters[loop.name] = named(name) * size + named(loop.name);
            bounds = conjunctsOf(isWithin({named(loop.name)}, {integer(size)}));
            draft_.loops[name] = draft_.loops.at(loop.name);
            draft_.loops[loop.name].comment.clear();
            draft_.loops[loop.name].peeled = draft_.loops[name].peeled = false;
            blocks.push_back({.name = name, .phase = integer(0), .parallel = loop.parallel});
            within.push_back({.name = loop.name, .phase = integer(0), .blockSize = size});
        };
        if (first_.rows)
            cut(*first_.rows, product.rows(), blocking_.rowBlock, blocking_.rowBounds);
        cut(first_.columns, product.columns(), blocking_.columnBlock, blocking_.columnBounds);
        if (!first_.rowsOutside)
            std::ranges::reverse(blocks);
        blocking_.path = first_.around;
        blocking_.path.insert(blocking_.path.end(), blocks.begin(), blocks.end());

        Node& top = *loopNode(draft_.program.body, first_.outermost().name);
        std::vector<Node> body = first_.rows ? top.body.front().body : top.body;
        for (Node& node : body)
            substitute(node, blocking_.counters, draft_.program.kernel->indexType);
        forEachNode(body, [&](Node& node) {
            if (!node.loop)
                std::ranges::copy(bothBounds(), std::back_inserter(node.leaf.domain));
        });
        blocks.insert(blocks.end(), within.begin(), within.end());
        for (auto loop = blocks.rbegin(); loop != blocks.rend(); ++loop)
            body = {Node{.loop = *loop, .body = std::move(body)}};
        top = std::move(body.front());
        // Within a block, the columns are always the inner loop.
        for (Draft::Memory& memory : draft_.memories)
            if (first_.rows && memory.owner == first_.rows->name)
                memory.owner = first_.columns.name;
    }

    std::vector<Expr> bothBounds() const {
        std::vector<Expr> bounds = blocking_.rowBounds;
        bounds.insert(bounds.end(), blocking_.columnBounds.begin(), blocking_.columnBounds.end());
        return bounds;
    }

    std::vector<Loop> cellLoops() const {
        std::vector<Loop> loops{{.name = first_.columns.name, .phase = integer(0)}};
        if (first_.rows)
            loops.insert(loops.begin(), {.name = first_.rows->name, .phase = integer(0)});
        return loops;
    }

    Expr blocked(const Expr& expr) const {
        return substitute(expr, blocking_.counters, draft_.program.kernel->indexType);
    }

    /// Replaces the summed loops by one update, and gives the nodes that compute a block of sums for it.
    std::vector<Node> multiply(const Contraction& contraction, const BlockProduct& product) {
        const Panels panels = addPanels(draft_, conversions_, contraction, product, blocking_);
        const Draft::Memory* held = draft_.memory(contraction.sum->text);
        const std::string source = held != nullptr ? held->source : contraction.sum->text;
        const std::string name = draft_.names.fresh("sums");
        draft_.declare({{name, product.sumType(), {integer(product.rows()), integer(product.columns())}},
                        source,
                        blocking_.path.back().name});
        const Expr block = element(name, product.sumType(), {integer(0), integer(0)});
        const Expr cell =
            withOperands(block, {first_.rows ? named(first_.rows->name) : integer(0), named(first_.columns.name)});

        const poly::Set terms = assumedSizes(draft_.program) & poly::setOf(contraction.leaf.domain);
        const std::vector<Expr> cells =
            blockedConditions(draft_, poly::without(terms, namesOf(contraction.summed)), blocking_, bothBounds());
        Expr total = cell;
        if (panels.excess)
            total = wrapping(Op::Sub, total, wrapping(Op::Mul, panels.excess, panels.columnSum));
        for (const Expr& factor : contraction.factors)
            total = wrapping(Op::Mul, blocked(factor), total);
        const Expr sum = blocked(contraction.sum);
        *loopNode(draft_.program.body, contraction.summed.front().name) = {
            .leaf = {.statement = contraction.leaf.statement,
                     .domain = cells,
                     .body = {sum, binary(contraction.subtracts ? Op::Sub : Op::Add, sum, total), true}}};

        std::vector<Expr> arguments = panels.arguments;
        arguments.insert(arguments.begin(), block);
        std::vector<Node> nodes{invocation(draft_, {Routine::Multiply, product, arguments, contraction.leaf.statement},
                                           conditionsWithout(draft_, cells, namesOf(cellLoops())))};
        if (panels.padsTerms && isFloating(product.sumType()))
            nodes.push_back(sumAgain(contraction, cell, cells, {Routine::IfNaN, product, {block}}));
        return nodes;
    }

    /// Zero times infinity is NaN, which the source may not have. The rare block with a NaN is summed as written.
    Node sumAgain(const Contraction& contraction, const Expr& cell, const std::vector<Expr>& cells, Invoke test) {
        std::vector<Expr> terms = bothBounds();
        std::ranges::transform(contraction.domainAsWritten, std::back_inserter(terms),
                               [&](const Expr& condition) { return blocked(condition); });
        const Expr zero = ExprNode{.op = Op::Real, .type = cell->type, .text = "0.0f"};
        const auto valueOf = [&](const ProductSum::Operand& operand) {
            return blocked(operand.condition ? select(operand.condition, operand.cell, zero) : operand.cell);
        };
        const Expr term = binary(Op::Mul, valueOf(contraction.a), valueOf(contraction.b));
        std::vector<Loop> summed;
        summed.reserve(contraction.summed.size());
        for (const Loop& loop : contraction.summed)
            summed.push_back({.name = loop.name, .phase = integer(0)});
        std::vector<Node> body = copiesAround(
            draft_, summed,
            {{.leaf = {.statement = copyLeaf, .domain = terms, .body = {cell, binary(Op::Add, cell, term), true}}}});
        body.insert(body.begin(), {.leaf = {.statement = copyLeaf, .domain = cells, .body = {cell, zero}}});
        Node nest = copiesAround(draft_, cellLoops(), std::move(body)).front();
        Draft::LoopFacts& facts = draft_.loops.at(nest.loop->name);
        facts.onlyIf = std::move(test);
        facts.comment = "the padding's zeros may have met an infinity";
        return nest;
    }

    void vectorizeColumns() {
        Node& node = *loopNode(draft_.program.body, first_.columns.name);
        bool suits = draft_.loops.at(node.loop->name).reductions.empty();
        for (const Node& item : node.body) {
            suits = suits && !item.loop;
            if (suits)
                forEachAssignment(item.leaf.body, [&](const Stmt& stmt) {
                    const std::vector<Expr>& subscripts = stmt.target->operands;
                    suits = suits && (subscripts.empty() || mentions(subscripts.back(), node.loop->name));
                });
        }
        if (suits) {
            node.loop->lanes = Loop::deviceWidth;
            node.loop->lanes = std::min({lanesOf(node, draft_.vectors.bytes), draft_.vectors.mostLanes,
                                         products_.front().columns() / products_.front().columnRegisters});
        }
    }

    /// Loading the configuration takes hundreds of cycles, so it is done as far out as each thread can.
    void claimTiles(std::size_t sharedLoops) {
        std::size_t at = sharedLoops;
        for (std::size_t inner = at; inner < blocking_.path.size(); ++inner)
            at = blocking_.path[inner].parallel ? inner + 1 : at;
        surround(draft_, blocking_.path, at, {invocation(draft_, {Routine::ClaimTiles, products_.front()}, {})},
                 {invocation(draft_, {Routine::ReleaseTiles, products_.front()}, {})});
    }

    Draft& draft_;
    Conversions& conversions_;
    std::span<const Contraction> contractions_;
    const Contraction& first_;
    std::vector<BlockProduct> products_;
    Blocking blocking_;
};

} // namespace

std::vector<BlockProduct> blockProductsIn(const Program& program, const VectorUnit& vectors) {
    const poly::Budget budget;
    std::vector<BlockProduct> products;
    for (const Contraction& contraction : contractionsOf(program, program.precisions))
        if (const BlockProduct product = blockProductOf(contraction, vectors.bytes, vectors.dots);
            std::ranges::count(products, product) == 0)
            products.push_back(product);
    return products;
}

void addBlockProducts(Draft& draft, Conversions& conversions) {
    NarrowTypes narrow = draft.program.precisions;
    for (const Draft::Memory& memory : draft.memories)
        if (const auto stored = draft.program.precisions.find(memory.source); stored != draft.program.precisions.end())
            narrow[memory.declaration.name] = stored->second;
    std::vector<Contraction> all = contractionsOf(draft.program, narrow);
    std::erase_if(all, [&](const Contraction& each) {
        return poly::isEmpty(assumedSizes(draft.program) & poly::setOf(each.leaf.domain));
    });
    for (auto first = all.begin(); first != all.end();) {
        const auto isApart = [&](const Contraction& each) { return each.columns.name != first->columns.name; };
        const auto end = std::find_if(first, all.end(), isApart);
        std::size_t sharedLoops = 0;
        for (const Contraction& other : all)
            if (isApart(other))
                sharedLoops = std::max<std::size_t>(
                    sharedLoops, std::ranges::mismatch(first->around, other.around, {}, &Loop::name, &Loop::name).in1 -
                                     first->around.begin());
        Region(draft, conversions, {first, end}).lower(sharedLoops);
        first = end;
    }
}

} // namespace loopscope
