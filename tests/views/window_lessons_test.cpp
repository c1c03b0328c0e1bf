// Lessons in the window, and presentation mode.
#include "common/code_editor.h"
#include "common/note.h"
#include "export/export_dialog.h"
#include "lessons/lesson_pane.h"
#include "lessons/lessons_menu.h"
#include "lessons/prose.h"
#include "presentation/presentation.h"
#include "profile/profile_view.h"
#include "results/result_view.h"
#include "shell/status_bar.h"
#include "steps/step_model.h"
#include "timings/timings_view.h"
#include "window_suite.h"

#include <QMessageBox>
#include <QPushButton>
#include <QSplitter>
#include <QUndoStack>

namespace loopscope::test {
namespace {

constexpr auto lessonText =
    "# Mine\n```lesson\nformat: 1\n```\n## One\n```c kernel\nvoid f(int n, float A[n]) {\n"
    "  for (int i = 0; i < n; i++) A[i] *= 2;\n}\n```\n```setup\nsize: n = 4096\nflags: -O1\n```\n"
    "```steps\nunroll i 2\n```\nOf {{n}} cells. <b>raw</b> ![x](a.png) [link](b.md)\n"
    "```question\nRight?\njudge: check 1\n* [right] Yes\n- [wrong] No\n```\nIt takes {{time 1}} now.\n"
    "## Two\n```steps more\nreverse i\n```\nThe end.\n";

} // namespace

class WindowLessonsTest : public WindowSuite {
    Q_OBJECT

    LessonSession& session() const { return find<LessonSession>(); }
    Prose& prose() const { return *find<LessonPane>().findChild<Prose*>(); }
    void openLesson() {
        launch({write("mine.md", lessonText)});
        settle();
    }
    void editTheSource() {
        document().edit("typing", [](Draft& draft) { draft.source += "// mine\n"; });
    }
    void answerWith(QMessageBox::StandardButton button) {
        onNextDialog([button](QWidget* dialog) { qobject_cast<QMessageBox*>(dialog)->button(button)->click(); });
    }
    bool isAllMeasured() const {
        const Measurements::Status status = document().measurements().status();
        return status.total > 0 && status.done == status.total;
    }

private slots:
    void timesStayHiddenUntilThePrediction() {
        measuring = true;
        openLesson();
        QVERIFY(find<LessonPane>().isVisible());
        QCOMPARE(steps(), "unroll i 2");
        QVERIFY(prose().toPlainText().contains("Of 4096 cells. <b>raw</b>"));
        QVERIFY(!prose().toHtml().contains("<img") && !prose().toHtml().contains("href"));
        EVENTUALLY(isAllMeasured());
        QVERIFY(find<TimingsView>().chart().rows.empty());
        QVERIFY(find<StatusBar>().summary().contains("hidden"));
        QVERIFY(!prose().toPlainText().contains("It takes"));

        find<QPushButton>("choice 2").click();
        EVENTUALLY(prose().toPlainText().contains("s now."));
        QVERIFY(prose().toPlainText().contains("not what you predicted"));
        QVERIFY(prose().toPlainText().contains("What happened: Yes"));
        QCOMPARE(find<TimingsView>().chart().rows.size(), 2U);
    }

    void theReaderWandersOffAndComesBack() {
        openLesson();
        QVERIFY(!document().files().isModified());
        typeStep("strip i 8");
        EVENTUALLY(session().hasWandered());
        QVERIFY(document().measurements().isConcealed());
        find<QPushButton>("backToLesson").click();
        QCOMPARE(steps(), "unroll i 2");
        QVERIFY(!session().hasWandered());
        document().undoStack().undo();
        QCOMPARE(steps(), "unroll i 2; strip i 8");
        QVERIFY(document().files().isModified());

        find<QPushButton>("nextPage").click();
        QCOMPARE(steps(), "unroll i 2; reverse i");
        session().turnTo(0);
        // Another document is not concealed, and does not get the lesson's flags.
        document().files().openExample("matmul");
        QVERIFY(session().hasWandered() && !document().measurements().isConcealed());
        QCOMPARE(document().draft().running.compilerFlags, RunOptions().compilerFlags);
    }

