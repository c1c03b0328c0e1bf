#include "document/worker.h"

#include "document/handover.h"

#include <QThreadPool>
#include <QTimer>

namespace loopscope::views {

Activity::Activity() : patience_(new QTimer(this)) {
    patience_->setSingleShot(true);
    patience_->setInterval(350);
    connect(patience_, &QTimer::timeout, this, [this] {
        slow_ = true;
        emit slowChanged();
    });
}

void Activity::count(int change) {
    if (workers_ == 0)
        patience_->start();
    workers_ += change;
    if (workers_ > 0)
        return;
    patience_->stop();
    if (std::exchange(slow_, false))
        emit slowChanged();
    // Queued, because listeners make edits, and this may be the middle of one.
    QMetaObject::invokeMethod(
        this,
        [this] {
            if (!isBusy())
                emit settled();
        },
        Qt::QueuedConnection);
}

Worker::Worker(Activity* activity) : activity_(activity), pool_(new QThreadPool(this)) {
    pool_->setMaxThreadCount(1);
    // A child process may be tied to the thread that started it.
    pool_->setExpiryTimeout(-1);
}

Worker::~Worker() {
    stop_.request_stop();
    pool_->clear();
    pool_->waitForDone();
    passHandover();
    if (busy_ && activity_ != nullptr)
        --activity_->workers_;
}

void Worker::cancel() {
    ++generation_;
    stop_.request_stop();
    pool_->clear();
    setBusy(false);
}

void Worker::start(std::function<Delivery(const std::stop_token&)> job) {
    setBusy(true);
    stop_.request_stop();
    stop_ = {};
    pool_->clear();
    const auto lock = lockHandover();
    pool_->start([this, job = std::move(job), stop = stop_.get_token(), generation = ++generation_] {
        passHandover();
        postTo(this, [this, generation, delivery = job(stop)] {
            if (generation != generation_)
                return;
            // The activity stays busy meanwhile, as an answer often sets other workers going.
            busy_ = false;
            delivery();
            if (activity_ != nullptr)
                activity_->count(-1);
        });
    });
}

void Worker::setBusy(bool busy) {
    if (std::exchange(busy_, busy) != busy && activity_ != nullptr)
        activity_->count(busy ? 1 : -1);
}

} // namespace loopscope::views
