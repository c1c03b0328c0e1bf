#include "ir/type.h"

#include <array>

namespace loopscope {
namespace {

struct Facts {
    int bytes;
    std::string_view cName;
    std::string_view shortName;
};

const Facts& factsOf(Type type) {
    static constexpr std::array<Facts, 13> facts{{{1, "signed char", "i8"},
                                                  {1, "unsigned char", "u8"},
                                                  {2, "short", "i16"},
                                                  {2, "unsigned short", "u16"},
                                                  {4, "int", "i32"},
                                                  {4, "unsigned", "u32"},
                                                  {8, "long long", "i64"},
                                                  {8, "unsigned long long", "u64"},
                                                  {4, "float", "f32"},
                                                  {8, "double", "f64"},
                                                  {2, "_Float16", "f16"},
                                                  {2, "__bf16", "bf16"},
                                                  {8, "long long", "index"}}};
    return facts.at(static_cast<std::size_t>(type));
}

} // namespace

int bytesOf(Type type) {
    return factsOf(type).bytes;
}

bool isFloating(Type type) {
    return type == Type::F32 || type == Type::F64 || type == Type::F16 || type == Type::BF16;
}

bool isUnsigned(Type type) {
    return type == Type::U8 || type == Type::U16 || type == Type::U32 || type == Type::U64;
}

bool isNarrow(Type type) {
    return type == Type::F16 || type == Type::BF16;
}

Type signedOfBytes(int bytes) {
    return bytes == 1 ? Type::I8 : bytes == 2 ? Type::I16 : bytes == 4 ? Type::I32 : Type::I64;
}

std::string_view cName(Type type) {
    return factsOf(type).cName;
}

std::string_view shortName(Type type) {
    return factsOf(type).shortName;
}

} // namespace loopscope
