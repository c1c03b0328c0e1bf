#include "document/document.h"

#include "document/advisor.h"
#include "document/cache_study.h"
#include "document/files.h"
#include "document/measurements.h"
#include "document/text.h"

#include <QUndoStack>

#include <condition_variable>

namespace loopscope::views {
namespace {

/// Half-typed source is not worth reading.
void waitForPauseInTyping(const std::stop_token& stop) {
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any().wait_for(lock, stop, std::chrono::milliseconds(200), [] { return false; });
}

Stage pinnedStage(VariantPtr variant) {
    return {.id = Stage::pinnedId, .label = Document::tr("pinned"), .variant = std::move(variant)};
}

/// Work that joins slow work makes figures stale at once, though the activity is no slower for it.
void redimIfSlow(Activity& activity) {
    if (activity.isSlow())
        emit activity.slowChanged();
}

} // namespace

class Document::Edit : public QUndoCommand {
public:
    Edit(Document& document, const QString& name, Draft after, int gesture)
        : QUndoCommand(plainLabel(name)), document_(document), before_(document.draft_), after_(std::move(after)),
          gesture_(gesture) {}

    void undo() override { document_.adopt(before_); }
    void redo() override { document_.adopt(after_); }
    int id() const override { return gesture_ == 0 ? -1 : gesture_; }
    bool mergeWith(const QUndoCommand* next) override {
        after_ = static_cast<const Edit*>(next)->after_;
        return true;
    }

private:
    Document& document_;
    Draft before_;
    Draft after_;
    int gesture_;
};

Document::Document()
    : undo_(new QUndoStack(this)), advisor_(std::make_unique<Advisor>(*this)), files_(std::make_unique<Files>(*this)),
      cacheStudy_(std::make_unique<CacheStudy>(*this)), measurements_(std::make_unique<Measurements>(*this)) {
    connect(cacheStudy_.get(), &CacheStudy::cachesChanged, this, &Document::updateFootprints);
    connect(measurements_.get(), &Measurements::sizesFound, this, [this] {
        updateSizes();
        updateFootprints();
        redimIfSlow(activity_);
    });
    // Whether a figure is stale is a part of it.
    connect(&activity_, &Activity::slowChanged, measurements_.get(), &Measurements::figuresChanged);
}

Document::~Document() = default;

void Document::reset(Draft draft) {
    undo_->clear();
    programs_.clear();
    for (Entry& entry : draft.history.entries)
        entry.id = ++lastId_;
    draft_ = std::move(draft);
    replay_ = {};
    sourceFailure_.reset();
    startReplay(false);
    emit wasReset();
    emit edited();
    show();
}

void Document::edit(const QString& name, const std::function<void(Draft&)>& change, int gesture) {
    Draft after = draft_;
    change(after);
    for (Entry& entry : after.history.entries)
        if (entry.id == 0)
            entry.id = ++lastId_;
    after.viewedRow = std::clamp(after.viewedRow, 0, static_cast<int>(after.history.entries.size()));
    undo_->push(new Edit(*this, name, std::move(after), gesture));
}

void Document::adopt(Draft draft) {
    const bool typed = draft.source != draft_.source;
    draft_ = std::move(draft);
    startReplay(typed);
    emit edited();
    redimIfSlow(activity_);
}

void Document::reread() {
    programs_.clear();
    adopt(draft_);
}

void Document::view(int row) {
    row = std::clamp(row, 0, static_cast<int>(draft_.history.entries.size()));
    if (std::exchange(draft_.viewedRow, row) != row && !isReplaying())
        show();
}

void Document::insertSteps(int row, const std::vector<Step>& steps) {
    edit(steps.size() == 1 ? toQt(steps[0].text()) : tr("add steps"), [&](Draft& draft) {
        for (const Step& step : steps)
            draft.history.entries.insert(draft.history.entries.begin() + row++, {.step = step});
        draft.viewedRow = row;
    });
}

void Document::replaceStep(int row, const std::vector<Step>& steps, int gesture) {
    const auto change = [&](Draft& draft) {
        auto& entries = draft.history.entries;
        auto place = entries.begin() + row - 1;
        if (steps.empty()) {
            // A comment above it may well be about the whole file.
            std::string& next = place + 1 == entries.end() ? draft.history.footer : place[1].before;
            next.insert(0, place->before);
            entries.erase(place);
            draft.viewedRow -= draft.viewedRow >= row ? 1 : 0;
            return;
        }
        place->step = steps[0];
        for (std::size_t index = 1; index < steps.size(); ++index)
            place = entries.insert(place + 1, {.step = steps[index], .enabled = place->enabled});
        draft.viewedRow = std::max(draft.viewedRow, row) + static_cast<int>(steps.size()) - 1;
    };
    edit(steps.empty() ? tr("delete step") : tr("edit step"), change, gesture);
}

void Document::enableStep(int row, bool enabled) {
    edit(enabled ? tr("enable step") : tr("disable step"),
         [&](Draft& draft) { draft.history.entries[row - 1].enabled = enabled; });
}

void Document::moveStep(int from, int to) {
    const int last = static_cast<int>(draft_.history.entries.size());
    if (from == to || std::min(from, to) < 1 || std::max(from, to) > last)
        return;
    edit(tr("move step"), [&](Draft& draft) {
        auto& entries = draft.history.entries;
        const Entry moved = entries[from - 1];
        entries.erase(entries.begin() + from - 1);
        entries.insert(entries.begin() + to - 1, moved);
    });
}

void Document::setPinned(bool pinned) {
    std::optional<saved::Pin> pin;
    std::optional<Stage> stage;
    if (pinned && !replay_.stages.empty()) {
        pin = {.source = replay_.source, .reading = replay_.reading};
        for (const std::string& step : program()->steps)
            pin->steps += step + '\n';
        stage = pinnedStage(shownVariant());
    }
    if (pin || draft_.pin)
        edit(pinned ? tr("pin") : tr("unpin"), [&](Draft& draft) {
            draft.pin = pin;
            draft.pinned = stage;
        });
}

VariantPtr Document::shownVariant() const {
    return replay_.stages.empty() ? nullptr : replay_.stages[shownRow_].variant;
}

const Program* Document::program() const {
    return replay_.stages.empty() ? nullptr : &shownVariant()->program;
}

const Kernel* Document::kernel() const {
    return replay_.stages.empty() ? nullptr : program()->kernel.get();
}

bool Document::isStale() const {
    return sourceFailure_ || (isReplaying() && activity_.isSlow());
}

bool Document::areFootprintsStale() const {
    return isStale() || (modeller_.isBusy() && activity_.isSlow());
}

void Document::startReplay(bool afterPause) {
    replayer_.run(
        [this, afterPause, path = files_->enginePath(), draft = draft_](const std::stop_token& stop) {
            if (afterPause)
                waitForPauseInTyping(stop);
            return stop.stop_requested() ? Failure{.kind = Failure::Kind::Canceled}
                                         : programs_.replay(path, draft, stop);
        },
        [this](const Result<Replay>& replay) {
            sourceFailure_.reset();
            if (replay)
                replay_ = *replay;
            else
                sourceFailure_ = replay.failure();
            if (replay && replay->pinned && *replay->pinned)
                draft_.pinned = pinnedStage(**replay->pinned);
            show();
        });
}

void Document::show() {
    shownRow_ = std::max(0, std::min(draft_.viewedRow, static_cast<int>(replay_.stages.size()) - 1));
    updateSizes();
    updateFootprints();
    emit shown();
}

void Document::updateSizes() {
    const Values sizes = measurements_->defaultSizes().value_or(replay_.estimatedSizes);
    if (std::exchange(sizes_, sizes) != sizes)
        emit sizesChanged();
}

void Document::updateFootprints() {
    const VariantPtr variant = shownVariant();
    const CacheHierarchy& caches = cacheStudy_->caches();
    const auto accept = [this, variant, sizes = sizes_,
                         caches = caches](const Result<std::vector<LoopFootprint>>& found) {
        footprints_ = found;
        footprintVariant_ = variant;
        footprintSizes_ = sizes;
        footprintCaches_ = caches;
        emit footprintsChanged();
    };
    if (variant == footprintVariant_ && sizes_ == footprintSizes_ && caches == footprintCaches_) {
        modeller_.cancel();
    } else if (variant == nullptr) {
        modeller_.cancel();
        accept(std::vector<LoopFootprint>());
    } else {
        modeller_.run([variant, sizes = sizes_, caches = caches](
                          const std::stop_token&) { return loopscope::footprints(variant->program, sizes, caches); },
                      accept);
    }
}

} // namespace loopscope::views
