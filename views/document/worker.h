// Work off the GUI thread. A Worker cares only for its newest request: that one cancels the one before, and the answer
// to an earlier generation is dropped.
#pragma once

#include <QObject>

#include <functional>
#include <memory>
#include <stop_token>

class QThreadPool;
class QTimer;

namespace loopscope::views {

/// Counts the workers that stand between an edit and the redrawn window.
class Activity : public QObject {
    Q_OBJECT
public:
    Activity();

    bool isBusy() const { return workers_ > 0; }
    /// Busy for long enough that old figures should be dimmed. Dimming at once would only flicker.
    bool isSlow() const { return slow_; }

signals:
    void settled();
    void slowChanged();

private:
    friend class Worker;
    void count(int change);

    int workers_ = 0;
    bool slow_ = false;
    QTimer* patience_;
};

class Worker : public QObject {
public:
    explicit Worker(Activity* activity = nullptr);
    /// Waits for the work in hand.
    ~Worker() override;

    /// Calls `work(stop)` on the worker's thread, and then `done` with its answer on this one.
    template <class Work, class Done>
    void run(Work work, Done done) {
        start([work = std::move(work), done = std::move(done)](const std::stop_token& stop) -> Delivery {
            return [done, answer = work(stop)] { done(answer); };
        });
    }

    void cancel();
    bool isBusy() const { return busy_; }

private:
    using Delivery = std::function<void()>;
    void start(std::function<Delivery(const std::stop_token&)> job);
    void setBusy(bool busy);

    Activity* activity_;
    QThreadPool* pool_;
    std::stop_source stop_;
    std::uint64_t generation_ = 0;
    bool busy_ = false;
};

} // namespace loopscope::views
