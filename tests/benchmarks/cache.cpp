// How right and how quick the cache simulator is, and how well its cost ranks measured times.
#include "cache/misses.h"
#include "cachegrind.h"
#include "device/bench.h"
#include "support/plain_traces.h"
#include "support/programs.h"

#include <fmt/format.h>
#include <sys/resource.h>

#include <cmath>
#include <numeric>

using namespace loopscope;
using namespace loopscope::test;

namespace {

using enum SimulationOptions::Mode;

struct Pair {
    const char* name;
    const char* source;
    const char* steps;
    std::int64_t n;
};

const char* const registerTile = "strip k 128; strip j 16; strip i 6; reorder k_o j_o i_o k_i i_i j_i; stage B at j_o; "
                                 "stage C at i_o; unroll i_i; vectorize j_i 8; unroll j_i";
const std::vector<Pair> pairs{{"matmul", squareProduct, "", 400},
                              {"matmul", squareProduct, "", 512},
                              {"matmul", squareProduct, "reorder i k j", 400},
                              {"matmul", squareProduct, "reorder j k i", 360},
                              {"matmul", squareProduct, "tile i=32 j=32 k=32", 400},
                              {"matmul", squareProduct, "reorder i k j; vectorize j 8; jam i 4", 800},
                              {"matmul", squareProduct, registerTile, 960},
                              {"transpose", squareTranspose, "", 5000},
                              {"transpose", squareTranspose, "tile i=32 j=32", 5000},
                              {"stencil", squareStencil, "", 5000},
                              {"triangle", triangularUpdate, "", 500}};

const CacheHierarchy caches = *parseCaches("32K:8:64,1M:16:64");
bool allMet = true;

const char* verdict(bool met) {
    allMet = allMet && met;
    return met ? "" : "  MISSED";
}

std::string labelOf(const char* name, const std::string& steps, std::int64_t n) {
    return fmt::format("{} {}{}{}", name, n, steps.empty() ? "" : ", ",
                       steps == registerTile ? "register tile" : steps);
}

void largeAgainstSmall() {
    fmt::print("Sampling a matmul on this machine's caches (target: at most 3 times as long, and 200 MB)\n");
    for (const std::string steps : {"", "reorder i k j", "tile i=32 j=32 k=32", registerTile}) {
        const Program program = programFrom(squareProduct, steps);
        const auto secondsAt = [&](std::int64_t n) {
            return secondsOf([&] { *simulate(program, {{"n", n}}, machineCaches(), {.mode = Sampled}); });
        };
        const double small = secondsAt(512);
        const double large = secondsAt(4096);
        fmt::print("  {:<44} {:.2f} s against {:.2f} s at 512: {:.2f}{}\n", labelOf("matmul", steps, 4096), large,
                   small, large / small, verdict(large <= 3 * small));
    }
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    const double megabytes = static_cast<double>(usage.ru_maxrss) * 1024 / 1e6;
    fmt::print("  The whole process has needed {:.0f} MB{}\n", megabytes, verdict(megabytes < 200));
}

void againstPlainSimulator() {
    fmt::print("\nExact against a plain simulator on written-out loops, at the worse level (target: within 2 %)\n");
    for (const PlainTrace& trace : plainTraces) {
        const Program program = programFrom(trace.source, trace.steps);
        const int n = loopsOf(programOf(program.kernel).body).size() == 3 ? 200 : 1024;
        const Simulation own = *simulate(program, {{"n", n}}, caches, {.mode = Exact});
        double worst = 0;
        for (auto level = own.levels.begin(); const PlainCache& plain : trace.on(caches, n))
            worst = std::max(worst, std::abs(((level++)->total.misses() / plain.misses()) - 1));
        fmt::print("  {:<44} {:.2f} %{}\n", labelOf(trace.name, trace.steps, n), 100 * worst, verdict(worst <= 0.02));
    }
}

void againstCachegrind() {
    fmt::print("\nL1 misses against Cachegrind's (5 %), speed against it (1), and sampled against exact (10 %)\n"
               "  {:<52}{:>10}{:>12}{:>9}{:>9}{:>12}{:>7}{:>9}{:>9}\n",
               "", "Exact", "Cachegrind", "Off", "Time", "Cachegrind", "Speed", "Sampled", "L2");
    for (const Pair& pair : pairs) {
        const Program program = programFrom(pair.source, pair.steps);
        const Values sizes{{"n", pair.n}};
        Simulation exact;
        CachegrindRun judge{.seconds = std::numeric_limits<double>::max()};
        double seconds = judge.seconds;
        for (int round = 0; round < 3; ++round) {
            seconds = std::min(seconds, secondsOf([&] { exact = *simulate(program, sizes, caches, {.mode = Exact}); }));
            judge = std::ranges::min(judge, underCachegrind(program, sizes, caches), {}, &CachegrindRun::seconds);
        }
        const Simulation sampled = *simulate(program, sizes, caches, {.mode = Sampled, .effort = 10'000'000});
        const auto off = [&](double misses, std::size_t level) {
            return (misses / exact.levels[level].total.misses()) - 1;
        };
        const double error = (exact.levels[0].total.misses() / judge.firstLevelMisses) - 1;
        const double first = off(sampled.levels[0].total.misses(), 0);
        const double second = off(sampled.levels[1].total.misses(), 1);
        fmt::print("  {:<52}{:>10}{:>12}{:>+7.2f} %{:>7.2f} s{:>10.2f} s{:>7.1f}{:>+7.1f} %{:>+7.1f} %{}\n",
                   labelOf(pair.name, pair.steps, pair.n), exact.missesText(0), countText(judge.firstLevelMisses),
                   100 * error, seconds, judge.seconds, judge.seconds / seconds, 100 * first, 100 * second,
                   verdict(std::abs(error) <= 0.05 && seconds <= judge.seconds &&
                           std::max(std::abs(first), std::abs(second)) <= 0.1));
        std::fflush(stdout);
    }
}

/// Equal values share the mean of their ranks.
std::vector<double> ranksOf(const std::vector<double>& values) {
    std::vector<double> ranks(values.size());
    std::ranges::transform(values, ranks.begin(), [&](double own) {
        return static_cast<double>(std::ranges::count_if(values, [&](double each) { return each < own; })) +
               (static_cast<double>(std::ranges::count(values, own) - std::ssize(values)) / 2);
    });
    return ranks;
}

double rankCorrelation(const std::vector<double>& a, const std::vector<double>& b) {
    const auto dot = [](const std::vector<double>& x, const std::vector<double>& y) {
        return std::inner_product(x.begin(), x.end(), y.begin(), 0.0);
    };
    const std::vector<double> x = ranksOf(a);
    const std::vector<double> y = ranksOf(b);
    return dot(x, y) / std::sqrt(dot(x, x) * dot(y, y));
}

void ranking() {
    constexpr std::int64_t n = 768;
    std::vector<std::string> orders;
    for (const char* order : {"i j k", "i k j", "j i k", "j k i", "k i j", "k j i"})
        orders.push_back(fmt::format("reorder {}", order));
    std::vector<std::string> tiles;
    for (const int size : {8, 16, 32, 64, 128, 256, 384, 768})
        tiles.push_back(fmt::format("tile i={0} j={0} k={0}", size));

    fmt::print("\nModelled cost against measured time, matmul {} on this machine (aim: a rank correlation of 0.8)\n",
               n);
    Bench bench;
    std::vector<double> allCosts;
    std::vector<double> allTimes;
    for (const std::vector<std::string>* schedules : {&orders, &tiles}) {
        std::vector<double> costs;
        std::vector<double> times;
        for (const std::string& steps : *schedules) {
            const Program program = programFrom(squareProduct, steps);
            costs.push_back(simulate(program, {{"n", n}}, machineCaches(), {.vectorBytes = hostVectorBytes()})->cost());
            times.push_back(bench.measure(program, {.sizes = {{"n", n}}, .budgetSeconds = 2})->timing.value().median);
            fmt::print("  {:<28} cost {:>8} {:>8.0f} ms\n", steps, countText(costs.back()), 1000 * times.back());
        }
        fmt::print("  {}: {:.2f}\n", schedules == &orders ? "The six orders" : "The tile sweep",
                   rankCorrelation(costs, times));
        allCosts.insert(allCosts.end(), costs.begin(), costs.end());
        allTimes.insert(allTimes.end(), times.begin(), times.end());
    }
    const double together = rankCorrelation(allCosts, allTimes);
    fmt::print("  Together: {:.2f}{}\n", together, verdict(together >= 0.8));
}

} // namespace

int main(int count, char** words) {
    const std::vector<std::pair<std::string, void (*)()>> parts{{"sampling", largeAgainstSmall},
                                                                {"plain", againstPlainSimulator},
                                                                {"cachegrind", againstCachegrind},
                                                                {"ranking", ranking}};
    for (const auto& part : parts) {
        const auto outcome = attempt([&] {
            if (count < 2 || words[1] == part.first)
                part.second();
            return true;
        });
        if (!outcome)
            fmt::print("  {}{}\n", outcome.failure().text(), verdict(false));
    }
    return allMet ? 0 : 1;
}
