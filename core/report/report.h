// One HTML file that tells what a schedule did to a kernel. It has no script, and refers to no other file.
#pragma once

#include "cache/hierarchy.h"
#include "device/measurement.h"
#include "ir/program.h"

namespace loopscope {

/// What a report tells of. It is a plain value, which any thread may use.
struct ReportSubject {
    struct Target {
        Device device;
        /// One for each stage; unset where that has not been measured.
        std::vector<std::optional<Result<Measurement>>> figures;
        /// oneDNN's time, to set beside that of the last stage.
        std::optional<LibraryTime> library;
    };

    /// The original, and the program after each step.
    std::vector<Program> stages;
    std::vector<Target> targets;
    /// What the figures were taken with. Its device is not used.
    MeasureOptions conditions;
    std::vector<std::string> defines;
    CacheHierarchy caches; ///< Empty if none are known.
};

/// Why the last stage may not leave Loopscope as code: it is forced, or gave a wrong result. Empty if it may.
Message objectionToCode(const ReportSubject& subject);

/// Takes a message's id, and gives the text in the reader's language.
using Translate = std::string (*)(const char* id);

/// Generates code and models footprints, but builds and runs nothing. Without `translate` it is in English.
Result<std::string> htmlReport(const ReportSubject& subject, Translate translate = nullptr);

} // namespace loopscope
