// Tries lists of steps on one program. Many lists start alike, so each beginning is checked only once.
#pragma once

#include "ir/program.h"

namespace loopscope::tune {

class Rehearsal {
public:
    explicit Rehearsal(const Program& start) : start_(start) {}

    /// Null if a step is refused. The program lives as long as this does.
    const Program* after(const std::vector<std::string>& steps);
    std::size_t stepsTried() const { return outcomes_.size(); }

private:
    const Program& start_;
    std::map<std::vector<std::string>, std::optional<Program>> outcomes_;
};

} // namespace loopscope::tune
