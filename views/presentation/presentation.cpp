#include "presentation/presentation.h"

#include "document/advisor.h"
#include "lessons/prose.h"
#include "presentation/magnifier.h"
#include "shell/registry.h"

#include <QApplication>
#include <QKeyEvent>
#include <QLabel>
#include <QScreen>

namespace loopscope::views {
namespace {

void setTypeSize(QWidget& widget, double pixels) {
    QFont font = widget.font();
    font.setPixelSize(std::max(1, qRound(pixels)));
    widget.setFont(font);
}

/// The largest type, down to half of `pixels`, at which the text needs no scrolling.
void fitType(Prose& prose, double pixels) {
    for (int percent = 100; percent >= 50; percent -= 5) {
        setTypeSize(prose, pixels * percent / 100);
        if (prose.heightAt(prose.width()) <= prose.height())
            return;
    }
}

/// Those views hold more than the others, and so get smaller type.
bool isPage(const QString& viewId) {
    return std::ranges::any_of(viewEntries(), [&](const ViewEntry& entry) {
        return viewId == entry.id && entry.zone == ViewEntry::Zone::Page;
    });
}

} // namespace

Presentation::Presentation(std::unique_ptr<Deck> deck, Lender lender, Advisor& advisor, QWidget* window)
    : QWidget(window, Qt::Window), deck_(std::move(deck)), lender_(std::move(lender)), advisor_(advisor),
      title_(new Prose), text_(new Prose), picture_(new Magnifier), keys_(new QLabel), place_(new QLabel),
      blank_(new QWidget) {
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("Presentation"));
    setFocusPolicy(Qt::StrongFocus);
    setAutoFillBackground(true);
    setBackgroundRole(QPalette::Base);
    for (QWidget* part : std::initializer_list<QWidget*>{title_, text_, picture_, keys_, place_, blank_}) {
        part->setParent(this);
        part->installEventFilter(this);
    }
    title_->setAccessibleName(tr("Title of the slide"));
    title_->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    text_->setAccessibleName(tr("Text of the slide"));
    text_->setObjectName("slideText");
    picture_->setAccessibleName(tr("Picture of the slide"));
    keys_->setForegroundRole(QPalette::PlaceholderText);
    place_->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    blank_->setPalette(QPalette(Qt::black, Qt::black));
    blank_->setBackgroundRole(QPalette::Window);
    blank_->setAutoFillBackground(true);
    blank_->setCursor(Qt::BlankCursor);
    blank_->hide();
    connect(deck_.get(), &Deck::changed, this, &Presentation::follow);
    connect(&advisor, &Advisor::noticeChanged, this, &Presentation::follow);
}

Presentation::~Presentation() {
    lender_.giveBack();
    parentWidget()->activateWindow();
}

void Presentation::start() {
    setGeometry(parentWidget()->screen()->geometry());
    showFullScreen();
    follow();
    activateWindow();
    setFocus();
}

bool Presentation::isBlank() const {
    return !blank_->isHidden();
}

void Presentation::follow() {
    const Slide shown = slide();
    QString text = shown.text.trimmed();
    // The window's banner is out of sight, and a refusal is worth showing.
    if (const auto& notice = advisor_.notice(); notice && notice->tone != Notice::Tone::Info && !notice->lasting)
        text += "\n\n> " + notice->text;
    place_->setText(QString("%1 / %2").arg(shown.number).arg(shown.count));
    keys_->setText(shown.asks ? tr("A digit predicts · → reveals · B blanks · Esc leaves")
                              : tr("← → turn · T hides the text · + − zoom · B blanks · Esc leaves"));
    const bool isOtherView = std::exchange(viewId_, shown.viewId) != shown.viewId;
    if (isOtherView)
        picture_->hold(lender_.borrow(viewId_));
    if (std::exchange(said_, shown.title + text) == shown.title + text && !isOtherView)
        return;
    title_->say("**" + shown.title + "**");
    text_->say(text);
    arrange();
}

void Presentation::arrange() {
    // All in lines of text, so that every screen shows the same slide.
    const double line = std::min(height() / 29.0, width() / 46.0);
    const auto lines = [&](double count) { return qRound(count * line); };
    const QRect area = rect().adjusted(lines(1.2), lines(0.9), -lines(1.2), -lines(0.3));
    const QRect foot(area.left(), area.bottom() - lines(1), area.width(), lines(1));
    QRect body(QPoint(area.left(), area.top() + lines(2.8)), foot.topRight() - QPoint(0, lines(0.3)));
    title_->setGeometry(area.left(), area.top(), area.width(), lines(2.6));
    fitType(*title_, 1.45 * line);
    for (QLabel* label : {keys_, place_}) {
        label->setGeometry(foot);
        setTypeSize(*label, 0.6 * line);
    }
    text_->setVisible(showsText_ && !text_->document()->isEmpty());
    if (!text_->isHidden()) {
        text_->setGeometry(body.left(), body.top(), body.width() * 36 / 100, body.height());
        fitType(*text_, line * zoom_);
        body.setLeft(text_->geometry().right() + lines(1));
    }
    picture_->setGeometry(body);
    const double toLine = line / QFontInfo(QApplication::font()).pixelSize();
    picture_->setZoom({.usual = (isPage(viewId_) ? 0.55 : 0.8) * toLine,
                       .least = (isPage(viewId_) ? 0.4 : 0.5) * toLine,
                       .chosen = zoom_});
    blank_->setGeometry(rect());
}

void Presentation::zoomBy(double factor) {
    zoom_ = std::clamp(zoom_ * factor, 0.5, 2.5);
    arrange();
}

void Presentation::resizeEvent(QResizeEvent* /*event*/) {
    arrange();
}

bool Presentation::eventFilter(QObject* /*watched*/, QEvent* event) {
    // A click on the picture must not take the clicker's keys away, nor let them edit the source.
    if (event->type() != QEvent::KeyPress)
        return false;
    keyPressEvent(static_cast<QKeyEvent*>(event));
    return true;
}

void Presentation::keyPressEvent(QKeyEvent* event) {
    constexpr double zoomStep = 1.1;
    if (isBlank()) {
        blank_->hide();
        return;
    }
    switch (const int key = event->key()) {
    case Qt::Key_Right:
    case Qt::Key_Down:
    case Qt::Key_PageDown:
    case Qt::Key_Space:
    case Qt::Key_Return:
    case Qt::Key_Enter: deck_->next(); break;
    case Qt::Key_Left:
    case Qt::Key_Up:
    case Qt::Key_PageUp:
    case Qt::Key_Backspace: deck_->previous(); break;
    case Qt::Key_Home: deck_->jumpTo(0); break;
    case Qt::Key_End: deck_->jumpTo(slide().count - 1); break;
    case Qt::Key_R: deck_->jumpTo(slide().number - 1); break;
    case Qt::Key_B:
    case Qt::Key_Period: blank_->show(); break;
    case Qt::Key_T:
        showsText_ = !showsText_;
        arrange();
        break;
    case Qt::Key_Plus:
    case Qt::Key_Equal: zoomBy(zoomStep); break;
    case Qt::Key_Minus: zoomBy(1 / zoomStep); break;
    case Qt::Key_Escape: close(); break;
    default:
        if (key >= Qt::Key_1 && key <= Qt::Key_9)
            deck_->choose(key - Qt::Key_1);
    }
}

} // namespace loopscope::views
