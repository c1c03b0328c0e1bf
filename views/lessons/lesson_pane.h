// The open lesson's page, beside the views: its text, its question, and the ways to go on or come back.
#pragma once

#include "lessons/lesson_session.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QPushButton;
class QVBoxLayout;

namespace loopscope::views {

class Note;
class Prose;

class LessonPane : public QWidget {
    Q_OBJECT
public:
    explicit LessonPane(LessonSession& session);

    QSize sizeHint() const override;

private:
    QLayout* makeHead();
    QWidget* makeQuestion();
    QLayout* makeFoot();
    void follow();
    void followPages();
    void followQuestion();

    LessonSession& session_;
    QLabel* title_;
    QComboBox* pages_;
    Note* warning_;
    Prose* prose_;
    QWidget* question_ = nullptr;
    QLabel* asked_;
    QVBoxLayout* choices_;
    QStringList choiceTexts_;
    Note* wandered_;
    QPushButton* comeBack_;
    QPushButton* previous_;
    QPushButton* next_;
    bool wasAsking_ = false;
};

} // namespace loopscope::views
