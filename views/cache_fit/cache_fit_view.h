// The bytes of each array that each loop touches, against this machine's caches. These figures are modelled.
#pragma once

#include "common/chart_view.h"

class QComboBox;

namespace loopscope {
struct LoopFootprint;
}

namespace loopscope::views {

class CacheFitView : public ChartView {
    Q_OBJECT
public:
    CacheFitView(Document& document, Selection& selection);

protected:
    Chart makeChart() const override;
    void pick(int key) override;
    void hover(int key) override;

private:
    void addRow(Chart& chart, const LoopFootprint& loop) const;
    void highlight();
    std::string loopOf(int key) const;

    QComboBox* span_;
};

} // namespace loopscope::views
