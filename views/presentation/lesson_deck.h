// A lesson as slides. A page with a question is shown twice: to ask, and to reveal.
#pragma once

#include "presentation/deck.h"

namespace loopscope::views {

class LessonSession;

class LessonDeck : public Deck {
    Q_OBJECT
public:
    explicit LessonDeck(LessonSession& session);

    Slide slide() const override;
    void next() override;
    void previous() override;
    void jumpTo(int index) override;
    void choose(int choice) override;

private:
    LessonSession& session_;
};

} // namespace loopscope::views
