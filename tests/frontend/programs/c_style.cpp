// C++ in the style of C.
#include "harness.h"
#include <algorithm>
#include <cmath>
#include <cstdint>

using namespace std;
using real = float;
constexpr int kBlock = 4;

struct Point {
    real x, y;
};

namespace image {

inline real halve(real x) {
    return x / 2;
}

void blocked(int n, const real* __restrict in, real* __restrict out) {
    for (int b = 0; b < n; b += kBlock)
        for (auto i = b; i < std::min(b + kBlock, n); ++i)
            out[i] = halve(std::sqrt(std::abs(in[i]))) + max(in[i], 0.0f);
}

} // namespace image

extern "C" void casts(std::size_t n, const real* in, std::uint8_t* out) {
    for (std::size_t i = 0; i < n; ++i) {
        const bool negative = in[i] < 0;
        out[i] = static_cast<std::uint8_t>(int(in[i] * 100) + (negative ? 128 : 0));
    }
}

void points(int n, Point* p) {
    for (int i = 1; i < n; i++) {
        Point before = p[i - 1];
        before.x += p[i].y;
        p[i] = before;
    }
}

void clamped(int n, const real* in, real* out) {
    for (int i = 0; i < n; i++) {
        real sum = 0;
        for (int k = -1; k <= 1; k++)
            sum += in[std::clamp(i + k, 0, n - 1)];
        out[i] = std::clamp(sum, -0.25f, 0.5f) + clamp<real>(i, 2, 5);
    }
}

int main() {
    RUN(clamped(n, floats[0], floats[1]))
    RUN(image::blocked(n, floats[0], floats[1]))
    RUN(casts(n, floats[0], bytes[0]))
    RUN(points(n, (Point*)floats[0]))
}
