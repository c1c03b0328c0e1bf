// A program after steps that fit its loops, but have not been through the legality check.
#pragma once

#include "ir/program.h"

namespace loopscope::tune::suggesting {

/// These two leave peeled copies out.
Placed leafOf(const Program& program, int statement);
std::vector<int> statementsIn(const Program& program, const std::string& loop);

struct Sketch {
    Program program;
    std::vector<std::string> steps;

    /// Fails if the step does not fit.
    void take(const std::string& step);
    /// Splits their loop at this depth until it holds just these neighbours, after expanding the scalars that cross.
    void isolate(std::size_t depth, const std::vector<int>& kept);
    /// From that depth inwards.
    std::vector<std::string> loopsAround(int statement, std::size_t depth) const;
};

} // namespace loopscope::tune::suggesting
