// What a runner is asked to do. A job is pure data, and small unless it brings its own inputs.
#pragma once

#include "ir/kernel.h"
#include "ir/launch_plan.h"
#include "runner/library_operation.h"
#include "runner/report.h"

namespace loopscope::runner {

struct Argument {
    std::string name;
    Variable::Role role = Variable::Role::Array;
    Type type = Type::F32;
    std::vector<Expr> extents;
    bool written = false;
    std::optional<Type> storedAs;  ///< See Variable::storedAs.
    bool positive = false;         ///< Integers whose test data is above zero, such as divisors.
    std::optional<double> value;   ///< For a scalar, in place of test data.
    std::optional<Bytes> contents; ///< For an array at the timed size, in place of test data.
    bool isTable = false;          ///< Its contents hold at every size.
};

using SpirvModule = std::vector<std::uint32_t>;

/// Both ends are included.
struct Interval {
    std::int64_t low = 0;
    std::int64_t high = 0;
};

/// One choice of sizes.
struct Problem {
    Values sizes;
    /// The test data that ends up in subscripts or shift counts stays within these.
    std::map<std::string, Interval> ranges;
    /// Too large to be checked on every kind of test data.
    bool costly = false;
};

struct Baseline {
    std::string source;
    LaunchPlan plan;
    std::vector<std::string> compilerFlags;
};

struct Job {
    enum class Goal { Measure, TimeOriginal, Build };
    Goal goal = Goal::Measure;
    std::string device = "cpu"; ///< An id.
    std::vector<Argument> arguments;
    std::string referenceSource; ///< See Kernel::referenceSource.
    /// Where `precision` rounds more than inputs: the plain nest with the same roundings, which stands in for the
    /// original.
    std::string roundedSource;

    std::string source; ///< CpuCode::standalone, or a device's source.
    LaunchPlan plan;
    std::vector<std::string> compilerFlags; ///< For the C compiler, or for the driver of a `.cl` file.
    std::string compiler;                   ///< For the kernel, in place of the usual one; never for the original.
    int threads = 0;
    /// In a race: the threads of OpenMP, whether this kernel starts them or not. All share one run-time.
    int team = 0;
    std::vector<BlockProduct> products; ///< See CpuCode::products.
    double productOperations = 0;       ///< See PeakShare::operations; 0 if they cannot be counted.

    std::vector<Problem> checks;
    Problem timed;
    bool reassociates = false;
    std::map<std::string, Type> precisions; ///< See Program::precisions.
    bool narrowArithmetic = false;
    bool callsInexactMath = false; ///< Functions such as `exp`, whose last bits differ between libraries.
    bool needsTameData = false;    ///< It divides by floating-point data, or takes roots or logarithms of it.

    /// What the runner gets from its client, as its machine has no C compiler. See Need.
    enum class Help {
        None,
        Builds,  ///< The original and CPU kernels, from a cross-compiler.
        Outputs, ///< The original's results.
    };
    Help help = Help::None;
    /// For a runner without glslang: what `source` compiles to, by entry point.
    std::map<std::string, SpirvModule> shaders;

    Pacing pacing;
    double budgetSeconds = 1;
    double patienceSeconds = 10; ///< A run has hung after this long plus a multiple of the original's time.
    bool brief = false;          ///< See MeasureOptions::brief.
    double abandonSeconds = 0;   ///< See MeasureOptions::abandonSeconds.
    std::optional<LibraryOperation> library;
    Message whyNoLibrary;
    bool wantsSnapshots = false;
    bool wantsTimeline = false;
    bool wantsStartUp = false;
    bool wantsMachineCode = false;
    /// Where there is no `referenceSource`: another variant, whose outputs on the same device this one must match.
    std::optional<Baseline> baseline;
};

/// Extents below zero count as zero.
std::vector<std::int64_t> shapeOf(const std::vector<Expr>& extents, const Values& sizes);
/// Fails with Kind::Input if no memory could hold that many.
std::int64_t elementsOf(const std::vector<std::int64_t>& shape);
/// "n=3, m=5", in the order of the arguments.
Message sizesText(const std::vector<Argument>& arguments, const Values& sizes);
/// "1.5 GiB"
std::string bytesText(double bytes);

} // namespace loopscope::runner
