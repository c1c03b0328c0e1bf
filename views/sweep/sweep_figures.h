// A sweep as line plots and heat maps. Both lay its points out in the same grid: one factor runs across, and there is
// a row for each device and value of the others.
#pragma once

#include "common/heat_map.h"
#include "common/plot_lines.h"
#include "tune/sweep.h"

#include <QCoreApplication>

namespace loopscope::views {

class SweepFigures {
    Q_DECLARE_TR_FUNCTIONS(SweepFigures)
public:
    /// `isCurrent` tells the point that the document is at. The sweep must outlive this.
    SweepFigures(const tune::Sweep& sweep, const std::function<bool(const tune::Point&)>& isCurrent);

    std::size_t trialAt(int row, int column) const { return rows_.at(row).at(column); }

    LinePlot lines() const;
    /// Time with the modelled misses and footprint. Both have only a placeholder without predictions.
    LinePlot missLines() const;
    HeatMap missMap() const;
    HeatMap speedMap() const;
    HeatMap sizeMap() const;
    HeatMap buildMap() const;
    /// The points differ in their work, so their times cannot be compared.
    bool showsRate() const { return showsRate_; }
    /// All that is known of every point, with the whole log of each failed build.
    QString details() const;
    /// The recommendation for each series, a line each.
    QStringList advice() const;

private:
    QString rowLabel(std::size_t row, bool named) const;
    /// The first, or null.
    const tune::Prediction* anyPrediction() const;
    QString speedTitle() const;
    QString sizeTitle() const;
    std::optional<double> speedOf(const tune::Trial& trial) const;
    std::optional<double> sizeOf(const tune::Trial& trial) const;
    std::function<QString(double)> speedFormat() const;
    std::function<QString(double)> sizeFormat() const;
    std::vector<Chart::Rule> budgets() const;
    QString describe(std::size_t index) const;
    QString tipOf(std::size_t index) const;
    QStringList places() const;
    std::vector<QStringList> table() const;
    HeatMap map(const QString& title, const std::function<QString(double)>& format,
                const std::function<std::optional<double>(const tune::Trial&)>& valueOf) const;

    const tune::Sweep& sweep_;
    std::size_t across_ = 0;
    std::vector<std::vector<std::size_t>> rows_;
    std::optional<tune::Point> current_;
    bool showsRate_ = false;
    bool countsFlops_ = false;
    SizeMeasure measure_ = SizeMeasure::SourceBytes;
};

} // namespace loopscope::views
