// Runs kernels on this processor, as shared objects from the machine's C compiler, with OpenMP for parallel loops.
// The device "amx" differs from "cpu" only where there is no AMX: it then runs the same source on a software model.
#include "runner/amx_probe.h"
#include "runner/backend.h"
#include "runner/cold_caches.h"
#include "runner/compiler.h"
#include "runner/cpu_build.h"
#include "runner/host.h"
#include "runner/processor.h"
#include "runner/timing.h"

#include <algorithm>
#include <cstring>
#include <fmt/format.h>

namespace loopscope::runner {
namespace {

Message whyNotOnHardware(const BlockProduct& product, bool modelled) {
    if (product.instructions == InstructionSet::Amx && !probeAmx().works)
        return probeAmx().whyNot;
    if (modelled)
        return message("this device models all such instructions");
    if (product.instructions == InstructionSet::Amx || probeAmx().faults)
        return message("the code was built to leave them out");
    return message("this processor has no %1", product.name());
}

/// How the job's source has to be built for this processor.
Tiles tilesOf(const Job& job, bool modelled) {
    if (modelled && !job.products.empty())
        return Tiles::Modelled;
    const bool usesTiles = std::ranges::count(job.products, InstructionSet::Amx, &BlockProduct::instructions) > 0;
    return usesTiles && probeAmx().faults ? Tiles::LeftOut : Tiles::AsWritten;
}

class CpuRun final : public Run {
public:
    CpuRun(const Entries& entries, std::vector<BlockProduct> products, int processor, const Arrays& inputs,
           const Arrays& arrays)
        : entries_(entries), products_(std::move(products)), processor_(processor), inputs_(inputs), arrays_(arrays),
          calls_{addressesOf(arrays)} {
        std::fill_n(entries_.ran, products_.size(), 0);
        convert(entries_.prepare);
    }

    double once() override {
        for (const std::vector<void*>& call : calls_)
            for (std::size_t at = 0; at < call.size(); ++at)
                if (inputs_[at].argument->written)
                    std::memcpy(call[at], inputs_[at].data, inputs_[at].bytes);
        const double converting = convert(entries_.convertIn);
        if (isCold_)
            evictFromCaches(arrays_);
        const Stopwatch stopwatch;
        for (std::vector<void*>& call : calls_)
            entries_.kernel(call.data());
        const double seconds = stopwatch.seconds();
        conversionSeconds_ = converting + convert(entries_.convertOut);
        if (entries_.modelFault != nullptr && *entries_.modelFault != nullptr)
            fail(Failure::Kind::Device, message("The kernel breaks a rule of AMX: %1.", *entries_.modelFault));
        return seconds / static_cast<double>(calls_.size());
    }

    Message chillCaches() override {
        isCold_ = true;
        return {};
    }

    std::optional<double> prepare() override {
        return entries_.prepare == nullptr ? std::nullopt : std::optional(convert(entries_.prepare));
    }

    std::vector<ProductUse> products() const override {
        using enum ProductUse::Ran;
        std::vector<ProductUse> uses;
        for (std::size_t at = 0; at < products_.size(); ++at) {
            const bool modelled = entries_.modelFault != nullptr;
            ProductUse use{products_[at], entries_.ran[at] == 0   ? Never
                                          : entries_.ran[at] != 1 ? Fallback
                                          : modelled              ? Model
                                                                  : Hardware};
            if (use.ran == Never)
                use.whyNot = message("the contraction is not reached at these sizes");
            else if (use.ran != Hardware)
                use.whyNot = whyNotOnHardware(use.product, modelled);
            uses.push_back(std::move(use));
        }
        return uses;
    }

    std::vector<Message> prepareTiming(double firstSeconds) override {
        std::vector<Message> notes;
        if (!pinThread(processor_))
            notes.push_back(message("The system does not let threads be pinned, so times may vary more."));
        const double tick = clockTick();
        double seconds = firstSeconds > 0.05 ? firstSeconds : once();
        if (seconds > 1000 * tick)
            return notes;
        for (int trial = 0; trial < 20; ++trial)
            seconds = std::min(seconds, once());
        // Converted arrays exist only once, and caches are cold only once, so then calls cannot come in a row.
        if (entries_.convertIn == nullptr && !isCold_)
            addCalls(200 * tick / std::max(seconds - tick, tick / 8));
        if (once() * static_cast<double>(calls_.size()) < 10 * tick)
            notes.push_back(message("The kernel is too short for this machine's clock: its time is an upper bound."));
        return notes;
    }

    std::vector<DispatchTime> dispatches(double seconds) const override {
        DispatchTime whole{.name = "loopscope_kernel", .seconds = seconds, .calls = 1};
        for (const Array& array : arrays_)
            if (array.argument->role == Variable::Role::Array)
                whole.bytes += static_cast<std::int64_t>(array.bytes);
        return {whole};
    }

    std::optional<double> conversionSeconds() const override {
        return entries_.convertIn == nullptr ? std::nullopt : std::optional(conversionSeconds_);
    }

private:
    struct alignas(64) CacheLine {
        std::array<std::uint8_t, 64> bytes;
    };

    double convert(Entry* conversion) {
        if (conversion == nullptr)
            return 0;
        const Stopwatch stopwatch;
        conversion(calls_.front().data());
        return stopwatch.seconds();
    }

