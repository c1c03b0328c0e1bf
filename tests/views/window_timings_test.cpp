// Measuring from the window, on the real CPU and OpenCL devices.
#include "window_suite.h"

#include "code_size/code_size_view.h"
#include "device/npy.h"
#include "shell/options_dialog.h"
#include "shell/status_bar.h"
#include "timings/timings_view.h"

#include <QCheckBox>
#include <QLineEdit>
#include <QPushButton>

using namespace loopscope;
using namespace loopscope::test;

class WindowTimingsTest : public WindowSuite {
    Q_OBJECT

    Measurements& measurements() const { return document().measurements(); }
    const Chart::Bar& bar(int row, int column = 0) const {
        return find<TimingsView>().chart().rows.at(row).bars.at(column);
    }
    bool isMeasured(int row, int column = 0) const { return !bar(row, column).stale; }
    bool isIdle() const { return measurements().status().doing.isEmpty(); }

    void useSmallSizes() {
        document().edit("sizes", [](Draft& draft) { draft.sizes = {{"n", 48}, {"m", 48}, {"p", 48}}; });
        settle();
    }
    void useCpuAlone() {
        EVENTUALLY(!measurements().devices().empty());
        for (QCheckBox* box : window->findChildren<QCheckBox*>())
            box->setChecked(box->objectName() == "device cpu");
    }

public:
    WindowTimingsTest() { measuring = true; }

private slots:
    void itOpensWithATimingUnderWay() {
        QVERIFY(!isIdle());
        EVENTUALLY(find<StatusBar>().summary().startsWith("✓ same results"));
        QVERIFY(find<StatusBar>().summary().contains("GFLOP/s"));
        // The shown step came first.
        QVERIFY(isMeasured(document().shownRow()) && !isMeasured(0));
        QCOMPARE(document().sizes(), measurements().defaultSizes().value());
        QVERIFY(find<CodeSizeView>().chart().rows.back().bars.at(0).value() > 0);
        QVERIFY(find<TimingsView>().chart().columns.at(0).rules.at(0).label.startsWith("oneDNN"));
    }

    void anOpenClDeviceIsCheckedToo() {
        openMatmul();
        useSmallSizes();
        EVENTUALLY(isIdle());
        if (measurements().devices().size() < 2)
            QSKIP("There is no OpenCL device.");
        QVERIFY2(bar(0, 1).notes.value(0).startsWith("✓"), qPrintable(bar(0, 1).tip));
        const Chart::Column& column = find<TimingsView>().chart().columns.at(1);
        QCOMPARE(column.title.contains("software"), measurements().chosenDevices().at(1).software);
    }

    void oldFiguresAreDimmedAndKnownOnesKept() {
        useCpuAlone();
        openMatmul("unroll k 2\n");
        useSmallSizes();
        EVENTUALLY(isIdle());
        QVERIFY(bar(1).verdict == "tie" || bar(1).verdict == "too noisy" || bar(1).verdict.startsWith("×"));
        const double time = bar(1).value();

        measuring = false;
        document().edit("size", [](Draft& draft) { draft.sizes["n"] = 49; });
        settle();
        QVERIFY(bar(1).stale);
        QCOMPARE(bar(1).value(), time);
        QVERIFY(!find<StatusBar>().summary().contains("✓"));
        QCOMPARE(find<TimingsView>().exported("csv").count('\n'), 1);
        press("Ctrl+Z");
        QVERIFY(!bar(1).stale);
        QCOMPARE(bar(1).value(), time);
        measuring = true;
    }

    void measuringStopsAndGoesOn() {
        useCpuAlone();
        openMatmul();
        useSmallSizes();
        press("Shift+F5");
        QVERIFY(measurements().status().stopped && isIdle() && !isMeasured(0));
        press("F5");
        EVENTUALLY(isMeasured(0));
    }

    void aForcedStepIsMarkedAndGetsNoTime() {
        useCpuAlone();
        choose("Wavefront: an order that is refused");
        useSmallSizes();
        typeStep("reorder c r");
        press("Alt+Shift+Return");
        QVERIFY(steps().startsWith("force reorder c r"));
        EVENTUALLY(isMeasured(1));
        QVERIFY(bar(1).faulty && bar(1).value() == 0);
        QVERIFY(find<TimingsView>().chart().rows.at(1).label.startsWith("⚠"));
        QVERIFY(find<StatusBar>().summary().startsWith("⚠ forced · ✗"));
    }

