// How work ends when its caller asks it to stop.
#pragma once

#include "ir/result.h"

namespace loopscope {

inline Failure canceled() {
    return {.kind = Failure::Kind::Canceled, .message = message("Canceled.")};
}

[[noreturn]] inline void failCanceled() {
    fail(canceled());
}

} // namespace loopscope
