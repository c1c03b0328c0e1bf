#include "cache/device_memory.h"

#include "ir/opencl_origin.h"
#include "lower/grid.h"
#include "lower/storage.h"

namespace loopscope {
namespace {

using Use = DispatchMemory::Use;

void add(Use& use, const Declare& declared) {
    const std::int64_t bytes = constantBytes(declared.type, declared.extents).value_or(0) * declared.lanes;
    use.arrays[declared.source] += bytes;
    use.bytes += bytes;
}

Use mostIn(const Block& block) {
    Use most;
    for (const Code& code : block)
        for (const Block* inner : {&code.body, &code.otherwise}) {
            Use use = mostIn(*inner);
            if (const auto* declared = code.as<Declare>())
                add(use, *declared);
            if (use.bytes > most.bytes)
                most = std::move(use);
        }
    return most;
}

} // namespace

std::int64_t privateBufferLimit() {
    return mostPrivateBytes;
}

Result<std::vector<DispatchMemory>> deviceMemoryOf(const Program& program, const DeviceTarget& target) {
    return attempt([&] {
        requireLifted(*program.kernel, message("The cache model needs loops."));
        const DeviceCode code = lowerWithStorage(
            program, target,
            {.bytes = target.vectorBytes, .mostLanes = 16, .indexesLanes = false, .splitsWideVectors = false});
        std::vector<DispatchMemory> dispatches;
        for (const auto& [dispatch, locals, body] : code.entryPoints) {
            if (dispatch.converts)
                continue;
            const auto& [x, y, z] = dispatch.groupSize;
            dispatches.push_back({.name = dispatch.kernel, .groupSize = x * y * z, .perItem = mostIn(body)});
            for (const Declare& declared : locals)
                add(dispatches.back().local, declared);
        }
        return dispatches;
    });
}

} // namespace loopscope
