// The main loop of `loopscope-runner`. The server itself loads no kernel and no driver: it forks a worker for each
// request, passes its replies on, and turns its crash or hang into a failure.
#pragma once

namespace loopscope::runner {

/// Answers requests on the standard streams until its input ends, as it does when the client dies.
/// Gives the exit status.
int serve();

} // namespace loopscope::runner
