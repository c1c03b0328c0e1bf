// The text of the library's functions.
//
// Vulkan lets `sin` be wrong by 2^-11 and `atan` by 4096 units in the last place, leaves `pow` of negative numbers and
// `%` of negative integers undefined, and lacks half of <math.h>. So each function here reduces its argument to a small
// range, and sums a Taylor series there. `precise` keeps the driver from undoing steps that cancel rounding errors.

#include "emit/glsl_library.h"

#include <map>

namespace loopscope::glsl {
namespace {

using Definitions = std::map<std::string, std::string_view>;

/// "$" stands for the type, which may be a vector's.
const Definitions& forAnyType() {
    static const Definitions definitions{
        {"rem", "$ ls_rem($ a, $ b) { return a - a / b * b; }"},
        {"floor_div", "$ ls_floor_div($ a, $ b) { return (a < 0 ? a - b + 1 : a) / b; }"},
        {"square", "$ ls_square($ x) { return x * x; }"},
        {"to_f16", R"(// The nearest half, ties to even. A conversion to float16_t may truncate.
$ ls_to_f16($ x) {
    $ step = uintBitsToFloat((floatBitsToUint(clamp(abs(x), 6.103515625e-5, 65536.0)) & 0x7f800000u) - (10u << 23));
    precise $ nearest = roundEven(x * uintBitsToFloat(0x7f000000u - floatBitsToUint(step))) * step;
    // This overflows exactly where a half would.
    precise $ scaled = nearest * 5.192296858534828e33;
    return mix(nearest, scaled, isinf(scaled));
})"},
        {"to_bf16", R"($ ls_to_bf16($ x) {
    $ nearest = uintBitsToFloat(floatBitsToUint(x) + 0x7fffu + (floatBitsToUint(x) >> 16 & 1u) & 0xffff0000u);
    return mix(nearest, $(0.0 / 0.0), isnan(x));
})"},
        {"fmin", "$ ls_fmin($ a, $ b) { return b < a || isnan(a) ? b : a; }"},
        {"fmax", "$ ls_fmax($ a, $ b) { return b > a || isnan(a) ? b : a; }"},
        {"fdim", "$ ls_fdim($ a, $ b) { return a <= b ? $(0) : a - b; }"},
        {"round", R"($ ls_round($ x) {
    $ whole = ls_trunc(x);
    return abs(x - whole) >= 0.5 ? whole + sign(x) : whole;
})"},
        {"fmod", R"($ ls_fmod($ x, $ y) {
    precise $ rest = abs(x);
    if (!(abs(y) > 0.0) || isinf(x) || isnan(x))
        return $(0.0 / 0.0);
    int exponent;
    $ digits = 2.0 * frexp(abs(y), exponent);
    // Long division, in which every subtraction is exact.
    for (int steps = 0; steps < 2100 && rest >= abs(y); steps++) {
        bool fits = 2.0 * frexp(rest, exponent) >= digits;
        rest -= ldexp(digits, exponent - (fits ? 1 : 2));
    }
    return ls_copysign(rest, x);
})"},
        {"remainder", R"($ ls_remainder($ x, $ y) {
    $ divisor = abs(y);
    precise $ rest = ls_fmod(abs(x), 2.0 * divisor);
    if (rest > 0.5 * divisor) {
        rest -= divisor;
        rest -= rest >= 0.5 * divisor ? divisor : $(0);
    }
    return rest * ls_copysign($(1), x);
})"},
        {"logb", R"($ ls_logb($ x) {
    int exponent;
    frexp(x, exponent);
    return x == 0.0 ? $(-1.0 / 0.0) : isinf(x) || isnan(x) ? abs(x) : $(exponent - 1);
})"},
    };
    return definitions;
}

