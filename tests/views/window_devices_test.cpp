// The table of devices: its wording from made-up figures, and the view on the real devices.
#include "window_suite.h"

#include "devices/devices_view.h"

#include <QAbstractItemModelTester>
#include <QCheckBox>
#include <QClipboard>
#include <QPlainTextEdit>

using namespace loopscope;
using namespace loopscope::test;

namespace {

/// The first row with that label, from the second column on.
QStringList rowOf(const FigureTable& table, const QString& label) {
    QStringList texts;
    const auto row =
        std::ranges::find(table.rows, label, [](const FigureTable::Row& each) { return each.cells[0].text; });
    for (std::size_t column = 1; row != table.rows.end() && column < row->cells.size(); ++column)
        texts << row->cells[column].text;
    return texts;
}

DeviceColumn columnOf(const Result<Measurement>& result, bool stale = false) {
    return {.device = result ? result->device : Device{.id = "opencl:9", .kind = Device::Kind::OpenCl},
            .figure = {std::make_shared<const Result<Measurement>>(result), stale}};
}

Measurement timedAt(double seconds) {
    return {.device = {.id = "opencl:0", .name = "=Made up", .kind = Device::Kind::OpenCl, .computeUnits = 8},
            .verified = true,
            .timing = Timing{.median = seconds, .spread = 0.02}};
}

} // namespace

class WindowDevicesTest : public WindowSuite {
    Q_OBJECT

    FigureModel& model() const { return *find<DevicesView>().findChild<FigureModel*>(); }
    FigureTable tableOf(const std::vector<DeviceColumn>& columns) const {
        return deviceTable(*document().program(), columns).table;
    }

private slots:
    void stridesArePutPlainly() {
        QCOMPARE(strideText(4, 4), "4 B, coalesced");
        QCOMPARE(strideText(-4, 4), "−4 B, coalesced");
        QCOMPARE(strideText(4, 1), "4 B, 4 cells apart");
        QCOMPARE(strideText(4096, 4), "4 KiB, not coalesced");
        QCOMPARE(strideText(0, 4), "0, all share one cell");
        QCOMPARE(strideText({}, 4), "varies");
    }

    void tiesAndOldFiguresAreNotRanked() {
        const QString label = "Kernel against the fastest";
        QCOMPARE(rowOf(tableOf({columnOf(timedAt(1)), columnOf(timedAt(1.01)), columnOf(timedAt(3))}), label),
                 (QStringList{"tie", "tie", "3 times as long"}));
        Measurement noisy = timedAt(10);
        noisy.timing->spread = 34;
        QCOMPARE(rowOf(tableOf({columnOf(noisy), columnOf(timedAt(1)), columnOf(timedAt(3))}), label),
                 (QStringList{"too noisy to compare", "too noisy to compare", "3 times as long"}));
        const std::vector columns{columnOf(timedAt(2)), columnOf(timedAt(0.125), true), columnOf(timedAt(1))};
        QCOMPARE(rowOf(tableOf(columns), label), (QStringList{"2 times as long", "–", "fastest"}));
        QCOMPARE(rowOf(tableOf(columns), "Verdict").at(1), "not measured yet");
        const QByteArray csv = toCsv(deviceTable(*document().program(), columns).csv);
        QVERIFY2(csv.contains(",Kernel,s,2,,1\r\n") && csv.contains(",'=Made up"), csv);
    }

    void onlyACheckedRunGetsATick() {
        Measurement unchecked = timedAt(1);
        unchecked.verified = false;
        unchecked.standard = Measurement::Standard::None;
        Measurement alike = timedAt(1);
        alike.standard = Measurement::Standard::Variant;
        const Measurement wrong{.mismatch = message("Not the same.")};
        const Failure failure{.kind = Failure::Kind::Device, .message = message("It gave CL_OUT_OF_HOST_MEMORY.")};
        const FigureTable table =
            tableOf({columnOf(timedAt(1)), columnOf(unchecked), columnOf(alike), columnOf(wrong), columnOf(failure)});
        QCOMPARE(rowOf(table, "Verdict"),
                 (QStringList{"✓ same results", "not checked: there is no original", "same results as another variant",
                              "✗ wrong result", "✗ CL_OUT_OF_HOST_MEMORY"}));
        QCOMPARE(rowOf(table, "Cause").at(3), "Not the same.");
        QCOMPARE(rowOf(table, "Kernel").mid(1), (QStringList{"1 s ±2%", "1 s ±2%", "–", "–"}));
    }

    void aDispatchTellsItsOccupancy() {
        Measurement measured = timedAt(1);
        measured.dispatches = {
            {.name = "C", .groups = 4, .groupSize = {16, 8, 1}, .localBytes = 2048, .registers = 40}};
        const FigureTable table = tableOf({columnOf(measured)});
        QCOMPARE(rowOf(table, "Work-items").at(0), "512");
        QCOMPARE(rowOf(table, "Group size").at(0), "16 × 8 × 1");
        QCOMPARE(rowOf(table, "Groups per compute unit").at(0), "0.5, some units idle");
        QCOMPARE(rowOf(table, "Local memory").at(0), "2 KiB");
        QCOMPARE(rowOf(table, "Registers").at(0), "40");
    }

    void realDevicesStandSideBySide() {
        new QAbstractItemModelTester(&model(), &model());
        openKernel("void f(int n, float A[n][n], float B[n][n]) {\n for (int i = 0; i < n; i++)\n"
                   "  for (int j = 0; j < n; j++)\n   B[i][j] = A[j][i];\n}\n");
        measuring = true;
        document().edit("sizes", [](Draft& draft) { draft.sizes = {{"n", 64}}; });
        press("F9");
        Measurements& measurements = document().measurements();
        const auto giveTimes = [&] { return std::ranges::count(measurements.devices(), false, &Device::emulated); };
        EVENTUALLY(giveTimes() > 0 && model().columnCount() == giveTimes() + 1 &&
                   measurements.status().doing.isEmpty());
        measuring = false;
        for (int column = 0; const Device& device : measurements.chosenDevices()) {
            const auto cell = [&](const QString& label) { return rowOf(model().table(), label).value(column); };
            QVERIFY(find<QCheckBox>("device " + QString::fromStdString(device.id)).isChecked());
            QCOMPARE(cell("Verdict"), "✓ same results");
            QCOMPARE(cell("Kind").contains("software"), device.software);
            if (device.kind != Device::Kind::Cpu) {
                QVERIFY(!device.driver.empty() && cell("Upload").endsWith('s'));
                QCOMPARE(cell("Work-items"), "4096");
                QVERIFY(cell("Local memory").endsWith('B'));
                QCOMPARE(cell("Stride, writing B"), "4 B, coalesced");
                QCOMPARE(cell("Stride, reading A"), "256 B, not coalesced");
            }
            ++column;
        }

        auto* table = find<DevicesView>().findChild<FigureTableView*>();
        table->setCurrentIndex(model().index(3, 1));
        press("Ctrl+C");
        QCOMPARE(QApplication::clipboard()->text(), "✓ same results");
        answerWithFile("devices.csv");
        find<DevicesView>().actions().last()->trigger();
        QVERIFY(read("devices.csv").contains(",Sizes,,n=64"));
        press("Return");
        QVERIFY(find<QPlainTextEdit>("details").toPlainText().contains("median"));
    }
};

LOOPSCOPE_SUITE(WindowDevicesTest, QApplication)
#include "window_devices_test.moc"
