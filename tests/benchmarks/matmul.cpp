// The tuned matrix product against oneDNN. The table gives the median round. Run it on a quiet machine.

#include "library_rounds.h"

using namespace loopscope;

namespace {

constexpr const char* source = R"(
void matmul(int n, int m, int p, float A[n][p], float B[p][m], float C[n][m]) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++)
      for (int k = 0; k < p; k++)
        C[i][j] += A[i][k] * B[k][j];
})";

/// Its tile of C takes 24 of the 32 registers that come with 512-bit vectors.
constexpr const char* wideSchedule = R"(
strip k 256; strip j 64; strip i 6
reorder k_o j_o i_o k_i i_i j_i
stage B at j_o; stage C at i_o
unroll i_i; vectorize j_i 16; unroll j_i
)";

/// The same blocks, each done as four tiles that take 12 of the 16 registers of 256 bits.
constexpr const char* narrowSchedule = R"(
strip k 256; strip j 64; strip j_i 16; strip i 6
reorder k_o j_o i_o j_i_o k_i i_i j_i_i
stage B at j_o; stage C at j_i_o
unroll i_i; vectorize j_i_i 8; unroll j_i_i
)";

struct Problem {
    std::int64_t n;
    std::int64_t m;
    std::int64_t p;
    int threads;
    double target;
};

bool run() {
    Bench bench;
    const Program original = programOf(*readKernel("matmul.c", source));
    const bool wide = hostVectorBytes() >= 64;
    const std::string schedule = wide ? wideSchedule : narrowSchedule;
    fmt::print("{}, with the schedule for {}-bit vectors\n", bench.devices()->front().name, wide ? 512 : 256);
    fmt::print("{:<18}{:>8}{:>12}{:>10}{:>8}{:>14}{:>8}\n", "n x m x p", "threads", "Loopscope", "oneDNN", "ratio",
               "range", "target");
    bool allMet = true;
    std::string implementation;
    for (const Problem& problem : {Problem{1024, 1024, 1024, 1, 0.85},
                                   {1001, 1100, 1203, 1, 0.75},
                                   {1024, 1024, 1024, 2, 0.8},
                                   {1001, 1100, 1203, 2, 0.8}}) {
        const Program program =
            *applySteps(original, *parseSchedule(schedule + (problem.threads > 1 ? "parallel j_o" : "")));
        const MeasureOptions options{.sizes = {{"n", problem.n}, {"m", problem.m}, {"p", problem.p}},
                                     .threads = problem.threads,
                                     .library = true};
        const LibraryRounds rounds(bench, program, options);
        const Measurement& middle = rounds.middle();
        const double gigaflop = 2e-9 * static_cast<double>(problem.n * problem.m * problem.p);
        fmt::print("{:<18}{:>8}{:>12.1f}{:>10.1f}{:>8.2f}{:>14}{:>8.2f}\n",
                   fmt::format("{}x{}x{}", problem.n, problem.m, problem.p), middle.threads,
                   gigaflop / middle.timing->median, gigaflop / middle.library->timing.median, rounds.ratio(),
                   rounds.range(), problem.target);
        allMet = allMet && rounds.ratio() >= problem.target;
        implementation = middle.library->implementation;
    }
    fmt::print("Speeds in GFLOP/s; oneDNN ran {}.\n", implementation);
    return allMet;
}

} // namespace

int main() {
    return exitStatusOf(run);
}
