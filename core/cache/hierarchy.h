// The caches that footprints are held against.
#pragma once

#include "ir/cache_level.h"
#include "ir/result.h"

namespace loopscope {

inline constexpr std::size_t mostCacheLevels = 8;

/// A cache whose ways are unknown counts as fully associative.
std::int64_t waysOf(const CacheLevel& cache);
std::int64_t setsOf(const CacheLevel& cache);

/// That level and those before it, which the others do not affect.
inline CacheHierarchy upTo(CacheHierarchy caches, std::size_t level) {
    caches.resize(level + 1);
    return caches;
}

/// The data caches of one of this machine's cores. Empty if the system does not tell.
const CacheHierarchy& machineCaches();

/// The bytes of that core's first instruction cache; 0 if the system does not tell.
std::int64_t machineInstructionCache();

/// "48", "32K", "32 kB", "1.25MiB"; nothing for anything else.
std::optional<std::int64_t> parseBytes(std::string text);

/// Reads "32K:8:64,1M:16:64": size, ways and line for each level. Ways that are not known are "?".
Result<CacheHierarchy> parseCaches(const std::string& text);
/// What `parseCaches` reads back.
std::string cachesText(const CacheHierarchy& caches);

} // namespace loopscope
