// Whether this machine's AMX really works. Some virtual machines advertise it and still fault.
#pragma once

#include "ir/message.h"

namespace loopscope::runner {

struct AmxProbe {
    bool works = false;
    /// Code that trusts the processor's word and the system's permission would crash.
    bool faults = false;
    Message whyNot; ///< It completes "…, because …".
};

/// Multiplies two tiles in a child process, once.
const AmxProbe& probeAmx();

} // namespace loopscope::runner
