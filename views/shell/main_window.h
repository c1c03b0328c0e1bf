// The window: one document and selection, and a place for each menu, bar and dock that works on them.
#pragma once

#include "document/document.h"
#include "document/selection.h"

#include <QMainWindow>

class QSettings;
class QSplitter;

namespace loopscope::views {

class FileMenu;
class LessonSession;
class Workspace;

class MainWindow : public QMainWindow {
    Q_OBJECT
public:
    /// Opens `paths` (a C or .loopscope file, a .sched file, or both), or else the first example.
    explicit MainWindow(QSettings& settings, const QStringList& paths = {}, const ReadOptions& reading = {});
    ~MainWindow() override;

    Document& document() { return document_; }
    Selection& selection() { return selection_; }
    LessonSession& lessonSession() { return *lesson_; }

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void addReports();
    void addRunning();
    void addExport();
    void addLessons(QSplitter& splitter);
    void present();
    void showTitle();

    QSettings& settings_;
    Document document_;
    Selection selection_;
    Workspace* workspace_ = nullptr;
    FileMenu* fileMenu_ = nullptr;
    LessonSession* lesson_ = nullptr;
};

} // namespace loopscope::views
