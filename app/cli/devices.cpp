// `devices`: what can run kernels here.
#include "devices.h"

#include "commands.h"
#include "device/bench.h"

#include <nlohmann/json.hpp>

namespace loopscope::cli {

Json toJson(const Device& device) {
    return {{"id", device.id},
            {"name", device.name},
            {"kind", device.kind == Device::Kind::Cpu ? "cpu" : "opencl"},
            {"driver", device.driver},
            {"software", device.software},
            {"emulated", device.emulated},
            {"max_group_size", device.limits.groupSize > 0 ? Json(device.limits.groupSize) : Json()},
            {"compute_units", device.computeUnits},
            {"vector_bytes", device.vectorBytes}};
}

std::string caveatOf(const Device& device) {
    if (device.emulated)
        return "emulated: it checks results, but gives no times";
    return device.software ? "software device: its times say nothing about a GPU" : "";
}

ExitStatus devices(const Options& options) {
    const std::vector<Device> found = *Bench().devices();
    Json list = Json::array();
    Table table("llrrrll");
    table.add({"Device", "Name", "Units", "Vectors", "Group", "Driver"});
    for (const Device& device : found) {
        list.push_back(toJson(device));
        table.add({device.id, device.name, std::to_string(device.computeUnits),
                   std::to_string(8 * device.vectorBytes) + " bits",
                   device.limits.groupSize > 0 ? std::to_string(device.limits.groupSize) : "-", device.driver,
                   caveatOf(device)});
    }
    if (options.json)
        printJson({{"devices", list}});
    else
        table.print();
    return ExitStatus::Done;
}

} // namespace loopscope::cli
