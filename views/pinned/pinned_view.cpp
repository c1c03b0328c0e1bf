#include "pinned/pinned_view.h"

#include "common/note.h"
#include "document/document.h"
#include "document/figure_text.h"
#include "document/text.h"

namespace loopscope::views {

PinnedView::PinnedView(Document& document, Selection& selection)
    : ListingView(document, selection), summary_(new Note) {
    summary_->setObjectName("comparison");
    addPart(summary_);
    addTool("delete", tr("Unpin"), {}, [this] { document_.setPinned(false); });
    connect(&document, &Document::shown, this, [this] {
        const auto& stage = document_.draft().pinned;
        const VariantPtr pinned = stage ? stage->variant : nullptr;
        present(pinned, document_.shownVariant());
        if (std::exchange(pinned_, pinned) != pinned)
            emit wanted(pinned != nullptr);
    });
    connect(&document.measurements(), &Measurements::figuresChanged, this, &PinnedView::compare);
}

void PinnedView::compare() {
    const auto& pinned = document_.draft().pinned;
    if (!pinned || document_.program() == nullptr) {
        summary_->say(tr("Pin a step to keep it here while you try others."));
        return;
    }
    const QStringList steps = toQt(pinned->variant->program.steps);
    QStringList lines{tr("Pinned: %1").arg(steps.isEmpty() ? tr("the original") : steps.join("; "))};

    const Measurements& measurements = document_.measurements();
    const auto wording = [](const Figure& figure) {
        if (figure.stale || !figure.result)
            return QString("…");
        if (figure.timing() != nullptr)
            return timingText(*figure.timing());
        const QString fault = faultText(figure);
        return fault.isEmpty() ? tr("not timed") : fault;
    };
    for (const Device& device : measurements.chosenDevices()) {
        if (measurements.isConcealed() || !measurements.canRun(device))
            continue;
        const Figure there = measurements.figure(*pinned, device);
        const Figure here = measurements.figure(document_.replay().stages[document_.shownRow()], device);
        lines << tr("%1: pinned %2, shown %3  %4")
                     .arg(shortName(device), wording(there), wording(here), here.stale ? "" : gainText(there, here));
    }
    summary_->say(lines.join('\n'), &Colors::accent);
}

} // namespace loopscope::views
