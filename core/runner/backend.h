// A kind of device. A back end builds a job's code and runs it on given arrays; checking and the statistics of timing
// are the same for all. A new one is a class, and a line in `allBackends`.
#pragma once

#include "runner/need.h"
#include "runner/worker.h"

namespace loopscope::runner {

/// A built kernel that is attached to its arrays.
class Run {
public:
    virtual ~Run() = default;

    /// Restores the arrays that the kernel writes, runs it, and gives the seconds of the call alone.
    virtual double once() = 0;
    /// Makes the arrays hold what the last call left. Gives an array whose surroundings were overwritten, if any.
    virtual const Array* fetch() { return nullptr; }
    /// From now on, each call finds the caches empty. Gives a note on how far that holds, if it needs one.
    virtual Message chillCaches() = 0;
    /// Called between the first call, which took this long, and the timed ones. Gives notes on their times.
    virtual std::vector<Message> prepareTiming(double firstSeconds) = 0;
    /// The parts of the last call, whose time was `seconds`.
    virtual std::vector<DispatchTime> dispatches(double seconds) const = 0;
    /// What converting arrays took before and after the last call, if the kernel has conversions.
    virtual std::optional<double> conversionSeconds() const = 0;
    /// Packs and converts the constant arrays again, as attaching did, and gives the seconds. Nothing if there are
    /// none.
    virtual std::optional<double> prepare() { return {}; }
    /// For each of Job::products, how the calls so far ran it.
    virtual std::vector<ProductUse> products() const { return {}; }
    /// On a compute device: the allocation and upload when it was attached, and the download of the last `fetch`.
    virtual std::optional<StageTimes> transferTimes() const { return {}; }
    /// On a compute device: records one more run, and times what recording costs. See `timeInTurn`.
    virtual std::optional<Timeline> timeline(double /*budgetSeconds*/, bool /*warm*/) { return {}; }
};

class Executable {
public:
    virtual ~Executable() = default;

    /// `arrays` starts as a copy of `inputs`. Both outlive the Run.
    virtual std::unique_ptr<Run> attach(const Values& sizes, const Arrays& inputs, const Arrays& arrays,
                                        Placement placement) = 0;
    /// Puts what the driver has made into Worker::programs, unless it came from there. It is called after the runs,
    /// since drivers go on compiling in those.
    virtual void keep() {}
    /// A sentence on why this device may give a wrong result at these sizes, if the back end knows of a reason.
    virtual Message likelyCause(const Values& /*sizes*/) const { return {}; }

    CodeSize code;
    int threads = 1;
    /// Built with Rounding::Strict, its arithmetic is IEEE 754's to the last bit.
    bool roundsExactly = true;
    /// Functions such as `exp` are the very ones that the original calls.
    bool usesHostMath = false;
    /// How much longer than on the CPU one should wait before calling a run a hang.
    double patience = 1;
    /// What the driver compiles at a first dispatch is no part of that dispatch's time.
    bool stampsLeaveOutCompiling = false;
};

class Backend {
public:
    virtual ~Backend() = default;

    /// Ids of its devices are this, or this with ":N".
    virtual std::string_view prefix() const = 0;
    /// None if the loader or drivers are missing.
    virtual std::vector<Device> devices(Worker& worker) = 0;
    virtual std::unique_ptr<Executable> build(const Job& job, Rounding rounding, Worker& worker) = 0;
};

std::unique_ptr<Backend> makeCpuBackend();
std::unique_ptr<Backend> makeAmxBackend();
std::unique_ptr<Backend> makeOpenClBackend();
std::unique_ptr<Backend> makeVulkanBackend();

/// The back end's devices, with the facts of their machine.
std::vector<Device> devicesOf(Backend& backend, Worker& worker);

/// The CPU's comes first.
std::vector<std::unique_ptr<Backend>> allBackends();

} // namespace loopscope::runner
