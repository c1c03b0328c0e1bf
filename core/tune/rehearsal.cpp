#include "tune/rehearsal.h"

#include "transform/schedule.h"

namespace loopscope::tune {

const Program* Rehearsal::after(const std::vector<std::string>& steps) {
    if (steps.empty())
        return &start_;
    const auto [entry, isNew] = outcomes_.try_emplace(steps);
    if (const Program* before = isNew ? after({steps.begin(), steps.end() - 1}) : nullptr)
        if (const auto parsed = parseSchedule(steps.back()))
            if (Result<Program> next = applySteps(*before, *parsed, Repairs::Skip))
                entry->second = *std::move(next);
    return entry->second ? &*entry->second : nullptr;
}

} // namespace loopscope::tune
