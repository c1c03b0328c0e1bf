// The list of views, and where each goes in the first layout.
#pragma once

#include <QString>

#include <vector>

namespace loopscope::views {

class Document;
class Selection;
class View;

struct ViewEntry {
    /// A column at the left, and two rows beside it. A page takes the place of both rows while it is called up.
    enum class Zone { Side, Top, Bottom, Page };

    const char* id;
    QString title;
    Zone zone;
    /// Its share of the zone. With none, it is hidden at first, and then is a tab beside the entry before.
    int share;
    View* (*make)(Document& document, Selection& selection);
    const char* help; ///< The part of the manual that F1 opens.
    /// The entry in the Run menu that starts its main action, if it has one, and its keys.
    QString command;
    const char* keys = "";
};

std::vector<ViewEntry> viewEntries();

} // namespace loopscope::views
