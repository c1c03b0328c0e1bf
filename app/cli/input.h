// From the options to a program, its sizes and its device.
#pragma once

#include "commands.h"
#include "device/measurement.h"
#include "frontend/frontend.h"
#include "frontend/text_file.h"
#include "ir/program.h"

namespace loopscope::cli {

struct Input {
    TextFormat format; ///< How the kernel's file is saved.
    Program program;   ///< After the steps.
    Values sizes;      ///< Those that --size, `specialize` or a document gives.
    std::vector<std::string> notes;

    /// Prints it at once, unless it has been said, and keeps it for the JSON answer.
    void note(const std::string& text);
};

Input readInput(const Options& options);
ReadOptions readOptionsOf(const Options& options);

/// For MeasureOptions::device: what --device says, or else OpenCL for a `.cl` file and the CPU for C.
std::string deviceNameOf(const Options& options, const Kernel& kernel);
/// The device that --device names; nothing without that option.
std::optional<Device> deviceOf(const Options& options);

/// Stands for a file name in messages about the steps of -e.
inline constexpr const char* typedStepsName = "-e";
/// One line for each -e.
std::string typedSteps(const Options& options);

struct Setting {
    const Variable* variable = nullptr;
    std::string value;
};

/// Reads the `NAME=VALUE` of --size, --set or --load, which take the kernel's sizes, scalars and arrays.
Setting readSetting(const std::string& option, const std::string& text, const Kernel& kernel);
/// Likewise, for values that may each hold a list, as in `n=1024,m=512`.
std::vector<Setting> readSettings(const std::string& option, const std::vector<std::string>& lists,
                                  const Kernel& kernel);

} // namespace loopscope::cli
