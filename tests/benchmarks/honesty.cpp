// Whether verdicts on two times can be trusted: a kernel against itself should be a tie, and against a tenth more work
// it should not. Each time comes from a measurement of its own, as in the window.
#include "device/bench.h"
#include "device/contrast.h"
#include "frontend/frontend.h"

#include <fmt/format.h>

using namespace loopscope;

namespace {

constexpr int trials = 20;
/// Its time is in proportion to `m`, and its data does not depend on that.
constexpr const char* source = "void f(int m, int n, float A[n][n], float x[n], float y[n]) {\n"
                               "    for (int i = 0; i < n; i++)\n"
                               "        for (int t = 0; t < m; t++)\n"
                               "            for (int j = 0; j < n; j++)\n"
                               "                y[i] += A[i][j] * x[j];\n"
                               "}\n";

void judge(const std::string& device) {
    const Program program = programOf(*readKernel("f.c", source));
    Bench bench;
    const auto timeAt = [&](std::int64_t repeats) {
        const Measurement measured = *bench.measure(program, {.device = device, .sizes = {{"m", repeats}, {"n", 256}}});
        if (!measured.timing)
            fail(Failure::Kind::Device, measured.mismatch);
        return *measured.timing;
    };
    int ties = 0;
    int detections = 0;
    for (int trial = 0; trial < trials; ++trial) {
        const Timing first = timeAt(100);
        const Timing slower = timeAt(110);
        ties += contrastOf(first, timeAt(100)) == Contrast::Tie ? 1 : 0;
        detections += contrastOf(first, slower) == Contrast::Apart && slower.median > first.median ? 1 : 0;
    }
    fmt::print("{0}: a tie with itself in {1} of {3}; 10 % more work found slower in {2} of {3}\n", device, ties,
               detections, trials);
}

} // namespace

int main(int argc, char** argv) {
    const auto done = attempt([&] { return judge(argc > 1 ? argv[1] : "cpu"), true; });
    if (!done)
        std::fprintf(stderr, "%s\n", done.failure().text().c_str());
    return done ? 0 : 1;
}
