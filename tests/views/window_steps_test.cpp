// Adding steps and editing the history.
#include "window_suite.h"

#include "common/note.h"
#include "document/advisor.h"
#include "steps/step_form.h"
#include "steps/step_input.h"
#include "steps/step_list.h"
#include "steps/step_model.h"
#include "transform/schedule.h"

#include <QCompleter>
#include <QPushButton>
#include <QSlider>
#include <QSpinBox>
#include <QUndoStack>

using namespace loopscope;
using namespace loopscope::test;

class WindowStepsTest : public WindowSuite {
    Q_OBJECT

    QModelIndex row(int number) const { return find<StepModel>().index(number); }
    StepModel::State stateOf(int number) const {
        return StepModel::State(row(number).data(StepModel::StateRole).toInt());
    }
    void click(int number, int x = 60) {
        auto& list = find<StepList>();
        QTest::mouseClick(list.viewport(), Qt::LeftButton, {}, list.visualRect(row(number)).topLeft() + QPoint(x, 12));
        list.setFocus();
        settle();
    }

private slots:
    void everyExampleApplies() {
        QCOMPARE_GE(std::ssize(Files::examples()), QDir("resources/examples").entryList({"*.c"}).size());
        for (const Files::Example& example : Files::examples()) {
            choose(example.title);
            QVERIFY2(!document().sourceFailure() && !find<Banner>().isVisible(), qPrintable(example.name));
            QVERIFY(result().text().contains("for"));
        }
    }

    void typedStepsApplyAndUndo() {
        openMatmul();
        typeStep("reorder i k j; strip j 8");
        QCOMPARE(loops(), "i k j_o j_i");
        QVERIFY(result().text().contains("j_o"));
        QVERIFY(window->isWindowModified());
        press("Ctrl+Z");
        QCOMPARE(loops(), "i j k");
        QVERIFY(!window->isWindowModified());
        press("Ctrl+Shift+Z");
        QCOMPARE(steps(), "reorder i k j; strip j 8");
    }

    void stepsTypedInHasteKeepTheirOrder() {
        openMatmul();
        auto& input = find<StepInput>();
        for (const char* step : {"strip i 8", "strip i_i 4", "unroll i_i_i"}) {
            input.setText(step);
            emit input.returnPressed();
        }
        settle();
        QCOMPARE(steps(), "strip i 8; strip i_i 4; unroll i_i_i");
    }

    void completionOffersWhatFits() {
        openMatmul();
        press("Ctrl+L");
        auto& input = find<StepInput>();
        QTest::keyClicks(&input, "stag");
        QTest::keyClick(input.suggestions().popup(), Qt::Key_Tab);
        QTest::keyClicks(&input, " ");
        QCOMPARE(input.text(), "stage ");
        QCOMPARE(input.suggestions().completionCount(), 3);
        QTest::keyClicks(&input, "B at ");
        QCOMPARE(input.suggestions().currentCompletion(), "i");
    }

    void aMistakeIsHandedBack() {
        openMatmul();
        typeStep("unroll <b>q 4");
        QVERIFY(find<Banner>().isVisible());
        QCOMPARE(find<StepInput>().selectedText(), "unroll <b>q 4");
        QCOMPARE(steps(), "");
        press("Esc");
        QVERIFY(!find<Banner>().isVisible());
    }

    void aStepThatChangesNothingSaysSo() {
        openMatmul();
        typeStep("reorder i j k");
        const auto* note = result().parentWidget()->findChild<Note*>();
        QVERIFY(note->isVisible() && note->text().contains("changes nothing"));
    }

    void aRefusalOffersItsRepair() {
        choose("Wavefront: an order that is refused");
        typeStep("tile r=4 c=4");
        auto& banner = find<Banner>();
        QVERIFY2(banner.text().contains("A["), qPrintable(banner.text()));
        QCOMPARE(loops(), "r c");
        EVENTUALLY(banner.buttons().first()->text().startsWith("Apply"));
        QTest::mouseClick(banner.buttons().first(), Qt::LeftButton);
        settle();
        QVERIFY(!banner.isVisible());
        QCOMPARE(loops(), "r_o c_o r_i c_i");
    }

    void theSearchForARepairIsShown() {
        choose("Wavefront: an order that is refused");
        const auto& search = find<QLabel>("search");
        QStringList shown;
        connect(&document().advisor(), &Advisor::noticeChanged, &search,
                [&] { shown << (search.isVisible() ? search.text() : "nothing"); });
        typeStep("tile r=4 c=4");
        EVENTUALLY(shown.size() == 2);
        typeStep("reverse r");
        document().advisor().disconnect(&search);
        QCOMPARE(shown.mid(0, 3), (QStringList{"Looking for a repair…", "nothing", "Looking for a repair…"}));
    }

    void theKeysForARepairNeverForce() {
        choose("Wavefront: an order that is refused");
        typeStep("reverse r");
        QVERIFY(find<Banner>().buttons().last()->text().startsWith("Force"));
        press("Alt+Return");
        QVERIFY(!document().program()->forced);
    }

