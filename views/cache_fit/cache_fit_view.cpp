#include "cache_fit/cache_fit_view.h"

#include "common/theme.h"
#include "document/document.h"
#include "document/selection.h"
#include "document/text.h"
#include "ir/opencl_origin.h"

#include <QComboBox>

namespace loopscope::views {

CacheFitView::CacheFitView(Document& document, Selection& selection)
    : ChartView(document, selection, "cache-fit"), span_(new QComboBox) {
    span_->setAccessibleName(tr("Span of the footprints"));
    span_->addItems({tr("Whole loop"), tr("One iteration")});
    addTool(span_, true);

    const auto redraw = [this] { refresh(); };
    connect(span_, &QComboBox::currentIndexChanged, this, redraw);
    connect(&document, &Document::footprintsChanged, this, redraw);
    connect(&document, &Document::shown, this, redraw);
    connect(&document.activity(), &Activity::slowChanged, this, redraw);
    connect(&selection, &Selection::loopChanged, this, redraw);
    connect(&selection, &Selection::highlightChanged, this, &CacheFitView::highlight);
}

Chart CacheFitView::makeChart() const {
    Chart chart{.unit = Chart::Unit::Bytes,
                .logarithmic = true,
                .axisTitle = tr("bytes touched · colours are the arrays' shares"),
                .columns = {{.title = tr("Modelled"),
                             .tip = tr("Counted in whole cache lines from the loops' bounds, not measured."),
                             .kind = Chart::Kind::Modelled}},
                .table = {{"loop", "span", "array", "modelled_bytes", "exact", "fits"}}};
    if (document_.kernel() != nullptr && isUnlifted(*document_.kernel())) {
        chart.placeholder = tr("The cache model needs loops; this kernel was not lifted.");
        return chart;
    }
    if (!document_.footprints()) {
        chart.placeholder = textOf(document_.footprints().failure());
        return chart;
    }
    if (document_.sourceFailure())
        chart.placeholder = tr("There is nothing to model until the source can be read.");
    for (const CacheLevel& level : machineCaches()) {
        const auto bytes = static_cast<double>(level.bytes);
        chart.columns[0].rules.push_back(
            {toQt(level.name), bytes, tr("%1 holds %2.").arg(toQt(level.name), bytesText(bytes))});
    }
    for (const LoopFootprint& loop : *document_.footprints())
        addRow(chart, loop);
    return chart;
}

void CacheFitView::addRow(Chart& chart, const LoopFootprint& loop) const {
    const Program& program = document_.footprintVariant()->program;
    const bool whole = span_->currentIndex() == 0;
    const Footprint& footprint = whole ? loop.whole : loop.iteration;
    const QString total = (footprint.exact ? "" : "≤ ") + bytesText(static_cast<double>(footprint.bytes));
    const QString fits = footprint.fits ? toQt(machineCaches()[*footprint.fits].name) : tr("RAM");

    Chart::Bar bar{
        .notes = {total}, .verdict = machineCaches().empty() ? "" : fits, .stale = document_.areFootprintsStale()};
    bar.tip = (whole ? tr("One run of the loop touches %1 (modelled).") : tr("One iteration touches %1 (modelled)."))
                  .arg(total);
    for (const Footprint::Share& share : footprint.arrays) {
        if (share.bytes == 0)
            continue;
        const std::pair key(toQt(share.array), colors().ofArray(*program.kernel, share.array));
        bar.parts.push_back({static_cast<double>(share.bytes), key.second});
        bar.tip += '\n' + key.first + ": " + bytesText(static_cast<double>(share.bytes));
        if (std::ranges::find(chart.legend, key) == chart.legend.end())
            chart.legend.push_back(key);
        chart.table.push_back({toQt(loop.loop), whole ? "loop" : "iteration", key.first, QString::number(share.bytes),
                               footprint.exact ? "yes" : "no", bar.verdict});
    }
    chart.rows.push_back({.label = toQt(loop.loop),
                          .color = colors().ofLoop(*findLoop(program.body, loop.loop)->node->loop),
                          .depth = loop.depth,
                          .current = loop.loop == selection_.loop(),
                          .key = static_cast<int>(chart.rows.size()),
                          .bars = {bar}});
}

std::string CacheFitView::loopOf(int key) const {
    return key < 0 ? "" : chart().rows[key].label.toStdString();
}

void CacheFitView::pick(int key) {
    selection_.setLoop(loopOf(key));
}

void CacheFitView::hover(int key) {
    selection_.setHighlight(Highlight::ofLoop(document_.program(), loopOf(key)));
}

void CacheFitView::highlight() {
    std::set<int> keys;
    for (const Chart::Row& row : chart().rows)
        if (selection_.highlight().loops.contains(loopOf(row.key)))
            keys.insert(row.key);
    setHighlighted(keys);
}

} // namespace loopscope::views