    void aReassociatedSumIsMarked() {
        useCpuAlone();
        openMatmul();
        useSmallSizes();
        typeStep("vectorize k 4");
        EVENTUALLY(find<Banner>().buttons().first()->text().contains("allow reassociate"));
        press("Alt+Return");
        EVENTUALLY(find<StatusBar>().summary().startsWith("✓ same results to rounding"));
        QVERIFY(find<TimingsView>().chart().rows.back().label.startsWith("≈"));
    }

    void scalarsAndArraysReachTheRun() {
        useCpuAlone();
        openKernel("void f(int n, short gain, float X[n]) {\n for (int i = 0; i < n; i++)\n  X[i] += gain;\n}\n");
        useSmallSizes();
        const auto give = [this](const QString& field, const QString& text) {
            choose("Options…");
            find<QLineEdit>(field).setText(text);
            find<OptionsDialog>().accept();
            QApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
            settle();
            EVENTUALLY(isMeasured(0));
        };
        give("scalar gain", "70000");
        QVERIFY2(bar(0).faulty && bar(0).tip.contains("70000"), qPrintable(bar(0).tip));
        give("scalar gain", "3");
        QVERIFY2(bar(0).value() > 0, qPrintable(bar(0).tip));

        device::writeNpy(folder->filePath("wide.npy").toStdString(), Type::F64, {48}, runner::Bytes(48 * 8));
        device::writeNpy(folder->filePath("x.npy").toStdString(), Type::F32, {37}, runner::Bytes(37 * 4));
        give("array X", "wide.npy");
        QVERIFY2(bar(0).faulty && bar(0).tip.contains("float64"), qPrintable(bar(0).tip));
        give("array X", "x.npy");
        QCOMPARE(document().sizes().at("n"), 37);
        QVERIFY2(bar(0).value() > 0, qPrintable(bar(0).tip));
    }

    void aLayoutsConversionIsTimedApart() {
        useCpuAlone();
        openMatmul("layout B 1 0\n");
        useSmallSizes();
        EVENTUALLY(isIdle());
        QVERIFY2(find<StatusBar>().summary().contains("to convert"), qPrintable(find<StatusBar>().summary()));
        QVERIFY(bar(1).notes.value(0).endsWith("conversion") && !bar(0).notes.value(0).contains('+'));
        const Figure figure = measurements().figure(document().replay().stages.at(1), measurements().devices().at(0));
        QCOMPARE(bar(1).value(), figure.timing()->median);
        // Where room is short, the conversion gives way to the check mark and the speed-up.
        QCOMPARE(bar(1).notes.filter("✓"), bar(1).notes);
        QVERIFY(!bar(1).notes.last().contains('+'));
    }

    void unchangedCodeIsATie() {
        openMatmul("allow reassociate\nreorder i k j\n");
        useSmallSizes();
        EVENTUALLY(isIdle());
        for (int column = 0; column < std::ssize(measurements().chosenDevices()); ++column) {
            QCOMPARE(bar(1, column).verdict, "tie");
            QVERIFY(bar(1, column).value() == bar(0, column).value());
        }
        const auto timingOf = [this](int row) {
            const Timing timing =
                *measurements().figure(document().replay().stages.at(row), measurements().devices().at(0)).timing();
            return std::tuple(timing.median, timing.min, timing.spread);
        };
        QVERIFY(timingOf(2) != timingOf(1));
    }

    void aCompilerFailureIsShown() {
        useCpuAlone();
        openMatmul();
        useSmallSizes();
        choose("Options…");
        find<QLineEdit>("flags").setText("-O2 -fno-such-flag");
        find<OptionsDialog>().accept();
        settle();
        EVENTUALLY(isMeasured(0));
        QVERIFY(bar(0).faulty);
        QVERIFY2(bar(0).tip.contains("no-such-flag"), qPrintable(bar(0).tip));
    }
};

LOOPSCOPE_SUITE(WindowTimingsTest, QApplication)
#include "window_timings_test.moc"
