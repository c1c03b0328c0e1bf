// The iteration space of the shown step on a small instance, or that of a refused step.
#pragma once

#include "caches/space_plot.h"
#include "common/view.h"
#include "document/worker.h"

class QBoxLayout;
class QCheckBox;

namespace loopscope::views {

class InstanceForm;
class Note;

class IterationsView : public View {
    Q_OBJECT
public:
    IterationsView(Document& document, Selection& selection);

    /// The argument is a whole schedule, a step a line. It is shown in place of the document's until that changes.
    void start(const ViewRequest& request) override;
    SpacePlot& plot() const { return *plot_; }

protected:
    void showEvent(QShowEvent* /*event*/) override { prepare(); }

private:
    struct Prepared;
    void prepare();
    void adopt(const Result<Prepared>& prepared);
    void offerPlanes();
    void draw();

    QStringList preview_;
    QByteArray previewedOn_; ///< The work of the variant that was shown then.
    QByteArray preparedFor_;
    std::shared_ptr<const IterationSpace> space_;
    SpaceSlice slice_;
    SpacePlot* plot_;
    InstanceForm* form_;
    QCheckBox* path_;
    QCheckBox* arrows_;
    QBoxLayout* row_;
    QWidget* planes_ = nullptr;
    QAction* series_ = nullptr;
    Note* verdict_;
    Note* notes_;
    Worker worker_;
};

} // namespace loopscope::views
