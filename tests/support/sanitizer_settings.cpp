// What the sanitizers ask a program for as it starts. In a build that has one, every program gets this file.
#include "support/sanitizer_reports.h"

#include <cstdlib>

// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming)
extern "C" {

[[gnu::weak]] void __sanitizer_set_report_path(const char* prefix);

/// - A kernel that divides by zero has to end by the signal. Loopscope's own divisions have a check of their own.
/// - LLVM, inside drivers, gives its thread a signal stack from the heap, which the sanitizer would try to unmap.
const char* __asan_default_options() {
    return "handle_sigfpe=0:use_sigaltstack=0:detect_stack_use_after_return=1";
}

const char* __ubsan_default_options() {
    return "print_stacktrace=1";
}

/// Start-up is timed in copies of the runner's worker, where drivers start threads.
const char* __tsan_default_options() {
    return "handle_sigfpe=0:die_after_fork=0";
}

const char* __tsan_default_suppressions() {
    return
        // Qt's thread pools, its threads for painting, its tests' watchdog and its event loop lock in code that the
        // sanitizer does not see. These lines overlook only the libraries' own calls, such as to free memory.
        "called_from_lib:libQt6Core.so\n"
        "called_from_lib:libQt6Gui.so\n"
        "called_from_lib:libQt6Test.so\n"
        "called_from_lib:libglib-2.0.so\n"
        // Nor does it see OpenMP's barriers, between the calls of a kernel that the runner has built and loaded.
        "race:^/proc/self/fd/\n"
        // lavapipe frees a task on one thread that another had locked, in an order that the sanitizer does not see.
        "race:libvulkan_lvp.so\n";
}
}
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)

namespace {

[[gnu::constructor]] void reportWhereTheSuiteLooks() {
    const char* prefix = std::getenv(loopscope::test::reportPrefixVariable);
    if (prefix != nullptr && __sanitizer_set_report_path != nullptr)
        __sanitizer_set_report_path(prefix);
}

} // namespace
