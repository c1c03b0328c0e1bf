// What each of a kernel's sizes is for, as far as its loops and guards tell, and which values it can take.
#pragma once

#include "device/size_rules.h"

namespace loopscope::device {

enum class Purpose {
    Main,    ///< More of it means more work and more data.
    Steps,   ///< It repeats work on the same data, like a count of time steps.
    Minor,   ///< It is usually small, like a lower bound or the width of a filter.
    Offset,  ///< It bounds no loop, and more of it shuts guarded work out, like a padding.
    Limit,   ///< It bounds no loop, and guarded work runs only below it, like the height of a padded image.
    Storage, ///< It bounds no loop and guards nothing, like a leading dimension.
};

using Purposes = std::vector<std::pair<Purpose, std::string>>;

Purposes purposesOf(const Kernel& kernel);
bool bounds(const SourceLoop& loop, const std::string& size);

std::int64_t greatestOf(Type type);
bool fitTheirTypes(const Kernel& kernel, const Values& sizes);

/// The nearest allowed sizes, with each limit just wide enough for the others. There is a wish for each purpose.
std::optional<Values> withOpenLimits(const Kernel& kernel, const SizeRules& rules, const Purposes& purposes,
                                     const Values& fixed, std::vector<SizeRules::Wish> wishes);

} // namespace loopscope::device
