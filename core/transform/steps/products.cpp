// amx, dot and constant. The first two put a contraction's loops in order and mark them:
//
//   for b, i, k, j { C[b][i][j] += A[b][i][k] * B[k][j] }  =>  for b { for i [rows], j [columns] { for k [depth] } }

#include "analysis/contraction.h"
#include "analysis/ranges.h"
#include "transform/steps/steps.h"

#include <algorithm>

namespace loopscope::steps {
namespace {

using Role = ProductMark::Role;

constexpr std::int64_t shortestTrips = 8;

/// A statement, and the loops around it.
class Chain {
public:
    /// Follows the loop down to its first statement.
    Chain(const Program& program, const std::string& loop) {
        const Placed placed = *findLoop(program.body, loop);
        for (const Loop* outer : placed.around)
            add(*findLoop(program.body, outer->name)->node);
        const Node* node = placed.node;
        for (add(*node); mainItemsOf(node->body).front()->loop; add(*node))
            node = mainItemsOf(node->body).front();
        stmt = soleStatementOf(program, *node, program.precisions).value_or(mainItemsOf(node->body).front()->leaf.body);
    }

    /// Whether all its iterations add to one sum.
    bool isSummed(std::size_t at) const {
        return std::none_of(crowded.begin() + static_cast<std::ptrdiff_t>(at), crowded.end() - 1, std::identity()) &&
               !(stmt.isAssignment() && mentions(stmt.target, loops[at]));
    }

    /// The end of the loops that are nested directly in this one.
    std::size_t endOfBand(std::size_t at) const {
        while (at + 1 < loops.size() && !crowded[at])
            ++at;
        return at + 1;
    }

    std::size_t placeOf(const std::string& loop) const { return std::ranges::find(loops, loop) - loops.begin(); }

