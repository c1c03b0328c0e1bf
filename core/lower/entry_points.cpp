#include "lower/entry_points.h"

#include <algorithm>
#include <utility>

namespace loopscope {
namespace {

void updateLaunches(std::vector<Launch>& launches, const DeviceCode& code) {
    for (Launch& launch : launches) {
        updateLaunches(launch.body, code);
        for (const DeviceCode::EntryPoint& entry : code.entryPoints)
            if (launch.dispatch && launch.dispatch->kernel == entry.dispatch.kernel)
                launch.dispatch = entry.dispatch;
    }
}

} // namespace

void updatePlan(DeviceCode& code) {
    updateLaunches(code.plan.launches, code);
}

MemoryUse useOf(const Block& block, const std::string& memory) {
    int cells = 0;
    int targets = 0;
    const auto count = [&](const Expr& expr) { cells += expr->op == Op::Element && expr->text == memory ? 1 : 0; };
    forEachCode(block, [&](const Code& code) {
        if (const auto* branch = code.as<If>())
            visit(branch->condition, count);
        if (const auto* action = code.as<Do>()) {
            visit(action->stmt, count);
            forEachAssignment(action->stmt, [&](const Stmt& stmt) { targets += stmt.target->text == memory ? 1 : 0; });
        }
    });
    return {cells > targets, targets > 0};
}

void updateParameters(const Kernel& kernel, const DeviceCode& code, DeviceCode::EntryPoint& entry) {
    using Kind = Launch::Parameter::Kind;
    const std::vector<Launch::Parameter> before = std::exchange(entry.dispatch.parameters, {});
    const auto addMemory = [&](Kind kind, const std::string& name, Type type) {
        if (const MemoryUse use = useOf(entry.body, name); use.read || use.written)
            entry.dispatch.parameters.push_back({kind, name, type, use.read, use.written});
    };
    for (const Variable* argument : kernel.arguments()) {
        if (argument->isMemory())
            addMemory(Kind::Buffer, argument->name, argument->declaredType());
        else if (argument->role == Variable::Role::Size ||
                 std::ranges::count(before, argument->name, &Launch::Parameter::name) > 0)
            entry.dispatch.parameters.push_back({Kind::Value, argument->name, argument->type});
    }
    for (const ScratchBuffer& scratch : code.plan.scratch)
        addMemory(Kind::Buffer, scratch.name, scratch.type);
    for (const ScratchImage& image : code.plan.images)
        addMemory(Kind::Image, image.name, image.type);
    for (const Launch::Parameter& counter : before)
        if (counter.kind == Kind::Value && kernel.find(counter.name) == nullptr)
            entry.dispatch.parameters.push_back(counter);
}

} // namespace loopscope
