// From generated GLSL to SPIR-V, through glslang. A runner that is built without it gets its shaders with the job.
#pragma once

#include "runner/job.h"

namespace loopscope::runner {

bool hasGlslCompiler();
/// One module for each entry point, by its name.
std::map<std::string, SpirvModule> compileGlsl(const std::string& source, const LaunchPlan& plan);
/// Changes whenever the same source may give other modules.
std::string glslCompilerVersion();

} // namespace loopscope::runner
