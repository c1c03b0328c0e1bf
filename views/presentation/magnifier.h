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
    struct Zoom {
        double usual = 1;
        double least = 1;  ///< How far it shrinks to show what would have to be scrolled to.
        double chosen = 1; ///< The presenter's own factor on top.
    };
    /// It is less where the widget would not fit.
    void setZoom(const Zoom& zoom);

protected:
    void resizeEvent(QResizeEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void fitSoon();
    void fit();
    void scaleTo(double wanted);

    QWidget* holder_;
    Zoom zoom_;
    bool isDue_ = false; ///< A fit is queued or under way.
};

} // namespace loopscope::views
