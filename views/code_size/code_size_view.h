// The size of each step's code on the chosen devices, and for the chosen profile, against budgets and limits.
#pragma once

#include "code_size/profile_checks.h"
#include "code_size/size_figures.h"
#include "common/stage_chart_view.h"

class QComboBox;

namespace loopscope::views {

class Note;

class CodeSizeView : public StageChartView {
    Q_OBJECT
public:
    CodeSizeView(Document& document, Selection& selection);

protected:
    Chart makeChart() const override;
    Chart::Bar barOf(const Cell& cell) const override;
    QStringList fieldsOf(const Measurement& measured) const override;

private:
    SizeFigure figure() const;
    const Stage& stageOf(const Chart::Row& row) const;
    /// Code that a device gave no measurement of still has the sizes that need no driver.
    void addUnbuiltSizes(Chart& chart, std::size_t column, const Device& device) const;
    void addProfileColumn(Chart& chart, const DeviceProfile& profile) const;
    /// Turns to the measure that a newly chosen profile has its budget in.
    void followProfile();
    void tellProblems();
    /// Asks for the room that the columns need for their headings.
    void fitColumns();

    QComboBox* figures_;
    Note* problems_;
    ProfileChecks checks_;
    std::shared_ptr<const DeviceProfile> followed_;
};

} // namespace loopscope::views
