// Buffer or image: one button measures the shown step both ways, and another adopts the better one as steps.
#pragma once

#include "common/chart_view.h"
#include "device/storage_comparison.h"
#include "document/errand.h"

class QPushButton;

namespace loopscope::views {

class DeviceChooser;
class Note;

class StorageView : public ChartView {
    Q_OBJECT
public:
    StorageView(Document& document, Selection& selection);

    /// The argument names the arrays, between blanks or commas. Without one, the choice stays.
    void start(const ViewRequest& request) override;

protected:
    Chart makeChart() const override;
    void pick(int key) override;

private:
    /// Those of the kernel that the user has not unticked.
    QStringList chosenArrays() const;
    QStringList allArrays() const;
    void listArrays();
    void compare();
    void adopt();
    void present();
    /// Null unless the last comparison has measured something.
    const StorageComparison* comparison() const { return answer_ && *answer_ ? &**answer_ : nullptr; }
    /// What Adopt would choose.
    std::optional<Storage> advice() const;
    bool isStale() const;

    Errand errand_{document_};
    std::optional<Result<StorageComparison>> answer_;
    std::optional<StorageComparison> soFar_; ///< While it measures.
    Device measuredOn_;
    QStringList askedFor_;
    QStringList leftOut_;
    DeviceChooser* chooser_;
    QPushButton* arrays_;
    QPushButton* compare_;
    QPushButton* adopt_;
    Note* verdict_;
    Note* notes_;
};

} // namespace loopscope::views
