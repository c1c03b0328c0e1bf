// Chooses the instructions for a contraction, the cells of its panels, and the block of sums.

#include "analysis/contraction.h"

#include <algorithm>

namespace loopscope {
namespace {

InstructionSet bestFor(Type stored, int vectorBytes, const DotSupport& dots) {
    if (vectorBytes >= 64 && (isFloating(stored) ? dots.avx512Bf16 : dots.avx512Vnni))
        return InstructionSet::Avx512;
    return !isFloating(stored) && dots.avxVnni ? InstructionSet::AvxVnni : InstructionSet::Avx2;
}

/// The registers of `cells` each that cover all values of the loop, if that is fewer than `usual`.
int registersFor(const Contraction& contraction, const std::string& loop, int cells, int usual) {
    const poly::Set terms = poly::setOf(contraction.leaf.domain);
    const auto last = poly::greatest(terms, named(loop));
    return last && *last >= 0 && poly::least(terms, named(loop)) >= 0
               ? static_cast<int>(std::min<std::int64_t>(usual, (*last / cells) + 1))
               : usual;
}

} // namespace

BlockProduct blockProductOf(const Contraction& contraction, int vectorBytes, const DotSupport& dots) {
    const ProductMark& mark = contraction.mark;
    BlockProduct product{mark.instructions.value_or(bestFor(contraction.a.stored, vectorBytes, dots)),
                         contraction.a.stored, contraction.b.stored, 1, 1};
    const bool isAmx = product.instructions == InstructionSet::Amx;
    if (product.instructions == InstructionSet::Avx2)
        product.rowType = product.columnType = isFloating(product.rowType) ? Type::F32 : Type::I16;
    else if (!isAmx && !isFloating(product.rowType))
        // VNNI multiplies an unsigned byte by a signed one. Packing moves the rows to the other range if need be.
        product.rowType = isUnsigned(product.columnType) ? Type::I8 : Type::U8;

    const BlockProduct single = product;
    if (mark.rowRegisters > 0) {
        product.rowRegisters = mark.rowRegisters;
        product.columnRegisters = mark.columnRegisters;
        return product;
    }
    if (contraction.rows)
        product.rowRegisters = registersFor(contraction, contraction.rows->name, single.rows(), isAmx ? 2 : 6);
    const bool hasRoom = !isAmx && (product.instructions == InstructionSet::Avx512 || product.rowRegisters <= 2);
    product.columnRegisters = registersFor(contraction, contraction.columns.name, single.columns(), hasRoom ? 4 : 2);
    return product;
}

} // namespace loopscope