const Definitions& forDouble() {
    static const Definitions definitions{
        {"copysign", R"(double ls_copysign(double x, double y) {
    uvec2 bits = unpackDouble2x32(x);
    return packDouble2x32(uvec2(bits.x, bits.y & 0x7fffffffu | unpackDouble2x32(y).y & 0x80000000u));
})"},
        // On some processors, lavapipe 22.3 rounds doubles with the constants for floats.
        {"trunc", R"(double ls_trunc(double x) {
    uvec2 bits = unpackDouble2x32(x);
    int fraction = max(1075 - int(bits.y >> 20 & 0x7ffu), 0);
    uvec2 kept = fraction > 52    ? uvec2(0u, 0x80000000u)
                 : fraction >= 32 ? uvec2(0u, ~0u << (fraction & 31))
                                  : uvec2(~0u << (fraction & 31), ~0u);
    return packDouble2x32(bits & kept);
})"},
        {"floor", "double ls_floor(double x) { double whole = ls_trunc(x); return whole > x ? whole - 1.0 : whole; }"},
        {"ceil", "double ls_ceil(double x) { double whole = ls_trunc(x); return whole < x ? whole + 1.0 : whole; }"},
        {"roundEven", R"(double ls_roundEven(double x) {
    double whole = ls_trunc(x), rest = abs(x - whole);
    return rest > 0.5 || rest == 0.5 && ls_trunc(0.5 * whole) != 0.5 * whole ? whole + sign(x) : whole;
})"},
        {"nextafter", R"(double ls_nextafter(double x, double y) {
    if (x == y || isnan(x) || isnan(y))
        return isnan(x) ? x : y;
    uvec2 bits = unpackDouble2x32(x == 0.0 ? ls_copysign(x, y) : x);
    bool grows = x == 0.0 || (x < y) == (x > 0.0);
    return packDouble2x32(grows ? bits + uvec2(1u, bits.x == 0xffffffffu) : bits - uvec2(1u, bits.x == 0u));
})"},
        {"hypot", R"(double ls_hypot(double x, double y) {
    double large = max(abs(x), abs(y));
    double scale = large > 1e150lf ? 1e-200lf : large < 1e-150lf ? 1e200lf : 1.0lf;
    precise double root = sqrt(ls_square(x * scale) + ls_square(y * scale)) / scale;
    return isinf(x) || isinf(y) ? 1.0lf / 0.0lf : root;
})"},
    };
    return definitions;
}

