// How a dispatch's parameters reach a Vulkan shader. The GLSL printer and the runner both follow this.
#pragma once

#include "ir/launch_plan.h"

namespace loopscope {

struct ShaderInterface {
    struct Value {
        const Launch::Parameter* parameter = nullptr;
        Type type = Type::I32; ///< As the shader gets it: never narrower than 32 bits.
        int offset = 0;
    };
    struct Block {
        std::vector<Value> values;
        int bytes = 0;
    };

    /// It points into the dispatch.
    explicit ShaderInterface(const Launch::Dispatch& dispatch);

    /// Buffers and images. Each one's position is its binding in set 0.
    std::vector<const Launch::Parameter*> memory;
    /// Push constants: all values, or the last sixteen where 128 bytes cannot hold all. Host loops' counters come last.
    Block pushed;
    /// The other values, if any, in a uniform buffer at the binding after the memory's.
    Block uniform;
};

/// One text holds all shaders of a plan, and this macro's value picks one.
constexpr const char* shaderEntryMacro = "LOOPSCOPE_ENTRY";
/// That value for an entry point.
int shaderEntryNumber(const LaunchPlan& plan, const std::string& kernel);

} // namespace loopscope
