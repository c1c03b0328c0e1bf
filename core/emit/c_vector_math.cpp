#include "emit/c_vector_math.h"

#include "lower/lower.h"

#include <fmt/format.h>

namespace loopscope {
namespace {

/// gcc's name for the instruction, with its arguments. clang has the same for rounding only.
std::string builtinFor(const Expr& call, int bytes, const std::string& type) {
    const std::string width = bytes == 16 ? "" : std::to_string(8 * bytes);
    if (const auto mode = roundsToWhole(call->text))
        return bytes == 64 ? fmt::format("rndscaleps_mask(v, {}, ({}){{0}}, 0xffff, 4)", *mode, type)
                           : fmt::format("roundps{}(v, {})", width, *mode);
    const char* lane = call->type == Type::F32 ? "ps" : "pd";
    return bytes == 64 ? fmt::format("sqrt{}512_mask(v, ({}){{0}}, -1, 4)", lane, type)
                       : fmt::format("sqrt{}{}(v)", lane, width);
}

} // namespace

std::string vectorFunction(const Expr& call, const std::string& type, const std::string& name) {
    std::string byLanes;
    for (int lane = 0; lane < call->lanes; ++lane)
        byLanes += fmt::format("{}__builtin_{}((v)[{}])", lane == 0 ? "" : ", ", call->text, lane);
    const int bytes = call->lanes * bytesOf(call->type);
    if (bytes != 16 && bytes != 32 && bytes != 64)
        return fmt::format("#define $(v) (({}){{{}}})", type, byLanes);
    const char* feature = bytes == 64 ? "__AVX512F__" : bytes == 32 ? "__AVX__" : "__SSE4_1__";
    const std::string builtin = fmt::format("(v) (({})__builtin_ia32_{})\n", type, builtinFor(call, bytes, type));
    const std::string choice =
        roundsToWhole(call->text)
            ? fmt::format("#ifdef {}\n#define ${}", feature, builtin)
            : fmt::format(
                  "#if defined({}) && !defined(__clang__)\n#define ${}"
                  "#elif defined(__clang__) && __clang_major__ >= 18\n#define {}(v) __builtin_elementwise_sqrt(v)\n",
                  feature, builtin, name);
    return fmt::format("{}#else\n#define {}(v) (({}){{{}}})\n#endif", choice, name, type, byLanes);
}

} // namespace loopscope
