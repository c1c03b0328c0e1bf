// Both ends of a Need: the runner that asks, and the one that fills the order.
#pragma once

#include "runner/need.h"
#include "runner/watch.h"

namespace loopscope::runner {

struct Worker;

/// Waits for the client's answer, and throws its failure. `actor` is who is at work on the other machine.
Supply askClient(Need need, Actor actor, Worker& worker);

Supply fill(const Order& order, Worker& worker);

} // namespace loopscope::runner
