#include "lower/storage.h"

#include "ir/result.h"
#include "lower/images.h"
#include "lower/passes.h"
#include "lower/precision.h"
#include "poly/sets.h"

#include <algorithm>

namespace loopscope {
namespace {

/// Adds the images that the target prefers.
Program withDefaultStorage(Program program, const DeviceTarget& target) {
    for (const Variable* array : program.kernel->arguments()) {
        const auto narrowed = program.precisions.find(array->name);
        const Type type = narrowed == program.precisions.end() ? array->type : narrowed->second;
        if (target.prefersImages && !array->extents.empty() && !array->extentGuessed &&
            !program.kernel->writes(array->name) && uses(program.body, array->name) && type != Type::BF16 &&
            bytesOf(type) <= bytesOf(Type::I32))
            program.storages.emplace(array->name, Storage::Image);
    }
    return program;
}

struct Lowered {
    DeviceCode code;
    std::set<std::string> writtenInBuffers;
};

Lowered lowered(const Program& program, const DeviceTarget& target, const VectorUnit& vectors) {
    Lowered result{lowerForDevice(program, target, vectors)};
    const poly::Budget budget;
    narrowCells(program, result.code);
    result.writtenInBuffers = moveToImages(program, result.code);
    return result;
}

} // namespace

bool computesInHalf(const Program& program) {
    return std::ranges::any_of(program.narrowArithmetic,
                               [&](const std::string& array) { return program.precisions.at(array) == Type::F16; });
}

HostCode lowerWithPrecision(const Program& program, const VectorUnit& vectors) {
    if (program.precisions.empty())
        return lowerForCpu(program, vectors);
    Program marked = withNarrowOperations(program);
    marked.storages.clear();
    HostCode code = lowerForCpu(marked, vectors);
    NameSupply names;
    for (Block* conversion : {&code.prepare, &code.convertIn, &code.convertOut})
        *conversion = tidy(vectorizeLoops(std::move(*conversion), {*program.kernel, vectors, names}));
    narrowCells(marked, code);
    return code;
}

DeviceCode lowerWithStorage(const Program& program, const DeviceTarget& target, const VectorUnit& vectors) {
    Program current = withDefaultStorage(withNarrowOperations(program), target);
    // A compute device times all its conversions apart anyway.
    current.constants.clear();
    Lowered best = lowered(current, target, vectors);
    for (const std::string& array : std::set(best.writtenInBuffers)) {
        if (!best.writtenInBuffers.contains(array))
            continue;
        const std::optional<Program> coarser = withFourNeighbours(current, array);
        if (!coarser)
            continue;
        Result<Lowered> other = attempt([&] { return lowered(*coarser, target, vectors); });
        if (other && other->writtenInBuffers.size() < best.writtenInBuffers.size()) {
            current = *coarser;
            best = *std::move(other);
            best.code.notes.push_back(message("Each work-item takes four neighbouring cells of %1, as a texel is "
                                              "written whole. That alone can change the speed.",
                                              array));
        }
    }
    return std::move(best.code);
}

Block lowerRoundings(const Program& program) {
    Program plain = programOf(program.kernel);
    plain.precisions = program.precisions;
    plain.narrowArithmetic = program.narrowArithmetic;
    plain = withNarrowOperations(plain);
    plain.precisions.clear();
    return withRoundings(program, lowerForCpu(plain, {}).nest);
}

} // namespace loopscope
