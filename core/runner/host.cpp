#include "runner/host.h"

#include "runner/compiler.h"
#include "runner/glsl_compiler.h"
#include "runner/processor.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <elf.h>
#include <fcntl.h>
#include <sys/auxv.h>
#include <sys/utsname.h>

namespace loopscope::runner {
namespace {

#if defined(__x86_64__)
constexpr std::uint16_t ownElfMachine = EM_X86_64;
#elif defined(__aarch64__)
constexpr std::uint16_t ownElfMachine = EM_AARCH64;
#else
constexpr std::uint16_t ownElfMachine = EM_NONE;
#endif

/// An emulator of one process leaves the other programs to the real processor.
bool isShellForeign() {
    const Descriptor shell(open("/bin/sh", O_RDONLY | O_CLOEXEC));
    const std::string start = excerptOf(shell.get());
    // Phones and boards may have a 32-bit shell on a 64-bit system.
    return isForeignElf(start) && start[EI_CLASS] == ELFCLASS64;
}

bool callsItselfEmulated() {
#ifdef __aarch64__
    if ((getauxval(AT_HWCAP) & HWCAP_CPUID) != 0) {
        std::uint64_t identity = 0;
        asm volatile("mrs %0, midr_el1" : "=r"(identity));
        // Arm reserves the maker 0 for software, and QEMU uses it.
        return (identity >> 24 & 0xff) == 0;
    }
#endif
    return processorName().starts_with("QEMU TCG");
}

int instructionLevel() {
#if defined(__x86_64__)
    if (__builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512dq"))
        return 4;
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") && __builtin_cpu_supports("bmi2"))
        return 3;
    return __builtin_cpu_supports("sse4.2") && __builtin_cpu_supports("popcnt") ? 2 : 1;
#elif defined(__aarch64__)
    constexpr unsigned long wanted = HWCAP_ASIMDHP | HWCAP_ASIMDDP | HWCAP_ATOMICS;
    return (getauxval(AT_HWCAP) & wanted) == wanted ? 2 : 0;
#else
    return 0;
#endif
}

/// "48K" is 49152; 0 if the file is missing.
std::int64_t numberIn(const std::string& path) {
    const std::string text = contentsOf(path);
    char* unit = nullptr;
    const std::int64_t number = std::strtoll(text.c_str(), &unit, 10);
    return number * (*unit == 'K' ? 1 << 10 : *unit == 'M' ? 1 << 20 : 1);
}

Host describeHost() {
    const Cores cores = usableCores();
    const bool amongForeigners = isShellForeign();
    Host host{.architecture = ownArchitecture(),
              .level = instructionLevel(),
              .emulated = amongForeigners || callsItselfEmulated(),
              .cores = cores.count,
              .memoryBytes = physicalMemoryBytes(),
              .compilesC = !amongForeigners && !findCompiler().empty(),
              .compilesGlsl = hasGlslCompiler()};
    if (!host.emulated)
        readCaches("/sys/devices/system/cpu/cpu" + std::to_string(cores.order.front()) + "/cache", host);
    return host;
}

} // namespace

std::string ownArchitecture() {
    utsname system{};
    uname(&system);
    return system.machine;
}

bool isForeignElf(std::string_view start) {
    Elf64_Ehdr header{};
    if (ownElfMachine == EM_NONE || start.size() < sizeof header || !start.starts_with(ELFMAG))
        return false;
    std::memcpy(&header, start.data(), sizeof header);
    return header.e_machine != ownElfMachine;
}

const Host& thisHost() {
    static const Host host = describeHost();
    return host;
}

void readCaches(const std::string& folder, Host& host) {
    for (int index = 0;; ++index) {
        const std::string stem = folder + "/index" + std::to_string(index) + "/";
        const std::string type = contentsOf(stem + "type");
        if (type.empty())
            break;
        const std::int64_t bytes = numberIn(stem + "size");
        if (type.starts_with("Instruction")) {
            host.instructionCacheBytes = host.instructionCacheBytes > 0 ? host.instructionCacheBytes : bytes;
        } else if (bytes > 0) {
            CacheLevel level{.name = "L" + std::to_string(numberIn(stem + "level")),
                             .bytes = bytes,
                             .ways = static_cast<int>(numberIn(stem + "ways_of_associativity"))};
            if (const auto line = static_cast<unsigned>(numberIn(stem + "coherency_line_size"));
                line >= 8 && std::has_single_bit(line))
                level.lineBytes = static_cast<int>(line);
            host.caches.push_back(std::move(level));
        }
    }
    std::ranges::stable_sort(host.caches, {}, &CacheLevel::name);
}

} // namespace loopscope::runner
