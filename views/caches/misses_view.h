// The shown step's simulated misses by array, level and kind, and the cures for its conflicts.
#pragma once

#include "common/chart_view.h"
#include "document/errand.h"

class QPushButton;

namespace loopscope {
struct Conflict;
struct Evidence;
} // namespace loopscope

namespace loopscope::views {

class Note;

class MissesView : public ChartView {
    Q_OBJECT
public:
    MissesView(Document& document, Selection& selection);

protected:
    Chart makeChart() const override;
    void pick(int /*key*/) override {}

private:
    void present();
    void listCures();
    void countExactly();

    /// It stays, dimmed, until the shown step has its own.
    std::shared_ptr<const Result<Evidence>> evidence_;
    std::shared_ptr<const Result<std::vector<Conflict>>> conflicts_;
    bool isStale_ = false;
    Note* why_;
    Note* notes_;
    QWidget* cures_;
    QPushButton* exact_;
    Errand counting_{document_};
};

} // namespace loopscope::views
