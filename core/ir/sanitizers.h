// Which sanitizer this build has. gcc and clang each tell it in a way of their own.
#pragma once

namespace loopscope {

// Under gcc, Qt's headers define a __has_feature that denies everything.
#ifdef __clang__
constexpr bool hasAddressSanitizer = __has_feature(address_sanitizer) != 0;
constexpr bool hasThreadSanitizer = __has_feature(thread_sanitizer) != 0;
#elif defined(__SANITIZE_ADDRESS__)
constexpr bool hasAddressSanitizer = true;
constexpr bool hasThreadSanitizer = false;
#elif defined(__SANITIZE_THREAD__)
constexpr bool hasAddressSanitizer = false;
constexpr bool hasThreadSanitizer = true;
#else
constexpr bool hasAddressSanitizer = false;
constexpr bool hasThreadSanitizer = false;
#endif

constexpr bool hasSanitizer = hasAddressSanitizer || hasThreadSanitizer;

/// Whether a copy of a process that had several threads can go on working. The thread sanitizer cannot follow new
/// threads there, and gcc's address sanitizer may inherit its allocator locked.
#ifdef __clang__
constexpr bool canWorkAfterFork = !hasThreadSanitizer;
#else
constexpr bool canWorkAfterFork = !hasSanitizer;
#endif

} // namespace loopscope