    void aClickViewsThatStateAndNewStepsGoThere() {
        openMatmul("reorder i k j\nunroll j 2\n");
        click(0);
        QCOMPARE(loops(), "i j k");
        QVERIFY(result().marked(CodeEditor::Mark::Changed).empty());
        press("Down");
        QCOMPARE(loops(), "i k j");
        EVENTUALLY(!result().marked(CodeEditor::Mark::Changed).empty());
        typeStep("strip i 4");
        QCOMPARE(steps(), "reorder i k j; strip i 4; unroll j 2");
    }

    void theFirstStepThatFailsIsMarked() {
        openMatmul("strip i 8\nunroll i_i\nunroll k 2\n");
        click(1, 14);
        QCOMPARE(steps(), "# off: strip i 8; unroll i_i; unroll k 2");
        QCOMPARE(stateOf(2), StepModel::State::Fails);
        QCOMPARE(stateOf(3), StepModel::State::Unreached);
        QVERIFY(find<Banner>().text().contains("i_i"));
        click(1);
        press("Space");
        QCOMPARE(stateOf(3), StepModel::State::Applies);
        QVERIFY(!find<Banner>().isVisible());
    }

    void stepsAreMovedEditedAndDeleted() {
        openMatmul("unroll k 2\nstrip i 4\nstrip j 8\n");
        drag(find<StepList>(), row(3), row(1));
        settle();
        QCOMPARE(steps(), "strip j 8; unroll k 2; strip i 4");
        click(1);
        press("Ctrl+Down");
        press("F2");
        auto* editor = qobject_cast<QLineEdit*>(QApplication::focusWidget());
        QVERIFY(editor != nullptr);
        QTest::keyClicks(editor, "strip j 5");
        press("Return");
        QCOMPARE(steps(), "unroll k 2; strip j 5; strip i 4");
        click(1);
        press("Del");
        QCOMPARE(steps(), "strip j 5; strip i 4");
    }

    void viewsFollowASliderAndItsDragIsOneUndo() {
        openMatmul("tile i=2 j=2\n");
        QSlider* slider = find<StepList>().slider(1, 1);
        const QPoint handle(10, slider->height() / 2);
        QTest::mousePress(slider, Qt::LeftButton, {}, handle);
        QVERIFY(slider->isSliderDown());
        for (const int x : {30, 50, 70}) {
            const QString before = result().text();
            moveMouse(slider, handle + QPoint(x, 0), Qt::LeftButton);
            EVENTUALLY(result().text() != before);
        }
        QTest::mouseRelease(slider, Qt::LeftButton, {}, handle + QPoint(70, 0));
        settle();
        QVERIFY(steps().startsWith("tile i=2 j=") && steps() != "tile i=2 j=2");
        QCOMPARE(document().undoStack().count(), 1);
        press("Ctrl+Z");
        QCOMPARE(steps(), "tile i=2 j=2");
        QCOMPARE(slider->value(), 1);
    }

    void onlyAmountsHaveSliders() {
        openMatmul("layout B 1 0 block 1 4\n");
        QCOMPARE(find<StepList>().slider(1, 1), nullptr);
        QTest::keyClick(find<StepList>().slider(1, 0), Qt::Key_Right);
        settle();
        QCOMPARE(steps(), "layout B 1 0 block 1 5");
    }

    void aFormAddsItsStep() {
        openMatmul();
        window->selection().setLoop("k");
        press("Ctrl+1");
        auto& form = find<StepForm>();
        auto* factor = form.findChild<QSpinBox*>();
        factor->selectAll();
        QTest::keyClicks(factor, "3");
        EVENTUALLY(form.findChild<Note*>()->text().startsWith("✓"));
        QTest::keyClick(factor, Qt::Key_Return);
        settle();
        QCOMPARE(steps(), "unroll k 3");
    }

    void everyStepSurvivesItsForm() {
        openMatmul();
        QStringList texts{"stage B at top transpose pad 1",
                          "unroll k",
                          "reorder k i",
                          "tile k=5 i=7",
                          "layout B 1 0",
                          "specialize n=64",
                          "force parallel k",
                          "split i after S0"};
        for (const Step& step : stepsFor(*document().program(), "j"))
            texts << QString::fromStdString(step.text());
        for (const QString& text : texts) {
            document().insertSteps(0, *parseSchedule(text.toStdString()));
            settle();
            StepForm::change(document(), 1, window.get());
            QCOMPARE(find<StepForm>().text(), text);
            delete &find<StepForm>();
            document().undoStack().undo();
        }
        for (const StepDescription* step : stepDescriptions()) {
            find<QAction>("step " + QString::fromStdString(step->name)).trigger();
            QVERIFY(find<StepForm>().text().startsWith(QString::fromStdString(step->name)));
            delete &find<StepForm>();
        }
    }
};

LOOPSCOPE_SUITE(WindowStepsTest, QApplication)
#include "window_steps_test.moc"
