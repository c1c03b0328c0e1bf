// Sweeping from the window, on real devices.
#include "window_suite.h"

#include "code_size/code_size_view.h"
#include "common/heat_map.h"
#include "common/note.h"
#include "common/plot_lines.h"
#include "document/advisor.h"
#include "steps/step_input.h"
#include "steps/step_list.h"
#include "sweep/sweep_view.h"
#include "timings/timings_view.h"

#include <QComboBox>
#include <QMenu>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QUndoStack>

using namespace loopscope;
using namespace loopscope::test;

class WindowSweepTest : public WindowSuite {
    Q_OBJECT

    SweepView& view() const { return find<SweepView>(); }
    QString advice() const { return find<Note>("sweepAdvice").text(); }
    bool isDone() const { return view().sweep() && view().sweep()->finished && !view().isBusy(); }
    bool isDimmed() const { return !view().findChild<QWidget*>("veil")->isHidden(); }

    void openSmall(const QByteArray& source, const QByteArray& steps = {}) {
        openKernel(source, steps);
        document().edit("sizes", [](Draft& draft) { draft.sizes = {{"n", 12}}; });
        settle();
        EVENTUALLY(!document().measurements().devices().empty());
        for (const Device& device : document().measurements().devices())
            document().measurements().choose(device, device.id == "cpu");
    }
    void setFactor(int row, const QString& label, const QString& values) {
        auto& factor = find<QComboBox>(QString("factor%1").arg(row));
        QVERIFY2(factor.findText(label) >= 0, qPrintable(label));
        factor.setCurrentText(label);
        auto& edit = find<QLineEdit>(QString("values%1").arg(row));
        edit.selectAll();
        QTest::keyClicks(&edit, values);
    }
    static void click(PlotCanvas& canvas, int row, int column) {
        QTest::mouseClick(canvas.viewport(), Qt::LeftButton, {}, canvas.pointOf({row, column}));
    }

    const QByteArray scale = "#ifndef BY\n#define BY 2\n#endif\n"
                             "void scale(int n, float X[n][n]) {\n"
                             "  for (int i = 0; i < n; i++) for (int j = 0; j < n; j++) X[i][j] *= BY;\n}\n";

public:
    WindowSweepTest() { measuring = true; }

private slots:
    void aTypedRangeIsSweptAndItsPointsCanBeTaken() {
        openSmall(scale, "strip i 4\n");
        typeStep("unroll j {1,2,4}");
        EVENTUALLY(isDone());
        QVERIFY(view().isVisible());
        QCOMPARE(steps(), "strip i 4");
        QVERIFY2(advice().contains("Take unroll j = "), qPrintable(advice()));
        LinePlotWidget& plot = view().lines();
        QCOMPARE(plot.plot().places.join(' '), "1 2 4");
        QVERIFY(plot.tipAt(plot.pointOf({0, 1})).startsWith("unroll j = 2\n"));

        click(plot, 0, 1);
        settle();
        QCOMPARE(steps(), "strip i 4; unroll j 2");
        QTest::keyClick(&plot, Qt::Key_Right);
        QTest::keyClick(&plot, Qt::Key_Return);
        settle();
        QCOMPARE(steps(), "strip i 4; unroll j 4");
        QCOMPARE(plot.plot().currentPlace, 2);
        QVERIFY(!isDimmed());
        document().undoStack().undo();
        document().undoStack().undo();
        QCOMPARE(steps(), "strip i 4");

        QVERIFY(plot.exported("png").startsWith("\x89PNG"));
        QVERIFY(plot.exported("svg").contains("unroll j"));
        QVERIFY(plot.exported("csv").contains("strip i 4; unroll j 2,n=12,measured,yes"));

        document().enableStep(1, false);
        QVERIFY(isDimmed());
        document().undoStack().undo();
        settle();
        QVERIFY(!isDimmed());
    }