    void aPageAsksBeforeItReplacesAnEditedSource() {
        openLesson();
        editTheSource();
        for (const int page : {1, 0}) {
            answerWith(QMessageBox::Cancel);
            session().turnTo(page);
            QCOMPARE(session().pageIndex(), 0);
            QVERIFY(document().draft().source.ends_with("// mine\n") && document().files().isModified());
        }
        answerWith(QMessageBox::Discard);
        session().turnTo(1);
        QCOMPARE(session().pageIndex(), 1);
        QVERIFY(!session().hasWandered() && !document().files().isModified());
    }

    void aSourceThatIsSavedOnTheWayIsLeftInItsFile() {
        openLesson();
        editTheSource();
        onNextDialog([this](QWidget* dialog) {
            qobject_cast<QMessageBox*>(dialog)->button(QMessageBox::Save)->click();
            answerWithFile("kept.loopscope");
        });
        session().turnTo(1);
        QVERIFY(read("kept.loopscope").contains("// mine"));
        QVERIFY(session().pageIndex() == 1 && document().files().isLent());
    }

    void aForcedStepIsMarkedButNotExplainedBeforeThePrediction() {
        launch({write("forced.md",
                      QByteArray(lessonText).replace("*= 2", "+= A[0]").replace("unroll i 2", "force reverse i"))});
        settle();
        const auto notes = [this] { return find<ResultView>().findChild<Note*>()->text(); };
        EVENTUALLY(notes().contains("was forced"));
        QVERIFY(!notes().contains("would change"));
        const StepModel model(document());
        emit document().edited();
        QCOMPARE(model.index(1).data().toString(), "⚠ force reverse i");
        QCOMPARE(model.index(1).data(Qt::EditRole).toString(), "force reverse i");
        session().answer({});
        EVENTUALLY(notes().contains("would change"));
    }

    void aRefusalGivesItsReasonAfterThePrediction() {
        launch({write("refused.md", QByteArray(lessonText)
                                        .replace("*= 2", "+= A[0]")
                                        .replace("unroll i 2", "reverse i")
                                        .replace("flags: -O1", "refused: yes")
                                        .replace("check 1", "check 0")
                                        .replace("time 1", "time 0"))});
        EVENTUALLY(find<Banner>().text().contains("does not apply"));
        QVERIFY(!find<Banner>().text().contains("would change"));
        session().answer({});
        EVENTUALLY(find<Banner>().text().contains("would change"));
    }

    void exportSaysThatItWaitsForTheAnswer() {
        openLesson();
        const auto* status = (new ExportDialog(document(), window.get()))->findChild<Note*>("exportStatus");
        QVERIFY(status->text().contains("until you answer"));
        session().answer({});
        EVENTUALLY(!status->text().contains("until you answer"));
    }

    void repeatedFactorsAreLabelledWithTheirProduct() {
        openMatmul("unroll k 8\nunroll k 8\n");
        EVENTUALLY(find<TimingsView>().chart().rows.size() == 3);
        QCOMPARE(find<TimingsView>().chart().rows[1].label, "unroll k 8");
        QCOMPARE(find<TimingsView>().chart().rows[2].label, "unroll k 8 (64 in all)");
    }

    void aSlideShrinksLongCodeToFit() {
        constexpr int comments = 22;
        launch({write("long.md", QByteArray(lessonText)
                                     .replace("void f", QByteArray("//\n").repeated(comments) + "void f")
                                     .replace("flags: -O1", "show: source"))});
        settle();
        const QList<CodeEditor*> editors = window->findChildren<CodeEditor*>();
        CodeEditor* editor = *std::ranges::find(editors, document().draft().source, &CodeEditor::contents);
        choose("Present");
        find<Presentation>().showNormal();
        find<Presentation>().resize(1280, 720);
        settle();
        EVENTUALLY(editor->lines() * editor->textHeight(0) <= editor->viewport()->height());
        QCOMPARE(editor->firstVisibleLine(), 0);
        // Also for text that comes after the picture.
        document().edit("typing", [](Draft& draft) { draft.source += "//\n//\n//\n"; });
        EVENTUALLY(editor->lines() * editor->textHeight(0) <= editor->viewport()->height());
    }

