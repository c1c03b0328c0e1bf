// An array or a buffer, where the simulator has put it.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace loopscope {

struct Memory {
    std::string array;     ///< The kernel's variable whose values it holds.
    bool isBuffer = false; ///< A staging buffer, and not the array itself.
    std::int64_t address = 0;
    int cellBytes = 0;
    std::vector<std::int64_t> shape;

    std::int64_t cells() const {
        std::int64_t count = 1;
        for (const std::int64_t extent : shape)
            count *= extent;
        return count;
    }
};

/// "B", or "B_tile" as generated code calls its buffer.
inline std::string memoryName(const std::string& array, bool isBuffer) {
    return isBuffer ? array + "_tile" : array;
}

} // namespace loopscope
