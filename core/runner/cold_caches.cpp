#include "runner/cold_caches.h"

#include "runner/host.h"

#include <algorithm>

#ifdef __x86_64__
#include <cpuid.h>
#endif

namespace loopscope::runner {
namespace {

/// No processor that Loopscope runs on has shorter lines.
constexpr std::size_t lineBytes = 64;

void flush([[maybe_unused]] const Array& array) {
#if defined(__x86_64__)
    // The older instruction waits for each line, and is tens of times slower.
    static const bool overlaps = [] {
        std::array<unsigned, 4> leaf{};
        return __get_cpuid_count(7, 0, leaf.data(), &leaf[1], &leaf[2], &leaf[3]) != 0 &&
               (leaf[1] & bit_CLFLUSHOPT) != 0;
    }();
    for (std::size_t at = 0; at < array.bytes; at += lineBytes) {
        if (overlaps)
            asm volatile("clflushopt (%0)" : : "r"(array.data + at) : "memory");
        else
            asm volatile("clflush (%0)" : : "r"(array.data + at) : "memory");
    }
    asm volatile("mfence" : : : "memory");
#elif defined(__aarch64__)
    for (std::size_t at = 0; at < array.bytes; at += lineBytes)
        asm volatile("dc civac, %0" : : "r"(array.data + at) : "memory");
    asm volatile("dsb sy" : : : "memory");
#endif
}

} // namespace

std::size_t sweptBytes() {
    constexpr std::int64_t guessedBytes = std::int64_t{32} << 20;
    const CacheHierarchy& caches = thisHost().caches;
    return 2 * (caches.empty() ? guessedBytes : std::ranges::max(caches, {}, &CacheLevel::bytes).bytes);
}

void evictFromCaches(const Arrays& arrays) {
    // Pages that were never written would all be one and the same.
    static const Bytes other(sweptBytes(), 1);
    for (const Array& array : arrays)
        flush(array);
    const volatile std::uint8_t* const cells = other.data();
    for (std::size_t at = 0; at < other.size(); at += lineBytes)
        static_cast<void>(cells[at]);
}

} // namespace loopscope::runner
