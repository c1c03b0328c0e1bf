#include "devices/devices_view.h"

#include "common/note.h"
#include "document/document.h"
#include "document/figure_text.h"
#include "document/text.h"
#include "explain/product_words.h"

#include <QAction>
#include <QHeaderView>
#include <QToolButton>

namespace loopscope::views {

DevicesView::DevicesView(Document& document, Selection& selection)
    : View(document, selection), subject_(new Note), model_(new FigureModel(this)), table_(new FigureTableView) {
    table_->setModel(model_);
    table_->horizontalHeader()->setMinimumSectionSize(150);
    addPart(subject_);
    addPart(table_, true);
    addTool("measure", tr("Measure on All Devices"), {}, [this] { start({}); });
    tools()->findChild<QToolButton*>()->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    addTool("save", tr("Save as CSV…"), {},
            [this] { saveContents("devices", {tr("CSV table (*.csv)")}, [this](const QString&) { return csv(); }); });
    connect(table_, &QTableView::activated, this, [this](const QModelIndex& index) { explain(index.column()); });
    connect(&document.measurements(), &Measurements::figuresChanged, this, &DevicesView::refresh);
}

void DevicesView::start(const ViewRequest& /*request*/) {
    Measurements& measurements = document_.measurements();
    // The AMX device differs from the CPU only for `amx` and `dot`.
    const bool needsAmx = document_.program() != nullptr && hasProducts(*document_.program());
    for (const Device& device : measurements.devices())
        if (isAmxDevice(device) ? needsAmx : !device.emulated)
            measurements.choose(device, true);
}

void DevicesView::showEvent(QShowEvent* event) {
    View::showEvent(event);
    refresh();
}

std::vector<DeviceColumn> DevicesView::columns() const {
    std::vector<DeviceColumn> found;
    if (document_.program() != nullptr)
        for (const Device& device : document_.measurements().chosenDevices())
            found.push_back(
                {device, document_.measurements().figure(document_.replay().stages[document_.shownRow()], device)});
    return found;
}

void DevicesView::refresh() {
    if (!isVisible())
        return;
    const std::vector<DeviceColumn> shown = columns();
    table_->clearSpans();
    if (shown.empty()) {
        table_->setPlaceholder(document_.program() == nullptr
                                   ? tr("There is nothing to measure until the source can be read.")
                                   : tr("No device is chosen."));
        subject_->say({});
        csv_.clear();
        model_->setTable({});
        return;
    }
    const Program& program = *document_.program();
    const QString step = document_.replay().stages[document_.shownRow()].label;
    const QString sizes = sizesText(document_.sizes());
    QStringList subject{caveatSign(program) + step, sizes, tr("activate a column for its details and build log")};
    subject.removeAll({});
    subject_->say(subject.join("  ·  "));

    DeviceTable made = deviceTable(program, shown);
    csv_ = std::move(made.csv);
    for (const auto& [name, value] : {std::pair(tr("Sizes"), sizes), std::pair(tr("Step"), step)})
        csv_.insert(csv_.begin() + 1, QStringList{"", name, ""} + QStringList(std::ssize(shown), value));
    model_->setTable(std::move(made.table));

    int labelWidth = 0;
    for (int index = 0; const FigureTable::Row& row : model_->table().rows) {
        if (row.heading)
            table_->setSpan(index, 0, 1, model_->columnCount());
        else
            labelWidth = std::max(labelWidth, fontMetrics().horizontalAdvance(row.cells[0].text));
        ++index;
    }
    QHeaderView* header = table_->horizontalHeader();
    header->setSectionResizeMode(QHeaderView::Stretch);
    header->setSectionResizeMode(0, QHeaderView::Fixed);
    header->resizeSection(0, std::min(labelWidth + 24, 280));
}

void DevicesView::explain(int column) {
    const std::vector<DeviceColumn> shown = columns();
    if (column < 1 || column > std::ssize(shown))
        return;
    const auto& [device, figure] = shown[column - 1];
    showDetails(shortName(device), describe(device) + "\n\n" + describe(figure, true));
}

} // namespace loopscope::views
