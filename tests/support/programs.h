// Kernels and programs from text, for tests. Anything unexpected throws, which fails the test with its message.
#pragma once

#include "frontend/frontend.h"
#include "frontend/text_file.h"
#include "transform/schedule.h"

namespace loopscope::test {

inline std::string caseKernel(const std::string& name) {
    return readTextFile("tests/cases/kernels/" + name + ".c")->text;
}

inline Result<Program> tryProgram(const std::string& source, const std::string& steps) {
    const auto parsed = parseSchedule(steps);
    return parsed ? applySteps(programOf(*readKernel("kernel.c", source)), *parsed) : parsed.failure();
}

inline Program programFrom(const std::string& source, const std::string& steps = {}) {
    return *tryProgram(source, steps);
}

/// "i j k"
inline std::string loopNames(const Program& program) {
    std::string names;
    for (const Placed& placed : loopsOf(program.body))
        names += (names.empty() ? "" : " ") + placed.node->loop->name;
    return names;
}

} // namespace loopscope::test
