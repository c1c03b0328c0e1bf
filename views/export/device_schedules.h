// Edits the draft's schedules for other devices, a row each.
#pragma once

#include <QWidget>

#include <functional>

class QPushButton;
class QTableWidget;

namespace loopscope::views {

class Document;

class DeviceSchedules : public QWidget {
    Q_OBJECT
public:
    /// `deviceName` gives the name to offer for a new row.
    DeviceSchedules(Document& document, std::function<QString()> deviceName);

private:
    void list();
    void add();
    void remove();
    void take(int row, int column);

    Document& document_;
    std::function<QString()> deviceName_;
    QTableWidget* table_;
    QPushButton* remove_;
};

} // namespace loopscope::views
