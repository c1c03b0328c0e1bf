#include "device/side_by_side.h"

#include <future>
#include <map>

namespace loopscope {

void onEachMachine(const std::vector<Device>& devices, const std::function<void(std::size_t)>& work) {
    std::map<std::string, std::vector<std::size_t>> byMachine;
    for (std::size_t at = 0; at < devices.size(); ++at)
        byMachine[devices[at].host.name].push_back(at);
    const auto policy = byMachine.size() > 1 ? std::launch::async : std::launch::deferred;
    std::vector<std::future<void>> machines;
    machines.reserve(byMachine.size());
    for (const auto& machine : byMachine)
        machines.push_back(std::async(policy, [&] {
            for (const std::size_t at : machine.second)
                work(at);
        }));
    for (std::future<void>& machine : machines)
        machine.get();
}

} // namespace loopscope
