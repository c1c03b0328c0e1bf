#include "common/stage_chart_view.h"

#include "device/profile_verdict.h"
#include "document/document.h"
#include "document/figure_text.h"
#include "document/text.h"

namespace loopscope::views {
namespace {

/// Factors multiply, so a repeated `unroll` or `jam` is told from the one before by their product.
QString labelOf(const Stage& stage, const std::vector<Stage>& stages, int row) {
    const QStringList words = stage.label.split(' ');
    const double factor = words.size() == 3 && (words[0] == "unroll" || words[0] == "jam") ? words[2].toDouble() : 0;
    double product = factor;
    for (int before = row - 1; before > 0 && stages[before].label == stage.label; --before)
        product *= stages[before].enabled ? factor : 1;
    return product > factor ? ChartView::tr("%1 (%2 in all)").arg(stage.label, numberText(product)) : stage.label;
}

} // namespace

StageChartView::StageChartView(Document& document, Selection& selection, const QString& fileName)
    : ChartView(document, selection, fileName) {
    // Figures change with every replay too.
    connect(&document.measurements(), &Measurements::figuresChanged, this, [this] { refresh(); });
}

QStringList StageChartView::headings() {
    return {"step", "device", "software_device", "sizes", "verified"};
}

Chart StageChartView::stageChart() const {
    Chart chart;
    for (const Device& device : document_.measurements().chosenDevices())
        chart.columns.push_back(
            {shortName(device), describe(device), device.software ? Chart::Kind::Software : Chart::Kind::Measured});
    if (document_.measurements().isConcealed()) {
        chart.placeholder = ChartView::tr("Hidden until you have made your prediction.");
        return chart;
    }
    const std::vector<Stage>& stages = document_.replay().stages;
    for (int row = 0; row < static_cast<int>(stages.size()); ++row)
        if (stages[row].enabled)
            addRow(chart, stages[row], row);
    if (!stages.empty() && document_.draft().pinned)
        addRow(chart, *document_.draft().pinned, -1);

    if (document_.sourceFailure())
        chart.placeholder = ChartView::tr("There is nothing to measure until the source can be read.");
    else if (!document_.measurements().status().doing.isEmpty())
        chart.placeholder = ChartView::tr("Measuring…");
    else
        chart.placeholder = ChartView::tr("No device is chosen.");
    return chart;
}

void StageChartView::addRow(Chart& chart, const Stage& stage, int row) const {
    const Measurements& measurements = document_.measurements();
    const Program& program = stage.variant->program;
    const Stage* before = stageBefore(document_.replay().stages, row);
    Chart::Row added{.label = caveatSign(program) + labelOf(stage, document_.replay().stages, row),
                     .current = row >= 0 && stage.variant == document_.shownVariant(),
                     .key = row};
    for (const Device& device : measurements.chosenDevices()) {
        const Cell cell{stage, device, measurements.figure(stage, device),
                        before != nullptr ? measurements.figure(*before, device) : Figure()};
        const Measurement* measured = cell.figure.measurement();
        Chart::Bar bar{.notes = {cell.figure.result ? faultText(cell.figure) : "…"},
                       .faulty = cell.figure.failure() != nullptr,
                       .tip = describe(cell.figure)};
        if (measured != nullptr)
            bar = barOf(cell);
        else if (bar.faulty && device::objectingProfile(*cell.figure.failure()))
            bar.notes = {ChartView::tr("%1 (a check, not a real build failure)").arg(bar.notes[0]),
                         ChartView::tr("%1 (a check)").arg(bar.notes[0]), bar.notes[0],
                         ChartView::tr("✗ profile check"), ChartView::tr("✗ profile")};
        bar.stale = cell.figure.stale;
        bar.tip += '\n' + caveatText(program);
        added.bars.push_back(bar);

        if (measured != nullptr && !bar.stale) {
            chart.table.push_back(QStringList{added.label, toQt(device.name), device.software ? "yes" : "no",
                                              sizesText(measured->sizes), measured->verified ? "yes" : "no"} +
                                  fieldsOf(*measured));
        }
    }
    chart.rows.push_back(added);
}

void StageChartView::pick(int key) {
    document_.view(key);
}

} // namespace loopscope::views
