// What the commands of the cache model share.
#pragma once

#include "cache/misses.h"
#include "command.h"
#include "input.h"
#include "output.h"

namespace loopscope::cli {

struct ChosenCaches {
    CacheHierarchy levels; ///< Empty if none are known.
    std::string profile;   ///< The title of the one that they are from, if any.
    std::string machine;   ///< The connected one that they are from, if any.
    int vectorBytes = 32;
    DotSupport dots;
    bool areTheDevices = false; ///< So times from the device can be held against the model.
};

void addCacheOption(Arguments& arguments);
/// From --cache, a profile or the device's machine. A GPU's are not known.
ChosenCaches cachesOf(const Options& options);
/// For that device, in place of the one that --device names.
ChosenCaches cachesOf(const Options& options, const std::optional<Device>& device);
/// Fails where there are none.
ChosenCaches knownCachesOf(const Options& options);

/// A kernel with loops, and sizes that are completed without running it.
struct ModelInput : Input {
    std::vector<std::string> estimated; ///< The sizes that the user did not give.
};
ModelInput readModelInput(const Options& options);

/// The original, and the program after each step.
std::vector<Program> stagesOf(const Program& program);
/// The last step, or "original".
std::string labelOf(const Program& stage);

/// The rows "Sizes", "Profile" and "Caches".
void addConditions(Table& table, const ModelInput& input, const ChosenCaches& caches);
/// Likewise, with `modelled` and `notes`.
Json conditionsJson(const ModelInput& input, const ChosenCaches& caches);

Json toJson(const MissCounts& counts);
Json levelsJson(const Simulation& simulation);

} // namespace loopscope::cli
