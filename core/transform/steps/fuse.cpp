// fuse:  for i {A}; for j {B}  =>  for i {A; B}
// The merged loop covers both ranges; each body keeps its own.

#include "transform/steps/steps.h"

#include <algorithm>
#include <cstdlib>

namespace loopscope::steps {
namespace {

template <class Mark>
void mergeByArray(std::vector<Mark>& kept, const std::vector<Mark>& others) {
    for (const Mark& mark : others)
        if (std::ranges::count(kept, mark.array, &Mark::array) == 0)
            kept.push_back(mark);
}

/// The kept loop takes over the marks that only the other has.
void merge(Loop& kept, const Loop& other) {
    const std::int64_t stride = std::abs(kept.step);
    if (stride != std::abs(other.step) || constantOf(remainder(kept.phase - other.phase, stride)) != 0)
        dropStride(kept);
    kept.blockSize = kept.blockSize > 0 && other.blockSize > 0 ? std::max(kept.blockSize, other.blockSize) : 0;
    for (const int origin : other.origins)
        if (std::ranges::count(kept.origins, origin) == 0)
            kept.origins.push_back(origin);
    for (int Loop::* mark : {&Loop::unroll, &Loop::jam, &Loop::lanes})
        if (kept.*mark == 1)
            kept.*mark = other.*mark;
    kept.parallel = kept.parallel || other.parallel;
    kept.axis = kept.axis ? kept.axis : other.axis;
    mergeByArray(kept.stagings, other.stagings);
    mergeByArray(kept.prefetches, other.prefetches);
}

void fuseLoops(Program& program, const Arguments& arguments) {
    const std::string& name = arguments[0].names[0];
    Node& kept = loopNamed(program, name);
    Node& other = loopNamed(program, arguments[1].names[0]);
    if (&kept == &other)
        fail(Failure::Kind::Input, message("The loop %1 is named twice.", name));
    std::vector<Node>& siblings = siblingsOf(program, kept);
    if (&siblings != &siblingsOf(program, other))
        refuse(message("the loops %1 and %2 do not stand side by side in one body", name, other.loop->name));
    const auto [first, second] = std::minmax({&kept, &other});
    if (!std::all_of(first + 1, second, [](const Node& between) { return between.peeled; }))
        refuse(message("something stands between the loops %1 and %2", name, other.loop->name));

    merge(*kept.loop, *other.loop);
    renameLoop(program, other, name);
    Node merged{.loop = kept.loop, .body = first->body};
    merged.body.insert(merged.body.end(), second->body.begin(), second->body.end());
    std::ranges::stable_partition(merged.body, [&](const Node& item) { return isSunkInto(item, name); });
    // Peeled copies stay on their side of the part they came from.
    std::vector<Node> replacement(first + 1, second);
    const auto trailing = std::ranges::stable_partition(replacement, [](const Node& copy) { return !copy.trailing; });
    replacement.insert(trailing.begin(), merged);
    const auto place =
        siblings.erase(siblings.begin() + (first - siblings.data()), siblings.begin() + (second - siblings.data()) + 1);
    siblings.insert(place, replacement.begin(), replacement.end());
}

std::vector<Arguments> suggestNeighbours(const Program& program, const Placed& placed) {
    const std::vector<const Node*> items = mainItemsOf(
        placed.around.empty() ? program.body : findLoop(program.body, placed.around.back()->name)->node->body);
    std::vector<Arguments> pairs;
    for (std::size_t index = 1; index < items.size(); ++index) {
        const Node* first = items[index - 1];
        const Node* second = items[index];
        if (first->loop && second->loop && (first == placed.node || second == placed.node))
            pairs.push_back({nameArgument(first->loop->name), nameArgument(second->loop->name)});
    }
    return pairs;
}

} // namespace

StepDescription fuse() {
    return {.name = "fuse",
            .title = message("Fuse"),
            .help = message("Merges two neighbouring loops into the first one named, over the union of their ranges. "
                            "Equal counter values run together."),
            .example = "fuse i j",
            .parameters = {loopParameter(), {.kind = Kind::Loop, .label = message("Neighbour")}},
            .reshape = fuseLoops,
            .suggest = suggestNeighbours,
            .otherNames = {"fusion", "merge"}};
}

} // namespace loopscope::steps
