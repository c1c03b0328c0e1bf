// A sweep's results, for people and for programs.
#pragma once

#include "input.h"
#include "tune/sweep.h"

namespace loopscope::cli {

/// "12.7 ms ± 1.2 %", or what stands in the place of a time.
std::string resultText(const tune::Sweep& sweep, std::size_t trial);

void printSweep(const tune::Sweep& sweep);
void printSweepCsv(const tune::Sweep& sweep);
void printSweepJson(const tune::Sweep& sweep, const Input& input);

} // namespace loopscope::cli
