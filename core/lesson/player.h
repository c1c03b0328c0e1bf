// Takes a lesson's pages through the engine without a window.
#pragma once

#include "device/bench.h"
#include "lesson/findings.h"
#include "lesson/state.h"

namespace loopscope::lesson {

struct Played {
    State state;
    Evidence evidence;
    std::optional<Failure> refusal; ///< Of the last step, where the page means it to be refused.
    /// What a reader should not meet: a step that does not apply, a failed run, or a wrong result with no `force`.
    std::vector<Failure> faults;
};

/// What several pages or lessons share is measured once.
class Player {
public:
    Player(Machine machine, double budgetSeconds) : machine_(std::move(machine)), budgetSeconds_(budgetSeconds) {}

    /// Applies all steps, and measures the viewed one and those that the page's probes name. Fails if the kernel cannot
    /// be read.
    Result<Played> play(const Page& page, const Progress& progress = {});

private:
    std::shared_ptr<const Result<Measurement>> measure(const Program& program, const saved::Document& document,
                                                       const Device& device, const Progress& progress);

    Machine machine_;
    double budgetSeconds_;
    Bench bench_;
    std::vector<Device> devices_;
    std::map<std::string, std::shared_ptr<const Result<Measurement>>> results_;
};

} // namespace loopscope::lesson
