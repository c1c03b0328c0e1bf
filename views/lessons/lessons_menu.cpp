#include "lessons/lessons_menu.h"

#include "common/theme.h"
#include "common/view.h"
#include "document/advisor.h"
#include "document/document.h"
#include "document/files.h"
#include "document/measurements.h"
#include "document/text.h"
#include "lesson/file.h"
#include "lessons/lesson_session.h"

#include <QDir>
#include <QFileDialog>

namespace loopscope::views {

LessonsMenu::LessonsMenu(LessonSession& session, Document& document, QWidget* window)
    : QMenu(tr("&Lessons"), window), session_(session), document_(document) {
    addSeparator();
    addAction(views::icon("open"), tr("&Open Lesson…"), this, [this] {
        const QString path = QFileDialog::getOpenFileName(parentWidget(), tr("Open Lesson"), {}, tr("Lessons (*.md)"));
        if (!path.isEmpty())
            session_.open(path);
    });
    QAction* make = addAction(tr("&Make a Lesson of This Document…"), this, &LessonsMenu::makeLesson);
    addSeparator();
    QAction* previous = addAction(views::icon("back"), tr("Pre&vious Page"), QKeySequence("Alt+PgUp"), this,
                                  [this] { session_.turnTo(session_.pageIndex() - 1); });
    QAction* next = addAction(views::icon("forward"), tr("&Next Page"), QKeySequence("Alt+PgDown"), this,
                              [this] { session_.turnTo(session_.pageIndex() + 1); });
    QAction* back = addAction(views::icon("reset"), tr("&Back to the Lesson"), QKeySequence("Alt+Home"), this,
                              [this] { session_.turnTo(session_.pageIndex()); });
    QAction* close = addAction(tr("&Close Lesson"), &session, &LessonSession::close);
    addSeparator();
    addAction(views::icon("play"), tr("&Present"), QKeySequence("Ctrl+F5"), this, &LessonsMenu::presentationWanted);

    const auto follow = [=, this] {
        const bool open = session_.isOpen();
        previous->setEnabled(open && session_.pageIndex() > 0);
        next->setEnabled(open && session_.pageIndex() + 1 < session_.pageCount());
        back->setEnabled(open);
        close->setEnabled(open);
    };
    follow();
    connect(&session, &LessonSession::changed, this, follow);
    connect(&document, &Document::shown, make,
            [this, make] { make->setEnabled(document_.program() != nullptr && !document_.sourceFailure()); });
    // Late, so that it follows the language in force and costs the start nothing.
    connect(this, &QMenu::aboutToShow, this, &LessonsMenu::listLessons);
}

void LessonsMenu::listLessons() {
    qDeleteAll(std::exchange(lessons_, {}));
    for (const auto& [name, path] : lesson::shippedLessons(lessonLanguage())) {
        const Result<lesson::Lesson> read = lesson::readLesson(path);
        auto* action = new QAction(
            QString("%1. %2").arg(lessons_.size() + 1).arg(plainLabel(toQt(read ? read->title : name))), this);
        action->setObjectName("lesson " + toQt(name));
        connect(action, &QAction::triggered, this,
                [this, file = QFile::decodeName(path.c_str())] { session_.open(file); });
        lessons_ << action;
    }
    if (lessons_.isEmpty()) {
        lessons_ << new QAction(tr("No lessons are installed"), this);
        lessons_[0]->setEnabled(false);
    }
    insertActions(actions().constFirst(), lessons_);
}

void LessonsMenu::makeLesson() {
    const QFileInfo suggested(document_.files().suggestedDocumentPath());
    const QString path = askSavePath(parentWidget(), suggested.dir().filePath(suggested.completeBaseName() + ".md"),
                                     {tr("Lessons (*.md)")});
    if (path.isEmpty())
        return;
    saved::Document contents = document_.files().contents();
    // The class is to see what the instructor saw.
    contents.sizes = document_.sizes();
    std::vector<lesson::DeviceKind> devices;
    std::ranges::transform(document_.measurements().chosenDevices(), std::back_inserter(devices), lesson::kindOf);
    const QFileInfo file(path);
    const auto omissions = attempt([&] {
        if (!lesson::isLessonPath(nativePath(path)))
            fail(Failure::Kind::Input, message("A lesson's name ends in .md."));
        const lesson::Written written =
            *lesson::lessonFrom(contents, file.completeBaseName().toStdString(), devices, utf8Of);
        *writeTextFile(nativePath(path), {written.text});
        return written.omissions;
    });
    if (!omissions) {
        document_.advisor().announce(
            Notice{.title = tr("%1 was not saved.").arg(file.fileName()), .text = textOf(omissions.failure().message)});
        return;
    }
    const QStringList lines{tr("It has a page and a question for each step. Add your own words in any text editor.")};
    document_.advisor().announce(Notice{.tone = omissions->empty() ? Notice::Tone::Info : Notice::Tone::Warning,
                                        .title = tr("%1 is ready to hand out.").arg(file.fileName()),
                                        .text = (lines + textsOf(*omissions)).join('\n'),
                                        .remedies = {{tr("Open It"), [this, path] { session_.open(path); }}}});
}

} // namespace loopscope::views
