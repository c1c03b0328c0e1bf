#include "document/handover.h"

#include <QObject>

namespace loopscope::views {

std::unique_lock<std::mutex> lockHandover() {
    static std::mutex mutex;
    return std::unique_lock(mutex);
}

void passHandover() {
    lockHandover().unlock();
}

void postTo(QObject* receiver, std::function<void()> call) {
    const auto lock = lockHandover();
    QMetaObject::invokeMethod(
        receiver,
        [call = std::move(call)] {
            passHandover();
            call();
        },
        Qt::QueuedConnection);
}

} // namespace loopscope::views
