#include "ir/block_product.h"

namespace loopscope {
namespace {

constexpr int tileRows = 16;

/// The sums in a vector, or in a row of a tile.
int lanesOf(InstructionSet instructions) {
    return instructions == InstructionSet::Amx || instructions == InstructionSet::Avx512 ? 16 : 8;
}

} // namespace

int BlockProduct::rows() const {
    return rowRegisters * (instructions == InstructionSet::Amx ? tileRows : 1);
}

int BlockProduct::columns() const {
    return columnRegisters * lanesOf(instructions);
}

Type BlockProduct::sumType() const {
    return isFloating(rowType) ? Type::F32 : Type::I32;
}

int BlockProduct::group() const {
    return 4 / bytesOf(rowType);
}

int BlockProduct::depthStep() const {
    return group() * (instructions == InstructionSet::Amx ? tileRows : 1);
}

int BlockProduct::registersUsed() const {
    // Vectors take the rows in turn through one register, and AVX2 needs another for products before they are added.
    const int forRows = instructions == InstructionSet::Amx ? rowRegisters : rowType == Type::I16 ? 2 : 1;
    return rowRegisters * columnRegisters + forRows + columnRegisters;
}

int BlockProduct::registersAvailable() const {
    return instructions == InstructionSet::Amx ? 8 : instructions == InstructionSet::Avx512 ? 32 : 16;
}

int BlockProduct::peakPerCycle() const {
    // The tile unit takes in one row a cycle; the vector units start two instructions.
    return 2 * group() * lanesOf(instructions) * (instructions == InstructionSet::Amx ? tileRows : 2);
}

std::string BlockProduct::name() const {
    switch (instructions) {
    case InstructionSet::Amx: return isFloating(rowType) ? "AMX-BF16" : "AMX-INT8";
    case InstructionSet::Avx512: return isFloating(rowType) ? "AVX-512 BF16" : "AVX-512 VNNI";
    case InstructionSet::AvxVnni: return "AVX-VNNI";
    case InstructionSet::Avx2: break;
    }
    return "AVX2";
}

std::string BlockProduct::instruction() const {
    const auto sign = [](Type type) { return isUnsigned(type) ? "u" : "s"; };
    if (instructions == InstructionSet::Amx)
        return isFloating(rowType) ? "tdpbf16ps" : std::string("tdpb") + sign(rowType) + sign(columnType) + "d";
    if (instructions == InstructionSet::Avx2)
        return isFloating(rowType) ? "vfmadd231ps" : "vpmaddwd";
    return isFloating(rowType) ? "vdpbf16ps" : "vpdpbusd";
}

} // namespace loopscope
