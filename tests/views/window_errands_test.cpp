// Views' own work on the bench, and the pages on which they show it.
#include "window_suite.h"

#include "common/device_chooser.h"
#include "document/errand.h"
#include "document/field_reports.h"
#include "shell/registry.h"
#include "shell/status_bar.h"

#include <QCheckBox>
#include <QDockWidget>
#include <QTabBar>

#include <thread>

using namespace loopscope;
using namespace loopscope::test;

namespace {

bool workUntilStopped(const Outing& outing) {
    outing.tell("Waiting about", 2, 5);
    while (!outing.progress.stop.stop_requested())
        std::this_thread::sleep_for(std::chrono::milliseconds(2));
    return true;
}

} // namespace

class WindowErrandsTest : public WindowSuite {
    Q_OBJECT

    Measurements& measurements() const { return document().measurements(); }
    QDockWidget& dock(const QString& id) const { return find<QDockWidget>(id); }
    void openSmall(const QByteArray& steps = {}) {
        openMatmul(steps);
        document().edit("sizes", [](Draft& draft) { draft.sizes = {{"n", 8}, {"m", 9}, {"p", 10}}; });
        settle();
    }
    void showPage(const QString& title) {
        auto* tabs = window->findChild<QTabBar*>("pages");
        for (int tab = 0; tab < tabs->count(); ++tab)
            if (tabs->tabText(tab) == title)
                QTest::mouseClick(tabs, Qt::LeftButton, {}, tabs->tabRect(tab).center());
        settle();
    }

private slots:
    void anErrandMeasuresTheShownStepAndGoesStale() {
        openSmall("unroll k 2\n");
        Errand errand(document());
        std::optional<Result<Measurement>> result;
        QStringList order;
        errand.run(
            "Trying", "cpu",
            [&order](const Outing& outing) {
                outing.post([&order, steps = outing.program().steps] { order << QString::fromStdString(steps.at(0)); });
                return outing.bench.measure(outing.program(), outing.options, outing.progress);
            },
            [&](const Result<Measurement>& answer) {
                order << "done";
                result = answer;
            });
        EVENTUALLY(errand.state() == Errand::State::Done);
        QCOMPARE(order, (QStringList{"unroll k 2", "done"}));
        QVERIFY(result && *result && (*result)->verified && (*result)->sizes.at("m") == 9);
        QVERIFY(!errand.isStale());
        document().edit("threads", [](Draft& draft) { draft.running.threads = 1; });
        settle();
        QVERIFY(errand.isStale());
        press("Ctrl+Z");
        QVERIFY(!errand.isStale());
        document().view(0);
        QVERIFY(errand.isStale());
    }

    void errandsTakeTurnsAndEnd() {
        openSmall();
        Errand first(document());
        Errand second(document());
        QStringList finished;
        const auto note = [&finished](const QString& name) { return [&finished, name](bool) { finished << name; }; };
        const auto atOnce = [](const Outing&) { return true; };
        first.run("First", "cpu", workUntilStopped, note("superseded"));
        second.run("Second", "cpu", atOnce, note("second"));
        EVENTUALLY(measurements().status().total == 5);
        QVERIFY(measurements().status().doing.startsWith("Waiting about"));
        document().edit("size", [](Draft& draft) { draft.sizes["n"] = 7; });
        EVENTUALLY(first.isStale());
        QVERIFY(first.state() == Errand::State::Running && second.state() == Errand::State::Waiting);
        EVENTUALLY(find<StatusBar>().summary() == "“original” is timed after the work in hand");

        first.run("First", "cpu", atOnce, note("newer"));
        EVENTUALLY(finished.size() == 2);
        QCOMPARE(finished, (QStringList{"second", "newer"}));

        first.run("First", "cpu", workUntilStopped, note("stopped"));
        second.run("Second", "cpu", atOnce, note("stopped"));
        EVENTUALLY(first.state() == Errand::State::Running);
        choose("Stop Measuring");
        QVERIFY(first.state() == Errand::State::Stopped && second.state() == Errand::State::Stopped);

        first.run("First", "cpu", workUntilStopped, note("closed"));
        EVENTUALLY(first.state() == Errand::State::Running);
        document().files().openExample("transpose");
        QVERIFY(first.state() == Errand::State::Idle && !first.isStale());
        QCOMPARE(finished.size(), 2);
    }

