// What must hold of each parser, whatever bytes it gets. libFuzzer feeds them through `entry.cpp`, and the suite
// `mutated_input` through seeded mutations. Nothing here builds or runs a kernel, or reaches another machine.
#pragma once

#include "ir/result.h"

namespace loopscope::fuzz {

using Texts = std::vector<std::string>;

struct Parser {
    std::string name;
    /// Whether the input was accepted. Throws if a property does not hold.
    bool (*read)(const std::string& input);
    /// Inputs that it accepts, from files under the current folder, which is the project's root.
    Texts (*seeds)();
};

/// They write files among the settings, so XDG_CONFIG_HOME has to be a scratch folder.
std::vector<Parser> parsers();
std::vector<Parser> scheduleParsers();
std::vector<Parser> fileParsers();
std::vector<Parser> protocolParsers();

void require(bool holds, const std::string& property);

/// A refusal blames the input and says why.
void requireRefusal(const Failure& failure);

template <class T>
bool isAccepted(const Result<T>& result) {
    if (!result)
        requireRefusal(result.failure());
    return static_cast<bool>(result);
}

/// The files with that ending in the folder and below it, in the order of their paths.
Texts filesIn(const std::string& folder, const std::string& ending);

} // namespace loopscope::fuzz
