// What a runner can find out about its machine, from the system alone.
#pragma once

#include "runner/report.h"

namespace loopscope::runner {

/// The one that this program was built for, as `uname -m` spells it.
std::string ownArchitecture();

/// Whether this is the start of an ELF file for another architecture.
bool isForeignElf(std::string_view start);

const Host& thisHost();

/// Reads a folder such as /sys/devices/system/cpu/cpu0/cache.
void readCaches(const std::string& folder, Host& host);

} // namespace loopscope::runner