    void aPageLeavesTheOverviewAsItWas() {
        const QRect timings = dock("timings").geometry();
        const int side = dock("steps").width();
        showPage("Devices");
        QVERIFY(dock("devices").isVisible() && dock("steps").isVisible() && !dock("timings").isVisible());
        QCOMPARE(dock("steps").width(), side);
        QVERIFY(dock("devices").width() > 1000 && dock("devices").height() > 700);
        showPage("Profile");
        QVERIFY(dock("profile").isVisible() && !dock("devices").isVisible());
        press("Alt+6");
        QVERIFY(!dock("profile").isVisible());
        QCOMPARE(dock("timings").geometry(), timings);

        showPage("Profile");
        QVERIFY(window->close());
        launch();
        QVERIFY(dock("timings").isVisible() && !dock("profile").isVisible());
    }

    void everyPageFitsAProjector() {
        window->resize(1280, 720);
        for (const ViewEntry& entry : viewEntries()) {
            if (entry.zone != ViewEntry::Zone::Page)
                continue;
            showPage(entry.title);
            QVERIFY2(dock(entry.id).isVisible() && dock(entry.id).width() > 900, entry.id);
            QCOMPARE(window->size(), QSize(1280, 720));
        }
    }

    void aLayoutWithoutThePagesGainsThem() {
        QMainWindow earlier;
        for (const char* id : {"loops", "steps", "source", "pinned", "result", "timings", "cache-fit", "code-size"}) {
            auto* old = new QDockWidget(&earlier);
            old->setObjectName(id);
            earlier.addDockWidget(Qt::LeftDockWidgetArea, old, Qt::Horizontal);
            old->setVisible(old->objectName() != "cache-fit");
        }
        settings->setValue("layout", earlier.saveState(1));
        launch();
        QVERIFY(dock("timings").isVisible() && !dock("cache-fit").isVisible() && !dock("profile").isVisible());
        showPage("Profile");
        QVERIFY(dock("profile").isVisible() && dock("profile").width() > 400);
        showPage("Overview");
        QVERIFY(dock("timings").isVisible() && !dock("cache-fit").isVisible());
    }

    void aChooserFollowsTheRunBarUntilPicked() {
        measurements().whenReady([] {});
        EVENTUALLY(!measurements().devices().empty());
        if (findDevice(measurements().devices(), "opencl") == nullptr)
            QSKIP("There is no OpenCL device.");
        DeviceChooser chooser(document());
        QCOMPARE(chooser.device().value_or(Device()).id, "cpu");
        find<QCheckBox>("device cpu").setChecked(false);
        QVERIFY(chooser.device().value_or(Device()).kind != Device::Kind::Cpu);
        QVERIFY(!chooser.pick("abacus") && chooser.pick("opencl"));
        find<QCheckBox>("device cpu").setChecked(true);
        QVERIFY(chooser.device().value_or(Device()).kind == Device::Kind::OpenCl);
    }

    void everyFieldReportOpens() {
        QVERIFY(!fieldReports().empty());
        const std::vector<ViewEntry> entries = viewEntries();
        for (const FieldReport& report : fieldReports()) {
            QVERIFY2(!report.title.isEmpty() && !report.devices.isEmpty(), qPrintable(report.name));
            QVERIFY(
                std::ranges::any_of(entries, [&](const ViewEntry& each) { return report.request.view == each.id; }));
            find<QAction>("report " + report.name).trigger();
            settle();
            QVERIFY2(document().kernel() && !document().replay().stepFailure, qPrintable(report.name));
            QCOMPARE(sizesIn(*document().kernel(), report.sizes), report.sizes);
            QCOMPARE(document().draft().running.profile != nullptr, !report.profile.isEmpty());
            QVERIFY(!window->isWindowModified());
        }
    }
};

LOOPSCOPE_SUITE(WindowErrandsTest, QApplication)
#include "window_errands_test.moc"
