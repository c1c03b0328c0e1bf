#include "cache/figures.h"

#include <fmt/format.h>

namespace loopscope {

std::string countText(double count) {
    if (count < 1e4)
        return fmt::format("{:.0f}", count);
    for (const char* unit : {"k", "M", "G", "T", "P"}) {
        count /= 1000;
        if (count < 999.5)
            return fmt::format("{:.{}f} {}", count, count < 9.995 ? 2 : (count < 99.95 ? 1 : 0), unit);
    }
    return fmt::format("{:.2e}", count * 1e15);
}

std::string sizeInBytes(std::int64_t bytes) {
    if (bytes < 1024 || (bytes < 10'000 && bytes % 1024 != 0))
        return fmt::format("{} B", bytes);
    auto amount = static_cast<double>(bytes) / 1024;
    for (const char* unit : {"KiB", "MiB", "GiB"}) {
        if (amount < 1024)
            return fmt::format("{:.{}g} {}", amount, amount < 999.5 ? 3 : 4, unit);
        amount /= 1024;
    }
    return fmt::format("{:.0f} TiB", amount);
}

std::string ratioText(double ratio) {
    return ratio < 9.95 ? fmt::format("{:.2g}", ratio) : fmt::format("{:.0f}", ratio);
}

std::string percentText(double share) {
    return fmt::format("{:.0f} %", 100 * share);
}

} // namespace loopscope
