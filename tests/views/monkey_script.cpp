#include "monkey_script.h"

#include "window_suite.h"

#include <QDialog>
#include <QThread>

namespace loopscope::test {
namespace {

constexpr int pollMilliseconds = 15;

} // namespace

Script::Script(Move check) : check_(std::move(check)) {
    timer_.setSingleShot(true);
    // Queued, since a timer does not fire again while its own event is being handled.
    QObject::connect(&timer_, &QTimer::timeout, &timer_, [this] { tick(); }, Qt::QueuedConnection);
}

void Script::then(Move move) {
    if (fault_.isEmpty())
        moves_.insert(moves_.begin() + added_++, std::move(move));
}

void Script::pause(int milliseconds, const Condition& isOver) {
    poll(isOver, {}, milliseconds, [] {});
}

void Script::await(const Condition& holds, const std::function<QString()>& complaint) {
    poll(holds, {}, patience, [this, complaint] { fail(complaint()); });
}

void Script::poll(const Condition& isOver, QElapsedTimer clock, int milliseconds, const Move& onTimeout) {
    then([=, this]() mutable {
        if (!clock.isValid())
            clock.start();
        if (isOver && isOver())
            return;
        if (clock.hasExpired(milliseconds))
            return onTimeout();
        poll(isOver, clock, milliseconds, onTimeout);
        timer_.start(pollMilliseconds);
    });
}

void Script::fail(const QString& fault) {
    if (fault_.isEmpty())
        fault_ = fault;
    moves_.clear();
}

QString Script::play() {
    timer_.start(0);
    loop_.exec();
    timer_.stop();
    return fault_;
}

void Script::tick() {
    timer_.start(0);
    const int depth = QThread::currentThread()->loopLevel();
    // Qt Test handles events after each input, which is no reason to begin the next move inside this one.
    if (!depths_.empty() && depths_.back() >= depth)
        return;
    if (fault_.isEmpty())
        check_();
    if (!moves_.empty()) {
        const Move move = std::move(moves_.front());
        moves_.pop_front();
        added_ = 0;
        depths_.push_back(depth);
        move();
        depths_.pop_back();
    } else if (QWidget* popup = QApplication::activePopupWidget()) {
        popup->close();
    } else if (auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget())) {
        dialog->done(QDialog::Rejected);
    } else {
        loop_.quit();
    }
}

} // namespace loopscope::test
