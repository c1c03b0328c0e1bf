// Reads ranges: values in braces, where one number could stand. The notation is the shell's, with one addition.
//
//     {1,2,4,8}   these            {8..32..8}   8, 16, 24, 32
//     {1..4}      1, 2, 3, 4       {1..64*2}    1, 2, 4, … 64
#pragma once

#include "tune/space.h"

namespace loopscope::tune {

inline constexpr std::size_t mostValues = 512;
inline constexpr std::int64_t mostThreads = 1024;

/// Whether the text has a brace outside its comments.
bool hasRange(const std::string& text);

/// A factor with the values of a range, whose braces may be left out. For a StepNumber, the caller sets `place`.
Result<Factor> parseFactor(Factor::Kind kind, const std::string& name, const std::string& range);
/// Likewise, for that number of the steps. The step must be able to take every value.
Result<Factor> parseFactor(const std::vector<Step>& steps, const NumberPlace& place, const std::string& range);

/// Like parseSchedule, but any number may be a range. Adds the steps and a factor for each range to `space`.
Result<Space> parseRangedSchedule(const std::string& text, const std::string& file = {}, Space space = {});

/// "1, 2, 4, 8", which parseFactor reads back.
std::string valuesText(const Factor& factor);

} // namespace loopscope::tune
