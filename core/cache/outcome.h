// What becomes of one access in one cache.
#pragma once

#include <cstdint>

namespace loopscope {

enum class Outcome : std::uint8_t {
    Cold,     ///< The line is used for the first time.
    Capacity, ///< Any cache of this size would have lost it.
    Conflict, ///< It was pushed out of its set, though the cache as a whole had room.
    Hit,
};

} // namespace loopscope
