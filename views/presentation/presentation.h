// A deck on the full screen, in large type, driven by arrow keys or a clicker. Its picture is one of the window's own
// views, on loan, so it is live and keeps its results.
#pragma once

#include "presentation/deck.h"

#include <QWidget>

class QLabel;

namespace loopscope::views {

class Advisor;
class Magnifier;
class Prose;

class Presentation : public QWidget {
    Q_OBJECT
public:
    struct Lender {
        std::function<QWidget*(const QString& viewId)> borrow;
        std::function<void()> giveBack;
    };
    /// It deletes itself on closing.
    Presentation(std::unique_ptr<Deck> deck, Lender lender, Advisor& advisor, QWidget* window);
    ~Presentation() override;

    /// On the window's screen.
    void start();
    Slide slide() const { return deck_->slide(); }
    bool isBlank() const;

protected:
    void keyPressEvent(QKeyEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void follow();
    void arrange();
    void zoomBy(double factor);

    std::unique_ptr<Deck> deck_;
    Lender lender_;
    Advisor& advisor_;
    Prose* title_;
    Prose* text_;
    Magnifier* picture_;
    QLabel* keys_;
    QLabel* place_;
    QWidget* blank_;
    QString viewId_;
    QString said_;
    double zoom_ = 1;
    bool showsText_ = true;
};

} // namespace loopscope::views
