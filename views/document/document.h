// The document: a draft, its undo history, and what the engine makes of it. Views read it, edit it and listen to it,
// and know nothing of each other. No call here waits for the engine.
#pragma once

#include "cache/footprint.h"
#include "document/replay.h"
#include "document/view_request.h"
#include "document/worker.h"

class QUndoStack;

namespace loopscope::views {

class Advisor;
class CacheStudy;
class Files;
class Measurements;

class Document : public QObject {
    Q_OBJECT
public:
    Document();
    ~Document() override;

    Activity& activity() { return activity_; }
    Advisor& advisor() const { return *advisor_; }
    CacheStudy& cacheStudy() const { return *cacheStudy_; }
    Files& files() const { return *files_; }
    Measurements& measurements() const { return *measurements_; }
    QUndoStack& undoStack() const { return *undo_; }
    ProgramCache& programs() { return programs_; }

    const Draft& draft() const { return draft_; }
    /// Starts afresh, with no undo history.
    void reset(Draft draft);
    /// One undoable edit. Successive edits of the same gesture, such as a drag, are undone together.
    void edit(const QString& name, const std::function<void(Draft&)>& change, int gesture = 0);
    int newGesture() { return ++lastGesture_; }
    /// Reads the source again, with the headers that it includes.
    void reread();

    void view(int row);
    /// Puts the steps after that row, and views the last of them.
    void insertSteps(int row, const std::vector<Step>& steps);
    /// Puts any number of steps in the place of one.
    void replaceStep(int row, const std::vector<Step>& steps, int gesture = 0);
    void enableStep(int row, bool enabled);
    void moveStep(int from, int to);
    void setPinned(bool pinned);
    /// Brings a view forward, and starts its main action as soon as the devices and sizes are known.
    void ask(const ViewRequest& request) { emit asked(request); }

    /// The last that succeeded. It has no stages until the source has been read once.
    const Replay& replay() const { return replay_; }
    bool isReplaying() const { return replayer_.isBusy(); }
    const std::optional<Failure>& sourceFailure() const { return sourceFailure_; }
    /// The viewed row, or the last one that applies.
    int shownRow() const { return shownRow_; }
    /// These three are null while there are no stages.
    VariantPtr shownVariant() const;
    const Program* program() const;
    const Kernel* kernel() const;
    /// Whether the replay should be dimmed, because it does not follow from the draft.
    bool isStale() const;

    const Values& sizes() const { return sizes_; }
    /// For the loops of `footprintVariant()`, which can lag behind the shown one.
    const Result<std::vector<LoopFootprint>>& footprints() const { return footprints_; }
    VariantPtr footprintVariant() const { return footprintVariant_; }
    const CacheHierarchy& footprintCaches() const { return footprintCaches_; }
    bool areFootprintsStale() const;

signals:
    void wasReset();
    /// The draft has changed in more than its viewed row, and a replay has begun.
    void edited();
    /// A replay has ended, or another row is viewed.
    void shown();
    void sizesChanged();
    void footprintsChanged();
    void asked(const loopscope::views::ViewRequest& request);

private:
    class Edit;
    void adopt(Draft draft);
    void startReplay(bool afterPause);
    void show();
    void updateSizes();
    void updateFootprints();

    Draft draft_;
    int lastGesture_ = 0;
    int lastId_ = 0;
    QUndoStack* undo_;

    Replay replay_;
    std::optional<Failure> sourceFailure_;
    int shownRow_ = 0;
    Values sizes_;
    Result<std::vector<LoopFootprint>> footprints_ = std::vector<LoopFootprint>();
    VariantPtr footprintVariant_;
    Values footprintSizes_;
    CacheHierarchy footprintCaches_;

    // Workers come after what they use, so that they end first.
    Activity activity_;
    ProgramCache programs_;
    Worker replayer_{&activity_};
    Worker modeller_{&activity_};
    std::unique_ptr<Advisor> advisor_;
    std::unique_ptr<Files> files_;
    std::unique_ptr<CacheStudy> cacheStudy_;
    std::unique_ptr<Measurements> measurements_;
};

} // namespace loopscope::views
