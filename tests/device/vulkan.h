// What the suites that run on Vulkan share.
#pragma once

#include "runner/jobs.h"
#include "support/gpu.h"
#include "support/programs.h"

#include <QFile>

namespace loopscope::test {

inline bool hasValidationLayer() {
    return QFile::exists("/usr/share/vulkan/explicit_layer.d/VkLayer_khronos_validation.json");
}

/// For runners that start from now on. Whatever the layer reports then fails the job.
inline void validateVulkan(bool on) {
    qputenv("VK_INSTANCE_LAYERS", on && hasValidationLayer() ? "VK_LAYER_KHRONOS_validation" : "");
    qputenv("VK_LAYER_ENABLES", "VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT");
}

inline Program nestOf(const std::string& parameters, const std::string& nest, const std::string& steps = {}) {
    return programFrom("#include <math.h>\n#include <stdint.h>\n#include <stdlib.h>\nvoid nest(" + parameters +
                           ") {\n" + nest + "\n}\n",
                       steps);
}

/// Every size is this, unless the options say otherwise.
inline MeasureOptions onLavapipe(const Program& program, std::int64_t size = 37, MeasureOptions options = {}) {
    options.device = deviceFor("llvmpipe");
    options.budgetSeconds = 0.01;
    for (const Variable* each : program.kernel->arguments())
        if (each->role == Variable::Role::Size)
            options.sizes.emplace(each->name, size);
    return options;
}

} // namespace loopscope::test
