// The parts of a project, each from the file of the same name.
#pragma once

#include "export/api.h"

namespace loopscope::exporting {

File header(const Api& api);
/// The kernels and host code. The default schedule's kernel comes first.
std::vector<File> cpuLibrary(const Api& api);
std::vector<File> deviceLibrary(const Api& api);
/// The folder check/.
std::vector<File> selfCheck(const Api& api);
/// For these files. Adds to `notes` the flags that it leaves out.
File buildScript(const Api& api, const std::vector<File>& files, std::vector<Message>& notes);

/// A schedule's kernel for the CPU, with `declarations` where its header would be included. `stem` starts the names of
/// its packing functions.
std::string cpuKernelOf(const Api& api, const Variant& variant, const std::string& function, const std::string& stem,
                        const std::string& declarations);
/// The C that tests NAME_SCHEDULE, and that defines `schedule_for`, which takes a device's name.
std::string choiceOfSchedule(const Api& api);

} // namespace loopscope::exporting
