// All shipped examples by theme, with a search, a preview, and a choice of the steps to open one with.
#pragma once

#include "gallery/exhibit.h"

#include <QDialog>

class QButtonGroup;
class QLabel;
class QLineEdit;
class QPlainTextEdit;
class QSyntaxHighlighter;
class QTreeWidget;

namespace loopscope::views {

class CodeEditor;
class Note;

class GalleryDialog : public QDialog {
    Q_OBJECT
public:
    GalleryDialog(Document& document, std::function<bool()> mayDiscard, QWidget* parent);

    /// Opens the chosen example, unless the user keeps their unsaved work.
    void accept() override;

protected:
    void showEvent(QShowEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    QWidget* makeList();
    QWidget* makePreview();
    /// Null if nothing matches the search.
    const Exhibit* chosen() const;
    void filter();
    void showExhibit();
    void showSteps();

    Document& document_;
    std::function<bool()> mayDiscard_;
    std::vector<Exhibit> exhibits_;
    QLineEdit* search_;
    QTreeWidget* list_;
    Note* noMatch_;
    QWidget* preview_;
    QLabel* title_;
    QLabel* description_;
    QButtonGroup* ways_;
    CodeEditor* source_;
    QPlainTextEdit* steps_;
    QSyntaxHighlighter* highlighter_;
    QPushButton* open_ = nullptr;
};

} // namespace loopscope::views
