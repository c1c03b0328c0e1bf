#include "runner/product_report.h"

#include "runner/timing.h"

#include <algorithm>
#include <cmath>

namespace loopscope::runner {
namespace {

using Ran = ProductUse::Ran;

/// Times a chain of additions that each wait a cycle for the last. Interruptions only slow it, so the best counts.
double measuredHertz() {
    constexpr int rounds = 100'000;
    constexpr int chain = 32;
    double least = INFINITY;
    for (int trial = 0; trial < 15; ++trial) {
        // Processors fold the additions of constants, so the compiler must not know this one.
        std::uint64_t step = 1;
        asm volatile("" : "+r"(step));
        const Stopwatch stopwatch;
#ifdef __x86_64__
        std::uint64_t sum = 0;
        int left = rounds;
        asm volatile("1: .rept %c3\n add %2, %0\n .endr\n dec %1\n jnz 1b"
                     : "+&r"(sum), "+&r"(left)
                     : "r"(step), "i"(chain)
                     : "cc");
#endif
        least = std::min(least, stopwatch.seconds());
    }
    return double{rounds} * chain / least;
}

std::optional<PeakShare> peakOf(const Job& job, const Measurement& result) {
    const BlockProduct& first = result.products.front().product;
    if (job.productOperations == 0 || std::ranges::any_of(result.products, [&](const ProductUse& use) {
            return use.ran != Ran::Hardware || use.product.peakPerCycle() != first.peakPerCycle();
        }))
        return std::nullopt;
    const double hertz = measuredHertz();
    return PeakShare{.operations = job.productOperations,
                     .hertz = hertz,
                     .perCycle = job.productOperations / (result.timing->median * hertz * result.threads),
                     .peakPerCycle = static_cast<double>(first.peakPerCycle())};
}

} // namespace

Packing packingOf(const Timing& once, double seconds, double originalSeconds) {
    constexpr double fadedRatio = 19;
    Packing packing{.timing = once,
                    .originalSeconds = originalSeconds,
                    .callsToFade =
                        std::max<std::int64_t>(1, std::llround(std::ceil(fadedRatio * once.median / seconds)))};
    if (originalSeconds > seconds)
        packing.callsToBreakEven = std::llround(std::floor(once.median / (originalSeconds - seconds))) + 1;
    return packing;
}

void addProductReport(const Job& job, Worker& worker, const Attempt& attempt, double originalSeconds,
                      Measurement& result) {
    result.products = attempt.run->products();
    if (!result.timing)
        return;
    result.peak = result.products.empty() ? std::nullopt : peakOf(job, result);
    const auto prepare = [&] {
        const Watch::Turn turn(worker.watch, Actor::Variant, attempt.limitSeconds);
        return attempt.run->prepare();
    };
    if (prepare())
        result.packing = packingOf(timeInTurn({[&] { return *prepare(); }}, job.budgetSeconds / 4, true).front(),
                                   result.timing->median, originalSeconds);
}

} // namespace loopscope::runner
