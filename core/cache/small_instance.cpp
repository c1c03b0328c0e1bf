#include "cache/small_instance.h"

#include "cache/footprint.h"
#include "cache/simulator/access_code.h"
#include "ir/opencl_origin.h"
#include "transform/editing.h"
#include "transform/schedule.h"

#include <algorithm>

namespace loopscope {
namespace {

/// The source loops that stay long at small sizes, as those with constant bounds do.
std::set<int> longLoopsOf(const Program& original, const Values& sizes, std::int64_t side) {
    const std::vector<LoopFootprint> loops = *footprints(original, sizes, {});
    std::set<int> found;
    for (int index = 0; const SourceLoop& loop : original.kernel->loops) {
        const auto entry = std::ranges::find(loops, loop.name, &LoopFootprint::loop);
        if (entry != loops.end() && 2 * entry->trips > 3 * side)
            found.insert(index);
        ++index;
    }
    return found;
}

/// Leaves those loops their first iterations.
Program cut(Program program, const std::set<int>& loops, std::int64_t side) {
    const Kernel& kernel = *program.kernel;
    forEachNode(program.body, [&](Node& node) {
        if (node.loop)
            return;
        Substitution counters;
        for (std::size_t depth = 0; const int index : kernel.statements[node.leaf.statement].loops) {
            const SourceLoop& loop = kernel.loops[index];
            const Expr& counter = node.leaf.counters[depth++];
            const Expr end = substitute(loop.begin, counters) + (side * loop.step);
            if (loops.contains(index))
                node.leaf.domain.push_back(compare(loop.step > 0 ? Op::Lt : Op::Gt, counter, end));
            counters[loop.name] = counter;
        }
    });
    return program;
}

double accessesOf(const Program& program, const Values& sizes) {
    cache::Counters counters{};
    return cache::accessesIn(cache::accessCodeOf(program, sizes, 0, 1).body, counters);
}

struct Shape {
    Values sizes;
    std::set<int> cutLoops;
    double accesses = 0;
};

Shape shapeAt(const Program& original, const Values& sizes, std::int64_t side) {
    const auto at = [&](const Values& values) {
        Shape shape{values, longLoopsOf(original, values, side)};
        shape.accesses = accessesOf(cut(original, shape.cutLoops, side), values);
        return shape;
    };
    Values small = sizes;
    for (auto& [name, value] : small)
        value = std::min(value, side);
    // Small sizes may break a condition of the kernel, or leave it nothing to do.
    const Result<Shape> shrunk = attempt([&] { return at(small); });
    return shrunk && shrunk->accesses > 0 ? *shrunk : at(sizes);
}

bool makesTiles(const Step& step) {
    return step.description->name == "tile" || step.description->name == "strip";
}

/// Tiles become a quarter of the side; where they nest, the outer ones a half.
Program withSmallTiles(Program program, const std::vector<Step>& steps, std::int64_t side,
                       std::vector<std::string>& changed) {
    const auto isCutAgain = [&](const std::string& loop) {
        return std::ranges::any_of(steps, [&](const Step& step) {
            return makesTiles(step) && std::ranges::any_of(step.arguments[0].names, [&](const std::string& name) {
                       return counterOf(name) == counterOf(loop) + "_i";
                   });
        });
    };
    for (Step step : steps) {
        const std::string before = step.text();
        for (std::size_t at = 0; makesTiles(step) && at < step.arguments[0].names.size(); ++at) {
            const std::string& name = step.arguments[0].names[at];
            const std::int64_t block = loopNamed(program, name).loop->blockSize;
            std::int64_t& size = step.arguments.back().numbers[at];
            const std::int64_t length = block > 0 ? block : side;
            if (2 * size > length || !changed.empty())
                size = std::min(size, std::max<std::int64_t>(2, length / (block > 0 || isCutAgain(name) ? 2 : 4)));
        }
        if (step.text() != before)
            changed.push_back(step.text());
        program = *applyStep(program, step, Repairs::Skip);
    }
    return program;
}

} // namespace

Result<SmallInstance> smallInstanceOf(const std::shared_ptr<const Kernel>& kernel,
                                      const std::vector<std::string>& steps, const Values& sizes,
                                      const InstanceOptions& options) {
    return attempt([&] {
        requireLifted(*kernel, message("The cache model needs loops."));
        if (options.side && (*options.side < 2 || *options.side > largestSide))
            fail(Failure::Kind::Input, message("The side of a small instance must be from 2 to %1.", largestSide));
        const Program original = programOf(kernel);
        SmallInstance instance{.side = options.side.value_or(options.usualSide)};
        Shape shape = shapeAt(original, sizes, instance.side);
        while (!options.side && instance.side > 2 && shape.accesses > options.usualAccesses) {
            instance.side = instance.side % 3 == 0 ? instance.side / 3 * 2 : instance.side * 3 / 4;
            shape = shapeAt(original, sizes, instance.side);
        }

        std::vector<Step> parsed = *parseSchedule(joined(steps, "\n"));
        const std::vector<Step> whole = parsed;
        std::erase_if(parsed, [](const Step& step) { return step.description->name == "specialize"; });
        std::vector<std::string> changed;
        Result<Program> transformed = attempt([&] {
            return options.shrinksTiles ? withSmallTiles(original, parsed, instance.side, changed)
                                        : *applySteps(original, parsed, Repairs::Skip);
        });
        if (!transformed) {
            // A later step needs the tiles or the sizes as they are.
            transformed = applySteps(original, whole, Repairs::Skip);
            changed.clear();
            if (!transformed->fixedSizes.empty())
                shape = {sizes, longLoopsOf(original, sizes, instance.side)};
        }
        if (!changed.empty())
            instance.notes.push_back(message("The tiles are shrunk to suit this instance: %1.", joined(changed, "; ")));
        if (!shape.cutLoops.empty())
            instance.notes.push_back(message("Long loops are cut off after %1 iterations.", instance.side));
        instance.original = cut(original, shape.cutLoops, instance.side);
        instance.transformed = cut(*transformed, shape.cutLoops, instance.side);
        instance.sizes = shape.sizes;
        return instance;
    });
}

} // namespace loopscope
