// A chart with a row for each stage of the history and a column for each chosen device.
#pragma once

#include "common/chart_view.h"
#include "document/measurements.h"

namespace loopscope::views {

class StageChartView : public ChartView {
public:
    StageChartView(Document& document, Selection& selection, const QString& fileName);

protected:
    struct Cell {
        const Stage& stage;
        const Device& device;
        Figure figure;
        Figure before; ///< Of the stage before; empty for the original and the pinned one.
    };
    /// The caller adds the axis, and puts headings on the table.
    Chart stageChart() const;
    /// Only for a cell whose figure has a measurement.
    virtual Chart::Bar barOf(const Cell& cell) const = 0;
    /// Its columns of the table, after those that `headings` names.
    virtual QStringList fieldsOf(const Measurement& measured) const = 0;
    static QStringList headings();

    void pick(int key) override;

private:
    void addRow(Chart& chart, const Stage& stage, int row) const;
};

} // namespace loopscope::views
