// Which view shows each of a lesson's pictures.
#pragma once

#include "document/selection.h"
#include "document/view_request.h"
#include "lesson/lesson.h"

namespace loopscope::views {

struct Staging {
    ViewRequest request;
    bool starts = false; ///< The view shows nothing until its main action has been started.
    std::optional<Target> code;
};

Staging stagingOf(const lesson::Picture& picture);

} // namespace loopscope::views
