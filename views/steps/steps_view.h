// The history: click a step to see that state; edit, disable, move or delete one, and the rest replay. New steps are
// typed below, and go after the shown one.
#pragma once

#include "common/view.h"

class QMenu;

namespace loopscope::views {

class StepInput;
class StepList;
class StepModel;

class StepsView : public View {
    Q_OBJECT
public:
    StepsView(Document& document, Selection& selection);

    StepModel& model() const { return *model_; }
    StepList& list() const { return *list_; }
    StepInput& input() const { return *input_; }

private:
    QWidget* makeInputRow();
    void addCommands();
    void followDocument();
    /// With an entry for each number of the viewed step. It deletes itself when it closes.
    QMenu* sweepMenu();
    void moveBy(int rows);

    StepModel* model_;
    StepList* list_;
    StepInput* input_;
    std::vector<QAction*> stepActions_;
    QAction* sweep_ = nullptr;
};

} // namespace loopscope::views
