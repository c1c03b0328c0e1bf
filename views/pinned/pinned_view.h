// The pinned variant, to stand beside the result: its code, with the lines marked that the shown variant lacks, and
// how the two compare on each device.
#pragma once

#include "common/listing_view.h"

namespace loopscope::views {

class PinnedView : public ListingView {
    Q_OBJECT
public:
    PinnedView(Document& document, Selection& selection);

private:
    void compare();

    Note* summary_;
    VariantPtr pinned_;
};

} // namespace loopscope::views
