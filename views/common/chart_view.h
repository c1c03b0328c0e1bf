// A view that is one chart: it scrolls, explains itself in tool tips, and can be saved as a picture or a table.
#pragma once

#include "common/chart.h"
#include "common/view.h"

#include <set>

namespace loopscope::views {

class ChartView : public View {
    Q_OBJECT
public:
    /// `fileName` is the last part of the name that saving offers.
    ChartView(Document& document, Selection& selection, const QString& fileName);

    const Chart& chart() const { return chart_; }
    /// The contents of a file of that suffix: svg, csv, or else png.
    QByteArray exported(const QString& suffix) const;
    /// The surface that takes the mouse, and the middle of a row on it.
    QWidget* surface() const;
    QPoint pointOfRow(int row) const;

protected:
    virtual Chart makeChart() const = 0;
    /// These take a row's key. It is -1 where the mouse has left the rows.
    virtual void pick(int key) = 0;
    virtual void hover(int /*key*/) {}

    /// Makes the chart anew.
    void refresh();
    void setHighlighted(std::set<int> keys);
    void restyle() override { refresh(); }

private:
    class Canvas;

    Chart chart_;
    std::set<int> highlighted_;
    Canvas* canvas_;
};

} // namespace loopscope::views
