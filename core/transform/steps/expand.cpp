// expand and contract: steps that give a temporary more cells, or fewer.

#include "analysis/legality.h"
#include "analysis/ranges.h"
#include "transform/steps/steps.h"

#include <algorithm>
#include <cstdlib>

namespace loopscope::steps {
namespace {

Variable temporaryNamed(const Program& program, const std::string& name) {
    const Variable& variable = memoryNamed(program, name);
    if (variable.role != Variable::Role::Temporary)
        refuse(message("%1 is no temporary: its values enter or leave the nest, so it must keep its cells", name),
               name);
    return variable;
}

void expandTemporary(Program& program, const Arguments& arguments) {
    Variable temporary = temporaryNamed(program, arguments[0].names[0]);
    Node& node = loopNamed(program, arguments[1].names[0]);
    const std::string& name = node.loop->name;
    if (!uses(node.body, temporary.name))
        refuse(message("%1 is not used inside the loop %2", temporary.name, name), temporary.name);
    for (const Placed& placed : leavesOf(program.body))
        for (const Access& access : accessesOf(placed.node->leaf.body))
            if (access.array() == temporary.name && !access.isExact())
                refuse(
                    message("it cannot be proven that %1 is written before it is read, as a subscript depends on data",
                            temporary.name),
                    temporary.name);
    std::vector<std::string> kept = sizeNames(*program.kernel);
    kept.push_back(name);
    auto range = poly::rangeOf(poly::keeping(activeSet(node), kept), name, assumedSizes(program));
    if (!range)
        return;
    // A constant extent lets a tile's cells stay on the stack, or in registers.
    constexpr std::int64_t longestWholeBlock = 1024;
    if (node.loop->blockSize > 0 && node.loop->blockSize <= longestWholeBlock)
        range = {integer(0), integer(node.loop->blockSize)};
    const std::int64_t stride = std::abs(node.loop->step);
    // The new subscript comes first; outside the loop, the temporary keeps to the first cell.
    changeSubscripts(program.body, temporary.name,
                     [](std::vector<Expr>& subscripts) { subscripts.insert(subscripts.begin(), integer(0)); });
    changeSubscripts(node.body, temporary.name, [&](std::vector<Expr>& subscripts) {
        subscripts[0] = floorQuotient(named(name) - range->begin, stride);
    });
    temporary.extents.insert(temporary.extents.begin(),
                             floorQuotient(range->end - range->begin + (stride - 1), stride));
    temporary.flat = false;
    program.reshaped[temporary.name] = temporary;
}

/// The program with that many cells along one axis of the temporary, used in rotation.
Program folded(Program program, Variable temporary, std::size_t axis, std::int64_t cells) {
    const auto offset = static_cast<std::ptrdiff_t>(axis);
    changeSubscripts(program.body, temporary.name, [&](std::vector<Expr>& subscripts) {
        if (cells == 1)
            subscripts.erase(subscripts.begin() + offset);
        else
            subscripts[axis] = remainder(subscripts[axis], cells);
    });
    if (cells == 1)
        temporary.extents.erase(temporary.extents.begin() + offset);
    else
        temporary.extents[axis] = integer(cells);
    temporary.flat = false;
    program.reshaped[temporary.name] = temporary;
    return program;
}

/// Along each axis, takes the fewest cells that the legality check accepts.
void contractTemporary(Program& program, const Arguments& arguments) {
    const std::string name = temporaryNamed(program, arguments[0].names[0]).name;
    for (const Placed& placed : leavesOf(program.body))
        for (const Access& access : accessesOf(placed.node->leaf.body))
            if (access.array() == name && !access.isExact())
                refuse(message("it cannot be proven which cells of %1 are live, as a subscript depends on data", name),
                       name);
    for (std::size_t axis = program.find(name)->extents.size(); axis-- > 0;) {
        const Variable temporary = *program.find(name);
        const Expr& extent = temporary.extents[axis];
        const auto longest = isQuasiAffine(extent) ? poly::greatest(assumedSizes(program), extent) : std::nullopt;
        for (const std::int64_t cells : {1, 2, 3, 4, 5, 6, 7, 8, 16, 32, 64, 128, 256}) {
            if (cells > 1 && cells >= longest.value_or(cells + 1))
                break;
            if (Program smaller = folded(program, temporary, axis, cells); !findViolation(smaller)) {
                program = std::move(smaller);
                break;
            }
        }
    }
}

std::vector<Arguments> forEachTemporary(const Program& program, const Placed& placed, bool arraysOnly) {
    std::vector<Arguments> offers;
    for (const Variable& variable : program.kernel->variables)
        if (variable.role == Variable::Role::Temporary && uses(placed.node->body, variable.name) &&
            !(arraysOnly && program.find(variable.name)->extents.empty()))
            offers.push_back({nameArgument(variable.name)});
    return offers;
}

} // namespace

StepDescription expand() {
    return {.name = "expand",
            .title = message("Expand"),
            .help = message("Gives a temporary one cell for each iteration of a loop, so that a split or reorder can "
                            "cut through its live range."),
            .example = "expand t i",
            .parameters = {{.kind = Kind::Array, .label = message("Temporary")}, loopParameter()},
            .reshape = expandTemporary,
            .suggest = [](const Program& program, const Placed& placed) {
                std::vector<Arguments> offers = forEachTemporary(program, placed, false);
                for (Arguments& offer : offers)
                    offer.push_back(nameArgument(placed.node->loop->name));
                return offers;
            }};
}

StepDescription contract() {
    return {.name = "contract",
            .title = message("Contract"),
            .help = message(
                "Shrinks a temporary array to the cells that are live at one time, and uses those in rotation."),
            .example = "contract T",
            .parameters = {{.kind = Kind::Array, .label = message("Temporary")}},
            .reshape = contractTemporary,
            .suggest = [](const Program& program, const Placed& placed) {
                return forEachTemporary(program, placed, true);
            }};
}

} // namespace loopscope::steps
