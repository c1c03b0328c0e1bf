// The list of views, and where each goes in the first layout.
#pragma once

#include <QString>

#include <vector>

namespace loopscope::views {

class Document;
class Selection;
class View;

struct ViewEntry {
    /// A column at the left, and two rows beside it.
    enum class Zone { Side, Top, Bottom };

    const char* id;
    QString title;
    Zone zone;
    /// Its share of the zone. With none, it is hidden at first, and then is a tab beside the entry before.
    int share;
    View* (*make)(Document& document, Selection& selection);
};

std::vector<ViewEntry> viewEntries();

} // namespace loopscope::views
