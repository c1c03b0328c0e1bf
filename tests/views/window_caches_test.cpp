// The cache model in the window.
#include "cache_fit/cache_fit_view.h"
#include "caches/accesses_view.h"
#include "caches/iterations_view.h"
#include "caches/misses_view.h"
#include "caches/roofline_view.h"
#include "caches/why_view.h"
#include "common/note.h"
#include "common/plot_lines.h"
#include "device/device_profile.h"
#include "document/advisor.h"
#include "document/cache_study.h"
#include "support/plain_traces.h"
#include "sweep/sweep_view.h"
#include "window_suite.h"

#include <QAction>
#include <QComboBox>
#include <QLineEdit>
#include <QPushButton>
#include <QSlider>
#include <QSpinBox>
#include <QTabBar>

using namespace loopscope;
using namespace loopscope::test;

class WindowCachesTest : public WindowSuite {
    Q_OBJECT

    void openProduct(int n, const QByteArray& steps) {
        openKernel(squareProduct, steps);
        document().edit("size", [n](Draft& draft) { draft.sizes = {{"n", n}}; });
        settle();
    }

    void showTab(int tab) {
        choose("Explain with the Caches");
        find<QTabBar>("cacheTabs").setCurrentIndex(tab);
    }

    void typeCaches(const QString& text) {
        auto& field = find<QLineEdit>("typedCaches");
        field.setText(text);
        QTest::keyClick(&field, Qt::Key_Return);
    }

    QPushButton* button(QWidget& parent, const QString& start) const {
        for (QPushButton* each : parent.findChildren<QPushButton*>())
            if (each->isVisible() && each->text().startsWith(start))
                return each;
        return nullptr;
    }

private slots:
    void conflictsAreCuredByAClick() {
        openProduct(128, "tile i=16 j=16 k=16");
        showTab(0);
        typeCaches("4K:3:64");
        QVERIFY(find<Note>("cachesComplaint").text().contains("no whole number of sets"));
        typeCaches("4K:4:64,32K:8:64");
        QVERIFY(find<Note>("cachesComplaint").isHidden());
        auto& view = find<MissesView>();
        EVENTUALLY(button(view, "layout B") != nullptr);
        QCOMPARE(view.chart().rows.size(), 2 * 4);
        QVERIFY(find<Note>("missesNotes").text().startsWith("All 8.39 M accesses"));
        QCOMPARE(find<CacheFitView>().chart().columns.at(0).rules.at(0).value, 4096);
        const double before = view.chart().rows.at(0).bars.at(0).value();

        button(view, "layout B")->click();
        EVENTUALLY(view.chart().rows.at(0).bars.at(0).value() < before / 4);
        QCOMPARE(steps(), "tile i=16 j=16 k=16; layout B 0 1 pad 16");
        QVERIFY(find<Note>("missesWhy").text().contains("no longer crowd"));
        find<QTabBar>("cacheTabs").setCurrentIndex(1);
        EVENTUALLY(find<WhyView>().table().rows.at(0).cells.back().text.contains("down its columns"));
    }

    void aSampleCanBeCountedExactly() {
        openProduct(200, "");
        showTab(0);
        typeCaches("4K:4:64");
        EVENTUALLY(find<QPushButton>("countExactly").isEnabled());
        QVERIFY(find<MissesView>().chart().columns.at(0).title.contains("sampled"));
        find<QPushButton>("countExactly").click();
        EVENTUALLY(find<Note>("missesNotes").text().startsWith("All 32.0 M accesses"));
    }

    void timingsSayWhy() {
        if (machineCaches().empty())
            QSKIP("This machine's caches are not known.");
        measuring = true;
        openProduct(48, "unroll k 1");
        EVENTUALLY(
            find<Note>("why").text().contains("hardly change. In keeping with that, the measured times are a tie."));
    }

    void stridesAndDeviceMemoryFollowTheSteps() {
        openProduct(100, "");
        auto& view = find<CacheFitView>();
        find<QComboBox>("cacheFitShown").setCurrentText("Strides");
        EVENTUALLY(view.chart().rows.size() == 3);
        QCOMPARE(view.chart().rows[2].bars[0].notes[0], "400 B along k");
        typeStep("reorder i k j");
        EVENTUALLY(view.chart().rows.at(2).bars[0].verdict == "100 %");

        openProduct(100, "tile i=64 j=64 k=128; bind i_o group.y; bind j_o group.x; bind j_i item.x; stage A at k_o");
        document().edit("profile", [](Draft& draft) { draft.running.profile = *loadProfile("vulkan-minimum"); });
        find<QComboBox>("cacheFitShown").setCurrentText("GPU memory");
        EVENTUALLY(view.chart().rows.size() == 1);
        QCOMPARE(view.chart().rows[0].bars[0].value(), 64 * 128 * 4);
        QVERIFY(view.chart().rows[0].bars[0].faulty);
    }

