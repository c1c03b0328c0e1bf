#include "emit/c_halves.h"

#include <fmt/format.h>

namespace loopscope {
namespace {

constexpr const char* widenF16 = R"(static inline float $(unsigned short bits) {
#if defined(__FLT16_MANT_DIG__) && (defined(__F16C__) || defined(__aarch64__))
    _Float16 half;
    __builtin_memcpy(&half, &bits, 2);
    return half;
#else
    unsigned wide = (bits & 0x7fffu) << 13;
    float x = (float)(bits & 0x3ff) / 16777216.0f;
    if (bits & 0x7c00) wide += (bits & 0x7c00) == 0x7c00 ? 0x70000000u : 0x38000000u;
    else __builtin_memcpy(&wide, &x, 4);
    wide |= (bits & 0x8000u) << 16;
    __builtin_memcpy(&x, &wide, 4);
    return x;
#endif
})";

constexpr const char* narrowF16 = R"(static inline unsigned short $(float x) {
#if defined(__FLT16_MANT_DIG__) && (defined(__F16C__) || defined(__aarch64__))
    const _Float16 half = (_Float16)x;
    unsigned short bits;
    __builtin_memcpy(&bits, &half, 2);
    return bits;
#else
    // Beside 0.5, a float's last bit is worth the least denormal half.
    const float shifted = __builtin_fabsf(x) + 0.5f;
    unsigned bits, denormal;
    __builtin_memcpy(&bits, &x, 4);
    __builtin_memcpy(&denormal, &shifted, 4);
    const unsigned size = bits & 0x7fffffff, normal = (size - 0x38000000 + 0xfff + (size >> 13 & 1)) >> 13;
    return (unsigned short)((bits >> 16 & 0x8000) | (size > 0x7f800000    ? 0x7e00
                                                     : size >= 0x47800000 ? 0x7c00
                                                     : size < 0x38800000  ? denormal - 0x3f000000
                                                                          : normal));
#endif
})";

constexpr const char* widenBf16 = R"(static inline float $(unsigned short bits) {
    const unsigned wide = (unsigned)bits << 16;
    float x;
    __builtin_memcpy(&x, &wide, 4);
    return x;
})";

constexpr const char* narrowBf16 = R"(static inline unsigned short $(float x) {
    unsigned bits;
    __builtin_memcpy(&bits, &x, 4);
    return (unsigned short)(((bits & 0x7fffffff) > 0x7f800000 ? bits | 0x400000 : bits + 0x7fff + (bits >> 16 & 1)) >> 16);
})";

/// gcc converts vectors of halves lane by lane unless it is told the instruction. Empty if there is none.
std::string gccInstruction(const VectorConversion& conversion) {
    const auto vector = [](const char* lane, int bytes) {
        return fmt::format("({} __attribute__((vector_size({}))))", lane, bytes);
    };
    const std::string shorts = vector("short", 2 * conversion.lanes);
    const std::string pair = vector("long long", 16);
    if (conversion.lanes == 4)
        return conversion.widens ? "__builtin_ia32_vcvtph2ps(" + vector("short", 16) + pair + "{(long long)(v), 0})"
                                 : "(" + pair + "__builtin_ia32_vcvtps2ph(v, 0))[0]";
    if (conversion.lanes == 8)
        return conversion.widens ? "__builtin_ia32_vcvtph2ps256(" + shorts + "(v))"
                                 : "__builtin_ia32_vcvtps2ph256(v, 0)";
    if (conversion.lanes == 16)
        return conversion.widens
                   ? "__builtin_ia32_vcvtph2ps512_mask(" + shorts + "(v), (" + conversion.to + "){0}, 0xffff, 4)"
                   : "__builtin_ia32_vcvtps2ph512_mask(v, 0, " + shorts + "{0}, 0xffff)";
    return {};
}

} // namespace

std::string scalarConversion(Type narrow, bool widens) {
    if (narrow == Type::F16)
        return widens ? widenF16 : narrowF16;
    return widens ? widenBf16 : narrowBf16;
}

std::string vectorConversion(const VectorConversion& conversion, const std::string& name) {
    const auto& [narrow, widens, lanes, from, to, scalar, bits] = conversion;
    if (narrow == Type::BF16 && widens)
        return fmt::format("#define $(v) (({})(__builtin_convertvector(v, {}) << 16))", to, bits);
    if (narrow == Type::BF16)
        return fmt::format("#define $(v) __extension__({{ \\\n"
                           "    const {0} bits_ = ({0})(v), nan_ = ({0})((bits_ & 0x7fffffff) > 0x7f800000); \\\n"
                           "    __builtin_convertvector(((bits_ | (nan_ & 0x400000)) + "
                           "(~nan_ & (0x7fff + (bits_ >> 16 & 1)))) >> 16, {1}); }})",
                           bits, to);
    const std::string instruction = gccInstruction(conversion);
    const std::string byLanes =
        fmt::format("#define {0}(v) __extension__({{ \\\n"
                    "    const {1} from_ = (v); {2} to_ = {{0}}; \\\n"
                    "    for (int lane_ = 0; lane_ < {3}; lane_++) to_[lane_] = {4}(from_[lane_]); \\\n"
                    "    to_; }})",
                    instruction.empty() ? "$" : name, from, to, lanes, scalar);
    return instruction.empty()
               ? byLanes
               : fmt::format("#if defined({}) && !defined(__clang__)\n#define $(v) (({}){})\n#else\n{}\n#endif",
                             lanes == 16 ? "__AVX512F__" : "__F16C__", to, instruction, byLanes);
}

} // namespace loopscope
