#include "ir/launch_plan.h"

namespace loopscope {

std::vector<const Launch::Dispatch*> dispatchesOf(const std::vector<Launch>& launches) {
    std::vector<const Launch::Dispatch*> all;
    for (const Launch& launch : launches) {
        if (launch.dispatch)
            all.push_back(&*launch.dispatch);
        const std::vector<const Launch::Dispatch*> inner = dispatchesOf(launch.body);
        all.insert(all.end(), inner.begin(), inner.end());
    }
    return all;
}

} // namespace loopscope
