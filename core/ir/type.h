// The scalar types that kernels compute with.
#pragma once

#include <string_view>

namespace loopscope {

/// `Index` is the mathematical integer of bounds, subscripts and conditions on counters: it never wraps, so such
/// expressions may be rearranged. Generated code holds it in Kernel::indexType.
/// F16 and BF16 only describe memory (Variable::storedAs, `precision`) until lowering narrows the cells.
enum class Type { I8, U8, I16, U16, I32, U32, I64, U64, F32, F64, F16, BF16, Index };

int bytesOf(Type type);
bool isFloating(Type type);
bool isUnsigned(Type type);
/// F16 or BF16.
bool isNarrow(Type type);
/// The signed integer type of that many bytes.
Type signedOfBytes(int bytes);
/// As C spells it without headers: "unsigned char", "long long".
std::string_view cName(Type type);
/// "u8", "f32".
std::string_view shortName(Type type);

} // namespace loopscope
