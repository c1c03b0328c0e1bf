// Measures every point of a space, rising from small, and recommends the smallest that is as fast as any.
//
// The points that do the same job on the same device form a series, and only those compete. Code that is too large
// ends a series in every direction that only makes it larger; any other failure costs that point alone.
#pragma once

#include "cache/misses.h"
#include "device/bench.h"
#include "device/device_profile.h"
#include "device/generated_code.h"
#include "tune/space.h"

namespace loopscope::tune {

/// For all devices together.
inline constexpr int mostTrials = 512;

/// Modelled, not measured.
struct Prediction {
    Simulation simulation;
    std::int64_t footprintBytes = 0;
    std::optional<std::size_t> fits; ///< As in Footprint.
    bool isOfTile = false;           ///< Otherwise the footprint is that of the whole nest.
};

/// One point on one device.
struct Trial {
    enum class State {
        Waiting, ///< In a sweep that has ended: it was stopped before this point.
        Measured,
        Wrong,
        Failed,
        NotTried, ///< The code of `endedBy` was too large already.
    };
    Point point;
    std::size_t series = 0;
    State state = State::Waiting;
    std::shared_ptr<const Program> program; ///< Null unless the steps applied.
    /// If Measured or Wrong. Its timing stands for all of `timings`.
    std::optional<Measurement> measurement;
    std::vector<Timing> timings;
    std::optional<CodeSize> code; ///< Of code that was too large too, where that can be had.
    std::optional<Failure> failure;
    std::size_t endedBy = 0;
    /// An earlier trial with the same generated code. This one is not built or run, and has that one's results.
    std::optional<std::size_t> sameCodeAs;
    /// Floating-point operations in one run, or else statements; 0 if neither can be counted.
    double work = 0;
    /// On the CPU, where a factor is the size of a tile or of the problem.
    std::optional<Prediction> prediction;

    /// Null unless the result was right and has a time.
    const Timing* timing() const;
    bool isTooLarge() const { return failure && failure->cause == Failure::Cause::CodeSize; }
    /// Work a second; 0 if unknown.
    double rate() const;
    bool countsFlops() const { return measurement && measurement->flops.value_or(0) > 0; }
};

struct Series {
    std::size_t device = 0;
    std::vector<std::size_t> trials; ///< Rising.
    /// These three are indices of trials too. There are none without a choice, or without times to make it by.
    std::optional<std::size_t> best;
    std::optional<std::size_t> recommended;
    std::vector<std::size_t> ties; ///< Within noise of the best, which is among them.
    /// The close ones were measured again, in turn.
    bool confirmed = false;
};

struct Sweep {
    Space space;
    /// For each factor: whether the sweep chooses among its values. The others tell the series apart.
    std::vector<bool> chosen;
    bool problemVaries = false; ///< Some factor is a size, or acts as one.
    /// The points of a series differ in their work, so rates are compared and not times.
    bool byRate = false;
    std::vector<Device> devices;
    std::vector<Values> sizes; ///< For each device. Those that a point fixes override these.
    std::vector<std::shared_ptr<const DeviceProfile>> profiles; ///< For each device, the one that applies, or null.
    std::vector<Trial> trials;                                  ///< Series by series.
    std::vector<Series> series;
    std::vector<Message> notes; ///< On the sweep as a whole; see notesOf.
    bool finished = false;      ///< Not while it runs, nor if it was stopped.

    const Device& deviceOf(const Trial& trial) const { return devices[series[trial.series].device]; }
    std::size_t count(Trial::State state) const;
    /// Unless it has that note already.
    void addNote(const Message& note);
};

/// The size that matters most on a device: one that has a budget, or else the nearest to machine code that is known.
SizeMeasure sizeMeasureOf(const Sweep& sweep, std::size_t device);

/// Fails with Kind::Input beyond `mostTrials`.
void requireFewPoints(const Space& space, std::size_t devices);

struct SweepRequest {
    Space space;
    std::vector<Device> devices;
    /// Its sizes may be incomplete. Its device and baseline are set for each point.
    MeasureOptions options;
    /// For predictions on this machine; there are none without. A connected one has its own.
    CacheHierarchy caches;
    /// Reads the kernel with these macros ("TS=8") in the place of any other definitions of them.
    std::function<Result<std::shared_ptr<const Kernel>>(const std::vector<std::string>& defines)> read;
};

/// What a sweep asks of a Bench.
struct Instruments {
    std::function<Result<Values>(const Kernel&, const Values& given, const Device&)> completeSizes;
    std::function<Result<Measurement>(const Program&, const MeasureOptions&)> measure;
    /// The rest are optional. The first is for code that was too large, or broke a limit.
    std::function<std::optional<CodeSize>(const Program&, const MeasureOptions&)> sizeOf;
    std::function<Result<std::shared_ptr<const DeviceProfile>>(const Device&, const MeasureOptions&)> profileOf;
    std::function<Result<device::GeneratedCode>(const Program&, const Device&, const DeviceProfile*)> generate;
};

/// Both must outlive the instruments.
Instruments instrumentsOf(Bench& bench, const Progress& progress);

/// The calls are optional. They come one at a time, but from a thread for each machine if there are several.
struct SweepProgress {
    std::stop_token stop; ///< A stop ends the sweep with what it has.
    /// Before each measurement. A trial that is Measured already is being measured again.
    std::function<void(const Sweep&, std::size_t trial)> onStart;
    std::function<void(const Sweep&, std::size_t trial)> onResult;
};

/// Fails only if the request is at fault as a whole, as when the steps apply at no point.
Result<Sweep> sweep(const SweepRequest& request, const Instruments& instruments, const SweepProgress& progress = {});

} // namespace loopscope::tune
