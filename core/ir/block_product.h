// What `amx` and `dot` run a contraction on: a routine that multiplies a packed panel of rows by one of columns, and
// keeps a block of sums in registers meanwhile.
#pragma once

#include "ir/type.h"

#include <string>

namespace loopscope {

enum class InstructionSet {
    Amx,
    Avx512, ///< With VNNI or BF16.
    AvxVnni,
    Avx2, ///< It has no exact sums of 8-bit products and no bf16, so the operands are widened as they are packed.
};

/// The dot-product instructions that a processor has beyond AVX2.
struct DotSupport {
    bool avx512Vnni = false;
    bool avx512Bf16 = false;
    bool avxVnni = false;

    bool operator==(const DotSupport&) const = default;
};

struct BlockProduct {
    InstructionSet instructions = InstructionSet::Amx;
    /// The cells of the two packed panels.
    Type rowType = Type::I8;
    Type columnType = Type::I8;
    /// The block of sums, in registers.
    int rowRegisters = 2;
    int columnRegisters = 2;

    /// The block of sums, in cells.
    int rows() const;
    int columns() const;
    /// I32 or F32.
    Type sumType() const;
    /// The neighbouring terms that one lane of an instruction adds up, which share 32 bits.
    int group() const;
    /// The panels' depth is padded to a multiple of this many terms.
    int depthStep() const;

    int registersUsed() const;
    int registersAvailable() const;
    /// Multiplications and additions that one core can do in a cycle at most, by the makers' figures.
    int peakPerCycle() const;
    /// "AMX-INT8", "AVX-512 VNNI"
    std::string name() const;
    /// "tdpbssd"
    std::string instruction() const;

    bool operator==(const BlockProduct&) const = default;
};

} // namespace loopscope
