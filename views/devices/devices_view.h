// The shown step on the chosen devices, side by side in one table.
#pragma once

#include "common/view.h"
#include "devices/device_table.h"

namespace loopscope::views {

class Note;

class DevicesView : public View {
    Q_OBJECT
public:
    DevicesView(Document& document, Selection& selection);

    /// Chooses every device that gives times.
    void start(const ViewRequest& request) override;
    QByteArray csv() const { return toCsv(csv_); }

protected:
    void restyle() override { refresh(); }
    void showEvent(QShowEvent* event) override;

private:
    std::vector<DeviceColumn> columns() const;
    void refresh();
    void explain(int column);

    Note* subject_;
    FigureModel* model_;
    FigureTableView* table_;
    std::vector<QStringList> csv_;
};

} // namespace loopscope::views
