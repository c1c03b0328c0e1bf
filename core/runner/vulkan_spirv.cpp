#include "runner/vulkan_spirv.h"

#include "ir/result.h"
#include "runner/glsl_compiler.h"
#include "runner/timing.h"

#include <algorithm>
#include <cstring>
#include <span>

namespace loopscope::runner {
namespace {

// Numbers from the specifications of SPIR-V and of its GLSL instructions.
constexpr std::size_t headerWords = 5;
enum Opcode : std::uint16_t {
    OpExtension = 10,
    OpExtInstImport = 11,
    OpExtInst = 12,
    OpExecutionMode = 16,
    OpCapability = 17,
    OpTypeVoid = 19,
    OpTypeFloat = 22,
    OpDecorate = 71,
    OpFNegate = 127,
    OpFAdd = 129,
    OpFSub = 131,
    OpFMul = 133,
    OpFDiv = 136,
    OpVectorTimesScalar = 142,
};
constexpr std::uint32_t noContraction = 42;
constexpr std::uint32_t glslSqrt = 31;
constexpr std::uint32_t glslFma = 50;
/// From a float control's execution mode to its capability.
constexpr std::uint32_t modeToCapability = 5;

using Instruction = std::span<const std::uint32_t>;

Opcode opcodeOf(Instruction instruction) {
    return static_cast<Opcode>(instruction[0] & 0xffff);
}

std::vector<Instruction> instructionsOf(const SpirvModule& module) {
    std::vector<Instruction> instructions;
    for (std::size_t at = headerWords; at < module.size(); at += instructions.back().size())
        instructions.emplace_back(&module[at], module[at] >> 16);
    return instructions;
}

void add(SpirvModule& words, Opcode opcode, const SpirvModule& operands) {
    words.push_back(static_cast<std::uint32_t>(operands.size() + 1) << 16 | opcode);
    words.insert(words.end(), operands.begin(), operands.end());
}

Instruction firstOf(const SpirvModule& module, Opcode opcode) {
    for (const Instruction instruction : instructionsOf(module))
        if (opcodeOf(instruction) == opcode)
            return instruction;
    throw std::logic_error("a SPIR-V module lacks one of its sections");
}

/// A module's sections have a fixed order.
void insertBefore(SpirvModule& module, Opcode opcode, const SpirvModule& words) {
    module.insert(module.begin() + (firstOf(module, opcode).data() - module.data()), words.begin(), words.end());
}

class SpirvOnly final : public Executable {
    std::unique_ptr<Run> attach(const Values&, const Arrays&, const Arrays&, Placement) override {
        fail(Failure::Kind::Device, message("Shaders need a Vulkan device to run on."));
    }
};

class SpirvBackend final : public Backend {
    std::string_view prefix() const override { return "spirv"; }

    std::vector<Device> devices(Worker&) override {
        return {{.id = "spirv", .name = "SPIR-V", .kind = Device::Kind::Vulkan, .driver = glslCompilerVersion()}};
    }

    std::unique_ptr<Executable> build(const Job& job, Rounding, Worker& worker) override {
        constexpr double buildSeconds = 300;
        const Watch::Turn turn(worker.watch, Actor::Compiler, buildSeconds);
        const Stopwatch stopwatch;
        auto built = std::make_unique<SpirvOnly>();
        built->code = sizeOfShaders(job.source, compileGlsl(job.source, job.plan));
        built->code.buildSeconds = stopwatch.seconds();
        return built;
    }
};

} // namespace

CodeSize sizeOfShaders(const std::string& source, const std::map<std::string, SpirvModule>& modules) {
    std::int64_t words = 0;
    for (const auto& [name, module] : modules)
        words += std::ssize(module);
    return {.sourceBytes = std::ssize(source), .binaryBytes = 4 * words, .spirvWords = words};
}

std::unique_ptr<Backend> makeSpirvBackend() {
    return std::make_unique<SpirvBackend>();
}

FloatUse floatUseOf(const SpirvModule& module) {
    FloatUse use;
    for (const Instruction each : instructionsOf(module)) {
        if (opcodeOf(each) == OpTypeFloat)
            use.widths.insert(static_cast<int>(each[2]));
        if (opcodeOf(each) == OpFDiv || (opcodeOf(each) == OpExtInst && (each[4] == glslSqrt || each[4] == glslFma)))
            use.approximates = true;
    }
    return use;
}

SpirvModule withFloatControls(const SpirvModule& module, const FloatControls& controls) {
    if (controls.empty())
        return module;
    const std::uint32_t entryPoint = firstOf(module, OpExecutionMode)[1];
    SpirvModule capabilities;
    SpirvModule modes;
    for (const auto& [control, width] : controls) {
        const auto mode = static_cast<std::uint32_t>(control);
        if (std::ranges::count(capabilities, mode + modeToCapability) == 0)
            add(capabilities, OpCapability, {mode + modeToCapability});
        add(modes, OpExecutionMode, {entryPoint, mode, static_cast<std::uint32_t>(width)});
    }
    constexpr std::string_view name = "SPV_KHR_float_controls";
    SpirvModule letters(name.size() / 4 + 1);
    std::memcpy(letters.data(), name.data(), name.size());
    SpirvModule extension;
    add(extension, OpExtension, letters);

    SpirvModule result = module;
    insertBefore(result, OpCapability, capabilities);
    insertBefore(result, OpExtInstImport, extension);
    insertBefore(result, OpExecutionMode, modes);
    return result;
}

SpirvModule withoutContraction(const SpirvModule& module) {
    static const std::set arithmetic{OpFNegate, OpFAdd, OpFSub, OpFMul, OpFDiv, OpVectorTimesScalar};
    std::set<std::uint32_t> decorated;
    SpirvModule decorations;
    for (const Instruction each : instructionsOf(module)) {
        if (opcodeOf(each) == OpDecorate && each[2] == noContraction)
            decorated.insert(each[1]);
        else if (arithmetic.contains(opcodeOf(each)) && !decorated.contains(each[2]))
            add(decorations, OpDecorate, {each[2], noContraction});
    }
    SpirvModule result = module;
    insertBefore(result, OpTypeVoid, decorations);
    return result;
}

} // namespace loopscope::runner
