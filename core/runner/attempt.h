// A built kernel on one set of inputs: its first run, and the timing of further ones. What its output is held against
// is the caller's matter.
#pragma once

#include "runner/backend.h"
#include "runner/original.h"

namespace loopscope::runner {

/// A kernel on a copy of a trial's inputs.
struct Attempt {
    std::shared_ptr<const Arrays> storage;
    const Arrays& arrays = *storage;
    std::unique_ptr<Run> run;
    double limitSeconds = 0;
    double firstSeconds = 0;
    const Array* overrun = nullptr; ///< From Run::fetch.
    double buildSeconds = 0;
};

/// `usualSeconds` is what other code took for this trial, or 0; it tells a slow run from a hang. The trial and the
/// executable outlive the attempt. Unless it is given `arrays`, it makes its own.
Attempt attach(const Job& job, Worker& worker, Executable& executable, const Trial& trial, double usualSeconds,
               std::shared_ptr<const Arrays> arrays = nullptr);
/// After how long a run at the timed size is given up. See Job::abandonSeconds.
std::optional<double> abandonLimit(const Job& job, const Attempt& attempt, bool isFirstRun);
/// Runs once and fetches the outputs.
void runFirst(Worker& worker, Attempt& attempt, std::optional<double> abandonAfter = {});
/// `attach` and `runFirst`.
Attempt attemptTrial(const Job& job, Worker& worker, Executable& executable, const Trial& trial, double usualSeconds);

struct Times {
    Timing kernel;
    std::optional<Timing> rival;
    std::optional<double> conversionSeconds;
    std::vector<DispatchTime> dispatches;
    std::optional<StageTimes> stages;
    std::optional<Timeline> timeline;
    std::vector<Message> notes;

    /// All but the rival's.
    void addTo(Measurement& measurement) const;
};

/// Each dispatch with the median and the spread of its own times. All runs list the same dispatches; there is a run.
std::vector<DispatchTime> summarizeDispatches(const std::vector<std::vector<DispatchTime>>& runs);

/// The timed runs of an attempt.
class Series {
public:
    Series(const Job& job, Worker& worker, Attempt& attempt);

    double firstSeconds() const { return attempt_.firstSeconds; }
    /// Comes before the runs.
    void prepare();
    double once();
    /// `timing` is that of its latest runs.
    Times summary(const Timing& timing) const;
    /// Makes the attempt's arrays hold what the last run left.
    void fetch();
    /// On a compute device, after `fetch`.
    void addStages(Times& times) const;

private:
    Worker& worker_;
    Attempt& attempt_;
    Pacing pacing_;
    std::optional<double> abandonAfter_;
    std::vector<Message> notes_;
    std::vector<std::optional<double>> conversions_;
    std::vector<std::vector<DispatchTime>> dispatches_;
};

/// Rests for the job's Pacing::coolDownSeconds.
void coolDown(const Job& job, Worker& worker);

/// Set if the job is brief, and the run that was checked is long enough to serve as its time.
std::optional<Times> timesOfFirstRun(const Job& job, const Attempt& attempt);

/// Gives other code to time in turn with the kernel, or none. That gives the seconds of one run.
using MakeRival = std::function<std::function<double()>()>;

/// Repeats the run, and fetches the outputs of the last one, which the caller has to check before using the times.
Times timeAttempt(const Job& job, Worker& worker, Attempt& attempt, const MakeRival& makeRival = {});

/// Executable::keep, under the watch.
void keepBuild(Executable& executable, Worker& worker);

std::vector<Snapshot> snapshotsOf(const Trial& trial, const Arrays& outputs);

/// The back end that has this device, and the device. Fails if there is none.
std::pair<std::unique_ptr<Backend>, Device> openDevice(const std::string& id, Worker& worker);

} // namespace loopscope::runner
