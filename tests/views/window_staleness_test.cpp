// Old figures while the window is slow to follow an edit, or is still measuring.
#include "window_suite.h"

#include "cache_fit/cache_fit_view.h"
#include "caches/accesses_view.h"
#include "caches/iterations_view.h"
#include "caches/misses_view.h"
#include "caches/why_view.h"
#include "common/note.h"
#include "document/cache_study.h"
#include "profile/profile_view.h"
#include "storage/storage_view.h"
#include "timings/timings_view.h"

#include <QTabBar>
#include <QThread>

using namespace loopscope;
using namespace loopscope::test;

class WindowStalenessTest : public WindowSuite {
    Q_OBJECT

    static bool isVeiled(const QWidget& view) { return view.findChild<QWidget*>("veil")->isVisible(); }
    static bool isCurrent(const ChartView& view) {
        return !view.chart().rows.empty() && !view.chart().rows[0].bars.empty() && !view.chart().rows[0].bars[0].stale;
    }

    void openSmallProduct() {
        openMatmul();
        document().edit("sizes", [](Draft& draft) { draft.sizes = {{"n", 16}, {"m", 16}, {"p", 16}}; });
        settle();
    }

    void type() {
        document().edit("typing", [](Draft& draft) { draft.source.insert(draft.source.find("+= ") + 3, "2 * "); });
    }

    /// Each edit begins the replay anew, before the event loop can bring the answer to the last.
    void typeUntilSlow() {
        while (!document().activity().isSlow()) {
            type();
            QThread::msleep(20);
            QCoreApplication::processEvents();
        }
        if (!document().isReplaying())
            type();
    }

public:
    WindowStalenessTest() { measuring = true; }

private slots:
    void anEditDuringSlowWorkDimsAtOnce() {
        openSmallProduct();
        EVENTUALLY(isCurrent(find<TimingsView>()) && isCurrent(find<CacheFitView>()));
        Worker other(&document().activity());
        other.run(
            [](const std::stop_token& stop) {
                while (!stop.stop_requested())
                    QThread::msleep(5);
                return true;
            },
            [](bool) {});
        EVENTUALLY(document().activity().isSlow());
        QVERIFY(isCurrent(find<TimingsView>()) && isCurrent(find<CacheFitView>()));
        type();
        QVERIFY(!isCurrent(find<TimingsView>()) && !isCurrent(find<CacheFitView>()));
    }

    void theOverviewLeavesOutWhatItCannotDim() {
        openSmallProduct();
        document().setPinned(true);
        const auto& timings = find<TimingsView>();
        const auto& comparison = find<Note>("comparison");
        EVENTUALLY(isCurrent(timings) && comparison.text().contains("±"));
        QCOMPARE(timings.chart().columns[0].rules.size(), 1U);
        QVERIFY(find<CacheFitView>().exported("csv").count('\n') > 1);
        typeUntilSlow();
        QVERIFY(timings.chart().columns[0].rules.empty());
        QVERIFY(!comparison.text().contains("±"));
        QCOMPARE(timings.exported("csv").count('\n'), 1);
        QCOMPARE(find<CacheFitView>().exported("csv").count('\n'), 1);
    }

    void theMissesAreDimmedAndLeaveTheirFile() {
        openSmallProduct();
        document().cacheStudy().setTypedCaches(*parseCaches("4K:4:64"));
        document().ask({"caches", "misses"});
        const auto& misses = find<MissesView>();
        EVENTUALLY(isCurrent(misses));
        QVERIFY(misses.exported("csv").count('\n') > 1);
        typeUntilSlow();
        QVERIFY(!isCurrent(misses));
        QCOMPARE(misses.exported("csv").count('\n'), 1);
    }

    void theOtherViewsOfTheCachesAreDimmed() {
        openSmallProduct();
        document().ask({"caches"});
        const std::array<const View*, 3> views{&find<WhyView>(), &find<AccessesView>(), &find<IterationsView>()};
        for (int tab = 1; const View* view : views) {
            find<QTabBar>("cacheTabs").setCurrentIndex(tab++);
            settle();
            QVERIFY(view->isVisible() && !isVeiled(*view));
            typeUntilSlow();
            QVERIFY2(isVeiled(*view), view->metaObject()->className());
            settle();
        }
    }

    void aProfileIsDimmed() {
        openSmallProduct();
        EVENTUALLY(!document().measurements().devices().empty());
        if (findDevice(document().measurements().devices(), "opencl") == nullptr)
            QSKIP("There is no OpenCL device.");
        document().ask({"profile", {}, "opencl"});
        const auto& profile = find<ProfileView>();
        EVENTUALLY(profile.figure().result && !profile.isBusy());
        // Its errand is stale from here on, and so has no change to tell of; the shown step's profile still holds.
        document().setPinned(true);
        settle();
        document().ask({"profile", {}, "opencl"});
        document().measurements().stop();
        QVERIFY(profile.isVisible() && !isVeiled(profile));
        typeUntilSlow();
        QVERIFY(isVeiled(profile));
    }

    void halfAComparisonIsDimmed() {
        openSmallProduct();
        EVENTUALLY(!document().measurements().devices().empty());
        if (findDevice(document().measurements().devices(), "vulkan") == nullptr)
            QSKIP("There is no Vulkan device.");
        // The rest keeps the second half waiting.
        document().edit("options", [](Draft& draft) { draft.running.pacing.coolDownSeconds = 2; });
        document().ask({"storage", {}, "vulkan"});
        const auto& storage = find<StorageView>();
        EVENTUALLY(!storage.chart().rows.empty());
        QVERIFY(!isVeiled(storage));
        document().edit("size", [](Draft& draft) { draft.sizes["n"] = 17; });
        settle();
        QVERIFY(isVeiled(storage));
    }
};

LOOPSCOPE_SUITE(WindowStalenessTest, QApplication)
#include "window_staleness_test.moc"
