// Every step with its modelled misses, its measured time on the CPU, and a sentence or two on them.
#pragma once

#include "common/figure_table.h"
#include "common/view.h"

namespace loopscope::views {

class WhyView : public View {
    Q_OBJECT
public:
    WhyView(Document& document, Selection& selection);

    const FigureTable& table() const { return model_->table(); }

protected:
    void restyle() override { present(); }
    void showEvent(QShowEvent* /*event*/) override { present(); }

private:
    void present();
    FigureTable::Row rowOf(int row, const std::vector<double>& most) const;

    FigureModel* model_;
    FigureTableView* view_;
};

} // namespace loopscope::views
