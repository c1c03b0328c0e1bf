// How `amx` and `dot` steps ran, in the words that the command line and the window share.
#pragma once

#include "ir/program.h"
#include "runner/report.h"

namespace loopscope {

/// Whether it has an `amx` or `dot` step, and whether an `amx` step.
bool hasProducts(const Program& program);
bool hasAmx(const Program& program);

/// The second device of Kind::Cpu.
bool isAmxDevice(const Device& device);
/// "AVX-512 VNNI", "AVX-VNNI"
std::vector<std::string> namesOf(const DotSupport& dots);

/// "AMX ran", "AMX emulated", "AVX-512 VNNI did not run"
Message badgeOf(const ProductUse& use);
/// The different ones of a measurement, between commas. Empty if it has none.
Message badgesOf(const Measurement& measured);
/// If so, its time is not that of the instructions that its steps name.
bool tookFallback(const Measurement& measured);
/// What ran in its place and why, as a sentence.
Message storyOf(const ProductUse& use);

/// "tdpbusd (AMX-INT8): u8 × i8 → i32, in blocks of 32 × 32 sums"
Message instructionText(const BlockProduct& product);

struct RegisterUse {
    int sums = 0;
    int rowOperand = 0;
    int columnOperand = 0;
    int products = 0; ///< Where they are made apart from their addition.
    int free = 0;
};
RegisterUse registerUseOf(const BlockProduct& product);
/// "8 of 8 tile registers: 4 for sums, 2 + 2 for operands"
Message registersText(const BlockProduct& product);

/// "412 of a nominal 1024 operations a cycle (40 %), at a measured 2.90 GHz"
Message peakText(const PeakShare& peak);
Message breakEvenText(const Packing& packing);
/// "AMX used", "AMX not used, because …"
Message amxText(const LibraryTime& library);

struct Rate {
    double billionsPerSecond = 0;
    bool ofIntegers = false;

    const char* unit() const { return ofIntegers ? "GOP/s" : "GFLOP/s"; }
};
/// Of the contractions where they ran on their instructions, and else of the floating-point operations. Unset if there
/// is no time, or if the operations that matter were not counted.
std::optional<Rate> rateOf(const Measurement& measured);

} // namespace loopscope
