// The checked time of each step on each device, what the step gained, and oneDNN's time as a line.
#pragma once

#include "common/stage_chart_view.h"

namespace loopscope::views {

class Note;

class TimingsView : public StageChartView {
    Q_OBJECT
public:
    TimingsView(Document& document, Selection& selection);

protected:
    Chart makeChart() const override;
    Chart::Bar barOf(const Cell& cell) const override;
    QStringList fieldsOf(const Measurement& measured) const override;

private:
    /// All that is known of the shown stage.
    void explain();

    void sayWhy();
    void sayDrift();
    void addLibraryLine(Chart& chart, std::size_t column, const Device& device) const;

    QAction* logarithmic_;
    QAction* saysWhy_;
    Note* why_;
    Note* drift_;
    QAction* coolDown_ = nullptr;
};

} // namespace loopscope::views
