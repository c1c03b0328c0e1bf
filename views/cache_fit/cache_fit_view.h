// What fits where, as it follows each edit: the footprints of the loops, the strides of the accesses, or a compute
// device's fast memory. These figures are modelled. It also proposes tile sizes.
#pragma once

#include "common/chart_view.h"
#include "document/errand.h"
#include "document/worker.h"

class QComboBox;
class QMenu;

namespace loopscope {
struct CacheFit;
}

namespace loopscope::views {

class CacheFitView : public ChartView {
    Q_OBJECT
public:
    CacheFitView(Document& document, Selection& selection);

    /// Fits tiles to the level that the argument names, or else to all.
    void start(const ViewRequest& request) override;

protected:
    Chart makeChart() const override;
    void pick(int key) override;
    void hover(int key) override;
    void restyle() override { study(); }

private:
    enum class Shown { WholeLoop, Iteration, Strides, DeviceMemory };
    Shown shown() const;
    /// Finds what the document does not have already.
    void study();
    void highlight();
    std::string loopOf(int key) const;
    void listLevels(QMenu& menu);
    void propose(const Result<CacheFit>& fit);

    QComboBox* shown_;
    Chart studied_;
    std::vector<std::string> studiedLoops_; ///< For each of its rows.
    Errand fitting_{document_};
    Worker worker_;
};

} // namespace loopscope::views
