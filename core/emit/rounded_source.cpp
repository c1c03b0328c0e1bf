#include "emit/rounded_source.h"

#include "emit/standalone.h"
#include "lower/storage.h"

#include <algorithm>

namespace loopscope {
namespace {

// On purpose this shares nothing with the conversions in the code that it checks.
constexpr const char* rounding = R"(#ifdef LOOPSCOPE_UNROUNDED
#define loopscope_round_f16(x) (x)
#define loopscope_round_bf16(x) (x)
#else
static inline float loopscope_round(float x, int digits, int leastExponent, double greatest) {
    unsigned bits;
    __builtin_memcpy(&bits, &x, 4);
    const int own = (int)(bits >> 23 & 255) - 127, exponent = own > leastExponent ? own : leastExponent;
    // A double whose last bit is worth the narrow type's.
    const unsigned long long largeBits = (unsigned long long)(exponent - digits + 53 + 1023) << 52 | 1ull << 51;
    double large;
    __builtin_memcpy(&large, &largeBits, 8);
    large = __builtin_copysign(large, x);
    const double size = __builtin_fabs(x + large - large);
    return __builtin_copysignf(size > greatest ? __builtin_inff() : (float)size, x);
}
#define loopscope_round_f16(x) loopscope_round(x, 11, -14, 65504.0)
#define loopscope_round_bf16(x) loopscope_round(x, 8, -126, 0x1.fep127)
#endif

)";

} // namespace

bool roundsResults(const Program& program) {
    bool casts = false;
    for (const Statement& statement : program.kernel->statements)
        visit(statement.body, [&](const Expr& expr) { casts = casts || isNarrow(expr->type); });
    return casts || !program.narrowArithmetic.empty() ||
           std::ranges::any_of(program.precisions,
                               [&](const auto& narrowed) { return program.kernel->writes(narrowed.first); });
}

Result<std::string> emitRoundedSource(const Program& program) {
    return attempt([&] {
        auto plain = std::make_shared<Kernel>(*program.kernel);
        plain->preconditions.clear();
        Block nest = lowerRoundings(program);
        // The fallback of generated code rounds only where the source does.
        if (const Expr condition = allOf(program.kernel->preconditions); !constantOf(condition))
            nest = {Code{If{condition}, nest, lowerRoundings(programOf(plain))}};
        // Like the original, it takes floats for the arguments that are declared in 16 bits.
        for (Variable& variable : plain->variables)
            variable.storedAs.reset();
        return rounding + standaloneFile(programOf(plain), {.nest = nest}, {}).text;
    });
}

} // namespace loopscope
