// What a sweep has found, in the words that the window and the command line share.
#pragma once

#include "tune/sweep.h"

namespace loopscope::tune {

/// The values that the sweep chooses among: "tile i = 16, tile j = 32".
std::string choiceText(const Sweep& sweep, const Trial& trial);
/// The values that tell a series from the device's others: "n = 512". Often empty.
std::string settingText(const Sweep& sweep, const Series& series);

/// A word or two: "recommended", "too large", "not tried". Empty for a time with nothing to say of it.
Message verdictOf(const Sweep& sweep, std::size_t index);
/// Why there is no time; empty if there is one, or one is yet to come.
Message reasonOf(const Sweep& sweep, const Trial& trial);
/// What to take and why, or why nothing can be recommended. Empty for a series of one point.
Message adviceOf(const Sweep& sweep, const Series& series);

/// For programs: "measured", "wrong", "refused", "too_large", "failed", "not_tried" or "stopped".
std::string statusOf(const Trial& trial);
/// Every figure for a CSV file, headings first.
std::vector<std::vector<std::string>> tableOf(const Sweep& sweep);

} // namespace loopscope::tune
