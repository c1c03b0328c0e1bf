#include "export/device_schedules.h"

#include "document/document.h"
#include "document/text.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QPushButton>
#include <QTableWidget>

namespace loopscope::views {
namespace {

/// A comment would swallow the steps after it.
QString onOneLine(const std::string& steps) {
    QStringList parts;
    for (const QString& line : toQt(steps).split('\n'))
        parts << line.section('#', 0, 0).trimmed();
    parts.removeAll({});
    return parts.join("; ");
}

} // namespace

DeviceSchedules::DeviceSchedules(Document& document, std::function<QString()> deviceName)
    : document_(document), deviceName_(std::move(deviceName)), table_(new QTableWidget(0, 2)),
      remove_(new QPushButton(tr("&Remove"))) {
    table_->setObjectName("deviceSchedules");
    table_->setAccessibleName(tr("Schedules for other devices"));
    table_->setHorizontalHeaderLabels({tr("Words in its name"), tr("Steps")});
    table_->horizontalHeader()->setStretchLastSection(true);
    table_->setColumnWidth(0, 130);
    table_->verticalHeader()->hide();
    table_->setSelectionBehavior(QAbstractItemView::SelectRows);
    table_->setSelectionMode(QAbstractItemView::SingleSelection);
    table_->setWordWrap(false);
    table_->setTabKeyNavigation(false);
    auto* adding = new QPushButton(tr("&Add the Shown Steps"));
    adding->setObjectName("addSchedule");
    adding->setToolTip(
        tr("Keep the window's steps for one device. Then change them there, for the next or for the default."));
    remove_->setObjectName("removeSchedule");

    auto* buttons = new QHBoxLayout;
    for (QPushButton* button : {adding, remove_}) {
        button->setAutoDefault(false);
        buttons->addWidget(button);
    }
    buttons->addStretch();
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addWidget(table_);
    column->addLayout(buttons);

    connect(adding, &QPushButton::clicked, this, &DeviceSchedules::add);
    connect(remove_, &QPushButton::clicked, this, &DeviceSchedules::remove);
    connect(table_, &QTableWidget::cellChanged, this, &DeviceSchedules::take);
    connect(&document, &Document::edited, this, &DeviceSchedules::list);
    connect(&document, &Document::wasReset, this, &DeviceSchedules::list);
    list();
}

void DeviceSchedules::list() {
    const std::vector<DeviceSchedule>& schedules = document_.draft().deviceSchedules;
    const QSignalBlocker quiet(table_);
    table_->setRowCount(static_cast<int>(schedules.size()));
    for (int row = 0; const DeviceSchedule& schedule : schedules) {
        for (int column = 0; const QString& text : {toQt(schedule.device), onOneLine(schedule.steps)}) {
            if (table_->item(row, column) == nullptr)
                table_->setItem(row, column, new QTableWidgetItem);
            table_->item(row, column)->setText(text);
            table_->item(row, column++)->setToolTip(plainTip(text));
        }
        ++row;
    }
    remove_->setEnabled(!schedules.empty());
}

void DeviceSchedules::add() {
    if (document_.program() == nullptr)
        return;
    const QString steps = toQt(document_.program()->steps).join('\n');
    document_.edit(tr("add a schedule for a device"), [&](Draft& draft) {
        const std::string offered = deviceName_().toStdString();
        const bool isTaken = std::ranges::count(draft.deviceSchedules, offered, &DeviceSchedule::device) > 0;
        draft.deviceSchedules.push_back({isTaken ? "" : offered, steps.toStdString()});
    });
    table_->setCurrentCell(table_->rowCount() - 1, 0);
    table_->editItem(table_->currentItem());
}

void DeviceSchedules::remove() {
    const int row = table_->currentRow() >= 0 ? table_->currentRow() : table_->rowCount() - 1;
    document_.edit(tr("remove a schedule for a device"),
                   [row](Draft& draft) { draft.deviceSchedules.erase(draft.deviceSchedules.begin() + row); });
}

void DeviceSchedules::take(int row, int column) {
    const std::string text = table_->item(row, column)->text().trimmed().toStdString();
    DeviceSchedule changed = document_.draft().deviceSchedules.at(row);
    (column == 0 ? changed.device : changed.steps) = text;
    document_.edit(tr("change a schedule for a device"), [&](Draft& draft) { draft.deviceSchedules[row] = changed; });
}

} // namespace loopscope::views
