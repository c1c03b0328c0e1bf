#include "explain/roofs.h"

#include "frontend/frontend.h"
#include "transform/schedule.h"

#include <algorithm>
#include <fmt/format.h>

namespace loopscope {
namespace {

constexpr std::int64_t mebibyte = 1 << 20;

struct Probe {
    std::string source;
    std::string steps;
    Values sizes;
    double amount = 0; ///< The operations or bytes of one run.
};

/// Independent chains of multiply-adds, enough to hide their latency. The values settle at 0.5.
Probe chains(Type type, std::int64_t rows, int width, std::string steps, double flops) {
    const auto repeats = std::max<std::int64_t>(16, static_cast<std::int64_t>(flops / 2) / (rows * width));
    return {fmt::format("void chains(int p, int r, {0} a, {0} b, {0} X[p][{1}]) {{\n"
                        "  for (int i = 0; i < p; i++) for (int t = 0; t < r; t++) for (int j = 0; j < {1}; j++)\n"
                        "    X[i][j] = X[i][j] * a + b;\n}}\n",
                        cName(type), width),
            std::move(steps),
            {{"p", rows}, {"r", repeats}},
            2.0 * static_cast<double>(rows * repeats * width)};
}

/// Each thread passes over its own `bytes` again and again: reading one array, or adding one to another.
Probe passes(int threads, std::int64_t bytes, int vectorBytes, bool stores, bool countsStores) {
    constexpr std::int64_t bytesInRun = 128 * mebibyte;
    const int lanes = vectorBytes / 4;
    const int width = 8 * lanes;
    const std::int64_t rowBytes = std::int64_t{4} * width * (stores ? 2 : 1);
    const std::int64_t rows = std::max<std::int64_t>(1, bytes / rowBytes);
    const std::int64_t repeats = std::max<std::int64_t>(1, bytesInRun / bytes);
    return {fmt::format("void passes(int p, int r, int n, const unsigned X[p][n][{0}], unsigned Y[p]{1}[{0}]) {{\n"
                        "  for (int i = 0; i < p; i++) for (int t = 0; t < r; t++)\n"
                        "    for (int k = 0; k < n; k++) for (int j = 0; j < {0}; j++) Y[i]{2}[j] += X[i][k][j];\n}}\n",
                        width, stores ? "[n]" : "", stores ? "[k]" : ""),
            fmt::format("{}vectorize j {}; unroll j; parallel i", stores ? "" : "stage Y at i; ", lanes),
            {{"p", threads}, {"r", repeats}, {"n", rows}},
            static_cast<double>(threads * repeats * rows * rowBytes) * (stores && countsStores ? 1.5 : 1)};
}

Probe copy(std::int64_t bytes, std::string steps) {
    return {"void copy(int n, const float X[n], float Y[n]) { for (int i = 0; i < n; i++) Y[i] = X[i]; }\n",
            std::move(steps),
            {{"n", bytes / 4}},
            2.0 * static_cast<double>(bytes)};
}

class Prober {
public:
    Prober(Bench& bench, Roofs& roofs, const Progress& progress, const std::function<void(int, int)>& onProbe)
        : bench_(bench), roofs_(roofs), progress_(progress), onProbe_(onProbe) {}

    void probeCpu() {
        const CacheHierarchy caches = cachesOf(roofs_.device.host);
        const int vectorBytes = roofs_.device.vectorBytes;
        const int lanes = vectorBytes / bytesOf(roofs_.type);
        total_ = static_cast<int>(caches.size()) + 3;
        const std::vector<Probe> peak(
            {chains(roofs_.type, roofs_.threads, 12 * lanes,
                    fmt::format("stage X at i; vectorize j {}; unroll j; parallel i", lanes), 4e8 * roofs_.threads)});
        roofs_.flopsPerSecond = bestOf(peak);
        for (std::size_t level = 0; level <= caches.size(); ++level) {
            // Beyond the first level only the lines that come in count, as in the model.
            const auto probe = [&](bool stores) {
                return passes(roofs_.threads, bytesServedBy(caches, level), vectorBytes, stores, level == 0);
            };
            roofs_.bandwidths.push_back({level < caches.size() ? verbatim(caches[level].name) : message("memory"),
                                         bestOf({probe(false), probe(true)})});
        }
        // A shared machine can be slow for seconds on end.
        roofs_.flopsPerSecond = std::max(roofs_.flopsPerSecond, bestOf(peak));
    }

