// Any document as slides: the source, and then each step's code and its timings. It changes only the viewed row.
#pragma once

#include "presentation/deck.h"

namespace loopscope::views {

class Document;

class StepDeck : public Deck {
    Q_OBJECT
public:
    /// It starts at the original.
    explicit StepDeck(Document& document);

    Slide slide() const override;
    void next() override { jumpTo(index() + 1); }
    void previous() override { jumpTo(index() - 1); }
    void jumpTo(int index) override;

private:
    /// The original's and those of the enabled steps that apply.
    std::vector<int> rows() const;
    int index() const;

    Document& document_;
    bool onTimings_ = false;
};

} // namespace loopscope::views
