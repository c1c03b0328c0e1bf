#include "caches/why_view.h"

#include "document/cache_study.h"
#include "document/document.h"
#include "document/figure_text.h"
#include "document/text.h"
#include "ir/opencl_origin.h"

#include <QHeaderView>

namespace loopscope::views {

WhyView::WhyView(Document& document, Selection& selection)
    : View(document, selection), model_(new FigureModel(this)), view_(new FigureTableView) {
    view_->setModel(model_);
    view_->setSelectionBehavior(QAbstractItemView::SelectRows);
    view_->horizontalHeader()->setStretchLastSection(true);
    view_->setPlaceholder(tr("The cache model needs a kernel with loops."));
    addPart(view_, true);
    addTool("save", tr("Save as CSV…"), {}, [this] {
        std::vector<QStringList> rows(1);
        for (const FigureTable::Cell& column : table().columns)
            rows[0] << column.text;
        for (const FigureTable::Row& row : table().rows) {
            rows.emplace_back();
            for (const FigureTable::Cell& cell : row.cells)
                rows.back() << (cell.stale ? "" : cell.number ? QString::number(*cell.number, 'g', 15) : cell.text);
        }
        saveContents("why", {tr("CSV table (*.csv)")}, [&](const QString&) { return toCsv(rows); });
    });
    for (const auto signal : {&QAbstractItemView::clicked, &QAbstractItemView::activated})
        connect(view_, signal, this, [this](const QModelIndex& index) { document_.view(index.row()); });
    connect(&document, &Document::shown, this, &WhyView::present);
    connect(&document, &Document::sizesChanged, this, &WhyView::present);
    connect(&document.cacheStudy(), &CacheStudy::changed, this, &WhyView::present);
    connect(&document.measurements(), &Measurements::figuresChanged, this, &WhyView::present);
}

void WhyView::present() {
    if (!isVisible())
        return;
    const CacheStudy& study = document_.cacheStudy();
    const std::vector<Stage>& stages = document_.replay().stages;
    FigureTable table{.columns = {{tr("Step")}}};
    std::vector<double> most(study.caches().size(), 1);
    for (std::size_t level = 0; level < most.size(); ++level) {
        table.columns.push_back(
            {tr("%1 misses").arg(toQt(study.caches()[level].name)), tr("Modelled; ≈ marks a sampled figure.")});
        for (const Stage& stage : stages)
            if (const auto evidence = study.evidence(stage); evidence && *evidence)
                most[level] = std::max(most[level], (*evidence)->simulation.levels[level].total.misses());
    }
    table.columns.insert(table.columns.end(), {{tr("CPU time"), tr("Measured"), 0}, {tr("Why")}});
    for (int row = 0; std::cmp_less(row, stages.size()) && !isUnlifted(*document_.kernel()); ++row)
        table.rows.push_back(rowOf(row, most));
    model_->setTable(std::move(table));
    for (int column = 0; column + 1 < model_->columnCount(); ++column)
        view_->setColumnWidth(column, std::max(view_->horizontalHeader()->sectionSizeHint(column),
                                               fontMetrics().horizontalAdvance('0') * (column == 0 ? 20 : 11)));
    view_->selectRow(document_.shownRow());
    setDimmed(document_.isStale());
}

FigureTable::Row WhyView::rowOf(int row, const std::vector<double>& most) const {
    const CacheStudy& study = document_.cacheStudy();
    const Stage& stage = document_.replay().stages[row];
    FigureTable::Row line{
        {{.text = stage.label, .tip = stage.label, .ink = stage.enabled ? &Colors::text : &Colors::faint}}};
    if (!stage.enabled)
        return line;
    const auto evidence = study.evidence(stage);
    for (std::size_t level = 0; level < most.size(); ++level) {
        line.cells.emplace_back();
        if (!evidence || !*evidence)
            continue;
        const double misses = (*evidence)->simulation.levels[level].total.misses();
        line.cells.back() = {.text = toQt((*evidence)->simulation.missesText(level)),
                             .number = misses,
                             .bar = misses / most[level],
                             .kind = Chart::Kind::Modelled};
    }
    const Device* cpu = document_.measurements().leadingCpu();
    const Figure figure = cpu != nullptr ? document_.measurements().figure(stage, *cpu) : Figure();
    if (const Timing* timing = figure.timing())
        line.cells.push_back({.text = secondsText(timing->median),
                              .tip = timingText(*timing),
                              .number = timing->median,
                              .stale = figure.stale});
    else
        line.cells.push_back({.text = faultText(figure), .ink = &Colors::error, .stale = figure.stale});
    if (const std::optional<Why> why = study.why(row)) {
        const bool disagrees = why->agreement == Why::Agreement::Disagrees;
        line.cells.push_back({.text = textOf(why->text()), .ink = disagrees ? &Colors::warning : &Colors::text});
    } else {
        line.cells.push_back(
            {.text = evidence && !*evidence ? textOf(evidence->failure()) : "…", .ink = &Colors::faint});
    }
    return line;
}

} // namespace loopscope::views
