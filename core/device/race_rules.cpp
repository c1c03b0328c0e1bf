#include "device/race_rules.h"

#include "ir/opencl_origin.h"
#include "runner/processor.h"

#include <algorithm>

namespace loopscope::device {

void requireRaceable(const std::vector<Contestant>& contestants, const MeasureOptions& options) {
    if (!options.dumpFolder.empty() || options.timeline || options.startUp)
        fail(Failure::Kind::Input,
             message("A race saves no arrays, timelines or start-up times. Measure one program."));
    for (const Contestant& contestant : contestants) {
        const Kernel& kernel = *contestant.program->kernel;
        requireLifted(kernel, message("It cannot be raced."));
        if (kernel.referenceSource != contestants.front().program->kernel->referenceSource)
            fail(Failure::Kind::Input, message("The programs of a race have to come from the same loop nest."));
    }
}

void requireSameSizes(const runner::Race& race) {
    for (const auto& entry : race.entries) {
        const auto& first = std::get<runner::Job>(race.entries.front());
        if (const auto& job = std::get<runner::Job>(entry); job.timed.sizes != first.timed.sizes)
            fail(Failure::Kind::Input,
                 message("The programs of a race need the same sizes, but one has %1 and another %2.",
                         runner::sizesText(first.arguments, first.timed.sizes),
                         runner::sizesText(job.arguments, job.timed.sizes)));
    }
}

int teamOf(const std::vector<Contestant>& contestants, int threads, const Host& host) {
    if (threads > 0)
        return threads;
    const auto isParallel = [](const Placed& placed) { return placed.node->loop->parallel; };
    const bool startsThreads = std::ranges::any_of(contestants, [&](const Contestant& each) {
        return std::ranges::any_of(loopsOf(each.program->body), isParallel);
    });
    return !startsThreads ? 1 : host.name.empty() ? runner::usableCores().count : host.cores;
}

} // namespace loopscope::device
