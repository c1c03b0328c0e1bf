// The code that is timed on the CPU, behind functions that a user's program calls.
#pragma once

#include "emit/emit.h"

namespace loopscope {

struct LibraryInterface {
    struct Parameter {
        std::string name;
        std::string declaration;
        bool packs = false; ///< The packing function takes it too.
    };
    /// It takes the parameters, among which each of the kernel's arguments has its name unless the file defines that.
    std::string function;
    std::vector<Parameter> parameters;

    /// If set, there are also `STEM_pack`, `STEM_packed` and `STEM_free`, and this is the struct that they hand on.
    std::string weightsType;
    std::string stem;
};

/// The arguments besides the sizes from which the program's packed constants follow.
Result<std::set<std::string>> packingInputsOf(const Program& program, const CpuTarget& target);

/// A C file without its opening comment. It computes as CpuCode::standalone does, and keeps no state.
Result<std::string> emitLibrary(const Program& program, const CpuTarget& target, const LibraryInterface& interface);

} // namespace loopscope
