// What a runner without a compiler asks of its client. It only chooses among the things that follow from the job: it
// sends no source and no flags, so it cannot make the client's machine build or run anything else.
#pragma once

#include "ir/result.h"
#include "runner/test_data.h"

namespace loopscope::runner {

enum class Rounding {
    AsAsked,
    Strict, ///< Every operation is rounded as the source spells it: nothing is fused or reordered.
};

/// What becomes of the instructions of `amx` and `dot`.
enum class Tiles { AsWritten, Modelled, LeftOut };

/// These differ only after `precision`.
enum class OriginalVersion {
    Narrowed,  ///< What a variant must give: Job::roundedSource, or else the original on rounded inputs.
    Source,    ///< The user's own nest.
    Unrounded, ///< Job::roundedSource with its roundings left out, which must give the same as that.
};

/// How the processor rounds. The values of <cfenv> differ between architectures, and so cannot travel.
enum class Direction { Nearest, Up, Down, ToZero };

/// The shared object of a CPU kernel.
struct KernelNeed {
    Rounding rounding = Rounding::AsAsked;
    Tiles tiles = Tiles::AsWritten;
};

/// That of the original.
struct OriginalNeed {
    OriginalVersion version = OriginalVersion::Narrowed;
};

/// The written arrays after a run of the original, one after the other.
struct OutputNeed {
    OriginalVersion version = OriginalVersion::Narrowed;
    Values sizes; ///< Those of one of the job's problems.
    DataKind data = DataKind::Coarse;
    Placement placement = Placement::Aligned;
    Direction direction = Direction::Nearest;
};

/// See Job::shaders.
struct ShadersNeed {};

struct Need {
    std::variant<KernelNeed, OriginalNeed, OutputNeed, ShadersNeed> what;
    std::size_t entry = 0; ///< In a race: whose it is.
};

/// From the client to the runner on its own machine. Job::compiler builds for the other one, the original too.
struct Order {
    Job job;
    Need need;
};

struct Supply {
    Bytes bytes;
    CodeSize code;      ///< Of a kernel.
    double seconds = 0; ///< What the original took for an output.
    std::map<std::string, SpirvModule> shaders;
    std::optional<Failure> failure; ///< In place of all that.
};

} // namespace loopscope::runner
