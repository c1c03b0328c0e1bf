#include "interruption.h"

#include <atomic>
#include <csignal>

namespace loopscope::cli {
namespace {

std::atomic<bool> interrupted = false;

void onInterrupt(int /*signal*/) {
    interrupted = true;
    std::signal(SIGINT, SIG_DFL);
}

} // namespace

Interruption::Interruption()
    : previous_(std::signal(SIGINT, onInterrupt)), watcher_([this](const std::stop_token& leaving) {
          while (!leaving.stop_requested() && !interrupted)
              std::this_thread::sleep_for(std::chrono::milliseconds(10));
          stop_.request_stop();
      }) {}

Interruption::~Interruption() {
    std::signal(SIGINT, previous_);
}

} // namespace loopscope::cli
