#include "presentation/lesson_deck.h"

#include "document/text.h"
#include "lessons/lesson_session.h"

namespace loopscope::views {

LessonDeck::LessonDeck(LessonSession& session) : session_(session) {
    connect(&session, &LessonSession::changed, this, &Deck::changed);
}

Slide LessonDeck::slide() const {
    if (!session_.isOpen())
        return {.viewId = "result"};
    const lesson::Page& page = session_.page();
    QStringList parts;
    if (const QString warning = session_.warning(); !warning.isEmpty())
        parts << "> ⚠ " + warning;
    if (session_.hasWandered())
        parts << "> " + tr("The picture has left the lesson's state. R brings it back.");
    if (!page.question || session_.isAsking())
        parts << session_.filled(page.text);
    if (page.question)
        parts << "#### " + session_.filled(page.question->text);
    if (page.question && session_.isAsking()) {
        QString choices;
        for (int number = 0; const lesson::Choice& choice : page.question->choices)
            choices += QString("%1. %2\n").arg(++number).arg(session_.filled(choice.text));
        parts << choices;
    }
    parts << session_.outcome();
    return {.title = toQt(page.title),
            .text = parts.join("\n\n"),
            .viewId = session_.viewId(),
            .number = session_.pageIndex() + 1,
            .count = session_.pageCount(),
            .asks = session_.isAsking()};
}

void LessonDeck::next() {
    if (session_.isOpen() && session_.isAsking())
        session_.answer({});
    else
        jumpTo(session_.pageIndex() + 1);
}

void LessonDeck::previous() {
    if (session_.isOpen() && session_.page().question && !session_.isAsking())
        session_.askAgain();
    else
        jumpTo(session_.pageIndex() - 1);
}

void LessonDeck::jumpTo(int index) {
    if (session_.isOpen())
        session_.turnTo(index);
}

void LessonDeck::choose(int choice) {
    if (session_.isOpen())
        session_.answer(choice);
}

} // namespace loopscope::views
