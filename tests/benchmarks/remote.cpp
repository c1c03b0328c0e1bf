// What a link costs: the time from request to result for a small kernel, on a connected machine and on this one.
// Connect this very machine over loopback, so that only the link differs.
#include "device/bench.h"
#include "frontend/frontend.h"
#include "runner/timing.h"
#include "transform/schedule.h"

#include <fmt/format.h>

using namespace loopscope;

namespace {

constexpr int rounds = 21;
constexpr const char* source = "void f(int n, float A[n][n], float B[n][n], float C[n][n]) {\n"
                               "    for (int i = 0; i < n; i++)\n"
                               "        for (int j = 0; j < n; j++)\n"
                               "            for (int k = 0; k < n; k++)\n"
                               "                C[i][j] += A[i][k] * B[k][j];\n"
                               "}\n";

double secondsFor(Bench& bench, const Program& program, const MeasureOptions& options) {
    const runner::Stopwatch stopwatch;
    if (const Measurement measured = *bench.measure(program, options); !measured.verified)
        fail(Failure::Kind::Device, measured.mismatch);
    return stopwatch.seconds();
}

void compare(const std::string& machine) {
    const Program program = *applySteps(programOf(*readKernel("f.c", source)), *parseSchedule("reorder i k j"));
    fmt::print("{:<8} {:<18} {:>10} {:>10} {:>6}\n", "Device", "Runner", "Local", machine, "Ratio");
    for (const std::string device : {"cpu", "opencl", "vulkan"}) {
        for (const bool isFirst : {false, true}) {
            Bench lasting;
            std::array<std::vector<double>, 2> seconds;
            // The first round fills the caches on disk, and is left out.
            for (int round = 0; round <= rounds; ++round) {
                for (std::size_t side = 0; side < 2; ++side) {
                    Bench fresh;
                    // A short series leaves the link the largest share.
                    const MeasureOptions options{.device = side == 0 ? device : fmt::format("{}/{}", machine, device),
                                                 .sizes = {{"n", 64}},
                                                 .budgetSeconds = 0.02};
                    if (const double taken = secondsFor(isFirst ? fresh : lasting, program, options); round > 0)
                        seconds.at(side).push_back(taken);
                }
            }
            const double local = runner::quantile(seconds[0], 0.5);
            const double remote = runner::quantile(seconds[1], 0.5);
            fmt::print("{:<8} {:<18} {:>7.0f} ms {:>7.0f} ms {:>6.2f}\n", device,
                       isFirst ? "started each time" : "running", 1000 * local, 1000 * remote, remote / local);
        }
    }
}

} // namespace

int main(int argc, char** argv) {
    if (argc != 2) {
        std::fputs("usage: remote_benchmark MACHINE\n", stderr);
        return 2;
    }
    const auto done = attempt([&] { return compare(argv[1]), true; });
    if (!done)
        std::fprintf(stderr, "%s\n", done.failure().text().c_str());
    return done ? 0 : 1;
}
