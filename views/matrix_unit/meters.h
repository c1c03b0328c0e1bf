// A few labelled bars on one linear scale, each with its figure beside it.
#pragma once

#include "common/theme.h"

#include <QWidget>

namespace loopscope::views {

class Meters : public QWidget {
    Q_OBJECT
public:
    struct Meter {
        QString label;
        double value = 0;
        QString figure;
        QColor Colors::* tone = &Colors::accent;
    };

    /// The scale ends at `end`, or at the largest value if that is more. It hides while it has none.
    void display(std::vector<Meter> meters, double end = 0);
    const std::vector<Meter>& meters() const { return meters_; }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    int pitch() const { return fontMetrics().height() + 6; }

    std::vector<Meter> meters_;
    double end_ = 0;
};

} // namespace loopscope::views
