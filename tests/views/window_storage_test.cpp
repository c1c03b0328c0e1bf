// Buffer or image, in the window.
#include "common/note.h"
#include "document/field_reports.h"
#include "storage/storage_view.h"
#include "window_suite.h"

#include <QMenu>
#include <QPushButton>

using namespace loopscope;
using namespace loopscope::test;

class WindowStorageTest : public WindowSuite {
    Q_OBJECT

    QString verdict() const { return find<Note>("storageVerdict").text(); }

    /// Load on the machine can leave a comparison with no winner.
    bool isTooNoisy() const { return verdict().contains("The times of a call are too noisy"); }

    bool hasDevice(const std::string& kind) const {
        const Measurements& measurements = document().measurements();
        return QTest::qWaitFor([&] { return !measurements.devices().empty(); }, patience) &&
               findDevice(measurements.devices(), kind) != nullptr;
    }

private slots:
    void chosenArraysAreComparedAndAdopted() {
        measuring = true;
        openKernel("void add(float A[9][10], double D[9], float B[9][10]) { for (int i = 0; i < 9; i++)"
                   "for (int j = 0; j < 10; j++) B[i][j] = A[i][j] + (float)D[i]; }");
        if (!hasDevice("vulkan"))
            QSKIP("There is no Vulkan device.");
        auto& view = find<StorageView>();
        auto& adopt = find<QPushButton>("adoptStorage");
        QVERIFY(!adopt.isEnabled());

        document().ask({.view = "storage", .argument = "D", .device = "vulkan"});
        EVENTUALLY(verdict().contains("no image has channels of 64 bits"));
        QVERIFY(view.isVisible() && view.chart().rows.empty() && !adopt.isEnabled());

        QMenu& arrays = *find<QPushButton>("storageArrays").menu();
        emit arrays.aboutToShow();
        arrays.actions().at(0)->toggle();
        arrays.actions().at(1)->toggle();
        QCOMPARE(find<QPushButton>("storageArrays").text(), "A");
        find<QPushButton>("compareStorage").click();
        EVENTUALLY(adopt.isEnabled() || isTooNoisy());
        QCOMPARE(view.chart().rows.size(), 2 * storageCosts.size());
        QCOMPARE(view.chart().rows.at(2).bars.at(0).notes.at(0), "none");
        QVERIFY(view.chart().rows.at(3).bars.at(0).value() > 0);
        QVERIFY(view.exported("csv").contains("Cold start,images,"));

        for (int tries = 0; tries < 5 && isTooNoisy(); ++tries) {
            QVERIFY(!adopt.isEnabled());
            find<QPushButton>("compareStorage").click();
            EVENTUALLY(adopt.isEnabled() || isTooNoisy());
        }
        if (isTooNoisy())
            QSKIP("The machine is too busy for a winner to adopt.");
        const QString expected = adopt.text() == "Use images" ? "storage A image" : "storage A buffer";
        adopt.click();
        EVENTUALLY(!adopt.isEnabled());
        QCOMPARE(steps(), expected);
    }

    void theFieldReportIsReplayed() {
        measuring = true;
        if (!hasDevice("vulkan"))
            QSKIP("There is no Vulkan device.");
        const std::vector<FieldReport> reports = fieldReports();
        FieldReport report = *std::ranges::find(reports, "report_b", &FieldReport::name);
        // PoCL takes a second for each entry point and cold start.
        report.devices = QStringList{"vulkan"};
        replayReport(document(), report);
        EVENTUALLY(find<QPushButton>("adoptStorage").isEnabled() || isTooNoisy());
        QVERIFY2(verdict().contains("Without a cache"), qPrintable(verdict()));
        QVERIFY(isTooNoisy() || find<QPushButton>("adoptStorage").toolTip().contains("storage Y"));
        QVERIFY(!find<Note>("storageNotes").text().contains("stays in a buffer"));
    }
};

LOOPSCOPE_SUITE(WindowStorageTest, QApplication)
#include "window_storage_test.moc"
