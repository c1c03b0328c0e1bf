// Where a run's time goes on one compute device: the shown step's dispatches in a table and on a timeline, and those of
// all steps in a heat map. Once asked for a profile, it keeps up with edits for as long as it is in front.
#pragma once

#include "common/view.h"
#include "document/errand.h"
#include "profile/profile_figures.h"

class QSortFilterProxyModel;
class QSplitter;

namespace loopscope::views {

class DeviceChooser;
class Note;
class TimelineWidget;

class ProfileView : public View {
    Q_OBJECT
public:
    ProfileView(Document& document, Selection& selection);

    /// Profiles every variant anew.
    void start(const ViewRequest& request) override;
    bool isBusy() const { return errand_.isBusy(); }
    /// The shown step's.
    Figure figure() const;
    /// Chrome's trace format. Each profiled variant is a process in it.
    QByteArray trace() const;

protected:
    void restyle() override { refresh(); }
    void showEvent(QShowEvent* event) override;

private:
    void addSaveMenu();
    std::vector<Stage> stages() const;
    std::string deviceId() const;
    Figure figureOf(const Stage& stage) const;
    /// For a lesson's slide: "table", "timeline" or "heat-map". Empty for all three.
    void showAlone(const QString& part);
    void profileTheRest();
    void follow();

    void refresh();
    void showStep();
    void showVariants();
    QString placeholder() const;
    void select(const std::string& dispatch);

    DeviceChooser* chooser_;
    Note* summary_;
    FigureModel* model_;
    QSortFilterProxyModel* sorted_;
    FigureTableView* table_;
    TimelineWidget* timeline_;
    HeatMapWidget* heatMap_;
    QSplitter* splitter_;
    QString alone_;
    QAction* profile_ = nullptr;
    QAction* saveTrace_ = nullptr;
    QAction* saveTable_ = nullptr;
    QAction* saveTimeline_ = nullptr;
    QAction* saveHeatMap_ = nullptr;

    using Profile = std::shared_ptr<const Result<Measurement>>;
    /// What each stage last showed on this device, to stand in for a profile that is yet to come.
    mutable std::map<int, Profile> lastShown_;
    std::vector<std::string> mapRows_;
    std::string selected_;
    bool refreshing_ = false;
    Errand errand_;
};

} // namespace loopscope::views
