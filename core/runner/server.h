// The main loop of `loopscope-runner`. The server itself loads no kernel and no driver: it forks a worker for each
// request, passes its replies on, and turns its crash or hang into a failure.
#pragma once

#include <optional>

namespace loopscope::runner {

/// Answers requests on the standard streams until its input ends, as it does when the client dies. A link can die
/// without a word, so for a remote client it is given `idleSeconds`: it then leaves after that long without a request,
/// and sends a Pulse at its start and while it works. Gives the exit status.
int serve(std::optional<double> idleSeconds = {});

} // namespace loopscope::runner
