// The choice of a language, and the window in Chinese.
#include "window_suite.h"

#include "document/advisor.h"
#include "document/text.h"
#include "export/report_source.h"
#include "lesson/file.h"
#include "lessons/lesson_session.h"
#include "shell/language.h"
#include "shell/window_keeper.h"

#include <QDialogButtonBox>
#include <QMenuBar>
#include <QPushButton>

using namespace loopscope;
using namespace loopscope::test;

class WindowLanguageTest : public WindowSuite {
    Q_OBJECT

    /// Each test names its language, since that of the test before is still in force.
    void launchIn(const QString& language) {
        settings->setValue("language", language);
        adoptLanguage(*settings);
        launch();
    }

    static QString firstMenu(const WindowKeeper& keeper) { return keeper.window().menuBar()->actions()[0]->text(); }

    static void switchTo(const QString& language, const WindowKeeper& keeper) {
        const QString before = firstMenu(keeper);
        keeper.window().findChild<QAction*>("language " + language)->trigger();
        EVENTUALLY(firstMenu(keeper) != before);
    }

    /// The entries whose key an earlier one in their menu has.
    QStringList clashingMnemonics() const {
        QStringList clashes;
        QList<QWidget*> menus{window->menuBar()};
        for (qsizetype at = 0; at < menus.size(); ++at) {
            QSet<QString> taken;
            for (const QAction* action : menus[at]->actions()) {
                if (action->menu() != nullptr)
                    menus << action->menu();
                const QString key = QKeySequence::mnemonic(action->text()).toString();
                if (!key.isEmpty() && taken.contains(key))
                    clashes << action->text();
                taken << key;
            }
        }
        return clashes;
    }

private slots:
    void theSystemsFirstKnownLanguageDecides() {
        QCOMPARE(languageFor("system", {"zh-CN", "en-US"}), QLocale::Chinese);
        QCOMPARE(languageFor("", {"de-DE", "zh-Hans-SG"}), QLocale::Chinese);
        QCOMPARE(languageFor("klingon", {"zh"}), QLocale::Chinese);
        QCOMPARE(languageFor("system", {"en-GB", "zh-CN"}), QLocale::English);
        QCOMPARE(languageFor("system", {"zh-TW"}), QLocale::English);
        QCOMPARE(languageFor("system", {"C"}), QLocale::English);
        QCOMPARE(languageFor("system", {}), QLocale::English);
    }

    void aChoiceOverridesTheSystem() {
        QCOMPARE(languageFor("en", {"zh-CN"}), QLocale::English);
        QCOMPARE(languageFor("zh_CN", {"en-US"}), QLocale::Chinese);
    }

    void qtAndTheLocaleFollow() {
        launchIn("zh_CN");
        QCOMPARE(QLocale().language(), QLocale::Chinese);
        QCOMPARE(QLocale().toString(1.5), "1.5");
        QVERIFY(QDialogButtonBox(QDialogButtonBox::Cancel).buttons()[0]->text().startsWith("取消"));
        QVERIFY(find<QAction>("language zh_CN").isChecked());
        QCOMPARE(find<QAction>("step tile").iconText(), "分块");
        QCOMPARE(clashingMnemonics().join(' '), "");
    }

    void aRefusalIsInChineseThroughout() {
        launchIn("zh_CN");
        openKernel("void f(int n, float A[n][n]) {\n"
                   "  for (int i = 1; i < n; i++)\n"
                   "    for (int j = 0; j < n - 1; j++)\n"
                   "      A[i][j] = A[i - 1][j + 1];\n"
                   "}\n");
        typeStep("reorder j i");
        EVENTUALLY(document().advisor().notice());
        const Notice notice = *document().advisor().notice();
        QCOMPARE(notice.title, "已拒绝");
        QVERIFY2(notice.text.startsWith("“reorder j i”会改变结果："), qPrintable(notice.text));
        // The messages within the message too: no English word is left but the step's.
        QVERIFY2(!QString(notice.text).remove("reorder").contains(QRegularExpression("[a-z]{2}")),
                 qPrintable(notice.text));
    }

    void theReportIsInTheWindowsLanguage() {
        launchIn("zh_CN");
        openMatmul("tile i=8 j=8");
        const QString page = toQt(*reportMaker(document())());
        QVERIFY(page.contains("lang=\"zh-CN\""));
        QVERIFY(page.contains("生成的代码"));
    }

    void aSwitchKeepsUnsavedWork() {
        launchIn("en");
        const QString path = write("k.c", "void f(int n, float *A) { for (int i = 0; i < n; i++) A[i] = 1; }\n");
        write("k.sched", "strip i 8\nunroll i_i\n");
        const WindowKeeper keeper(*settings, {path});
        Document& before = keeper.window().document();
        before.edit("", [](Draft& draft) {
            draft.source += "// mine\n";
            draft.sizes["n"] = 77;
        });
        before.view(1);
        EVENTUALLY(!before.measurements().devices().empty());
        before.measurements().choose({.id = "cpu"}, false);

        switchTo("zh_CN", keeper);
        QCOMPARE(firstMenu(keeper), "文件(&F)");
        QCOMPARE(settings->value("language").toString(), "zh_CN");
        const Document& after = keeper.window().document();
        QVERIFY(after.draft().source.ends_with("// mine\n"));
        QCOMPARE(toQt(after.draft().history.text()), "strip i 8\nunroll i_i\n");
        QCOMPARE(after.draft().sizes.at("n"), 77);
        QCOMPARE(after.draft().viewedRow, 1);
        QCOMPARE(after.files().path(Files::Part::Source), path);
        QVERIFY(after.files().isModified());
        EVENTUALLY(!after.measurements().devices().empty() && !after.measurements().isChosen({.id = "cpu"}));

        switchTo("en", keeper);
        QCOMPARE(firstMenu(keeper), "&File");
        QVERIFY(keeper.window().document().draft().source.ends_with("// mine\n"));
    }

    void aLessonGoesOnInTheOtherLanguage() {
        launchIn("en");
        const WindowKeeper keeper(*settings, {toQt(lesson::shippedLessons("en").front().path)});
        LessonSession& before = keeper.window().lessonSession();
        while (!before.isAsking())
            before.turnTo(before.pageIndex() + 1);
        const int page = before.pageIndex();
        switchTo("zh_CN", keeper);
        const LessonSession& after = keeper.window().lessonSession();
        QVERIFY(after.isOpen() && after.isAsking());
        QCOMPARE(after.pageIndex(), page);
        QVERIFY(toQt(after.contents().title).contains("展开"));
    }

    void aChineseVerdictHasNoSpacesBetweenItsSentences() {
        measuring = true;
        launchIn("zh_CN");
        LessonSession& session = window->lessonSession();
        session.open(toQt(lesson::shippedLessons("zh_CN").front().path));
        session.turnTo(1);
        session.answer(0);
        EVENTUALLY(session.outcome().section("\n\n", 0, 0).count("。") > 1);
        QVERIFY(!session.outcome().contains("。 "));
    }

    void anUntouchedExampleHasNothingToSaveAfterASwitch() {
        launchIn("en");
        const WindowKeeper keeper(*settings);
        keeper.window().document().files().openExample("matmul.tuned256");
        const std::string history = keeper.window().document().draft().history.text();
        QVERIFY(!history.empty());
        switchTo("zh_CN", keeper);
        QCOMPARE(keeper.window().document().draft().history.text(), history);
        QVERIFY(!keeper.window().document().files().isModified());
    }
};

LOOPSCOPE_SUITE(WindowLanguageTest, QApplication)
#include "window_language_test.moc"