    std::vector<std::string> loops;
    std::vector<bool> crowded;
    Stmt stmt;

private:
    void add(const Node& node) {
        loops.push_back(node.loop->name);
        crowded.push_back(mainItemsOf(node.body).size() > 1);
    }
};

/// Where the nest allows: other loops go outside the cells' loops, and the summed ones inside.
void arrange(Program& program, const std::vector<std::string>& cells, const std::string& depth) {
    std::vector<std::string> named = cells;
    named.push_back(depth);
    const std::vector<std::string> span = spanOf(program, named);
    const Chain chain(program, span.back());
    const std::size_t first = chain.placeOf(span.front());
    const std::vector<std::string> band(chain.loops.begin() + static_cast<std::ptrdiff_t>(first),
                                        chain.loops.begin() + static_cast<std::ptrdiff_t>(chain.endOfBand(first)));
    std::vector<std::string> order = band;
    std::ranges::stable_sort(order, {}, [&](const std::string& loop) {
        return std::ranges::count(cells, loop) > 0 ? 1 : loop == depth || chain.isSummed(chain.placeOf(loop)) ? 2 : 0;
    });
    if (order != band)
        permute(program, order);
}

/// `rows` may be empty.
void markLoops(Program& program, const std::string& rows, const std::string& columns, const std::string& depth,
               ProductMark mark, const Argument& block) {
    if (block.given() && block.numbers.size() != 2)
        fail(Failure::Kind::Input, message("A block has two numbers, for its rows and its columns: \"block 2 2\"."));
    if (block.given()) {
        mark.rowRegisters = static_cast<int>(block.numbers[0]);
        mark.columnRegisters = static_cast<int>(block.numbers[1]);
    }
    arrange(program, rows.empty() ? std::vector{columns} : std::vector{rows, columns}, depth);
    for (const auto& [loop, role] :
         {std::pair(rows, Role::Rows), std::pair(columns, Role::Columns), std::pair(depth, Role::Depth)}) {
        mark.role = role;
        if (!loop.empty())
            loopNamed(program, loop).loop->product = mark;
    }
    if (program.reordersSums() && !program.reassociates)
        program.note = message("These instructions add in another order, and may flush denormals to zero, so results "
                               "match the original's only to rounding.");
}

struct CellLoops {
    std::string rows;
    std::string columns; ///< Empty if no loop suits.
};

/// Whether the loop is too short to fill a block, as a convolution's taps are.
bool isShort(const Program& program, const std::string& name) {
    const Node& loop = *findLoop(program.body, name)->node;
    const poly::Set known = assumedSizes(program);
    const auto range = rangeOf(loop, known);
    return loop.loop->blockSize == 0 && range && mostTrips(loop, *range, known).value_or(shortestTrips) < shortestTrips;
}

/// For each operand, a loop that only it follows: the innermost, unless a longer one is nested directly around that.
CellLoops cellLoopsFor(const Program& program, const std::string& depth) {
    const Chain chain(program, depth);
    const auto sum = productSumOf(chain.stmt, {depth}, program.precisions);
    std::array<std::string, 2> own;
    for (std::size_t at = 0; sum && at < chain.loops.size(); ++at) {
        const std::string& loop = chain.loops[at];
        if (loop == depth || chain.isSummed(at) || mentions(sum->a.cell, loop) == mentions(sum->b.cell, loop))
            continue;
        std::string& best = own.at(mentions(sum->a.cell, loop) ? 0 : 1);
        if (best.empty() || at >= chain.endOfBand(chain.placeOf(best)) || isShort(program, best) ||
            !isShort(program, loop))
            best = loop;
    }
    if (own[0].empty() || own[1].empty())
        return {.columns = own[0] + own[1]};
    const auto [outer, inner] = std::minmax({chain.placeOf(own[0]), chain.placeOf(own[1])});
    if (inner >= chain.endOfBand(outer))
        return {.columns = chain.loops[inner]};
    // The columns run in vector lanes, so they best follow the result's last axis.
    const auto suitsColumns = [&](std::size_t side) {
        const std::vector<Expr>& subscripts = sum->sum->operands;
        return std::tuple(!(side == 0 ? sum->a : sum->b).zeroPoint,
                          !subscripts.empty() && mentions(subscripts.back(), own.at(side)),
                          chain.placeOf(own.at(side)));
    };
    return suitsColumns(1) > suitsColumns(0) ? CellLoops{own[0], own[1]} : CellLoops{own[1], own[0]};
}

void useAmx(Program& program, const Arguments& arguments) {
    markLoops(program, arguments[0].names[0], arguments[1].names[0], arguments[2].names[0],
              {.instructions = InstructionSet::Amx}, arguments[3]);
}

void useDot(Program& program, const Arguments& arguments) {
    const std::string depth = loopNamed(program, arguments[0].names[0]).loop->name;
    const Chain chain(program, depth);
    CellLoops cells = cellLoopsFor(program, depth);
    // The checklist then tells what is wrong with the statement.
    if (const std::size_t at = chain.placeOf(depth); cells.columns.empty() && chain.loops.size() > 1)
        cells.columns = chain.loops[at > 0 ? at - 1 : 1];
    if (cells.columns.empty())
        refuse(message("the instructions work on several sums at once, but no loop around %1 gives more than one; "
                       "vectorize it instead",
                       depth));
    ProductMark mark;
    if (arguments[2].given()) {
        const std::string& name = arguments[2].names[0];
        mark.instructions = name == "avx512"    ? InstructionSet::Avx512
                            : name == "avxvnni" ? InstructionSet::AvxVnni
                                                : InstructionSet::Avx2;
    }
    markLoops(program, cells.rows, cells.columns, depth, mark, arguments[1]);
}

/// The summed loop of the contraction that the loop is part of, if any.
std::optional<std::string> depthNear(const Program& program, const Placed& placed) {
    for (const Placed& leaf : leavesOf(placed.node->body)) {
        const Chain chain(program, (leaf.around.empty() ? &*placed.node->loop : leaf.around.back())->name);
        const auto sum = productSumOf(chain.stmt, chain.loops, program.precisions);
        std::optional<std::string> depth;
        for (std::size_t at = 0; sum && at < chain.loops.size(); ++at) {
            const std::string& loop = chain.loops[at];
            const auto isOwnAxis = [&](const Expr& cell) {
                return std::ranges::count(cell->operands, named(loop)) > 0;
            };
            // In a convolution, that is the loop over channels, and not a tap.
            if (chain.isSummed(at) && mentions(sum->a.cell, loop) && mentions(sum->b.cell, loop) &&
                (!depth || mentions(sum->sum, loop) || (isOwnAxis(sum->a.cell) && isOwnAxis(sum->b.cell)) ||
                 findLoop(program.body, loop)->node->loop->blockSize > 0))
                depth = loop;
        }
        if (depth)
            return depth;
    }
    return std::nullopt;
}

std::vector<Arguments> suggestAmx(const Program& program, const Placed& placed) {
    const poly::Budget budget;
    const auto depth = depthNear(program, placed);
    const CellLoops cells = depth ? cellLoopsFor(program, *depth) : CellLoops();
    if (cells.rows.empty())
        return {};
    return {{nameArgument(cells.rows), nameArgument(cells.columns), nameArgument(*depth), {}}};
}

std::vector<Arguments> suggestDot(const Program& program, const Placed& placed) {
    const auto depth = depthNear(program, placed);
    return depth ? std::vector<Arguments>{{nameArgument(*depth), {}, {}}} : std::vector<Arguments>();
}

void declareConstant(Program& program, const Arguments& arguments) {
    const Variable& array = memoryNamed(program, arguments[0].names[0]);
    if (program.kernel->writes(array.name))
        refuse(message("the nest writes %1", array.name), array.name);
    if (!uses(program.body, array.name))
        refuse(message("%1 is not used inside the nest", array.name), array.name);
    program.constants.insert(array.name);
    program.note = message("%1 is packed or converted once, where amx, dot, layout or precision asks for that. Later "
                           "calls with the same address and sizes do not see changes to it.",
                           array.name);
}

std::vector<Arguments> suggestConstants(const Program& program, const Placed& placed) {
    std::vector<Arguments> offers;
    if (placed.node->loop->product)
        for (const Variable* array : program.kernel->arguments())
            if (array->extents.size() > 1 && uses(placed.node->body, array->name) &&
                !program.kernel->writes(array->name) && !program.constants.contains(array->name))
                offers.push_back({nameArgument(array->name)});
    return offers;
}

Parameter blockParameter() {
    return {.kind = Kind::Numbers,
            .label = message("Block of sums"),
            .keyword = "block",
            .optional = true,
            .most = 32,
            .suggested = 2,
            .sliderEnd = 8};
}

} // namespace

StepDescription amx() {
    return {.name = "amx",
            .title = message("AMX tiles"),
            .help = message("Runs a contraction of 8-bit integers or bf16 on AMX tiles, with packing and edges. The "
                            "block is the rows and columns of tiles that hold sums."),
            .example = "amx i j k",
            .parameters = {{.kind = Kind::Loop, .label = message("Rows")},
                           {.kind = Kind::Loop, .label = message("Columns")},
                           {.kind = Kind::Loop, .label = message("Summed loop")},
                           blockParameter()},
            .reshape = useAmx,
            .suggest = suggestAmx,
            .otherNames = {"tensorize", "tmul"}};
}

StepDescription dot() {
    return {.name = "dot",
            .title = message("Dot products"),
            .help = message("Sums 8-bit integers or bf16 along the loop with the processor's dot-product instructions, "
                            "with packing and edges. The block is the rows and columns of vectors that hold sums."),
            .example = "dot k",
            .parameters = {{.kind = Kind::Loop, .label = message("Summed loop")},
                           blockParameter(),
                           {.kind = Kind::Choice,
                            .label = message("Instructions"),
                            .keyword = "with",
                            .optional = true,
                            .choices = {"avx512", "avxvnni", "avx2"}}},
            .reshape = useDot,
            .suggest = suggestDot,
            .otherNames = {"vnni"}};
}

StepDescription constant() {
    return {.name = "constant",
            .title = message("Constant array"),
            .help = message("Promises that the array is the same from call to call, so that it is packed and converted "
                            "only once."),
            .example = "constant B",
            .parameters = {{.kind = Kind::Array, .label = message("Array")}},
            .reshape = declareConstant,
            .suggest = suggestConstants,
            .otherNames = {"const", "prepack"}};
}

} // namespace loopscope::steps
