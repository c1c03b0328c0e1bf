// The size of each step's machine code on the CPU, and of its binary on other devices.
#pragma once

#include "common/stage_chart_view.h"

namespace loopscope::views {

class CodeSizeView : public StageChartView {
    Q_OBJECT
public:
    CodeSizeView(Document& document, Selection& selection);

protected:
    Chart makeChart() const override;
    Chart::Bar barOf(const Cell& cell) const override;
    QStringList fieldsOf(const Measurement& measured) const override;
};

} // namespace loopscope::views
