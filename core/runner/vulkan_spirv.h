// Sizes SPIR-V modules, and sets how they round. None of this needs a loader or a driver.
#pragma once

#include "runner/backend.h"

namespace loopscope::runner {

CodeSize sizeOfShaders(const std::string& source, const std::map<std::string, SpirvModule>& modules);
/// Its one device, "spirv", is never listed. It only builds, so that shaders can be sized where there is no driver.
std::unique_ptr<Backend> makeSpirvBackend();

/// What Vulkan leaves open about reals unless a shader asks. The values are SPIR-V's execution modes.
enum class FloatControl : std::uint32_t { KeepDenormals = 4459, KeepInfinitiesAndNans = 4461, RoundToEven = 4462 };
/// Each with the width in bits that it is for.
using FloatControls = std::set<std::pair<FloatControl, int>>;

struct FloatUse {
    std::set<int> widths;
    /// It divides, takes roots or calls `fma`, none of which Vulkan rounds exactly.
    bool approximates = false;
};
FloatUse floatUseOf(const SpirvModule& module);

SpirvModule withFloatControls(const SpirvModule& module, const FloatControls& controls);
/// As if every variable and every condition were `precise`: nothing may be fused or reordered.
SpirvModule withoutContraction(const SpirvModule& module);

} // namespace loopscope::runner
