// Passing work between threads. Qt's queues lock in code that the thread sanitizer does not see, so it would take all
// that passes through them for a race. A mutex of the standard library shows it the same order.
#pragma once

#include <functional>
#include <mutex>

class QObject;

namespace loopscope::views {

/// The giving thread holds it while it queues something.
[[nodiscard]] std::unique_lock<std::mutex> lockHandover();
/// Comes after all that was done under that lock, and before all that will be.
void passHandover();

/// Makes the call on the receiver's thread, unless the receiver is gone by then.
void postTo(QObject* receiver, std::function<void()> call);

} // namespace loopscope::views
