// Tuning from the window, on the CPU with short budgets.
#include "window_suite.h"

#include "common/note.h"
#include "tuning/search_figures.h"
#include "tuning/tune_view.h"

#include <QCheckBox>
#include <QComboBox>
#include <QLineEdit>
#include <QPushButton>
#include <QSpinBox>
#include <QToolButton>
#include <QUndoStack>

using namespace loopscope;
using namespace loopscope::test;

class WindowTuneTest : public WindowSuite {
    Q_OBJECT

    TuneView& view() const { return find<TuneView>(); }
    TradeOffPlot& plot() const { return find<TradeOffPlot>(); }
    QString summary() const { return find<Note>("tuneSummary").text(); }
    bool isDone() const { return view().search() && !view().isBusy(); }
    bool isDimmed() const { return !view().findChild<QWidget*>("veil")->isHidden(); }
    QString stepsOf(std::size_t candidate) const {
        QStringList texts;
        for (const std::string& step : view().search()->candidates.at(candidate).steps)
            texts << QString::fromStdString(step);
        return texts.join("; ");
    }

    void openSmall(const QByteArray& steps, int budget) {
        openMatmul(steps);
        document().edit("sizes", [](Draft& draft) { draft.sizes = {{"n", 48}, {"m", 48}, {"p", 48}}; });
        settle();
        EVENTUALLY(!document().measurements().devices().empty());
        for (const Device& device : document().measurements().devices())
            document().measurements().choose(device, device.id == "cpu");
        find<QSpinBox>("tuneBudget").setValue(budget);
        find<QCheckBox>("tuneResume").setChecked(false);
    }
    void type(const QString& field, const QString& text) {
        auto& edit = find<QLineEdit>(field);
        edit.selectAll();
        QTest::keyClicks(&edit, text);
    }

public:
    WindowTuneTest() { measuring = true; }

private slots:
    void pointsCanBeTakenOneAfterAnother() {
        openSmall("# Mine\nreorder i k j\n# off: reverse i\n", 300);
        const QString before = steps();
        QCOMPARE(find<QLineEdit>("tuneSteps").text(), "reorder i k j");
        type("tuneSteps", "reorder i k j; unroll j {1,2,4}");
        find<QCheckBox>("tuneOnlyRanges").setChecked(true);
        press("F11");
        EVENTUALLY(isDone());
        QVERIFY(view().isVisible());
        QCOMPARE(steps(), before);
        QVERIFY(view().search()->original() != nullptr);
        QCOMPARE(find<FigureTableView>("tuneFinalists").model()->rowCount(), std::ssize(view().search()->finalists));
        QVERIFY(plot().figure().originalTime);
        QVERIFY(plot().figure().points.size() >= 2);
        QVERIFY(plot().exported("csv").contains("reorder i k j; unroll j 2"));

        const int edits = document().undoStack().count();
        for (const int point : {0, 1}) {
            const std::size_t candidate = plot().figure().points[point].candidate;
            QVERIFY(plot().tipAt(plot().pointOf({0, point})).startsWith(QString("#%1: ").arg(candidate + 1)));
            QTest::mouseClick(plot().viewport(), Qt::LeftButton, {}, plot().pointOf({0, point}));
            settle();
            QCOMPARE(steps(), before + "; " + stepsOf(candidate).section("; ", 1));
            QCOMPARE(document().undoStack().count(), edits + point + 1);
            QVERIFY(plot().figure().points[point].current);
            QVERIFY(!isDimmed());
        }
        document().undoStack().setIndex(edits);
        settle();
        QCOMPARE(steps(), before);

        auto& table = find<FigureTableView>("tuneCandidates");
        table.setCurrentIndex(table.model()->index(0, 0));
        QTest::keyClick(&table, Qt::Key_Return);
        QCOMPARE(steps(), before + "; " + stepsOf(0).section("; ", 1));

        find<QSpinBox>("size n").setValue(40);
        EVENTUALLY(isDimmed());
        QVERIFY2(summary().contains("has changed"), qPrintable(summary()));
    }

    void stopKeepsTheBest() {
        openSmall("unroll k 2\n", 600);
        find<QComboBox>("tuneStart").setCurrentText("the original");
        find<QToolButton>("tuneButton").click();
        EVENTUALLY(view().search() && view().search()->best);
        find<QPushButton>("tuneGo").click();
        QVERIFY(isDone());
        QVERIFY2(summary().contains("nothing is confirmed"), qPrintable(summary()));
        find<QPushButton>("tuneTake").click();
        settle();
        QCOMPARE(steps(), stepsOf(view().search()->best.value()));
        QVERIFY(!document().replay().stepFailure);
        QVERIFY(!isDimmed());
    }

    void theFormGivesRangesAndNamesBadInput() {
        openSmall("reorder i k j\nunroll j 4\n", 1);
        find<QPushButton>("tuneAddRanges").click();
        QVERIFY(find<QLineEdit>("tuneSteps").text().startsWith("reorder i k j; unroll j {1, 2, 4"));
        QCOMPARE(find<QComboBox>("tuneStart").currentText(), "these steps");
        QVERIFY(!find<QPushButton>("tuneAddRanges").isEnabled());
        type("tuneMostCode", "much");
        press("F11");
        EVENTUALLY(summary().contains("'much'"));
        type("tuneMostCode", "16K");
        type("tuneSteps", "unroll nowhere {1,2}");
        press("F11");
        EVENTUALLY(summary().contains("nowhere"));
        QVERIFY(!view().isBusy());
    }

    void wrongCandidatesAreReportedAndTiesAreNoGain() {
        using State = tune::Candidate::State;
        const auto timed = [](double seconds) { return Timing{.median = seconds, .min = seconds, .spread = 0.05}; };
        const tune::Search search{
            .candidates = {{.steps = {"unroll i 2"}, .state = State::Measured, .timing = timed(1), .codeBytes = 100},
                           {.steps = {"unroll i 4"}, .state = State::Wrong, .problem = message("X[0] differs.")},
                           {.steps = {"unroll i 8"}, .state = State::Dropped, .timing = timed(0.5), .codeBytes = 900}},
            .best = 0,
            .finalists = {{.candidate = 0, .measurement = {.verified = true, .timing = timed(1)}},
                          {.measurement = {.verified = true, .timing = timed(1.02)}}}};
        const SearchFigures figures(search, 500, {});
        QVERIFY(figures.notes().value(0).contains("#2 gave a wrong result"));
        QVERIFY2(figures.conclusion().endsWith("-O3: tie."), qPrintable(figures.conclusion()));
        QVERIFY(!figures.isClearGain());
        const TradeOff tradeOff = figures.tradeOff();
        QCOMPARE(tradeOff.points.size(), 2U);
        QVERIFY(tradeOff.points[0].onFront && tradeOff.points[1].tooLarge && !tradeOff.points[1].onFront);
    }
};

LOOPSCOPE_SUITE(WindowTuneTest, QApplication)
#include "window_tune_test.moc"