    void fittedTilesReplaceTheOldOnesInOneEdit() {
        openProduct(112, "reorder i k j\ntile i=2 k=2");
        document().cacheStudy().setTypedCaches(*parseCaches("8K:8:64"));
        find<CacheFitView>().start({.argument = "L1"});
        EVENTUALLY(button(find<Banner>(), "Replace the Tiles") != nullptr);
        button(find<Banner>(), "Replace the Tiles")->click();
        settle();
        QVERIFY2(steps().startsWith("reorder i k j; tile i=") && steps().count("tile") == 1 && steps().contains("j="),
                 qPrintable(steps()));
        choose("Undo fit to cache");
        QCOMPARE(steps(), "reorder i k j; tile i=2 k=2");
    }

    void accessesArePlayed() {
        openProduct(500, "tile i=64 j=64 k=64");
        showTab(2);
        auto& view = find<AccessesView>();
        auto& position = find<QSlider>("accessPosition");
        EVENTUALLY(view.panes().size() == 2);
        QVERIFY(find<Note>("accessesNotes").text().contains("tile i=4 j=4 k=4"));
        for (const char* action : {"forward", "forward", "forward", "forward", "back"})
            find<QAction>(action).trigger();
        QCOMPARE(view.panes()[0]->lines().last(), "read B[0][0]: cold miss");
        find<QAction>("next-miss").trigger();
        QCOMPARE(view.panes()[1]->lines().last(), "read B[1][0]: cold miss");
        find<QAction>("play").trigger();
        EVENTUALLY(position.value() > 30);
        position.setValue(position.maximum());
        QCOMPARE(view.panes()[0]->playback().total().misses(), 5184);
        QCOMPARE(view.panes()[1]->playback().total().misses(), 576);
        QVERIFY(view.exported("svg").contains("576 misses"));
        find<QSpinBox>("toyWays").setValue(256);
        EVENTUALLY(view.panes()[0]->playback().total().misses() == 192);
    }

    void aRefusalShowsItsViolatedArrows() {
        openKernel("void f(int n, float A[n][n]) { for (int r = 1; r < n; r++)"
                   "for (int c = 0; c < n - 1; c++) A[r][c] += A[r - 1][c + 1]; }");
        typeStep("reorder c r");
        EVENTUALLY(button(find<Banner>(), "Show Why") != nullptr);
        button(find<Banner>(), "Show Why")->click();
        SpacePlot& plot = find<IterationsView>().plot();
        EVENTUALLY(!plot.arrows().empty() && plot.arrows().front().violated);
        QVERIFY(plot.isVisible() && steps().isEmpty());
        QVERIFY(plot.tipAt(plot.pointOf({1, 0})).contains("may run before S0 at (1, 1)"));
        document().advisor().announce({});
        EVENTUALLY(!plot.arrows().back().violated);
        QVERIFY(find<Note>("iterationsVerdict").isHidden());
    }

    void stepsMakeAPathUnderTheRoofs() {
        if (machineCaches().empty())
            QSKIP("This machine's caches are not known.");
        measuring = true;
        openProduct(64, "reorder i k j");
        document().ask({"caches", "roofline", "cpu"});
        RooflinePlot& plot = find<RooflineView>().plot();
        EVENTUALLY(plot.roofline().marks.size() == 2);
        QVERIFY(find<Note>("rooflineVerdict").text().contains("“reorder i k j” runs at"));
        QTest::mouseClick(plot.viewport(), Qt::LeftButton, {}, plot.pointOf({0, 0}));
        QCOMPARE(document().shownRow(), 0);
    }

    void aTileSweepMarksTheBoundary() {
        if (machineCaches().empty() || machineCaches()[0].bytes > 128 * 1024)
            QSKIP("This machine's first cache is unknown, or too large.");
        openKernel(squareTranspose);
        document().edit("size", [](Draft& draft) { draft.sizes = {{"n", 400}}; });
        document().ask({"sweep", "tile i=128 j={16,256}", "cpu"});
        auto& view = find<SweepView>();
        EVENTUALLY(view.sweep() && view.sweep()->finished);
        const LinePlot& plot = view.lines().plot();
        QVERIFY(plot.boundaries.at(1).startsWith("beyond L"));
        QVERIFY(plot.panels.at(1).title.startsWith("L1 misses (modelled"));
        QCOMPARE(plot.panels.back().marks.at(0).value, 2 * 128 * 16 * 4);
    }
};

LOOPSCOPE_SUITE(WindowCachesTest, QApplication)
#include "window_caches_test.moc"
