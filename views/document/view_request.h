// How one part of the window asks for a view that it does not know.
#pragma once

#include <QString>

namespace loopscope::views {

struct ViewRequest {
    QString view;     ///< Its id in shell/registry.cpp.
    QString argument; ///< For its main action; what it means is up to the view.
    QString device;   ///< An id, or a kind such as "vulkan". If empty, the view keeps its choice.
};

} // namespace loopscope::views
