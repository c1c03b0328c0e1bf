// The shown step's `amx` or `dot`: whether the instructions ran, the registers, the share of the peak, the packing, and
// oneDNN beside it.
#pragma once

#include "common/view.h"
#include "document/measurements.h"

class QLabel;
class QPushButton;

namespace loopscope::views {

class Badge;
class LibraryPanel;
class Meters;
class Note;

class MatrixUnitView : public View {
    Q_OBJECT
public:
    MatrixUnitView(Document& document, Selection& selection);

    /// Ticks the AMX device, if the shown step has an `amx`.
    void start(const ViewRequest& request) override;

protected:
    void showEvent(QShowEvent* event) override;

private:
    QWidget* makeContents();
    void refresh();
    /// Gives the result with the most to tell about time; null if none has a time.
    const Measurement* showBadges(const Stage& stage);
    void findRegisters(const VariantPtr& variant);
    void showRegisters(const Result<std::vector<BlockProduct>>& products);
    void showPeak(const Measurement* timed);
    void showPacking(const Program& program, const Measurement* timed);

    Note* subject_;
    Badge* invitation_;
    std::map<std::string, Badge*> badges_; ///< By device.
    QPushButton* tickAmx_;
    QWidget* registers_;
    QWidget* maps_;
    QWidget* peak_;
    Meters* peakMeter_;
    QLabel* peakWords_;
    QWidget* packing_;
    Meters* packingMeters_;
    QLabel* packingWords_;
    QWidget* library_;
    LibraryPanel* libraryPanel_;

    VariantPtr mapped_;
    std::vector<BlockProduct> products_; ///< Those of `mapped_`, once they are known.
    Worker worker_;
};

} // namespace loopscope::views
