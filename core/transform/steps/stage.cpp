// stage and prefetch: marks that bring an array's cells nearer before a loop's iteration needs them.

#include "transform/steps/steps.h"

namespace loopscope::steps {
namespace {

Parameter arrayParameter() {
    return {.kind = Kind::Array, .label = message("Array")};
}

/// A later mark for the same array replaces the earlier one.
template <class Mark>
void put(std::vector<Mark>& marks, const Mark& mark, const std::vector<Node>& body, const std::string& loop) {
    if (!uses(body, mark.array))
        refuse(message("%1 is not used inside the loop %2", mark.array, loop), mark.array);
    std::erase_if(marks, [&](const Mark& earlier) { return earlier.array == mark.array; });
    marks.push_back(mark);
}

void stageArray(Program& program, const Arguments& arguments) {
    const Staging staging{memoryNamed(program, arguments[0].names[0]).name, arguments[2].given(),
                          arguments[3].given() ? arguments[3].numbers[0] : 0};
    const std::string& place = arguments[1].names[0];
    if (place == "top" && loopNode(program.body, place) == nullptr) {
        put(program.stagings, staging, program.body, place);
        return;
    }
    Node& loop = loopNamed(program, place);
    put(loop.loop->stagings, staging, loop.body, place);
}

/// For each array in the loop: the array, the loop, and then `rest`.
std::vector<Arguments> forEachArray(const Program& program, const Placed& placed, const Arguments& rest) {
    std::vector<Arguments> offers;
    for (const Variable& variable : program.kernel->variables) {
        if (variable.role == Variable::Role::Array && !variable.extents.empty() &&
            uses(placed.node->body, variable.name)) {
            offers.push_back({nameArgument(variable.name), nameArgument(placed.node->loop->name)});
            offers.back().insert(offers.back().end(), rest.begin(), rest.end());
        }
    }
    return offers;
}

} // namespace

StepDescription stage() {
    return {
        .name = "stage",
        .title = message("Stage"),
        .help = message("Copies the part of an array that one iteration of the loop touches into a dense buffer, and "
                        "back if it is written. The buffer can be transposed, and its rows padded."),
        .example = "stage B at j_o",
        .parameters = {arrayParameter(),
                       {.kind = Kind::LoopOrTop, .label = message("Loop"), .keyword = "at"},
                       {.kind = Kind::Flag, .label = message("Transpose"), .keyword = "transpose", .optional = true},
                       paddingParameter()},
        .reshape = stageArray,
        .suggest = [](const Program& program, const Placed& placed) {
            return forEachArray(program, placed, {{}, {}});
        }};
}

StepDescription prefetch() {
    return {.name = "prefetch",
            .title = message("Prefetch"),
            .help = message(
                "Asks the CPU for the cache lines of an array that the loop will touch a number of iterations later."),
            .example = "prefetch B at k 8",
            .parameters = {arrayParameter(),
                           {.kind = Kind::Loop, .label = message("Loop"), .keyword = "at"},
                           {.kind = Kind::Number, .label = message("Distance"), .suggested = 8}},
            .reshape =
                [](Program& program, const Arguments& arguments) {
                    const Prefetch mark{memoryNamed(program, arguments[0].names[0]).name, arguments[2].numbers[0]};
                    Node& loop = loopNamed(program, arguments[1].names[0]);
                    put(loop.loop->prefetches, mark, loop.body, loop.loop->name);
                },
            .suggest = [](const Program& program,
                          const Placed& placed) { return forEachArray(program, placed, {numberArgument(8)}); }};
}

} // namespace loopscope::steps
