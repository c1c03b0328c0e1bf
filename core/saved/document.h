// All that a .loopscope file holds, as plain values. Paths here are this machine's; only the file has relative ones.
#pragma once

#include "device/measurement.h"
#include "frontend/frontend.h"
#include "ir/device_schedule.h"

namespace loopscope::saved {

struct RunOptions {
    int threads = 0;
    std::vector<std::string> compilerFlags = MeasureOptions().compilerFlags;
    std::map<std::string, double> scalars;
    std::map<std::string, std::string> inputs;    ///< For an array, the .npy file that it is loaded from.
    std::shared_ptr<const DeviceProfile> profile; ///< See MeasureOptions::profile.
    Pacing pacing;
};

/// What makes the pinned variant. It outlasts edits of the source, so it has its own.
struct Pin {
    std::string source;
    ReadOptions reading;
    std::string steps; ///< As in a .sched file.
};

struct Date {
    int year = 0;
    int month = 0;
    int day = 0;
};

/// A result from another time, and maybe another machine. It is no Measurement, so that it cannot pass for one.
struct StoredMeasurement {
    enum class Verdict { Verified, Unchecked, Wrong };

    std::string kernel; ///< The `fingerprint` of the source and the way it was read.
    std::string steps;  ///< Joined by "; ". Empty for the original.
    Device device;      ///< Only its id, name and driver, and whether it is a software or emulated one.
    Date date;          ///< When it was stored.
    Values sizes;
    int threads = 1;
    std::vector<std::string> compilerFlags; ///< Only on the CPU.
    Pacing pacing;
    Verdict verdict = Verdict::Verified;
    std::optional<Timing> timing;
    std::optional<double> conversionSeconds;
    bool fallback = false; ///< The time is that of plain loops, as the instructions of `amx` or `dot` were missing.
    std::int64_t sourceBytes = 0;
    std::optional<std::int64_t> binaryBytes;
};

struct Document {
    /// The file that `source` stands for, which need not exist. Its name tells the language, and its folder is where
    /// headers in quotes are sought first.
    std::string sourcePath;
    std::string source;
    ReadOptions reading;
    RunOptions running;
    Values sizes;      ///< Those that the user has set.
    std::string steps; ///< As in a .sched file, with comments and disabled steps.
    std::optional<Pin> pin;
    std::vector<DeviceSchedule> deviceSchedules;
    std::vector<StoredMeasurement> measurements;
};

} // namespace loopscope::saved