const Definitions& forFloat() {
    static const Definitions definitions{
        {"copysign", R"(float ls_copysign(float x, float y) {
    return uintBitsToFloat(floatBitsToUint(x) & 0x7fffffffu | floatBitsToUint(y) & 0x80000000u);
})"},
        {"trunc", "float ls_trunc(float x) { return trunc(x); }"},
        {"nextafter", R"(float ls_nextafter(float x, float y) {
    if (x == y || isnan(x) || isnan(y))
        return isnan(x) ? x : y;
    int bits = floatBitsToInt(x == 0.0 ? ls_copysign(x, y) : x);
    return intBitsToFloat(x == 0.0 || (x < y) == (x > 0.0) ? bits + 1 : bits - 1);
})"},
        {"hypot", R"(float ls_hypot(float x, float y) {
    float large = max(abs(x), abs(y));
    float scale = large > 1e18 ? 1.0 / 1.1805916e21 : large < 1e-18 ? 1.1805916e21 : 1.0;
    precise float root = sqrt(ls_square(x * scale) + ls_square(y * scale)) / scale;
    return isinf(x) || isinf(y) ? 1.0 / 0.0 : root;
})"},

        {"expm1_small", R"(float ls_expm1_small(float r) {
    return r + r * r * (0.5 + r * (1.0 / 6 + r * (1.0 / 24 + r * (1.0 / 120 + r * (1.0 / 720 + r / 5040)))));
})"},
        {"exp_scaled", R"(// exp(r) * 2^k, for a small r and a whole k
float ls_exp_scaled(float r, float k) {
    int power = int(clamp(k, -200.0, 200.0));
    precise float result = (1.0 + ls_expm1_small(r)) * intBitsToFloat(127 + (power >> 1) << 23) *
                           intBitsToFloat(127 + power - (power >> 1) << 23);
    return result;
})"},
        {"exp", R"(float ls_exp(float x) {
    float bounded = clamp(x, -110.0, 110.0);
    float k = roundEven(bounded * 1.44269504);
    precise float r = bounded - k * 0.693145751953125 - k * 1.42860682e-6;
    return isnan(x) ? x : ls_exp_scaled(r, k);
})"},
        {"exp2", R"(float ls_exp2(float x) {
    float bounded = clamp(x, -160.0, 160.0);
    float k = roundEven(bounded);
    precise float r = (bounded - k) * 0.693147181;
    return isnan(x) ? x : ls_exp_scaled(r, k);
})"},
        {"expm1", "float ls_expm1(float x) { return abs(x) < 0.35 ? ls_expm1_small(x) : ls_exp(x) - 1.0; }"},
        {"log_split", R"(// log(x / 2^k), with the whole k that brings it nearest to 0
float ls_log_split(float x, out float k) {
    int power = floatBitsToInt(x) - 0x3f3504f3 >> 23;
    float m = intBitsToFloat(floatBitsToInt(x) - (power << 23));
    precise float s = (m - 1.0) / (m + 1.0);
    float t = s * s;
    k = float(power);
    if (!(x > 0.0) || isinf(x))
        return x == 0.0 ? -1.0 / 0.0 : x > 0.0 ? x : 0.0 / 0.0;
    return 2.0 * s + s * t * (2.0 / 3 + t * (2.0 / 5 + t * (2.0 / 7 + t * (2.0 / 9))));
})"},
        {"log", R"(float ls_log(float x) {
    float k, rest = ls_log_split(x, k);
    precise float sum = k * 0.693145751953125 + (k * 1.42860682e-6 + rest);
    return sum;
})"},
        {"log2", R"(float ls_log2(float x) {
    float k, rest = ls_log_split(x, k);
    return k + rest * 1.44269504;
})"},
        {"log10", R"(float ls_log10(float x) {
    const float powers[] = {1.0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10};
    float k, rest = ls_log_split(x, k);
    precise float sum = k * 0.301025390625 + (k * 4.60503898e-6 + rest * 0.434294482);
    int digits = clamp(int(sum + 0.5), 0, 10);
    return x == powers[digits] ? float(digits) : sum;
})"},
        {"log1p", R"(float ls_log1p(float x) {
    precise float sum = 1.0 + x;
    precise float kept = sum - 1.0;
    return kept == 0.0 ? x : ls_log(sum) * (x > 1e7 ? 1.0 : x / kept);
})"},
        {"high", R"(// The first 12 bits of x. The product of two such numbers is exact.
float ls_high(float x) { return uintBitsToFloat(floatBitsToUint(x) & 0xfffff000u); })"},
        {"pow", R"(float ls_pow(float x, float y) {
    bool isWhole = y == trunc(y);
    if (isWhole && abs(y) < 16.0) {
        int n = int(abs(y));
        float x2 = x * x, x4 = x2 * x2;
        float product = ((n & 1) != 0 ? x : 1.0) * ((n & 2) != 0 ? x2 : 1.0) * ((n & 4) != 0 ? x4 : 1.0) *
                        ((n & 8) != 0 ? x4 * x4 : 1.0);
        return y < 0.0 ? 1.0 / product : product;
    }
    if (x == 1.0)
        return x;
    if (isnan(x) || isnan(y) || x < 0.0 && !isinf(x) && !isWhole)
        return 0.0 / 0.0;
    float factor = isWhole && 0.5 * y != trunc(0.5 * y) ? ls_copysign(1.0, x) : 1.0;
    float k, rest = ls_log_split(abs(x), k);
    float estimate = y * (k + rest * 1.44269504);
    if (abs(x) == 1.0 || abs(estimate) > 160.0)
        return factor * (abs(x) == 1.0 ? 1.0 : estimate > 0.0 ? 1.0 / 0.0 : 0.0);
    // y magnifies the error of log2(x), so that is found as a sum of two terms.
    precise float f = intBitsToFloat(floatBitsToInt(abs(x)) - (int(k) << 23)) - 1.0;
    precise float s = f / (f + 2.0), s1 = ls_high(s), t = s * s;
    precise float s2 = (f - 2.0 * s1 - s1 * ls_high(f) - s1 * (f - ls_high(f))) / (f + 2.0);
    precise float tail = s2 + s * t * (1.0 / 3 + t * (1.0 / 5 + t * (1.0 / 7 + t * (1.0 / 9 + t / 11))));
    precise float large = 2.884765625 * s1, small = 6.24456778e-4 * s1 + 2.88539008 * tail;
    precise float log1 = ls_high(k + large + small), log2 = k - log1 + large + small;
    float whole = roundEven(estimate);
    precise float r = (ls_high(y) * log1 - whole + (y - ls_high(y)) * log1 + y * log2) * 0.693147181;
    return factor * ls_exp_scaled(r, whole);
})"},
        {"cbrt", R"(float ls_cbrt(float x) {
    float guess = ls_exp2(ls_log2(abs(x)) / 3.0);
    precise float root = guess - (guess - abs(x) / (guess * guess)) / 3.0;
    return x == 0.0 || isinf(x) ? x : ls_copysign(root, x);
})"},

        {"sinh", R"(float ls_sinh(float x) {
    float t = ls_expm1(abs(x) < 20.0 ? abs(x) : 0.5 * abs(x));
    precise float size = abs(x) < 20.0 ? 0.5 * (t + t / (t + 1.0)) : 0.5 * (t + 1.0) * (t + 1.0);
    return ls_copysign(size, x);
})"},
        {"cosh", R"(float ls_cosh(float x) {
    float t = ls_exp(abs(x) < 20.0 ? abs(x) : 0.5 * abs(x));
    precise float size = abs(x) < 20.0 ? 0.5 * (t + 1.0 / t) : 0.5 * t * t;
    return size;
})"},
        {"tanh", R"(float ls_tanh(float x) {
    float t = ls_expm1(2.0 * abs(x));
    return ls_copysign(abs(x) > 10.0 ? 1.0 : t / (t + 2.0), x);
})"},
        {"asinh", R"(float ls_asinh(float x) {
    float a = abs(x);
    return ls_copysign(a > 1e4 ? ls_log(a) + 0.693147181 : ls_log1p(a + a * a / (1.0 + sqrt(1.0 + a * a))), x);
})"},
        {"acosh", R"(float ls_acosh(float x) {
    precise float t = x - 1.0;
    return x < 1.0 ? 0.0 / 0.0 : x > 1e4 ? ls_log(x) + 0.693147181 : ls_log1p(t + sqrt(t * (t + 2.0)));
})"},
        {"atanh", R"(float ls_atanh(float x) {
    return ls_copysign(abs(x) > 1.0 ? 0.0 / 0.0 : 0.5 * ls_log1p(2.0 * abs(x) / (1.0 - abs(x))), x);
})"},

        {"reduce", R"(// |x| less the nearest multiple of pi / 2, and that multiple's low bits
float ls_reduce(float x, out uint quarters) {
    float a = abs(x), k = roundEven(a * 0.636619772);
    quarters = uint(k);
    precise float r = a - k * 1.5703125 - k * 4.837512969970703e-4 - k * 7.549533620476723e-8 - k * 2.56334407e-12;
    if (a < 256.0)
        return r;
    // Of the bits of 2 / pi, only 96 can change the product's fraction.
    const uint bits[] = {0u, 0xa2f9836eu, 0x4e441529u, 0xfc2757d1u, 0xf534ddc0u, 0xdb629599u, 0x3c439041u, 0xfe5163abu};
    uint from = (floatBitsToUint(a) >> 23) - 120u, at = from / 32u, shift = from % 32u;
    uvec3 upper, lower, window = uvec3(bits[at], bits[at + 1u], bits[at + 2u]) << shift |
                                 uvec3(bits[at + 1u], bits[at + 2u], bits[at + 3u]) >> 1 >> 31u - shift;
    umulExtended(window, uvec3(floatBitsToUint(a) & 0x7fffffu | 0x800000u), upper, lower);
    uint carry, low = uaddCarry(lower.y, upper.z, carry), high = lower.x + upper.y + carry;
    quarters = high + 0x20000000u >> 30;
    // The fraction as a sum of two terms of one sign.
    int fraction = int(high - (quarters << 30));
    r = fraction < 0 ? float(fraction + 1) - float(~low) / 4294967296.0 : float(fraction) + float(low) / 4294967296.0;
    return isinf(x) || isnan(x) ? 0.0 / 0.0 : r * 1.46291808e-9;
})"},
        {"sin_turned", R"(// sin(r + quarters * pi / 2), for a small r
float ls_sin_turned(float r, uint quarters) {
    float t = r * r;
    float size = (quarters & 1u) == 0u ? r - r * t * (1.0 / 6 - t * (1.0 / 120 - t * (1.0 / 5040 - t / 362880)))
        : 1.0 - t * (0.5 - t * (1.0 / 24 - t * (1.0 / 720 - t * (1.0 / 40320 - t / 3628800))));
    return (quarters & 2u) == 0u ? size : -size;
})"},
        {"sin", R"(float ls_sin(float x) {
    uint quarters;
    float r = ls_reduce(x, quarters);
    return ls_sin_turned(r, quarters) * ls_copysign(1.0, x);
})"},
        {"cos", R"(float ls_cos(float x) {
    uint quarters;
    float r = ls_reduce(x, quarters);
    return ls_sin_turned(r, quarters + 1u);
})"},
        {"tan", R"(float ls_tan(float x) {
    uint quarters;
    float r = ls_reduce(x, quarters);
    return ls_sin_turned(r, quarters) / ls_sin_turned(r, quarters + 1u) * ls_copysign(1.0, x);
})"},
        {"atan", R"(float ls_atan(float x) {
    float a = abs(x), eighths = a > 2.41421356 ? 2.0 : a > 0.414213562 ? 1.0 : 0.0;
    float r = eighths == 2.0 ? -1.0 / a : (a - eighths) / (1.0 + eighths * a), t = r * r;
    float tail = 1.0 / 9 - t * (1.0 / 11 - t * (1.0 / 13 - t * (1.0 / 15 - t / 17)));
    return ls_copysign(eighths * 0.785398163 + (r - r * t * (1.0 / 3 - t * (1.0 / 5 - t * (1.0 / 7 - t * tail)))), x);
})"},
        {"atan2", R"(float ls_atan2(float y, float x) {
    float angle = ls_atan(abs(x) == abs(y) ? float(y != 0.0) : abs(y) / abs(x));
    return ls_copysign(floatBitsToInt(x) < 0 ? 3.14159265 - angle : angle, y);
})"},
        {"leg", R"(// sqrt(1 - x * x)
float ls_leg(float x) {
    precise float area = (1.0 - x) * (1.0 + x);
    return area < 0.0 ? 0.0 / 0.0 : sqrt(area);
})"},
        {"asin", "float ls_asin(float x) { return ls_atan2(x, ls_leg(x)); }"},
        {"acos", "float ls_acos(float x) { return ls_atan2(ls_leg(x), x); }"},

        {"erfc", R"(// The integral of exp(-t * t) / (t * t + x * x) by the midpoint rule, and the term of its pole
float ls_erfc(float x) {
    float a = min(abs(x), 11.0), t = a * a;
    float sum = 0.868815056 / (t + 0.140625) + 0.282062952 / (t + 1.265625) + 0.0297292164 / (t + 3.515625) +
                1.01727784e-3 / (t + 6.890625) + 1.13009360e-5 / (t + 11.390625) + 4.07575393e-8 / (t + 17.015625);
    float high = ls_high(a);
    precise float gauss = ls_exp(-high * high) * ls_exp((high - a) * (high + a));
    float tail = 0.477464829 * a * sum * gauss + (a < 4.18879 ? 2.0 / (1.0 + ls_exp(8.37758041 * a)) : 0.0);
    return isnan(x) ? x : x < 0.0 ? 2.0 - tail : tail;
})"},
        {"erf", R"(float ls_erf(float x) {
    float t = x * x;
    if (t < 0.25)
        return 1.12837917 * (x - x * t * (1.0 / 3 - t * (1.0 / 10 - t * (1.0 / 42 - t * (1.0 / 216 - t / 1320)))));
    return ls_copysign(1.0 - ls_erfc(abs(x)), x);
})"},
        {"tgamma", R"(// The series of 1 / gamma(1 + r), then gamma(x + 1) = x * gamma(x)
float ls_tgamma(float x) {
    float whole = roundEven(x);
    if (x > 36.0 || isnan(x) || x == whole && x <= 0.0)
        return x < 0.0 || isnan(x) ? 0.0 / 0.0 : ls_copysign(1.0 / 0.0, x);
    precise float r = x - whole;
    float tail = -9.62197153e-3 + r * (7.21894325e-3 + r * (-1.16516759e-3 + r * (-2.15241674e-4 + r * 1.28050282e-4)));
    tail = -0.655878072 + r * (-0.0420026350 + r * (0.166538611 + r * (-0.0421977346 + r * tail)));
    float result = 1.0 / (1.0 + r * (0.577215665 + r * tail));
    for (float k = 1.0; k < whole; k++)
        result *= r + k;
    for (float k = 0.0; k >= max(whole, -50.0); k--)
        result /= r + k;
    return result;
})"},
    };
    return definitions;
}

} // namespace

std::string definitionOf(const std::string& name, const std::string& type) {
    const Definitions& definitions = forAnyType().contains(name) ? forAnyType()
                                     : type == "float"           ? forFloat()
                                                                 : forDouble();
    const auto found = definitions.find(name);
    std::string text;
    for (const char letter : found == definitions.end() ? "" : found->second)
        text += letter == '$' ? type : std::string(1, letter);
    return text;
}

} // namespace loopscope::glsl
