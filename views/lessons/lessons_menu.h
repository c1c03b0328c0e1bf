// The shipped lessons, the way through the open one, presenting, and making a lesson of the document.
#pragma once

#include <QMenu>

namespace loopscope::views {

class Document;
class LessonSession;

class LessonsMenu : public QMenu {
    Q_OBJECT
public:
    LessonsMenu(LessonSession& session, Document& document, QWidget* window);

signals:
    void presentationWanted();

private:
    void listLessons();
    void makeLesson();

    LessonSession& session_;
    Document& document_;
    QList<QAction*> lessons_;
};

} // namespace loopscope::views
