#include "runner/processor.h"

#include "runner/host.h"
#include "runner/posix.h"

#include <algorithm>
#include <array>
#include <map>
#include <sched.h>
#include <sstream>
#include <tuple>

#ifdef __x86_64__
#include <cpuid.h>
#endif
#ifdef __ANDROID__
#include <sys/system_properties.h>
#endif

namespace loopscope::runner {

std::string processorName() {
#ifdef __ANDROID__
    for (const char* property : {"ro.soc.model", "ro.board.platform"})
        if (char name[PROP_VALUE_MAX]; __system_property_get(property, name) > 0)
            return name;
#endif
    std::istringstream lines(contentsOf("/proc/cpuinfo"));
    for (std::string line; std::getline(lines, line);)
        if (const std::size_t colon = line.find(": "); line.starts_with("model name") && colon != std::string::npos)
            return line.substr(colon + 2);
    // Arm processors tell no name, but boards do.
    if (const std::string board = contentsOf("/proc/device-tree/model"); !board.empty())
        return board.substr(0, board.find('\0'));
    return ownArchitecture();
}

int widestVectorBytes() {
#if defined(__x86_64__) || defined(__i386__)
    if (__builtin_cpu_supports("avx512f"))
        return 64;
    if (__builtin_cpu_supports("avx"))
        return 32;
#endif
    return 16;
}

DotSupport dotSupport() {
#ifdef __x86_64__
    // Not every compiler's builtin knows these two.
    std::array<unsigned, 4> leaf{};
    __get_cpuid_count(7, 1, leaf.data(), &leaf[1], &leaf[2], &leaf[3]);
    return {.avx512Vnni = __builtin_cpu_supports("avx512vnni") != 0,
            .avx512Bf16 = __builtin_cpu_supports("avx512bw") && (leaf[0] & bit_AVX512BF16) != 0,
            .avxVnni = __builtin_cpu_supports("avx2") && (leaf[0] & bit_AVXVNNI) != 0};
#else
    return {};
#endif
}

Cores usableCores() {
    cpu_set_t allowed;
    CPU_ZERO(&allowed);
    sched_getaffinity(0, sizeof allowed, &allowed);
    // Among equals, start where the system has put us: that processor is the least likely to be busy.
    const int first = std::max(0, sched_getcpu());
    std::map<std::string, int> threadsOfCore;
    std::vector<std::tuple<int, long, int, int>> ranked;
    for (int step = 0; step < CPU_SETSIZE; ++step) {
        const int processor = (first + step) % CPU_SETSIZE;
        if (!CPU_ISSET(processor, &allowed))
            continue;
        const std::string folder = "/sys/devices/system/cpu/cpu" + std::to_string(processor);
        const std::string siblings = contentsOf(folder + "/topology/thread_siblings_list");
        const long frequency = std::strtol(contentsOf(folder + "/cpufreq/cpuinfo_max_freq").c_str(), nullptr, 10);
        ranked.emplace_back(threadsOfCore[siblings.empty() ? folder : siblings]++, -frequency, step, processor);
    }
    std::ranges::sort(ranked);
    Cores cores{.count = std::max(1, static_cast<int>(threadsOfCore.size()))};
    for (const auto& each : ranked)
        cores.order.push_back(std::get<3>(each));
    if (cores.order.empty())
        cores.order.push_back(first);

    // A container may see every core and yet be granted the time of only a few.
    long quota = 0;
    long period = 0;
    if (std::istringstream(contentsOf("/sys/fs/cgroup/cpu.max")) >> quota >> period && period > 0)
        cores.count = static_cast<int>(std::clamp<long>(quota / period, 1, cores.count));
    return cores;
}

bool pinThread(int processor) {
    cpu_set_t only;
    CPU_ZERO(&only);
    CPU_SET(processor, &only);
    return sched_setaffinity(0, sizeof only, &only) == 0;
}

} // namespace loopscope::runner
