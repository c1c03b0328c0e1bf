#include "stored/stored_view.h"

#include "common/figure_table.h"
#include "common/note.h"
#include "device/figure_words.h"
#include "document/document.h"
#include "document/figure_text.h"
#include "document/files.h"
#include "document/text.h"
#include "saved/measurements.h"

#include <QHeaderView>

namespace loopscope::views {
namespace {

using saved::StoredMeasurement;
using Verdict = StoredMeasurement::Verdict;

/// What the rows under one heading have in common.
QString headingOf(const StoredMeasurement& stored) {
    const QString name = toQt(stored.device.name).simplified();
    const QString device = stored.device.emulated
                               ? StoredView::tr("(emulated) %1").arg(name)
                               : (stored.device.software ? StoredView::tr("(software) %1").arg(name) : name);
    QStringList conditions{toQt(saved::dateText(stored.date)), sizesText(stored.sizes)};
    if (stored.pacing != Pacing())
        conditions << textOf(pacingText(stored.pacing));
    return QStringList{device, toQt(stored.device.id)}.join(" · ") + '\n' + conditions.join(" · ");
}

/// It has no check mark, which would say that the result was seen to be right here.
QString timeOf(const StoredMeasurement& stored) {
    if (stored.verdict == Verdict::Wrong)
        return StoredView::tr("wrong result");
    QString text = stored.timing ? timingText(*stored.timing) : StoredView::tr("no time");
    if (stored.fallback)
        text = StoredView::tr("%1 fallback").arg(text);
    return stored.verdict == Verdict::Unchecked ? StoredView::tr("%1 unchecked").arg(text) : text;
}

QString tipOf(const StoredMeasurement& stored, bool isOfOtherSource) {
    QStringList lines{StoredView::tr("Stored on %1, and not measured now.").arg(toQt(saved::dateText(stored.date)))};
    if (isOfOtherSource)
        lines << StoredView::tr("It is of another source than the present one.");
    lines << (stored.steps.empty() ? StoredView::tr("The original") : toQt(stored.steps)) << describe(stored.device)
          << sizesText(stored.sizes);
    if (!stored.compilerFlags.empty())
        lines << StoredView::tr("Threads: %1").arg(stored.threads) << toQt(stored.compilerFlags).join(' ');
    if (stored.timing)
        lines << textOf(trendText(*stored.timing, stored.pacing));
    if (stored.conversionSeconds)
        lines << StoredView::tr("Converting arrays took %1 more.").arg(secondsText(*stored.conversionSeconds));
    lines.removeAll({});
    return lines.join('\n');
}

FigureTable::Row rowOf(const StoredMeasurement& stored, const QString& label, bool isOfOtherSource) {
    const QString tip = tipOf(stored, isOfOtherSource);
    const auto cell = [&](const QString& text) {
        return FigureTable::Cell{.text = text, .tip = tip, .stale = isOfOtherSource};
    };
    return {{cell(label), cell(timeOf(stored)),
             cell(stored.binaryBytes ? bytesText(static_cast<double>(*stored.binaryBytes)) : "")}};
}

} // namespace

StoredView::StoredView(Document& document, Selection& selection)
    : View(document, selection), caption_(new Note), model_(new FigureModel(this)), table_(new FigureTableView) {
    table_->setObjectName("storedFigures");
    table_->setModel(model_);
    table_->setWordWrap(false);
    table_->setPlaceholder(tr("A document keeps the figures that were measured when it was saved."));
    addPart(caption_);
    addPart(table_, true);
    connect(&document, &Document::wasReset, this, [this] { emit wanted(!document_.files().stored().empty()); });
    connect(&document, &Document::edited, this, &StoredView::refresh);
    connect(&document.files(), &Files::changed, this, &StoredView::refresh);
}

void StoredView::showEvent(QShowEvent* event) {
    View::showEvent(event);
    refresh();
}

void StoredView::refresh() {
    if (!isVisible())
        return;
    const std::vector<StoredMeasurement>& all = document_.files().stored();
    const std::string kernel = saved::fingerprint(document_.draft().source, document_.draft().reading);
    QStringList headings;
    for (const StoredMeasurement& stored : all)
        headings << headingOf(stored);
    headings.removeDuplicates();

    FigureTable figures{.columns = {{tr("Step")}, {tr("Stored time")}, {tr("Code")}}};
    for (const QString& heading : std::as_const(headings)) {
        figures.rows.push_back({.cells = {{.text = heading, .tip = heading}}, .heading = true});
        QString before;
        for (const StoredMeasurement& stored : all) {
            if (headingOf(stored) != heading)
                continue;
            // A row that goes on from the one above it names only its own step.
            const QString steps = toQt(stored.steps);
            const QString label = steps.startsWith(before + "; ") ? "+ " + steps.mid(before.size() + 2) : steps;
            figures.rows.push_back(rowOf(stored, steps.isEmpty() ? tr("original") : label, stored.kernel != kernel));
            before = steps;
        }
    }
    caption_->say(all.empty() ? "" : tr("From the file, and not measured now."), &Colors::warning);
    table_->clearSpans();
    model_->setTable(std::move(figures));
    for (int row = 0; row < model_->rowCount(); ++row)
        if (model_->table().rows[row].heading)
            table_->setSpan(row, 0, 1, model_->columnCount());
    table_->horizontalHeader()->setSectionResizeMode(QHeaderView::ResizeToContents);
    table_->horizontalHeader()->setSectionResizeMode(0, QHeaderView::Stretch);
}

} // namespace loopscope::views
