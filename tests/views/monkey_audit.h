// Reads the figures that the visible views show as current, and holds each against the oracle.
#pragma once

#include "monkey_oracle.h"

#include <QMap>

class QWidget;

namespace loopscope::views {
class ChartView;
struct Chart;
struct FigureTable;
struct Roofline;
} // namespace loopscope::views

namespace loopscope::test {

class Audit {
public:
    /// The first stale figure that is shown as fresh; empty if there is none. In the first moments after an edit the
    /// window dims nothing, so as not to flicker, and nothing is read.
    QString faultIn(views::Document& document);
    /// Lets go of all that it holds, and so of what it has seen.
    void forget();
    /// For each kind of view, how often a current figure has been read there.
    const QMap<QString, int>& readings() const { return readings_; }

private:
    void read(QWidget& widget);
    void readStages(const views::ChartView& view, bool areTimes);
    void readSteps(const QWidget& view);
    void readTimesIn(const QString& text, const std::vector<int>& rows);
    void readDevices(const views::FigureTable& table);
    void readWhy(const views::FigureTable& table);
    void readRoofline(const views::Roofline& roofline);
    void readFit(const views::ChartView& view);
    void readMisses(double misses, bool sampled);
    /// For a chart whose bars are dimmed all together.
    void readCsv(const views::Chart& chart);
    /// A page's results must not stay current through a change of what they rest on.
    void readResults(const QList<double>& figures, const QString& conditions);

    views::Figure figureAt(int row, const Device& device) const;
    /// Reports the figure unless the oracle accepts it.
    const Measurement* vouched(const views::Figure& figure, int row, const Device& device);
    /// Reports a figure of the cache model unless there is a program for it to be of.
    bool canBeModelled();
    void expect(bool holds, const QString& complaint);

    views::Document* document_ = nullptr;
    Oracle oracle_;
    QString view_;
    QString fault_;
    QMap<QString, std::pair<QList<double>, QString>> results_;
    QMap<QString, int> readings_;
};

} // namespace loopscope::test
