#include "emit/emit.h"
#include "lower/lower.h"

namespace loopscope {

Result<std::map<std::string, Placing>> mappingOf(const Program& program, const DeviceTarget& target) {
    return attempt([&] {
        std::map<std::string, Placing> placings;
        const Program mapped = mappedForDevice(program, target);
        for (const Placed& placed : loopsOf(mapped.body)) {
            const Loop& loop = *placed.node->loop;
            if (!loop.axis)
                continue;
            placings[loop.name].axis = loop.axis;
            for (const Loop* outer : placed.around)
                if (!outer->axis && loop.axis->level != GridAxis::Level::Item)
                    placings[outer->name].onHost = true;
        }
        return placings;
    });
}

} // namespace loopscope
