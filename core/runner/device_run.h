// What running a launch plan means on any compute device: its memory, its host loops, and the figures that come of its
// time stamps. A back end adds only the calls to its driver.
#pragma once

#include "runner/backend.h"

namespace loopscope::runner {

/// When a command ran, in nanoseconds from any fixed moment.
struct Stamp {
    std::int64_t start = 0;
    std::int64_t end = 0;
    bool onDevice = true; ///< On the device's clock, and not the host's.

    double seconds() const { return 1e-9 * static_cast<double>(end - start); }
};

/// For a command that the device does not stamp: runs it, on the host's clock.
Stamp stampOnHost(const std::function<void()>& command);

class DeviceRun : public Run {
public:
    /// `finish` is called after this many dispatches at the latest.
    static constexpr std::size_t mostQueued = 1024;
    /// Or sooner, after about this much work: a GPU's watchdog times all that is submitted at once.
    static constexpr double mostQueuedSeconds = 0.1;

    double once() final;
    const Array* fetch() final;
    Message chillCaches() final;
    std::vector<Message> prepareTiming(double firstSeconds) override;
    std::vector<DispatchTime> dispatches(double seconds) const final;
    std::optional<double> conversionSeconds() const final;
    std::optional<StageTimes> transferTimes() const final { return transfers_; }
    std::optional<Timeline> timeline(double budgetSeconds, bool warm) final;

protected:
    /// A buffer or an image.
    struct Memory {
        std::string name;
        Type type = Type::F32;
        std::size_t bytes = 0; ///< May be 0.
        /// What to allocate, never 0. Where there is room, an argument is followed by bytes that must stay as they are.
        std::size_t paddedBytes = 0;
        const Array* array = nullptr; ///< For an argument.
        bool inPlace = false;         ///< It is to be the array's own pages.
        std::int64_t width = 0;       ///< Above 0 for an image, as is its height.
        std::int64_t height = 0;
        bool isBallast = false; ///< No kernel uses it: writing it pushes the others out of the caches.

        bool isCopied() const { return array != nullptr || isBallast; }
        std::size_t canaryBytes() const { return array != nullptr ? paddedBytes - bytes : 0; }
    };

    struct Call {
        const Launch::Dispatch& dispatch;
        std::array<std::int64_t, 3> groups; ///< Each is at least 1.
    };

    /// See Executable::attach. `tickSeconds` is the resolution of the device's clock, and `bufferBytes` its largest
    /// buffer, or 0 if that is unknown.
    DeviceRun(const LaunchPlan& plan, Values sizes, const Arrays& inputs, const Arrays& arrays, double tickSeconds,
              std::int64_t bufferBytes);
    /// The back end calls this once it is ready: allocates all memory, and uploads the arguments.
    void setUp(bool inPlace = false);

    /// Called in the order of `memories`.
    virtual void allocate(const Memory& memory) = 0;
    /// These two wait for the copy. `memory` is an index of `memories`, and `bytes` is never empty.
    virtual Stamp write(std::size_t memory, std::size_t offset, std::span<const std::uint8_t> bytes) = 0;
    virtual Stamp read(std::size_t memory, std::size_t offset, std::span<std::uint8_t> bytes) = 0;
    /// Each call sees what those before it wrote. Between two `finish`es, all calls are stamped or none is.
    virtual void enqueue(const Call& call, bool stamped) = 0;
    /// Waits for the queued calls, and gives a stamp for each stamped one, in order.
    virtual std::vector<Stamp> finish() = 0;
    /// Adds what the driver reports of an entry point: local and private memory, and registers.
    virtual void describe(DispatchTime&) const {}

    /// The arguments that are arrays, then the scratch buffers, then the images, then any ballast.
    const std::vector<Memory>& memories() const { return memories_; }
    /// The index in `memories` of a Buffer or Image parameter.
    std::size_t memoryOf(const Launch::Parameter& parameter) const;
    /// During `enqueue`: a Value parameter, in its type.
    Bytes valueOf(const Launch::Parameter& parameter) const;
    /// During `enqueue`: the sizes and the host loops' counters.
    const Values& values() const { return values_; }

private:
    enum class Arguments { All, Written };
    struct Recorded {
        Timeline::Event::Kind kind;
        const std::string* name;
        Stamp stamp;
    };

    void listMemories(bool inPlace);
    /// These two give their seconds.
    double upload(Arguments which);
    double download(Arguments which);
    /// Comes before each timed run.
    void reset();
    /// Gives the seconds on the host's clock.
    double launchAll(bool stamped);
    void walk(const std::vector<Launch>& launches, const std::function<void(const Call&)>& visit);
    void collect();
    void countCalls();
    DispatchTime factsOf(const Launch::Dispatch& dispatch) const;
    double secondsOf(bool conversions) const;
    std::vector<Timeline::Event> eventsOfRecord() const;

    const LaunchPlan& plan_;
    Values values_;
    const Arrays& inputs_;
    const Arrays& arrays_;
    double tickSeconds_;
    std::size_t mostBufferBytes_;
    bool lastRunWasShort_ = false;
    std::vector<Memory> memories_;
    std::vector<DispatchTime> times_; ///< One for each entry point that is called; the seconds are the last run's.
    std::map<const Launch::Dispatch*, std::size_t> timeOf_;
    std::vector<const Launch::Dispatch*> queued_;
    StageTimes transfers_;
    Bytes ballast_;
    std::optional<std::vector<Recorded>> record_; ///< While a timeline is made.
    std::int64_t omitted_ = 0;
};

} // namespace loopscope::runner
