// What a worker does with one job.
#include "runner/foreign.h"
#include "runner/measurer.h"
#include "runner/start_up.h"

namespace loopscope::runner {
namespace {

Report performOn(const Device& device, Backend& backend, const Job& job, Worker& worker) {
    if (job.goal == Job::Goal::Build) {
        worker.programs = {}; // Its build time is what is asked for.
        return {{.device = device,
                 .emulated = device.emulated,
                 .code = backend.build(job, Rounding::AsAsked, worker)->code}};
    }
    if (job.referenceSource.empty())
        return measureForeign(job, backend, device, worker);
    Measurer measurer(job, backend, device, worker);
    if (measurer.check())
        measurer.time();
    return measurer.finish();
}

} // namespace

Report perform(const Job& job, Worker& worker) {
    worker.announce(Phase::Building);
    if (job.goal == Job::Goal::TimeOriginal) {
        Original original(job, worker);
        const Trial trial(job, job.timed, timedDataKinds(job).front(), Placement::Aligned);
        return {.originalSeconds = original.time(trial)};
    }
    StartUpTimer startUp(job, worker);
    const auto [backend, device] = openDevice(job.device, worker);
    Report report = performOn(device, *backend, job, worker);
    if (report.measurement.timing)
        startUp.addTo(report.measurement);
    noteWhyNoLibrary(job, report.measurement);
    return report;
}

} // namespace loopscope::runner
