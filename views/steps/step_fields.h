// The input for one parameter of a step. There is one kind of field for each kind of parameter, and none for any step.
#pragma once

#include "transform/step.h"

#include <QWidget>

namespace loopscope::views {

class StepField : public QWidget {
    Q_OBJECT
public:
    static StepField* make(const Parameter& parameter, const Argument& start, const Program& program);

    /// As a schedule would spell it, without the keyword; empty if it is left out.
    virtual QString text() const = 0;

signals:
    void changed();
};

} // namespace loopscope::views