    /// Each roof has a probe that suits a GPU, and one that suits a driver on the CPU.
    void probeComputeDevice() {
        constexpr double mostFlops = 1e10;
        constexpr double shortestSeconds = 0.002;
        const Device& device = roofs_.device;
        const std::int64_t units = device.computeUnits > 0 ? device.computeUnits : (device.software ? 2 : 64);
        total_ = 2;
        for (double flops = 1.5e8; flops <= mostFlops && flops < 8 * shortestSeconds * roofs_.flopsPerSecond + 2e8;
             flops *= 8) {
            done_ = 0;
            roofs_.flopsPerSecond = std::max(
                roofs_.flopsPerSecond,
                bestOf({chains(roofs_.type, 2048 * units, 8,
                               "strip i 64; bind i_o group.x; bind i_i item.x; stage X at i_i; unroll j", flops),
                        chains(roofs_.type, 16 * units, 128, "bind i group.x; stage X at i; vectorize j 16; unroll j",
                               flops)}));
        }
        const std::int64_t most = device.limits.bufferBytes;
        const std::int64_t bytes = std::min(128 * mebibyte, most > 0 ? most / 2 : 128 * mebibyte);
        roofs_.bandwidths = {
            {message("memory"),
             bestOf({copy(bytes, "vectorize i 4"), copy(bytes, "strip i 16384; bind i_o group.x; vectorize i_i 16")})}};
    }

private:
    /// For one thread: too much for the level before, and well within this one, which may be shared.
    std::int64_t bytesServedBy(const CacheHierarchy& caches, std::size_t level) const {
        if (level == caches.size())
            return std::clamp(caches.empty() ? 0 : 4 * caches.back().bytes, 128 * mebibyte, 768 * mebibyte) /
                   roofs_.threads;
        return level == 0 ? caches[0].bytes / 2
                          : std::max(2 * caches[level - 1].bytes,
                                     std::min(caches[level].bytes / 2, 4 * caches[level - 1].bytes));
    }

    /// By the fastest run, as a roof is a bound. It is enough that one of the probes runs.
    double bestOf(const std::vector<Probe>& probes) {
        if (onProbe_)
            onProbe_(done_++, total_);
        double best = 0;
        std::optional<Failure> failure;
        for (const Probe& probe : probes) {
            const Result<double> rate = attempt([&] { return probe.amount / fastestRunOf(probe); });
            if (!rate && rate.failure().kind == Failure::Kind::Canceled)
                fail(rate.failure());
            best = std::max(best, rate ? *rate : 0);
            failure = rate || failure ? failure : rate.failure();
        }
        if (best == 0)
            fail({.kind = Failure::Kind::Device,
                  .message = message("The roofs of %1 cannot be measured. %2", roofs_.device.name, failure->message),
                  .detail = failure->detail});
        return best;
    }

    double fastestRunOf(const Probe& probe) {
        const Program program =
            *applySteps(programOf(*readKernel("probe.c", probe.source)), *parseSchedule(probe.steps), Repairs::Skip);
        MeasureOptions options{
            .device = roofs_.device.id, .sizes = probe.sizes, .threads = roofs_.threads, .budgetSeconds = 0.3};
        if (program.kernel->find("a") != nullptr)
            options.scalars = {{"a", 0.5}, {"b", 0.25}};
        const Measurement measured = *bench_.measure(program, options, progress_);
        if (!measured.timing)
            fail(Failure::Kind::Device, measured.mismatch);
        return measured.timing->min;
    }

    Bench& bench_;
    Roofs& roofs_;
    const Progress& progress_;
    const std::function<void(int, int)>& onProbe_;
    int done_ = 0;
    int total_ = 0;
};

} // namespace

Type arithmeticTypeOf(const Kernel& kernel) {
    Type type = Type::F32;
    for (const Statement& statement : kernel.statements)
        visit(statement.body, [&](const Expr& expr) {
            if (expr->type == Type::F64 && expr->op >= Op::Add && expr->op <= Op::Div)
                type = Type::F64;
        });
    return type;
}

Result<Roofs> measureRoofs(Bench& bench, const Device& device, Type type, int threads, const Progress& progress,
                           const std::function<void(int, int)>& onProbe) {
    return attempt([&] {
        if (device.emulated)
            fail(Failure::Kind::Input, message("%1 is emulated and gives no times, so it has no roofs.", device.name));
        Roofs roofs{.device = device, .threads = std::max(threads, 1), .type = type};
        Prober prober(bench, roofs, progress, onProbe);
        if (device.kind == Device::Kind::Cpu)
            prober.probeCpu();
        else
            prober.probeComputeDevice();
        return roofs;
    });
}

} // namespace loopscope
