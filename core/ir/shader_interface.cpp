#include "ir/shader_interface.h"

#include <algorithm>
#include <span>

namespace loopscope {
namespace {

/// The most that every device takes.
constexpr int mostPushedBytes = 128;
constexpr std::size_t valuesThatAlwaysFit = mostPushedBytes / 8;

ShaderInterface::Block laidOut(std::span<const Launch::Parameter* const> parameters) {
    ShaderInterface::Block block;
    for (const Launch::Parameter* parameter : parameters) {
        const Type type = bytesOf(parameter->type) >= 4 ? parameter->type
                          : isFloating(parameter->type) ? Type::F32
                                                        : Type::I32;
        const int bytes = bytesOf(type);
        const int offset = (block.bytes + bytes - 1) / bytes * bytes;
        block.values.push_back({parameter, type, offset});
        block.bytes = offset + bytes;
    }
    return block;
}

} // namespace

ShaderInterface::ShaderInterface(const Launch::Dispatch& dispatch) {
    std::vector<const Launch::Parameter*> values;
    for (const Launch::Parameter& parameter : dispatch.parameters)
        (parameter.kind == Launch::Parameter::Kind::Value ? values : memory).push_back(&parameter);
    pushed = laidOut(values);
    if (pushed.bytes <= mostPushedBytes)
        return;
    pushed = laidOut(std::span(values).last(valuesThatAlwaysFit));
    uniform = laidOut(std::span(values).first(values.size() - valuesThatAlwaysFit));
}

int shaderEntryNumber(const LaunchPlan& plan, const std::string& kernel) {
    const std::vector<const Launch::Dispatch*> dispatches = dispatchesOf(plan.launches);
    return static_cast<int>(std::ranges::find(dispatches, kernel, &Launch::Dispatch::kernel) - dispatches.begin());
}

} // namespace loopscope
