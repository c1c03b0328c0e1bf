// The commands of loopscope-cli, and the options that the command line gives them. A command prints its answer and
// returns; where it has none, it throws a Failure.
#pragma once

#include "ir/device_schedule.h"

#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace loopscope::saved {
struct Document;
}

namespace loopscope::cli {

struct Options {
    std::string kernel;
    std::string function;
    std::vector<std::string> includeFolders;
    std::vector<std::string> defines;
    std::optional<std::string> scheduleFile;
    std::vector<std::string> steps;
    std::vector<std::string> sizes; ///< Each like "n=1024,m=512".
    std::optional<std::string> device;
    std::optional<std::string> profile; ///< The name or file of a device profile.
    bool json = false;
    std::vector<DeviceSchedule> deviceSchedules; ///< Those of a document.
    /// Set if `kernel` is a .loopscope file. See document_input.h.
    std::shared_ptr<const saved::Document> document;
    std::vector<std::string> documentNotes; ///< What was left out of it.

    // .cl files
    std::optional<std::string> globalSize; ///< Like "1024,1024".
    std::optional<std::string> localSize;
    std::vector<std::string> lengths; ///< Each like "A=4096,B=64".

    // emit
    std::optional<std::string> target;
    std::optional<int> vectorBits;
    std::optional<std::string> output;

    // run
    int threads = 0;
    bool library = false;
    std::optional<std::string> libraryIsa;
    bool startUp = false;
    std::string dumpFolder;
    std::optional<double> budgetSeconds;
    std::optional<std::string> cacheState; ///< "warm" or "cold"
    std::optional<double> coolDownSeconds;
    std::optional<double> sustainSeconds;
    std::optional<std::string> compilerFlags;
    std::vector<std::string> scalars; ///< Each like "alpha=1.5".
    std::vector<std::string> inputs;  ///< Each like "A=a.npy".

    // the cache model
    std::optional<std::string> caches;

    // steps
    std::string step;
};

enum class ExitStatus { Done = 0, Failed = 1, BadInput = 2, Refused = 3, Interrupted = 130 };

ExitStatus show(const Options& options);
ExitStatus emit(const Options& options);
ExitStatus run(const Options& options);
ExitStatus nests(const Options& options);
ExitStatus steps(const Options& options);

} // namespace loopscope::cli
