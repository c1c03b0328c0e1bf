#include "document/errand.h"

#include "document/document.h"
#include "document/measurements.h"
#include "saved/options.h"

namespace loopscope::views {

MeasureOptions optionsOf(const RunOptions& running, const Values& sizes, const Program& program,
                         const std::string& device) {
    const RunOptions suited = saved::suitedTo(*program.kernel, running);
    return {.device = device,
            .sizes = sizesIn(*program.kernel, sizes),
            .scalars = suited.scalars,
            .inputs = suited.inputs,
            .threads = suited.threads,
            .compilerFlags = suited.compilerFlags,
            .pacing = suited.pacing,
            .profile = suited.profile};
}

Errand::Errand(Document& document, Scope scope) : document_(document), scope_(scope) {
    const auto follow = [this] {
        if (std::exchange(wasStale_, isStale()) != isStale())
            emit changed();
    };
    connect(&document, &Document::shown, this, follow);
    connect(&document, &Document::sizesChanged, this, follow);
    connect(&document.activity(), &Activity::slowChanged, this, follow);
    connect(&document, &Document::wasReset, this, [this] {
        document_.measurements().withdraw(*this);
        beganWith_.clear();
        enter(State::Idle);
    });
}

Errand::~Errand() {
    document_.measurements().withdraw(*this);
}

void Errand::enqueue(const QString& title, const std::string& device, Task task) {
    document_.measurements().withdraw(*this);
    title_ = title;
    device_ = device;
    task_ = std::move(task);
    document_.measurements().submit(*this);
    enter(State::Waiting);
}

void Errand::cancel() {
    if (!isBusy())
        return;
    document_.measurements().withdraw(*this);
    enter(State::Stopped);
}

bool Errand::isStale() const {
    return !beganWith_.isEmpty() && (document_.isStale() || beganWith_ != conditions());
}

void Errand::enter(State state) {
    state_ = state;
    if (state == State::Running)
        beganWith_ = conditions();
    wasStale_ = isStale();
    emit changed();
}

QByteArray Errand::conditions() const {
    const VariantPtr shown = document_.shownVariant();
    if (shown == nullptr)
        return {};
    QByteArray work = scope_ == Scope::ShownStage ? shown->work : shown->kernelWork;
    if (scope_ == Scope::AllStages) {
        for (const Stage& stage : document_.replay().stages)
            work += '\0' + stage.variant->work;
        if (const auto& pinned = document_.draft().pinned)
            work += '\1' + pinned->variant->work;
    }
    return document_.measurements().keyOf(work, {});
}

} // namespace loopscope::views
