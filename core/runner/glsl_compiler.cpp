#include "runner/glsl_compiler.h"

#include "ir/result.h"

#ifdef LOOPSCOPE_GLSLANG

#include "ir/shader_interface.h"

#include <glslang/Public/ResourceLimits.h>
#include <glslang/Public/ShaderLang.h>
#include <glslang/SPIRV/GlslangToSpv.h>

#include <fmt/format.h>
#include <limits>

namespace loopscope::runner {
namespace {

SpirvModule compileEntry(const std::string& source, const std::string& kernel, int number) {
    // The device's limits are checked elsewhere, with better messages.
    TBuiltInResource limits = *GetDefaultResources();
    limits.maxComputeWorkGroupSizeX = limits.maxComputeWorkGroupSizeY = limits.maxComputeWorkGroupSizeZ =
        std::numeric_limits<int>::max();
    const std::string choice = fmt::format("#define {} {}\n", shaderEntryMacro, number);
    const char* const text = source.c_str();
    const auto rules = static_cast<EShMessages>(EShMsgSpvRules | EShMsgVulkanRules);
    glslang::TShader shader(EShLangCompute);
    shader.setStrings(&text, 1);
    shader.setPreamble(choice.c_str());
    shader.setEnvInput(glslang::EShSourceGlsl, EShLangCompute, glslang::EShClientVulkan, 100);
    shader.setEnvClient(glslang::EShClientVulkan, glslang::EShTargetVulkan_1_1);
    shader.setEnvTarget(glslang::EShTargetSpv, glslang::EShTargetSpv_1_3);
    glslang::TProgram program;
    program.addShader(&shader);
    if (!shader.parse(&limits, 450, false, rules) || !program.link(rules))
        fail({.kind = Failure::Kind::Device,
              .message = message("glslang cannot compile the shader %1.", kernel),
              .detail = std::string(shader.getInfoLog()) + program.getInfoLog()});
    SpirvModule module;
    glslang::GlslangToSpv(*program.getIntermediate(EShLangCompute), module);
    return module;
}

} // namespace

bool hasGlslCompiler() {
    return true;
}

std::map<std::string, SpirvModule> compileGlsl(const std::string& source, const LaunchPlan& plan) {
    [[maybe_unused]] static const bool started = glslang::InitializeProcess();
    std::map<std::string, SpirvModule> modules;
    for (const Launch::Dispatch* dispatch : dispatchesOf(plan.launches))
        if (!modules.contains(dispatch->kernel))
            modules[dispatch->kernel] =
                compileEntry(source, dispatch->kernel, shaderEntryNumber(plan, dispatch->kernel));
    return modules;
}

std::string glslCompilerVersion() {
    const glslang::Version version = glslang::GetVersion();
    return fmt::format("glslang {}.{}.{}", version.major, version.minor, version.patch);
}

} // namespace loopscope::runner

#else

namespace loopscope::runner {

bool hasGlslCompiler() {
    return false;
}

std::map<std::string, SpirvModule> compileGlsl(const std::string&, const LaunchPlan&) {
    fail(Failure::Kind::Device, message("This runner was built without glslang, so it cannot compile shaders."));
}

std::string glslCompilerVersion() {
    return {};
}

} // namespace loopscope::runner

#endif
