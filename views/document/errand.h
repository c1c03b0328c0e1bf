// A view's own long work on the document's Bench, such as a sweep. Errands run one at a time, in the order asked and
// ahead of the background timings, so no two measurements disturb each other. An edit does not end one, but makes its
// result stale; Stop, a newer request of the same Errand, and another document do end it.
#pragma once

#include "device/bench.h"
#include "document/draft.h"

#include <QObject>

namespace loopscope::views {

class Document;
class Measurements;

/// With the sizes and options that this program has a use for.
MeasureOptions optionsOf(const RunOptions& running, const Values& sizes, const Program& program,
                         const std::string& device);

/// What an errand's work has on the worker's thread: the document as it was when its turn came, with sizes chosen.
struct Outing {
    Bench& bench;
    Progress progress; ///< For the Bench's calls. Its phases show in the status bar.
    Draft draft;
    std::string sourcePath;
    std::vector<Stage> stages; ///< Never empty.
    int shownRow = 0;
    /// If there is no such device, only its id is set, and the Bench will say what is wrong.
    Device device;
    MeasureOptions options; ///< For the shown stage on that device.
    QByteArray conditions;  ///< See Measurements::conditions.

    /// Calls a function on the GUI thread, unless the errand has ended by then: the way to show partial results.
    std::function<void(std::function<void()>)> post;
    /// For the status bar. A total of 0 means that it is not known.
    std::function<void(const QString& doing, int done, int total)> tell;

    const Program& program() const { return stages[shownRow].variant->program; }
    /// For another variant, such as the pinned one.
    MeasureOptions optionsFor(const Program& other) const {
        return optionsOf(draft.running, options.sizes, other, device.id);
    }
};

class Errand : public QObject {
    Q_OBJECT
public:
    /// What the result rests on, besides the sizes and the options.
    enum class Scope { Kernel, ShownStage, AllStages };
    enum class State { Idle, Waiting, Running, Done, Stopped };

    explicit Errand(Document& document, Scope scope = Scope::ShownStage);
    ~Errand() override;

    /// Calls `work(const Outing&)` on the worker's thread, and then `done` with its answer on this one, unless the
    /// errand is ended first. `work` can outlive the view: it must hold copies, and touch the view only through `post`.
    template <class Work, class Done>
    void run(const QString& title, const std::string& device, Work work, Done done) {
        enqueue(title, device, [work = std::move(work), done = std::move(done)](const Outing& outing) -> Delivery {
            return [done, answer = work(outing)] { done(answer); };
        });
    }
    void cancel();

    /// It is Idle again once another document is opened.
    State state() const { return state_; }
    bool isBusy() const { return state_ == State::Waiting || state_ == State::Running; }
    /// Whether the document has changed, within the scope, since the last run began.
    bool isStale() const;

signals:
    /// Its state has changed, or whether it is stale. On Done, this follows the call of `done`.
    void changed();

private:
    friend class Measurements;
    using Delivery = std::function<void()>;
    using Task = std::function<Delivery(const Outing&)>;
    void enqueue(const QString& title, const std::string& device, Task task);
    void enter(State state);
    QByteArray conditions() const;

    Document& document_;
    Scope scope_;
    State state_ = State::Idle;
    QString title_;
    std::string device_;
    Task task_;
    QByteArray beganWith_;
    bool wasStale_ = false;
};

} // namespace loopscope::views
