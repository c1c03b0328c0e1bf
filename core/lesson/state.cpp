#include "lesson/state.h"

#include "device/missing_tools.h"
#include "explain/product_words.h"
#include "lesson/syntax.h"
#include "transform/schedule.h"

namespace loopscope::lesson {
namespace {

std::string withValues(const std::string& steps, const Values& names) {
    std::string filled;
    for (const auto& part : parseText(steps)) {
        const Probe* probe = std::get_if<Probe>(&part);
        if (probe != nullptr && probe->kind != Probe::Kind::Number)
            fail(Failure::Kind::Input, message("In steps, {{ }} can hold only a formula."));
        filled += probe != nullptr ? std::to_string(evaluate(probe->formula, names)) : std::get<std::string>(part);
    }
    return filled;
}

} // namespace

Result<State> stateOf(const Setup& setup, const Machine& machine) {
    return attempt([&] {
        State state{.document = setup.document, .names = namesOf(machine)};
        saved::Document& document = state.document;
        for (const auto& [name, formula] : setup.sizes)
            document.sizes[name] = state.names[name] = evaluate(formula, state.names);
        document.steps = withValues(setup.steps, state.names);
        state.steps = *parseSchedule(document.steps);
        if (setup.pinnedSteps) {
            document.pin = {document.source, document.reading, withValues(*setup.pinnedSteps, state.names)};
            *parseSchedule(document.pin->steps);
        }
        const int last = static_cast<int>(state.steps.size());
        state.row = setup.row.value_or(last);
        if (state.row > last)
            fail(Failure::Kind::Input, message("This page has no step %1.", state.row));
        return state;
    });
}

DeviceKind kindOf(const Device& device) {
    if (device.kind == Device::Kind::Cpu)
        return isAmxDevice(device) ? DeviceKind::Amx : DeviceKind::Cpu;
    return device.kind == Device::Kind::OpenCl ? DeviceKind::OpenCl : DeviceKind::Vulkan;
}

const Device* deviceFor(DeviceKind kind, const std::vector<Device>& devices) {
    const auto rank = [](const Device& device) { return std::pair(device.emulated, device.software); };
    const Device* best = nullptr;
    for (const Device& device : devices)
        if (!device.isRemote() && kindOf(device) == kind && (best == nullptr || rank(device) < rank(*best)))
            best = &device;
    return best;
}

Message absenceOf(DeviceKind kind) {
    switch (kind) {
    case DeviceKind::OpenCl: return toolFor(Device::Kind::OpenCl).text();
    case DeviceKind::Vulkan: return toolFor(Device::Kind::Vulkan).text();
    case DeviceKind::Amx: return message("There is no AMX device, nor a model of one, on this machine.");
    case DeviceKind::Cpu: break;
    }
    return toolFor(Device::Kind::Cpu).text();
}

} // namespace loopscope::lesson