    void aPageCanShowOnePartOfTheProfile() {
        measuring = true;
        launch({write("part.md", QByteArray(lessonText) + "```setup\nshow: profile timeline\n```\n")});
        session().turnTo(1);
        const auto collapsed = [&] { return find<ProfileView>().findChild<QSplitter*>()->sizes().first(3).count(0); };
        EVENTUALLY(collapsed() == 2);
        document().files().openExample("matmul");
        QCOMPARE(collapsed(), 0);
    }

    void listNumbersHaveRoomInLargeType() {
        Prose large;
        QFont font = large.font();
        font.setPixelSize(60);
        large.setFont(font);
        large.say("1. a\n2. b\n");
        QVERIFY(large.document()->indentWidth() > large.fontMetrics().horizontalAdvance("2. "));
    }

    void unsavedWorkAndBadFilesKeepTheDocument() {
        openMatmul();
        typeStep("reorder i k j");
        EVENTUALLY(steps() == "reorder i k j");
        session().open(write("bad.md", "```lesson\nformat: 9\n```\n"));
        QVERIFY(find<Banner>().text().contains("Line 2"));
        answerWith(QMessageBox::Cancel);
        session().open(write("mine.md", lessonText));
        QVERIFY(!session().isOpen());
        QCOMPARE(steps(), "reorder i k j");
    }

    void theMenuOpensAndMakesLessons() {
        openMatmul("reorder i k j # Along the rows.\n");
        answerWithFile("handout.md");
        choose("Make a Lesson of This Document…");
        QVERIFY(read("handout.md").contains("Along the rows."));
        find<Banner>().buttons().at(0)->click();
        QCOMPARE(session().pageCount(), 2);
        emit find<LessonsMenu>().aboutToShow();
        find<QAction>("lesson 01-unrolling").trigger();
        QVERIFY(session().contents().title.starts_with("Unrolling"));
        window->resize(1280, 720);
        settle();
        QCOMPARE(window->size(), QSize(1280, 720));
    }

    void aClickerPresentsALesson() {
        openLesson();
        choose("Present");
        auto& shown = find<Presentation>();
        QVERIFY(shown.isFullScreen() && shown.slide().asks);
        QTest::keyClick(&shown, Qt::Key_2);
        QTest::keyClick(&shown, Qt::Key_Left);
        QVERIFY(shown.slide().asks && document().measurements().isConcealed());
        QCOMPARE(shown.slide().viewId, "result");
        QTest::keyClick(&shown, Qt::Key_1);
        QVERIFY(shown.slide().text.contains("Your prediction: Yes"));
        QCOMPARE(shown.slide().viewId, "timings");
        QTest::keyClick(&shown, Qt::Key_Period);
        QVERIFY(shown.isBlank());
        QTest::keyClick(&shown, Qt::Key_PageDown);
        QVERIFY(!shown.isBlank() && session().pageIndex() == 0);
        QTest::keyClick(&shown, Qt::Key_PageDown);
        QCOMPARE(shown.slide().title, "Two");
        QTest::keyClick(&shown, Qt::Key_PageUp);
        QTest::keyClick(&shown, Qt::Key_Escape);
        EVENTUALLY(window->findChild<Presentation*>() == nullptr);
        QVERIFY(find<TimingsView>().isVisible());
    }

    void anyDocumentCanBePresented() {
        openMatmul("reorder i k j # Along the rows.\n# off: unroll k 2\n");
        choose("Present");
        auto& shown = find<Presentation>();
        QStringList views;
        for (int turn = 0; turn < 5; ++turn) {
            views << shown.slide().viewId;
            QTest::keyClick(&shown, Qt::Key_Space);
        }
        QCOMPARE(views.join(' '), "source timings result timings timings");
        QTest::keyClick(&shown, Qt::Key_Left);
        QCOMPARE(shown.slide().text, "Along the rows.");
        QVERIFY(!document().files().isModified());
    }
};

LOOPSCOPE_SUITE(WindowLessonsTest, QApplication)

} // namespace loopscope::test

#include "window_lessons_test.moc"
