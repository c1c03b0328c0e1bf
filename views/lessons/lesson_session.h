// The open lesson: which page the reader is on, what they have predicted, and whether the document is still as the page
// left it. It drives the document as a user would, so every figure is the document's own.
#pragma once

#include "document/draft.h"
#include "lesson/findings.h"
#include "lesson/state.h"

#include <QObject>

namespace loopscope::views {

class Document;
class Selection;

/// The folder of the shipped lessons that suit the interface: "en" or "zh_CN".
std::string lessonLanguage();

class LessonSession : public QObject {
    Q_OBJECT
public:
    /// `mayDiscard` asks about unsaved work, before a page takes the place of the user's own document.
    LessonSession(Document& document, Selection& selection, std::function<bool()> mayDiscard, QObject* parent);

    /// A file that cannot be read becomes a notice, and changes nothing.
    void open(const QString& path);
    /// Goes on where another window's session is, with its answers. A shipped lesson changes to the present language.
    void takeOver(const LessonSession& other);
    /// The document stays as it is.
    void close();
    bool isOpen() const { return lesson_.has_value(); }

    // The rest is for an open lesson.
    const lesson::Lesson& contents() const { return *lesson_; }
    int pageIndex() const { return index_; }
    int pageCount() const { return static_cast<int>(visits_.size()); }
    const lesson::Page& page() const { return lesson_->pages[index_]; }
    /// Also the way back after wandering off. It is an edit, so Undo returns to the reader's own changes. As
    /// the undo history does not outlast the document, it asks first about a source that the reader has edited.
    void turnTo(int index);

    bool isAsking() const { return page().question && !visits_[index_].answered; }
    /// With no choice, it reveals without a prediction.
    void answer(std::optional<std::size_t> choice);
    /// Takes the answer back, and hides the figures again.
    void askAgain();
    /// The document is no longer the page's. The text keeps the figures that it had.
    bool hasWandered() const { return wandered_; }

    /// Markdown with live figures.
    QString filled(const lesson::Text& text) const;
    /// Likewise: the prediction, what was measured, and the explanation. Empty until the question is answered.
    QString outcome() const;
    /// What the page lacks on this machine, or why its steps do not apply. Often empty.
    QString warning() const;
    /// The id of the view that the page shows.
    QString viewId() const;

signals:
    void changed();
    void pictureChanged(const QString& viewId);

private:
    struct Visit {
        bool answered = false;
        std::optional<std::size_t> prediction;
        lesson::Evidence evidence;
    };
    bool mayReplace(const lesson::Page& next) const;
    bool hasOwnSource() const;
    void enter(int index, bool afresh);
    const lesson::Picture& picture() const;
    void showPicture();
    void chooseDevices();
    void followDocument();
    void gatherEvidence();

    Document& document_;
    Selection& selection_;
    std::function<bool()> mayDiscard_;
    std::optional<lesson::Lesson> lesson_;
    QString path_;
    std::vector<Visit> visits_;
    int index_ = 0;
    std::string pageText_; ///< The page's draft, as a document would hold it.
    bool wandered_ = false;
    bool entering_ = false;
    int pictures_ = 0; ///< Counts them, so that one which is no longer shown does not start.
    std::vector<Device> chosenBefore_;
};

} // namespace loopscope::views
