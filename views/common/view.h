// What a dock holds. A view knows the document and the shared selection, and nothing else; to add one, derive from this
// class and list it in shell/registry.cpp.
#pragma once

#include "document/view_request.h"

#include <QWidget>

class QHBoxLayout;
class QVBoxLayout;

namespace loopscope::views {

class Document;
class Selection;

class View : public QWidget {
    Q_OBJECT
public:
    View(Document& document, Selection& selection);

    /// The view's own controls, which go into the dock's title bar.
    QWidget* tools() const { return tools_; }
    /// Its main action, after Document::ask. By now it is in front, and the document has stages, sizes and devices.
    virtual void start(const ViewRequest& /*request*/) {}

signals:
    /// Asks for the dock to be brought forward, or put away.
    void wanted(bool wanted);

protected:
    /// Stacks a widget in the view. The one that stretches gets the focus, and is what `setDimmed` dims.
    void addPart(QWidget* part, bool stretches = false);
    /// Before the free space of the title bar, or after it.
    void addTool(QWidget* tool, bool leading = false);
    /// Adds a button to the title bar. Its shortcut works while the view has the focus.
    QAction* addTool(const QString& iconName, const QString& text, const QKeySequence& shortcut,
                     const std::function<void()>& act);
    void setDimmed(bool dimmed);

    /// Asks where to save a file. `write` gives the reason if it fails, and that becomes a notice.
    void saveAs(const QString& name, const QStringList& filters,
                const std::function<QString(const QString& path)>& write);

    /// Likewise, and writes what `contents` gives for the file's suffix in lower case.
    void saveContents(const QString& name, const QStringList& filters,
                      const std::function<QByteArray(const QString& suffix)>& contents);
    /// Opens a window with text that is too long for a tool tip, or worth copying, such as a build log.
    void showDetails(const QString& title, const QString& text);

    /// Called after the theme has changed.
    virtual void restyle() {}
    void changeEvent(QEvent* event) override;

    Document& document_;
    Selection& selection_;

private:
    QVBoxLayout* parts_;
    QWidget* tools_;
    QHBoxLayout* toolRow_;
    QWidget* veil_ = nullptr;
};

/// Replaces the file, or leaves it as it was and gives the reason.
QString writeWhole(const QString& path, const QByteArray& contents);

/// Asks for a path to save to, with the chosen filter's suffix where the user gives none. Empty if they cancel.
QString askSavePath(QWidget* parent, const QString& suggested, const QStringList& filters);

} // namespace loopscope::views
