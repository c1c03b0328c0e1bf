// The shown program as loops, C, OpenCL, GLSL or assembly, with the lines marked that its last step changed.
#pragma once

#include "common/listing_view.h"

namespace loopscope::views {

class ResultView : public ListingView {
    Q_OBJECT
public:
    ResultView(Document& document, Selection& selection);
};

} // namespace loopscope::views
