// Opening and saving as the user meets them: dialogs, recent files, examples, and the question about unsaved changes.
#pragma once

#include "document/files.h"
#include "document/recovery.h"

#include <QMenu>

class QSettings;

namespace loopscope::views {

class FileMenu : public QMenu {
    Q_OBJECT
public:
    FileMenu(Document& document, QSettings& settings, QWidget* window);

    /// Opens the first C or .loopscope file among them, and then the first .sched file. False if the document stays as
    /// it was. What `reading` leaves out is as it last was for that file.
    bool open(const QStringList& paths, const ReadOptions& reading = {});
    /// Asks about unsaved changes. False if the user wants to keep the document.
    bool mayDiscard();
    /// Puts up a notice if a window that was killed has left unsaved work.
    void offerLeftover();

signals:
    /// `open` was given a lesson, which is not the document's to read.
    void lessonChosen(const QString& path);

private:
    void ask(const QString& title, const QString& filter, const std::function<void(const QString&)>& act);
    bool save(Files::Part part, bool askPath);
    bool saveDocument(bool askPath);
    bool saveChanges();
    void remember(const QString& path);
    void listRecent();
    void listLeftovers();
    void restore(const Recovery::Leftover& leftover);
    ReadOptions completed(ReadOptions reading, const QString& path) const;
    void rememberReading();

    Document& document_;
    Files& files_;
    QSettings& settings_;
    Recovery* recovery_;
    QMenu* recent_;
    QMenu* leftovers_;
};

} // namespace loopscope::views
