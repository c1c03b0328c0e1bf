// Kernels with the same inputs run on the same arrays, so that a race needs no more memory than one measurement, and
// all find the same in the caches. Each thus overwrites the others' outputs, and has to be checked right after a run.
#include "runner/race.h"

#include "runner/measurer.h"
#include "runner/timing.h"

#include <algorithm>
#include <list>

namespace loopscope::runner {
namespace {

/// Checking each run that is this long costs less than one more run at the end.
constexpr double longRunSeconds = 0.2;

struct Entrant {
    std::size_t place;
    const Job& job;
    std::unique_ptr<Measurer> measurer;
    std::optional<Series> series;
    bool isAlwaysChecked = false;
};

/// Ends a heat, which is one try at timing all who are left.
struct WrongRun {
    Comparison found;
};

class Racer {
public:
    Racer(const Race& race, Worker& worker) : race_(race), worker_(worker), outcomes_(race.entries.size()) {}

    std::vector<Outcome> run() {
        for (std::size_t place = 0; place < race_.entries.size(); ++place) {
            if (const Job* job = std::get_if<Job>(&race_.entries[place]))
                admit(place, *job);
            else
                outcomes_[place] = std::get<Failure>(race_.entries[place]);
        }
        while (!field_.empty() && !tryHeat()) {
        }
        for (const Entrant& entrant : field_)
            conclude(entrant);
        return std::move(outcomes_);
    }

private:
    void admit(std::size_t place, const Job& job) {
        worker_.announce(Phase::Building);
        worker_.watch.setEntry({});
        if (!backend_)
            std::tie(backend_, device_) = openDevice(job.device, worker_);
        worker_.watch.setEntry(place);
        Entrant entrant{place, job};
        const Result<bool> isRight = attempt([&] {
            entrant.measurer = std::make_unique<Measurer>(job, *backend_, device_, worker_);
            const bool passed = entrant.measurer->check();
            if (passed && device_.emulated)
                entrant.measurer->time();
            return passed;
        });
        if (!isRight) {
            outcomes_[place] = isRight.failure();
        } else if (!*isRight || device_.emulated) {
            conclude(entrant);
        } else {
            entrant.measurer->release();
            field_.push_back(std::move(entrant));
        }
    }

    void conclude(const Entrant& entrant) {
        worker_.watch.setEntry(entrant.place);
        Result<Report> report = attempt([&] { return entrant.measurer->finish(); });
        if (report)
            noteWhyNoLibrary(entrant.job, report->measurement);
        outcomes_[entrant.place] = report ? Outcome(*std::move(report)) : Outcome(report.failure());
    }

    /// False if it has to be run again.
    bool tryHeat() {
        try {
            runHeat();
            return true;
        } catch (const WrongRun& wrong) {
            // Any of the kernels may have damaged what they share. A heat that checks every run tells which.
            if (wrong.found.likeness == Likeness::Stray && !std::exchange(checksEveryRun_, true))
                return false;
            current_->measurer->reject(wrong.found);
            conclude(*current_);
        } catch (const FailureError& error) {
            outcomes_[current_->place] = error.failure;
        }
        checksEveryRun_ = false;
        field_.remove_if([dropped = current_](const Entrant& each) { return &each == dropped; });
        return false;
    }

    void runHeat() {
        worker_.announce(Phase::Timing);
        attachAll();
        // OpenMP takes only the processors that it finds allowed, so oneDNN has to bring it in before any pinning.
        const auto host =
            std::ranges::find_if(field_, [](const Entrant& each) { return each.job.library.has_value(); });
        std::optional<LibraryRival> library;
        std::function<double()> runLibrary;
        if (host != field_.end())
            runLibrary = library.emplace(turnTo(*host).measurer->library()).prepare();

        std::vector<Paced> runs;
        for (Entrant& entrant : field_) {
            turnTo(entrant).series->prepare();
            if (checksEveryRun_)
                runOnce(entrant); // Preparing may have run it, and done the damage.
            runs.push_back({[this, &entrant] { return runOnce(entrant); }, entrant.series->firstSeconds()});
        }
        if (runLibrary)
            runs.push_back({runLibrary, runLibrary()});
        const Job& job = field_.front().job;
        coolDown(job, worker_);
        const std::vector<Timing> timings =
            timeAtAnyPace(runs, job.budgetSeconds, job.brief ? 2 : 3, job.pacing.sustainSeconds);

        std::vector<Times> times;
        for (Entrant& entrant : field_)
            times.push_back(finishSeries(entrant, timings[times.size()]));
        for (std::size_t at = 0; Entrant & entrant : field_) {
            Measurement& result = entrant.measurer->result();
            times[at++].addTo(result);
            if (!library || !entrant.job.library)
                continue;
            library->addTo(result, runLibrary ? std::optional(timings.back()) : std::nullopt);
            if (runLibrary && entrant.job.team > result.threads)
                result.notes.push_back(message("oneDNN had %1 threads, and this kernel one.", entrant.job.team));
        }
    }

    void attachAll() {
        for (Entrant& entrant : field_) {
            entrant.series.reset();
            entrant.measurer->release();
        }
        std::map<const Arrays*, std::shared_ptr<const Arrays>> copies;
        for (Entrant& entrant : field_) {
            const Job& job = turnTo(entrant).job;
            const Arrays& inputs = entrant.measurer->inputs();
            std::shared_ptr<const Arrays>& copy = copies[&inputs];
            if (!copy)
                copy = std::make_shared<Arrays>(copyOf(inputs, job, job.timed.sizes, Placement::Aligned));
            const Series& series = entrant.series.emplace(job, worker_, entrant.measurer->moveTo(copy));
            entrant.isAlwaysChecked = checksEveryRun_ || series.firstSeconds() > longRunSeconds;
        }
    }

    double runOnce(Entrant& entrant) {
        const double seconds = turnTo(entrant).series->once();
        if (entrant.isAlwaysChecked)
            checkLastRun(entrant);
        return seconds;
    }

    Times finishSeries(Entrant& entrant, const Timing& timing) {
        Times times = turnTo(entrant).series->summary(timing);
        if (!entrant.isAlwaysChecked) {
            entrant.series->once();
            checkLastRun(entrant);
        }
        entrant.series->addStages(times);
        return times;
    }

    static void checkLastRun(Entrant& entrant) {
        entrant.series->fetch();
        if (Comparison found = entrant.measurer->inspectLastRun(); found.likeness > Likeness::Close)
            throw WrongRun{std::move(found)};
    }

    /// What goes wrong from now on is this one's fault.
    Entrant& turnTo(Entrant& entrant) {
        current_ = &entrant;
        worker_.watch.setEntry(entrant.place);
        return entrant;
    }

    const Race& race_;
    Worker& worker_;
    std::vector<Outcome> outcomes_;
    std::unique_ptr<Backend> backend_;
    Device device_;
    std::list<Entrant> field_; ///< Those that have been right so far.
    Entrant* current_ = nullptr;
    bool checksEveryRun_ = false;
};

} // namespace

std::vector<Outcome> perform(const Race& race, Worker& worker) {
    return Racer(race, worker).run();
}

} // namespace loopscope::runner