    /// A kernel that is not much longer than the clock's tick is timed over several calls. Each has its own copy of the
    /// written arrays, since results that are fed back in drift to infinities or denormals, which take other times.
    void addCalls(double wanted) {
        constexpr double mostLines = 512; // What a first-level cache holds.
        const auto linesOf = [](const Array& array) { return array.argument->written ? (array.bytes + 63) / 64 : 0; };
        std::size_t lines = 0;
        for (const Array& array : arrays_)
            lines += linesOf(array);
        const auto count = static_cast<std::size_t>(std::min(wanted, mostLines / std::max<double>(1, lines)));
        copies_.resize(count * lines);
        for (CacheLine* next = copies_.data(); calls_.size() < count;) {
            std::vector<void*>& call = calls_.emplace_back(addressesOf(arrays_));
            for (std::size_t at = 0; at < call.size(); ++at)
                if (linesOf(arrays_[at]) > 0)
                    call[at] = std::exchange(next, next + linesOf(arrays_[at]));
        }
    }

    Entries entries_;
    std::vector<BlockProduct> products_;
    int processor_;
    const Arrays& inputs_;
    const Arrays& arrays_;
    std::vector<std::vector<void*>> calls_;
    std::vector<CacheLine> copies_;
    double conversionSeconds_ = 0;
    bool isCold_ = false;
};

class CpuExecutable final : public Executable {
public:
    /// `openMp` is the run-time that the process's kernels have used so far.
    CpuExecutable(const Job& job, CpuBuild built, const Cores& cores, OpenMp& openMp)
        : products_(job.products), processor_(cores.order.front()) {
        code = std::move(built.code);
        const ObjectFacts facts = inspect(built.object.get());
        if (facts.openMp != OpenMp::None) {
            // A second run-time would find only the one processor to which the first has pinned this thread.
            if (openMp != OpenMp::None && openMp != facts.openMp)
                fail(Failure::Kind::Input, message("Threads from gcc's OpenMP and from clang's cannot be timed in one "
                                                   "race. Build all parallel kernels with one compiler."));
            openMp = facts.openMp;
            threads = job.team > 0 ? job.team : job.threads > 0 ? job.threads : cores.count;
        }
        usesHostMath = true;
        patience = thisHost().emulated ? 10 : 1;
        configureOpenMp(cores, std::max(threads, job.team));
        entries_ = loadEntries(built.object.get());
        // The model's code and speed say nothing of the hardware's.
        if (entries_.modelFault != nullptr) {
            code.binaryBytes.reset();
            code.machine.reset();
            patience *= 10;
        }
    }

    std::unique_ptr<Run> attach(const Values&, const Arrays& inputs, const Arrays& arrays, Placement) override {
        return std::make_unique<CpuRun>(entries_, products_, processor_, inputs, arrays);
    }

private:
    /// An OpenMP run-time reads these once, when the kernel or oneDNN brings it into this worker.
    static void configureOpenMp(const Cores& cores, int team) {
        const auto used = std::span(cores.order).first(std::min<std::size_t>(team, cores.order.size()));
        setenv("OMP_NUM_THREADS", std::to_string(team).c_str(), 1);
        setenv("OMP_PLACES", fmt::format("{{{}}}", fmt::join(used, "},{")).c_str(), 1);
        setenv("OMP_PROC_BIND", "close", 1);
        setenv("OMP_DYNAMIC", "false", 1);
        setenv("OMP_STACKSIZE", "64M", 0);
        for (const char* rival : {"OMP_THREAD_LIMIT", "OMP_MAX_ACTIVE_LEVELS", "GOMP_CPU_AFFINITY", "KMP_AFFINITY"})
            unsetenv(rival);
        if (std::cmp_greater(team, cores.order.size()))
            setenv("OMP_WAIT_POLICY", "passive", 1);
    }

    std::vector<BlockProduct> products_;
    int processor_;
    Entries entries_;
};

class CpuBackend final : public Backend {
public:
    explicit CpuBackend(bool isAmx) : isAmx_(isAmx) {}

    std::string_view prefix() const override { return isAmx_ ? "amx" : "cpu"; }

    std::vector<Device> devices(Worker& worker) override {
        // An emulator may show the real processor's name.
        const std::string name = thisHost().emulated ? ownArchitecture() + " emulator" : processorName();
        return {{.id = std::string(prefix()),
                 .name = !isAmx_     ? name
                         : isModel() ? "AMX software model"
                                     : "AMX on " + name,
                 .driver = thisHost().compilesC ? compilerVersion(worker) : "",
                 .computeUnits = cores_.count,
                 .vectorBytes = widestVectorBytes(),
                 .emulated = isModel(),
                 .dots = dotSupport()}};
    }

    std::unique_ptr<Executable> build(const Job& job, Rounding rounding, Worker& worker) override {
        return std::make_unique<CpuExecutable>(job, buildCpuKernel(job, {rounding, tilesOf(job, isModel())}, worker),
                                               cores_, openMp_);
    }

private:
    bool isModel() const { return isAmx_ && !probeAmx().works; }

    bool isAmx_;
    Cores cores_ = usableCores();
    OpenMp openMp_ = OpenMp::None;
};

} // namespace

std::unique_ptr<Backend> makeCpuBackend() {
    return std::make_unique<CpuBackend>(false);
}

std::unique_ptr<Backend> makeAmxBackend() {
    return std::make_unique<CpuBackend>(true);
}

} // namespace loopscope::runner
