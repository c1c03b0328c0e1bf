// Searches for a fast schedule, shows each candidate as it comes, and hands any of them to the history.
#pragma once

#include "common/view.h"
#include "document/errand.h"
#include "tune/search.h"

class QCheckBox;
class QProgressBar;
class QPushButton;
class QTabBar;

namespace loopscope::views {

class DeviceChooser;
class FigureTableView;
class Note;
class SearchFigures;
class TradeOffPlot;
class TuneForm;

class TuneView : public View {
    Q_OBJECT
public:
    TuneView(Document& document, Selection& selection);

    /// Searches as the form says, unless a search is under way.
    void start(const ViewRequest& request) override;

    /// What has been found so far, on the device that is shown.
    const std::optional<tune::Search>& search() const { return search_; }
    bool isBusy() const { return errand_.isBusy(); }

protected:
    void restyle() override { refresh(); }

private:
    QWidget* makeControls();
    QWidget* makeResults();
    void run();
    void beginSearches(const std::vector<Device>& devices);
    void markTabs();
    void showSearch();
    void complain(const QString& why);
    void adopt(std::optional<std::size_t> candidate);
    void refresh();
    void refreshWords(const SearchFigures* figures);

    /// One for each device that is searched.
    std::vector<std::optional<Result<tune::Search>>> searches_;
    std::optional<tune::Search> search_;        ///< The shown one.
    std::optional<std::int64_t> mostCodeBytes_; ///< Of that search.
    QString complaint_;

    TuneForm* form_;
    DeviceChooser* chooser_;
    QCheckBox* tickedToo_;
    QTabBar* tabs_;
    QPushButton* go_;
    QPushButton* take_;
    Note* summary_;
    QProgressBar* progress_;
    TradeOffPlot* plot_;
    FigureTableView* finalists_;
    FigureTableView* candidates_;
    Note* notes_;
    QAction* save_ = nullptr;
    Errand errand_;
};

} // namespace loopscope::views
