// The model's figures, as its sentences spell them.
#pragma once

#include <cstdint>
#include <string>

namespace loopscope {

/// "1.25 M"
std::string countText(double count);
/// "48 KiB", "1.25 MiB", "4160 B" where a shorter form would hide that it is no power of two.
std::string sizeInBytes(std::int64_t bytes);
/// "1.4", "15"
std::string ratioText(double ratio);
/// "94 %" for 0.94.
std::string percentText(double share);

} // namespace loopscope
