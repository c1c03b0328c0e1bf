// Builds C with the machine's compiler and loads the result into this process.
#pragma once

#include "runner/worker.h"

namespace loopscope::runner {

/// LOOPSCOPE_CC if that is set, or else the first of cc, gcc and clang along PATH. Empty if there is none.
std::string findCompiler();

/// What to do if there is none.
Message compilerAdvice();

/// The first line of that compiler's `--version`, or nothing.
std::string compilerVersion(Worker& worker);

struct Toolchain {
    std::string compiler; ///< If empty, that of `findCompiler`.
    std::vector<std::string> flags;
};

/// These round every operation as it is written. The last leaves calls with constant arguments to the math library,
/// whose last bit may differ from the compiler's.
inline constexpr std::array strictFlags{"-fno-fast-math", "-ffp-contract=off", "-frounding-math"};

/// A shared object in a file without a name. `actor` says whose source it is.
Descriptor compile(const std::string& source, const Toolchain& tools, Actor actor, Worker& worker);

/// What the compiler's preprocessor makes of the source, without marks of lines.
std::string preprocess(const std::string& source, const Toolchain& tools, Actor actor, Worker& worker);

struct BuiltKernel {
    Descriptor object;
    std::optional<MachineCode> machine; ///< Unset where flags such as `-flto` or `-s` hide the code.
};

/// Makes the same code as `compile`, by way of the compiler's assembly.
BuiltKernel compileKernel(const std::string& source, const Toolchain& tools, Worker& worker);

using Entry = void(void** arguments);

struct Entries {
    Entry* kernel = nullptr; ///< `loopscope_entry`
    /// `loopscope_convert_in` and `loopscope_convert_out`, which go around each call. Most kernels have neither.
    Entry* convertIn = nullptr;
    Entry* convertOut = nullptr;
    Entry* prepare = nullptr;          ///< `loopscope_prepare`, if there is one.
    std::uint8_t* ran = nullptr;       ///< `loopscope_ran`, likewise.
    const char** modelFault = nullptr; ///< See `withInstructionModel`.
};

/// Loads a shared object for as long as the process lives.
Entries loadEntries(int sharedObject);

struct Symbol {
    std::string name;
    std::int64_t address = 0;
    std::int64_t bytes = 0;
    bool isFunction = false;
    bool isDynamic = false; ///< From the loader's table, which repeats some of the others.
    bool isDefined = true;  ///< If not, another library has to supply it.
};

std::vector<Symbol> symbolsOf(int sharedObject);

/// Whether it is `loopscope_kernel`, or a function that the compiler has split off it.
bool isPartOfKernel(std::string_view function);

/// The run-time that starts a kernel's threads.
enum class OpenMp { None, Gnu, Llvm };

struct ObjectFacts {
    /// Of `loopscope_kernel` and the functions that the compiler has split off it. Nothing if symbols were stripped.
    std::optional<std::int64_t> kernelBytes;
    OpenMp openMp = OpenMp::None;
};

ObjectFacts inspect(int sharedObject);

} // namespace loopscope::runner
