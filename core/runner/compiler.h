// Builds C with the machine's compiler and loads the result into this process.
#pragma once

#include "runner/worker.h"

namespace loopscope::runner {

/// LOOPSCOPE_CC if that is set, or else the first of cc, gcc and clang along PATH. Empty if there is none.
std::string findCompiler();

/// The first line of the compiler's `--version`, or nothing.
std::string compilerVersion();

/// These round every operation as it is written. The last leaves calls with constant arguments to the math library,
/// whose last bit may differ from the compiler's.
inline constexpr std::array strictFlags{"-fno-fast-math", "-ffp-contract=off", "-frounding-math"};

/// A shared object in a file without a name. `actor` says whose source it is.
Descriptor compile(const std::string& source, const std::vector<std::string>& flags, Actor actor, Worker& worker);

using Entry = void(void** arguments);

struct Entries {
    Entry* kernel = nullptr; ///< `loopscope_entry`
    /// `loopscope_convert_in` and `loopscope_convert_out`, which go around each call. Most kernels have neither.
    Entry* convertIn = nullptr;
    Entry* convertOut = nullptr;
};

/// Loads a shared object. The descriptor must stay open while the process lives.
Entries loadEntries(int sharedObject);

struct ObjectFacts {
    /// Of `loopscope_kernel` and the functions that the compiler has split off it. Nothing if symbols were stripped.
    std::optional<std::int64_t> kernelBytes;
    bool startsThreads = false;
};

ObjectFacts inspect(int sharedObject);

} // namespace loopscope::runner
