// The rows of the history, with a slider for every number. A short step's only number has its slider on the step's own
// line; others get a line each.
#pragma once

#include <QListView>

class QSlider;

namespace loopscope::views {

class Document;
class RowDrag;
class StepModel;

class StepList : public QListView {
    Q_OBJECT
public:
    StepList(Document& document, StepModel& model);

    /// For the step's numbers, counted from 0. Null if there is none.
    QSlider* slider(int row, std::size_t number) const;

protected:
    void updateGeometries() override;
    void paintEvent(QPaintEvent* event) override;

private:
    struct Knob {
        int row = 0;
        std::size_t number = 0;
        QSlider* slider = nullptr;
        std::vector<std::int64_t> stops;
    };
    void followModel();
    void addKnob(int row, std::size_t number);
    void sendValue();

    Document& document_;
    StepModel& model_;
    RowDrag* drag_;
    std::vector<Knob> knobs_;
    /// A slider that has moved since its value was last sent.
    QSlider* moved_ = nullptr;
    int gesture_ = 0;
};

} // namespace loopscope::views
