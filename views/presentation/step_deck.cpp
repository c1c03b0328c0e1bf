#include "presentation/step_deck.h"

#include "document/document.h"
#include "document/figure_text.h"
#include "document/files.h"
#include "document/text.h"

#include <QRegularExpression>

namespace loopscope::views {

StepDeck::StepDeck(Document& document) : document_(document) {
    document.view(0);
    connect(&document, &Document::shown, this, &Deck::changed);
}

std::vector<int> StepDeck::rows() const {
    std::vector<int> found{0};
    const std::vector<Stage>& stages = document_.replay().stages;
    for (int row = 1; std::cmp_less(row, stages.size()); ++row)
        if (stages[row].enabled)
            found.push_back(row);
    return found;
}

int StepDeck::index() const {
    const std::vector<int> all = rows();
    const auto place = std::ranges::upper_bound(all, document_.shownRow()) - all.begin() - 1;
    return (2 * static_cast<int>(place)) + (onTimings_ ? 1 : 0);
}

void StepDeck::jumpTo(int index) {
    const std::vector<int> all = rows();
    if (index < 0 || std::cmp_greater_equal(index / 2, all.size()))
        return;
    onTimings_ = index % 2 == 1;
    document_.view(all[index / 2]);
    emit changed();
}

Slide StepDeck::slide() const {
    const int row = document_.shownRow();
    Slide slide{.title = '`' + document_.files().title() + '`',
                .viewId = onTimings_ ? "timings" : (row == 0 ? "source" : "result"),
                .number = index() + 1,
                .count = 2 * static_cast<int>(rows().size())};
    const std::vector<Entry>& entries = document_.draft().history.entries;
    if (row == 0 || std::cmp_greater(row, entries.size()))
        return slide;
    const Entry& entry = entries[row - 1];
    slide.title = caveatSign(*document_.program()) + '`' + toQt(entry.step.text()) + '`';
    if (!onTimings_) {
        static const QRegularExpression marks("^\\s*#+", QRegularExpression::MultilineOption);
        slide.text = toQt(entry.before + '\n' + entry.after).remove(marks).trimmed();
    }
    return slide;
}

} // namespace loopscope::views