    void aStepsMenuSweepsItsNumbersAndCanBeStopped() {
        openSmall(scale, "tile i=4 j=4\nunroll j_i 2\n");
        auto& list = find<StepList>();
        const QPoint point = list.visualRect(list.model()->index(1, 0)).topLeft() + QPoint(40, 8);
        QTest::mouseClick(list.viewport(), Qt::LeftButton, {}, point);
        emit list.customContextMenuRequested(point);
        auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
        QVERIFY(menu != nullptr);
        menu->actions().last()->trigger();
        menu->close();
        EVENTUALLY(view().sweep() && view().sweep()->count(tune::Trial::State::Measured) > 0);
        find<QPushButton>("sweepGo").click();
        QVERIFY(!view().isBusy());
        QVERIFY2(advice().contains("Some points have not been measured"), qPrintable(advice()));
        const HeatMap& map = view().heatMap().map();
        QVERIFY(view().heatMap().isVisible() && map.at(0, 0).value);
        const QString expected = QString("tile i=%1 j=%2; unroll j_i 2").arg(map.columns[2], map.rows[1]);
        click(view().heatMap(), 1, 2);
        QCOMPARE(steps(), expected);

        document().view(2);
        settle();
        press("Shift+F6");
        EVENTUALLY(view().sweep() && view().sweep()->space.factors.front().name == "unroll j_i");
        QCOMPARE(view().sweep()->space.steps.size(), 2);
    }

    void aMacroAndASizeAreChosenInTheForm() {
        openSmall(scale);
        setFactor(1, "macro BY", "3, 5");
        setFactor(2, "size n", "8..9");
        find<QPushButton>("sweepGo").click();
        EVENTUALLY(isDone());
        QVERIFY(view().heatMap().map().title.startsWith("Rate"));
        QCOMPARE(advice().count("Take BY = "), 2);
        emit view().heatMap().activated(1, 1);
        settle();
        QCOMPARE(document().draft().reading.defines, std::vector<std::string>{"BY=5"});
        QCOMPARE(document().sizes().at("n"), 9);
        QVERIFY(!isDimmed() && view().heatMap().map().at(1, 1).current);
        choose("Cold Caches");
        QVERIFY(isDimmed());
    }

    void defaultsSuitTheLoops() {
        openSmall("void f(int n, float X[n][3]) {\n"
                  "  for (int i = 0; i < n; i++) for (int j = 0; j < 3; j++) X[i][j] *= 2;\n}\n");
        auto& factor = find<QComboBox>("factor1");
        const auto values = [&](int row) { return find<QLineEdit>(QString("values%1").arg(row)).text(); };
        EVENTUALLY(values(1) == "1, 2, 4, 8, 12");
        QCOMPARE(factor.currentText(), "unroll i (new step)");
        for (const auto& [label, expected] : std::map<QString, QString>{{"unroll j (new step)", "1, 2, 3"},
                                                                        {"vectorize j (new step)", "1, 2"},
                                                                        {"strip i (new step)", "2, 4, 8, 12"},
                                                                        {"tile j (new step, with i)", "1, 2, 3"}}) {
            factor.setCurrentText(label);
            QCOMPARE(factor.currentText(), label);
            QCOMPARE(values(1), expected);
        }
        factor.setCurrentText("tile i (new step, with j)");
        document().edit("sizes", [](Draft& draft) { draft.sizes = {{"n", 600}}; });
        EVENTUALLY(values(1) == "4, 8, 16, 32, 64, 128, 256, 512");
        setFactor(2, "tile j (new step, with i)", "3");
        QCOMPARE(values(1), "4, 16, 64, 256");
        find<QPushButton>("sweepGo").click();
        EVENTUALLY(view().sweep().has_value());
        QCOMPARE(tune::scheduleText(view().sweep()->space.stepsAt({1, 0})), "tile i=16 j=3");
    }

