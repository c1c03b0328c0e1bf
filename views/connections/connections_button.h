// The run bar's button for the connected machines. Its menu ticks the devices of every machine, and leads to the
// dialog.
#pragma once

#include "runner/report.h"

#include <QToolButton>

namespace loopscope::views {

class Measurements;

class ConnectionsButton : public QToolButton {
    Q_OBJECT
public:
    explicit ConnectionsButton(Measurements& measurements);

private:
    void describeState();
    void addTicks(const std::vector<Device>& devices);
    void fillMenu();

    Measurements& measurements_;
};

/// On that machine, or on a new one.
void openConnectionsDialog(Measurements& measurements, QWidget* window, const std::string& name = {});

} // namespace loopscope::views
