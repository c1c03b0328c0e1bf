// Makes files that need nothing of Loopscope out of the very code that was checked and timed.
#pragma once

#include "device/bench.h"
#include "emit/emit.h"
#include "frontend/enclosing_function.h"
#include "ir/device_schedule.h"
#include "runner/job.h"

namespace loopscope::exporting {

struct Request {
    Program program;
    std::vector<DeviceSchedule> deviceSchedules;
    MeasureOptions options; ///< All schedules are checked on this device.
    ReadOptions reading;    ///< How the kernel was read.
};

/// One schedule that has passed its check.
struct Variant {
    std::string device; ///< See DeviceSchedule::device. Empty for the default.
    Program program;
    Measurement measured;
    runner::Job job;
    CpuTarget target;
    bool isStrict = false;                    ///< It is right only without fused arithmetic.
    std::map<std::string, std::string> spirv; ///< For Vulkan: the bytes of each entry point.
};

struct Checked {
    std::vector<Variant> variants; ///< The default comes first.
    Result<EnclosingFunction> function;
    ReadOptions reading;
    std::vector<std::string> sources; ///< The kernel's file and its own headers, which no export may replace.

    const Kernel& kernel() const { return *variants.front().program.kernel; }
    const Device& device() const { return variants.front().measured.device; }
};

/// A forced step fails with Kind::Refused, and a wrong result with Kind::Device.
Result<Checked> check(const Request& request, Bench& bench, const Progress& progress = {});

struct File {
    std::string path; ///< Within the export's folder.
    std::string contents;
    bool isBinary = false;
};

struct Bundle {
    std::vector<File> files; ///< The kernel comes first.
    std::vector<Message> notes;
};

/// What files and functions are called unless the user says otherwise.
std::string defaultName(const Kernel& kernel);

/// A CMake project with a library, a self-check and a benchmark. An empty name stands for the default.
Result<Bundle> projectOf(const Checked& checked, const std::string& name = {});
/// One file with the default schedule: C, OpenCL or GLSL.
Result<Bundle> kernelOf(const Checked& checked, const std::string& name = {});
/// The user's file with the nest replaced. It needs a check on a CPU.
Result<Bundle> ownFileOf(const Checked& checked);

} // namespace loopscope::exporting
