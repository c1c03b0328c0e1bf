// A launch plan as C that calls the functions of resources/export/host.h.
#pragma once

#include "export/api.h"

namespace loopscope::exporting {

/// The plan's entry points, each once. The host code knows them by their position here.
std::vector<const Launch::Dispatch*> entryPointsOf(const LaunchPlan& plan);

struct LaunchCode {
    /// The static functions `run_N` and, where they are called for, `pack_N` and `suits_N`.
    std::string functions;
    /// Their calls from a function that has the API's parameters. Each is empty if there is no such function.
    std::string run;
    std::string pack;
    std::string suits;
    std::size_t memories = 0;
};

/// `host` is the C for a pointer to the host in the calls.
LaunchCode launchCodeOf(const Api& api, std::size_t schedule, const std::string& host);

} // namespace loopscope::exporting
