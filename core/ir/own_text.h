// Where the part of Kernel::referenceSource starts that comes from the user's files.
#pragma once

#include <string_view>

namespace loopscope {

/// Only system headers and Loopscope's macros stand before this line. The runner screens all that follows it.
inline constexpr std::string_view ownTextMark = "// The nest as it was written, with what it needs.\n";

} // namespace loopscope
