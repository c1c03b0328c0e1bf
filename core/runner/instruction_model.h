// A software model of the intrinsics that `amx` and `dot` emit, for machines that lack them.
#pragma once

#include <string>

namespace loopscope::runner {

/// The source, unchanged and with its own line numbers, after C definitions that stand in for <immintrin.h> and for
/// the tests of the processor. Where the hardware would fault, the model skips the instruction and leaves the broken
/// rule in `const char *loopscope_model_fault`.
std::string withInstructionModel(const std::string& source);

} // namespace loopscope::runner
