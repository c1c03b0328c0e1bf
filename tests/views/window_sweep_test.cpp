// Sweeping from the window, on real devices.
#include "window_suite.h"

#include "common/heat_map.h"
#include "common/note.h"
#include "common/plot_lines.h"
#include "document/advisor.h"
#include "steps/step_input.h"
#include "steps/step_list.h"
#include "sweep/sweep_view.h"

#include <QComboBox>
#include <QMenu>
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
        QCOMPARE(steps(), "unroll k 64");
        find<QPushButton>("sweepTake").click();
        QCOMPARE(steps(),
                 "unroll k " + plot.places.at(static_cast<int>(view().sweep()->series[0].recommended.value())));
    }
};

LOOPSCOPE_SUITE(WindowSweepTest, QApplication)
#include "window_sweep_test.moc"
