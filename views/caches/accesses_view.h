// Plays the accesses of a small instance on a toy cache: the original and the shown step side by side.
#pragma once

#include "caches/access_pane.h"
#include "caches/animation.h"
#include "common/view.h"
#include "document/worker.h"

class QComboBox;
class QSlider;
class QSpinBox;
class QTimer;

namespace loopscope::views {

class InstanceForm;
class Note;

class AccessesView : public View {
    Q_OBJECT
public:
    AccessesView(Document& document, Selection& selection);

    /// The original, and the shown step unless that is the original.
    const std::vector<std::unique_ptr<AccessPane>>& panes() const { return panes_; }
    /// The contents of a picture file of that suffix.
    QByteArray exported(const QString& suffix) const;
    /// Frame n is the state after n accesses.
    Animation animation() const;

protected:
    void showEvent(QShowEvent* /*event*/) override { prepare(); }
    void hideEvent(QHideEvent* /*event*/) override { setPlaying(false); }

private:
    class Canvas;
    struct Prepared;
    QWidget* makeForm();
    QWidget* makeTransport();
    /// Unset until the user has changed the usual one.
    std::optional<CacheLevel> chosenCache() const;
    void prepare();
    void adopt(const Result<Prepared>& prepared);
    void seek(int position);
    void setPlaying(bool playing);
    void tick();
    void skipToMiss();

    std::vector<std::unique_ptr<AccessPane>> panes_;
    QString placeholder_;
    QByteArray preparedFor_;
    bool isCacheChosen_ = false;
    double owed_ = 0; ///< The part of an access that the ticks so far have not played.
    Canvas* canvas_;
    InstanceForm* form_;
    QSpinBox* sets_;
    QSpinBox* ways_;
    QComboBox* lineBytes_;
    QSlider* position_;
    QComboBox* speed_;
    QAction* play_ = nullptr;
    QAction* series_ = nullptr;
    QTimer* clock_;
    Note* notes_;
    Worker worker_;
};

} // namespace loopscope::views