    void lanesThatAStepLeavesOpenCanBeSwept() {
        openSmall(scale, "vectorize j\n");
        setFactor(1, "vectorize j (step 1)", "2, 4");
        find<QPushButton>("sweepGo").click();
        EVENTUALLY(isDone());
        QVERIFY(!isDimmed());
        QVERIFY(view().lines().plot().panels.at(2).marks.at(0).value > 0);
        emit view().lines().activated(0, 1);
        QCOMPARE(steps(), "vectorize j 4");
    }

    void theLegendHasTheRangeOfTheCells() {
        HeatMapWidget widget;
        for (const double most : {10.0, 11.0, 90.0}) {
            widget.setMap({.rows = {"a"},
                           .columns = {"b", "c"},
                           .cells = {{.value = most}, {.value = 10}},
                           .format = [](double value) { return QString::number(value); }});
            const QString picture = widget.exported("svg");
            QVERIFY(picture.contains("lowest 10") && picture.contains("highest " + QString::number(most)));
        }
    }

    void aFailedPointShowsItsBuildLog() {
        openSmall(scale);
        document().edit("flags", [](Draft& draft) { draft.running.compilerFlags = {"-fno-such-flag"}; });
        typeStep("unroll j {1,2}");
        EVENTUALLY(isDone());
        find<QAction>("sweepDetails").trigger();
        const QString details = find<QPlainTextEdit>("details").toPlainText();
        QVERIFY2(details.section("Build log:\n", 1, 1).contains("no-such-flag"), qPrintable(details));
    }

    void badValuesAreNamedAndKept() {
        openSmall(scale);
        typeStep("unroll j {1,x}");
        QCOMPARE(find<StepInput>().text(), "unroll j {1,x}");
        QVERIFY(document().advisor().notice().value().text.contains("\"x\""));
        setFactor(1, "unroll j (new step)", "0, 1");
        find<QPushButton>("sweepGo").click();
        QVERIFY2(advice().contains("0 is out of range"), qPrintable(advice()));
        QVERIFY(!view().isBusy());
    }

    void theUnrollingReportIsReplayed() {
        EVENTUALLY(!document().measurements().devices().empty());
        if (std::ranges::count(document().measurements().devices(), Device::Kind::OpenCl, &Device::kind) == 0)
            QSKIP("There is no OpenCL device.");
        choose("Unrolled by 64, it fails on one phone");
        EVENTUALLY(isDone());
        const LinePlot& plot = view().lines().plot();
        QCOMPARE(plot.places.join(' '), "1 2 4 8 16 32 64");
        const LinePlot::Panel& size = plot.panels.at(1);
        QVERIFY(size.rules.at(0).label.contains("ictional"));
        QVERIFY(size.marks[3].value.value() < size.rules[0].value && plot.panels[0].marks[3].value);
        QVERIFY(size.marks[6].value.value() > size.rules[0].value && size.marks[6].faulty);
        const QString titled = "# Matrix product: unrolled too far for a phone; unroll k ";
        QCOMPARE(steps(), titled + "64");
        QVERIFY2(advice().contains("profile Fictional phone (a check, not a real build failure)"),
                 qPrintable(advice()));
        QVERIFY(!find<Note>("sweepNotes").text().contains("keeps to"));
        const auto barIn = [](const ChartView& chart) { return chart.chart().rows.at(1).bars.at(0); };
        EVENTUALLY(barIn(find<CodeSizeView>()).faulty && barIn(find<CodeSizeView>()).value() == size.marks[6].value);
        QCOMPARE(barIn(find<TimingsView>()).notes.at(0),
                 "✗ over the budget of Fictional phone (a check, not a real build failure)");
        find<QPushButton>("sweepTake").click();
        QCOMPARE(steps(), titled + plot.places.at(static_cast<int>(view().sweep()->series[0].recommended.value())));
    }
};

LOOPSCOPE_SUITE(WindowSweepTest, QApplication)
#include "window_sweep_test.moc"
