// int8 and bf16 matrix products against oneDNN, on AMX where the machine has it and on its dot-product instructions.
// Both sides pack their weights beforehand. The table gives the median round. Run it on a quiet machine.

#include "cache/hierarchy.h"
#include "library_rounds.h"

#include <fmt/format.h>

#include <bit>

using namespace loopscope;

namespace {

constexpr std::int64_t size = 1024;

std::string sourceOf(bool isInteger) {
    return fmt::format("void matmul(int n, int m, int p, {} A[n][p], {} B[p][m], {} C[n][m]) {{\n"
                       "  for (int i = 0; i < n; i++)\n"
                       "    for (int j = 0; j < m; j++)\n"
                       "      for (int k = 0; k < p; k++)\n"
                       "        C[i][j] += A[i][k] * B[k][j];\n}}\n",
                       isInteger ? "unsigned char" : "__bf16", isInteger ? "signed char" : "__bf16",
                       isInteger ? "int" : "float");
}

/// Goes through B in strips whose packed panels take up to half of the second-level cache.
std::string scheduleFor(const Program& original, bool onTiles) {
    const Program plain = *applySteps(original, *parseSchedule(onTiles ? "amx i j k" : "dot k"));
    const BlockProduct product = blockProductsOf(plain, {hostVectorBytes(), hostDotSupport()})->front();
    const std::int64_t room = machineCaches().size() > 1 ? machineCaches()[1].bytes / 2 : 1 << 18;
    const auto columns = std::bit_floor(static_cast<std::uint64_t>(room / (size * bytesOf(product.columnType))));
    return fmt::format("constant B; strip j {}; reorder j_o i; {}", std::max<std::uint64_t>(columns, product.columns()),
                       onTiles ? "amx i j_i k" : "dot k");
}

bool run() {
    Bench bench;
    const bool hasAmx = !bench.device("amx")->emulated;
    fmt::print("{}{}\n", bench.devices()->front().name, hasAmx ? "" : ", which has no AMX");
    bool allMet = true;
    for (const bool onTiles : hasAmx ? std::vector{true, false} : std::vector{false}) {
        for (const bool isInteger : {true, false}) {
            const Program original = programOf(*readKernel("matmul.c", sourceOf(isInteger)));
            const std::string schedule = scheduleFor(original, onTiles);
            const MeasureOptions options{.sizes = {{"n", size}, {"m", size}, {"p", size}},
                                         .threads = 1,
                                         .library = true,
                                         .libraryIsa = hasAmx && !onTiles ? "avx512_core_bf16" : ""};
            const LibraryRounds rounds(bench, *applySteps(original, *parseSchedule(schedule)), options);
            const Measurement& middle = rounds.middle();
            const double target = onTiles ? 0.7 : 0.8;
            const double billions = 2e-9 * size * size * size;
            fmt::print("\n{}: {}\n  Loopscope {:7.1f} GOP/s on {}, {:.0f} % of the nominal peak\n"
                       "  oneDNN    {:7.1f} GOP/s with {}, {}\n  ratio {:.2f} ({}), target {:.2f}\n",
                       isInteger ? "int8" : "bf16", schedule, billions / middle.timing->median,
                       middle.products.front().product.name(), middle.peak ? 100 * middle.peak->share() : 0,
                       billions / middle.library->timing.median, middle.library->implementation,
                       middle.library->operation, rounds.ratio(), rounds.range(), target);
            allMet = allMet && rounds.ratio() >= target;
        }
    }
    return allMet;
}

} // namespace

int main() {
    return exitStatusOf(run);
}
