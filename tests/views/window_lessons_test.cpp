// Lessons in the window, and presentation mode.
#include "lessons/lesson_pane.h"
#include "lessons/lessons_menu.h"
#include "lessons/prose.h"
#include "presentation/presentation.h"
#include "shell/status_bar.h"
#include "timings/timings_view.h"
#include "window_suite.h"

#include <QMessageBox>
#include <QPushButton>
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

    void unsavedWorkAndBadFilesKeepTheDocument() {
        openMatmul();
        typeStep("reorder i k j");
        EVENTUALLY(steps() == "reorder i k j");
        session().open(write("bad.md", "```lesson\nformat: 9\n```\n"));
        QVERIFY(find<Banner>().text().contains("Line 2"));
        onNextDialog([](QWidget* dialog) { qobject_cast<QMessageBox*>(dialog)->button(QMessageBox::Cancel)->click(); });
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
