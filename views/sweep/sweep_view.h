// Time and code size against one factor or several, with the value to take on each device.
#pragma once

#include "common/view.h"
#include "document/errand.h"
#include "sweep/sweep_plan.h"
#include "tune/sweep.h"

class QCheckBox;
class QComboBox;
class QProgressBar;
class QPushButton;
class QStackedWidget;

namespace loopscope::views {

class DeviceChooser;
class FactorForm;
class HeatMapWidget;
class LinePlotWidget;
class Note;

class SweepView : public View {
    Q_OBJECT
public:
    SweepView(Document& document, Selection& selection);

    /// The argument is steps with ranges. Without one, it sweeps what the form has.
    void start(const ViewRequest& request) override;

    /// What has been found so far.
    const std::optional<tune::Sweep>& sweep() const { return sweep_; }
    bool isBusy() const { return errand_.isBusy(); }
    LinePlotWidget& lines() const { return *lines_; }
    HeatMapWidget& heatMap() const { return *heatMap_; }

protected:
    void restyle() override { refresh(); }

private:
    enum class Shown { Lines, SpeedMap, SizeMap, BuildMap, MissLines, MissMap };

    QWidget* makeControls();
    void addTools();
    std::vector<Device> devices() const;
    void run();
    void complain(const QString& why);
    void refresh();
    void refreshWords(const QStringList& advice);
    bool isStale() const;
    std::optional<std::size_t> soleRecommendation() const;
    void adopt(std::size_t trial);

    std::optional<SweepPlan> plan_;
    std::optional<tune::Sweep> sweep_;
    QString complaint_;

    FactorForm* form_;
    DeviceChooser* chooser_;
    QCheckBox* tickedToo_;
    QComboBox* shown_;
    QPushButton* go_;
    QPushButton* take_;
    QProgressBar* progress_;
    QStackedWidget* pages_;
    LinePlotWidget* lines_;
    HeatMapWidget* heatMap_;
    Note* advice_;
    Note* notes_;
    QAction* details_ = nullptr;
    QAction* save_ = nullptr;
    Errand errand_;
};

} // namespace loopscope::views
