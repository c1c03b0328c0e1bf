// Plays moves from a timer, one for each turn of the event loop. A move that opens a modal dialog or a menu may not
// return until that closes, so the moves after it run inside its loop, as a user's would.
#pragma once

#include <QElapsedTimer>
#include <QEventLoop>
#include <QTimer>

#include <deque>
#include <functional>

namespace loopscope::test {

class Script {
public:
    using Move = std::function<void()>;
    using Condition = std::function<bool()>;

    /// `check` is called before each move, and while waiting.
    explicit Script(Move check);

    /// What a move adds is played next, in order. It has to add all before it gives the window any input.
    void then(Move move);
    /// Waits for so long, or until the condition holds.
    void pause(int milliseconds, const Condition& isOver = {});
    /// Fails with the complaint if the condition does not come to hold.
    void await(const Condition& holds, const std::function<QString()>& complaint);
    /// Drops the remaining moves. Only the first fault is kept.
    void fail(const QString& fault);

    /// Gives the fault, or nothing.
    QString play();

private:
    void tick();
    void poll(const Condition& isOver, QElapsedTimer clock, int milliseconds, const Move& onTimeout);

    Move check_;
    std::deque<Move> moves_;
    std::ptrdiff_t added_ = 0;
    /// For each move that has not returned, the depth of the event loop that it began in.
    std::vector<int> depths_;
    QString fault_;
    QTimer timer_;
    QEventLoop loop_;
};

} // namespace loopscope::test
