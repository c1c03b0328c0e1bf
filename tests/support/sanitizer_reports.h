// A sanitizer's report from a program that a suite has started fails the suite. It would otherwise be lost wherever a
// test expects a failure, or ignores how the program ends.
#pragma once

namespace loopscope::test {

/// In the environment: how the names of the files with those reports begin.
constexpr const char* reportPrefixVariable = "LOOPSCOPE_SANITIZER_REPORTS";

} // namespace loopscope::test
