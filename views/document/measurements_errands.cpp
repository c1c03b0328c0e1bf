// The part of Measurements that gives errands their turn on the Bench.
#include "document/document.h"
#include "document/errand.h"
#include "document/files.h"
#include "document/handover.h"
#include "document/measurements.h"

#include <QTimer>

namespace loopscope::views {
namespace {

QString phaseWords(Phase phase) {
    switch (phase) {
    case Phase::Building: return Measurements::tr("building");
    case Phase::Checking: return Measurements::tr("checking");
    case Phase::Reference: return Measurements::tr("running the original");
    case Phase::Connecting: return Measurements::tr("connecting");
    case Phase::Waiting: return Measurements::tr("waiting for another measurement");
    case Phase::Cooling: return Measurements::tr("cooling down");
    case Phase::Timing: break;
    }
    return Measurements::tr("timing");
}

} // namespace

void Measurements::submit(Errand& errand) {
    errands_.push_back(&errand);
    if (!running_.isEmpty())
        interrupt();
    pause_->start();
    emit statusChanged();
}

void Measurements::withdraw(Errand& errand) {
    if (errand_ && errand_->errand == &errand) {
        errand_.reset();
        worker_.cancel();
        pause_->start();
        begin({}, {});
    } else if (std::erase(errands_, &errand) > 0) {
        emit statusChanged();
    }
}

void Measurements::endErrands() {
    if (errand_)
        errand_->errand->cancel();
    while (!errands_.empty())
        errands_.front()->cancel();
}

void Measurements::runErrand() {
    Errand* errand = errands_.front();
    errands_.pop_front();
    errand_ = {.errand = errand, .ticket = ++lastTicket_, .doing = errand->title_};

    const auto post = [this, ticket = lastTicket_](std::function<void()> call) {
        postTo(this, [this, ticket, call = std::move(call)] {
            if (errand_ && errand_->ticket == ticket)
                call();
        });
    };
    const auto tell = [this, post](const QString& doing, int done, int total) {
        post([=, this] {
            errand_->doing = doing;
            errand_->done = done;
            errand_->total = total;
            begin({}, doing + "…");
        });
    };
    const auto onPhase = [this, post](Phase phase) {
        post([this, phase] { begin({}, tr("%1: %2…").arg(errand_->doing, phaseWords(phase))); });
    };
    const Device* found = findDevice(devices_, errand->device_);
    const Device device = found != nullptr ? *found : Device{.id = errand->device_};
    const Outing outing{.bench = bench_,
                        .progress = {.onPhase = onPhase},
                        .draft = document_.draft(),
                        .sourcePath = document_.files().enginePath(),
                        .stages = document_.replay().stages,
                        .shownRow = document_.shownRow(),
                        .device = device,
                        .options = optionsFor(*document_.program(), device.id),
                        .conditions = conditions(device.id),
                        .post = post,
                        .tell = tell};
    worker_.run(
        [outing, task = std::move(errand->task_)](const std::stop_token& stop) {
            Outing stoppable = outing;
            stoppable.progress.stop = stop;
            return task(stoppable);
        },
        [this, errand](const Errand::Delivery& deliver) {
            errand_.reset();
            // The delivery may well set the errand going again.
            errand->state_ = Errand::State::Done;
            deliver();
            errand->enter(errand->state_);
            finish();
        });
    begin({}, errand->title_ + "…");
    errand->enter(Errand::State::Running);
}

} // namespace loopscope::views
