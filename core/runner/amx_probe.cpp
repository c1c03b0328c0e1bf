#include "runner/amx_probe.h"

#include "runner/posix.h"

#if defined(__x86_64__) && defined(__linux__)

#include <array>
#include <cpuid.h>
#include <csignal>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

namespace loopscope::runner {
namespace {

enum class Outcome { Works, NoPermission, Faults, Miscounts };

bool isAdvertised() {
    constexpr unsigned bf16TileInt8 = 1U << 22U | 1U << 24U | 1U << 25U;
    std::array<unsigned, 4> leaf{};
    return __get_cpuid_count(7, 0, leaf.data(), &leaf[1], &leaf[2], &leaf[3]) != 0 &&
           (leaf[3] & bf16TileInt8) == bf16TileInt8;
}

Outcome multiplyTiles() {
    constexpr long requestPermission = 0x1023;
    constexpr long tileData = 18;
    if (syscall(SYS_arch_prctl, requestPermission, tileData) != 0)
        return Outcome::NoPermission;
    // Three tiles of one row of four bytes.
    std::array<std::uint8_t, 64> shapes{1};
    for (std::size_t tile = 0; tile < 3; ++tile) {
        shapes.at(16 + (2 * tile)) = 4;
        shapes.at(48 + tile) = 1;
    }
    const std::array<std::int8_t, 4> bytes{1, -2, 3, -4};
    std::int32_t sum = 0;
    asm volatile("ldtilecfg (%0)\n"
                 "tileloadd (%1,%3), %%tmm1\n"
                 "tileloadd (%1,%3), %%tmm2\n"
                 "tdpbssd %%tmm2, %%tmm1, %%tmm0\n"
                 "tilestored %%tmm0, (%2,%3)\n"
                 "tilerelease"
                 :
                 : "r"(shapes.data()), "r"(bytes.data()), "r"(&sum), "r"(4L)
                 : "memory");
    return sum == 1 + 4 + 9 + 16 ? Outcome::Works : Outcome::Miscounts;
}

AmxProbe probe() {
    if (!isAdvertised())
        return {.whyNot = message("this processor has no AMX")};
    const pid_t child = fork();
    if (child < 0)
        failFromSystem("fork");
    if (child == 0) {
        for (const int fault : {SIGILL, SIGSEGV})
            (void)std::signal(fault, [](int) { _exit(static_cast<int>(Outcome::Faults)); });
        _exit(static_cast<int>(multiplyTiles()));
    }
    const int status = waitFor(child);
    switch (WIFEXITED(status) ? static_cast<Outcome>(WEXITSTATUS(status)) : Outcome::Faults) {
    case Outcome::Works: return {.works = true};
    case Outcome::NoPermission:
        return {.whyNot = message("the system refuses the use of tiles, as Linux before 5.16 and some sandboxes do")};
    default:
        return {.faults = true, .whyNot = message("this processor advertises AMX, but a trial instruction failed")};
    }
}

} // namespace

const AmxProbe& probeAmx() {
    static const AmxProbe found = probe();
    return found;
}

} // namespace loopscope::runner

#else

const loopscope::runner::AmxProbe& loopscope::runner::probeAmx() {
    static const AmxProbe found{.whyNot = message("AMX needs Linux on an x86-64 processor")};
    return found;
}

#endif
