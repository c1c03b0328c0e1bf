// Shows a live widget larger than it is, so that its type, lines and marks all grow alike and stay sharp.
#pragma once

#include <QGraphicsView>

namespace loopscope::views {

class Magnifier : public QGraphicsView {
    Q_OBJECT
public:
    Magnifier();

    /// The caller takes the widget away again by giving it another parent.
    void hold(QWidget* widget);
    /// It is less where the widget would not fit.
    void setZoom(double zoom);

protected:
    void resizeEvent(QResizeEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void fit();

    QWidget* holder_;
    double zoom_ = 1;
};

} // namespace loopscope::views
