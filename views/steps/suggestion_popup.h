// The most promising steps after the shown one, with their reasons. A click or Enter applies one.
#pragma once

#include "document/worker.h"
#include "tune/suggest.h"

#include <QFrame>

class QListWidget;

namespace loopscope::views {

class Document;
class Note;

class SuggestionPopup : public QFrame {
    Q_OBJECT
public:
    /// It opens above `anchor`, which owns it.
    SuggestionPopup(Document& document, QWidget* anchor);

    void open();

private:
    void list(const Result<std::vector<tune::Suggestion>>& found, const QString& device);
    void place();

    Document& document_;
    Note* heading_;
    QListWidget* list_;
    Worker worker_;
};

} // namespace loopscope::views
