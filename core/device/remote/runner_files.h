// The runners and compilers that this machine has for another one.
#pragma once

#include "device/remote/machine.h"
#include "runner/report.h"

#include <stop_token>

namespace loopscope::device {

struct Platform {
    std::string system;       ///< "linux", "android"
    std::string architecture; ///< "x86_64", "aarch64"

    std::string text() const { return system + " " + architecture; }
};

/// LOOPSCOPE_RUNNER if that is set, or else the runner beside this program.
std::string runnerPath();

/// The file to copy: the one that is named, or one that was built for the platform, or this machine's own if that
/// suits. Empty if there is none.
std::string runnerFor(const RemoteMachine& machine, const Platform& platform);

/// Whether it lacks a runner that `buildRunner` can make, with its NDK or the C++ compiler beside its cross-compiler.
/// Fails if its NDK is none.
bool needsBuild(const RemoteMachine& machine, const Platform& platform);
/// Takes a minute or two, and keeps the runner among the user's data.
void buildRunner(const RemoteMachine& machine, const Platform& platform, const std::stop_token& stop);

/// The cross-compiler that is named, or else the NDK's; empty if there is neither.
std::string crossCompilerOf(const RemoteMachine& machine, const std::string& architecture);
/// A cross-compiler cannot know what "native" means, so this spells out the instructions of the host.
std::vector<std::string> crossFlags(std::vector<std::string> flags, const RemoteMachine& machine, const Host& host);

} // namespace loopscope::device
