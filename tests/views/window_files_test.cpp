// Files, the source editor, options, and what the window remembers.
#include "window_suite.h"

#include "common/theme.h"
#include "document/advisor.h"
#include "results/result_view.h"
#include "shell/options_dialog.h"
#include "shell/status_bar.h"
#include "source/source_view.h"

#include <QAbstractButton>
#include <QClipboard>
#include <QComboBox>
#include <QDockWidget>
#include <QLabel>
#include <QMenuBar>
#include <QMessageBox>
#include <QMimeData>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QScrollBar>
#include <QSlider>
#include <QSpinBox>
#include <QTranslator>

using namespace loopscope;
using namespace loopscope::test;

class WindowFilesTest : public WindowSuite {
    Q_OBJECT

    const QByteArray scale = "void scale(int n, float X[n]) {\n  for (int i = 0; i < n; i++)\n    X[i] *= 2;\n}\n";

    void typeInSource(int line, int column, const QString& text) {
        source().setFocus();
        source().setCursorPosition(line, column);
        QTest::keyClicks(&source(), text);
        settle();
    }
    void answer(QMessageBox::StandardButton button) {
        onNextDialog([button](QWidget* box) { qobject_cast<QMessageBox*>(box)->button(button)->click(); });
    }

private slots:
    void editingTheSourceReplaysTheSteps() {
        openKernel(scale, "strip i 4\n");
        typeInSource(2, 13, "57");
        QVERIFY(result().text().contains("257") && result().text().contains("i_o"));
        press("Ctrl+Z");
        QCOMPARE(source().text(), scale);
        QVERIFY(!result().text().contains("257"));
    }

    void anErrorsReasonStaysInSightOnALongLine() {
        openKernel(scale);
        typeInSource(2, 13, QString(" + 1").repeated(40) + " + nothing");
        const auto indent = [this] { return source().annotation(2).indexOf(QRegularExpression("\\S")); };
        QScrollBar& bar = *source().horizontalScrollBar();
        EVENTUALLY(bar.maximum() > 300);
        bar.setValue(300);
        QVERIFY(indent() > 20);
        bar.setValue(0);
        QCOMPARE(indent(), 1);
    }

    void anErrorIsMarkedInPlaceAndDimsTheRest() {
        openKernel(scale);
        typeInSource(2, 13, " + nothing");
        QCOMPARE(source().marked(CodeEditor::Mark::Error), std::vector{2});
        QVERIFY(source().annotation(2).contains("nothing"));
        QVERIFY(result().findChild<QWidget*>("veil")->isVisible());
        QVERIFY(find<StatusBar>().summary().contains("kernel.c:3:"));
        press("Ctrl+Z");
        QVERIFY(source().marked(CodeEditor::Mark::Error).empty());
        QVERIFY(!result().findChild<QWidget*>("veil")->isVisible());
    }

    void savingKeepsEncodingAndLineEnds() {
        const QByteArray gbk = "// \xbe\xd8\xd5\xf3\r\n" + QByteArray(scale).replace("\n", "\r\n");
        openKernel(gbk);
        QVERIFY(source().text().contains("矩阵"));
        typeInSource(3, 13, "5");
        press("Ctrl+S");
        QCOMPARE(read("kernel.c"), QByteArray(gbk).replace("*= 2", "*= 25"));
        QVERIFY(!window->isWindowModified());

        press("Ctrl+T");
        answerWithFile("result");
        result().parentWidget()->actions().last()->trigger();
        QVERIFY(read("result.c").contains("// \xbe\xd8\xd5\xf3\r\n"));
        QCOMPARE(read("result.c").count("\r\n"), read("result.c").count('\n'));
    }

    void stepsAreSavedAndOpened() {
        openKernel(scale);
        typeStep("strip i 4");
        answerWithFile("mine");
        press("Ctrl+S");
        QCOMPARE(read("mine.sched"), "strip i 4\n");
        write("other.sched", "unroll i 2");
        answerWithFile("other.sched");
        choose("Open Steps…");
        QCOMPARE(steps(), "unroll i 2");
        press("Ctrl+Z");
        QCOMPARE(steps(), "strip i 4");
    }

    void whatCannotBeOpenedLeavesTheDocument() {
        openKernel(scale, "strip i 4\n");
        QVERIFY(!document().files().openSteps(write("bad.sched", "# no steps\nfrobnicate\n")));
        QVERIFY(find<Banner>().text().contains("Line 2, “frobnicate”"));
        QVERIFY(!document().files().openSource(folder->filePath("missing.c")));
        QVERIFY(find<Banner>().text().contains("missing.c"));
        QVERIFY(!document().files().save(Files::Part::Steps, folder->filePath("no/folder.sched")));
        QCOMPARE(steps(), "strip i 4");
    }

    void aMalformedLineIsNamedAndTheOtherStepsLoad() {
        openKernel(scale, "strip i 4\nspecialize\nunroll i_i\n");
        QCOMPARE(loops(), "i_o i_i");
        QVERIFY(find<Banner>().text().contains("Line 2, “specialize”: specialize needs"));
        QVERIFY(!window->isWindowModified());

        // The step after it fails too, and takes the banner.
        QVERIFY(document().files().openSteps(write("other.sched", "unroll i 2\nstrip i\nunroll i_i\n")));
        settle();
        const auto& unread = find<QLabel>("unread");
        QVERIFY(unread.isVisible() && unread.text().contains("Line 2, “strip i”"));
        QVERIFY(document().files().save(Files::Part::Steps, folder->filePath("other.sched")));
        QCOMPARE(read("other.sched"), "unroll i 2\n# not a step: strip i\nunroll i_i\n");
        QVERIFY(!unread.isVisible());
    }

    void outsideChangesReloadUnlessThatLosesWork() {
        openKernel(scale);
        write("kernel.c", QByteArray(scale).replace("2", "31"));
        EVENTUALLY(result().text().contains("31"));
        QVERIFY(!window->isWindowModified());
        typeInSource(2, 14, "7");
        write("kernel.c", QByteArray(scale).replace("2", "42"));
        EVENTUALLY(find<Banner>().isVisible());
        QVERIFY(source().text().contains("317"));
        find<Banner>().buttons().first()->click();
        QVERIFY(source().text().contains("42"));
    }

    void closingAsksAboutUnsavedChanges() {
        openKernel(scale);
        typeInSource(2, 13, "5");
        answer(QMessageBox::Cancel);
        QVERIFY(!window->close());
        QCOMPARE(read("kernel.c"), scale);
        answer(QMessageBox::Save);
        QVERIFY(window->close());
        QVERIFY(read("kernel.c").contains("25"));
    }

    void aDroppedFileOpensAndIsRecent() {
        QMimeData data;
        data.setUrls({QUrl::fromLocalFile(write("a&b.c", scale))});
        QDragEnterEvent enter({9, 9}, Qt::CopyAction, &data, Qt::LeftButton, {});
        QDropEvent drop({9, 9}, Qt::CopyAction, &data, Qt::LeftButton, {});
        QApplication::sendEvent(window.get(), &enter);
        QApplication::sendEvent(window.get(), &drop);
        EVENTUALLY(loops() == "i");
        QCOMPARE(settings->value("recentFiles").toStringList(), QStringList{folder->filePath("a&b.c")});
    }

    void aNestIsPickedFromTheListOrByAClick() {
        openKernel(scale + "void other(int n, float Y[n]) {\n  for (int q = 0; q < n; q++)\n    Y[q] += 1;\n}\n");
        auto* picker = find<SourceView>().tools()->findChild<QComboBox*>();
        EVENTUALLY(picker->count() == 2);
        const QString before = loops();
        QTest::keyClick(picker, picker->currentIndex() == 0 ? Qt::Key_Down : Qt::Key_Up);
        settle();
        QCOMPARE(loops(), before == "i" ? "q" : "i");

        const int line = before == "i" ? 1 : 5;
        QCOMPARE(source().marked(CodeEditor::Mark::Offered), std::vector{line});
        QTest::mouseClick(source().viewport(), Qt::LeftButton, {}, source().pointOfMark(line));
        settle();
        QCOMPARE(loops(), before);
    }

    void aPastedNestShowsWhatWasInferred() {
        press("Ctrl+N");
        QCOMPARE(loops(), "");
        QApplication::clipboard()->setText("for (i = 0; i < n; i++)\n  y[i] += a * x[i];\n");
        press("Ctrl+V");
        QCOMPARE(loops(), "i");
        auto& inferred = find<QLabel>("inferred");
        QVERIFY2(inferred.isVisible() && inferred.text().contains("int n"), qPrintable(inferred.text()));
        moveMouse(source().viewport(), source().pointOfLine(0));
        QCOMPARE(window->selection().highlight().loops, std::set<std::string>{"i"});

        QTest::mouseClick(&find<QPushButton>("adopt"), Qt::LeftButton);
        settle();
        QVERIFY(source().text().contains("int n") && !inferred.isVisible());
        QCOMPARE(loops(), "i");
    }

    void aMissingHeaderAsksForItsFolder() {
        QDir(folder->path()).mkdir("include");
        write("include/factor.h", "#define FACTOR 3\n");
        openKernel("#include <factor.h>\n" + QByteArray(scale).replace("2", "FACTOR"));
        QVERIFY(find<Banner>().text().contains("factor.h"));
        answerWithFile("include");
        QTest::mouseClick(find<Banner>().buttons().first(), Qt::LeftButton);
        settle();
        QCOMPARE(loops(), "i");
        QVERIFY(!find<Banner>().isVisible());
    }

    void optionsReachTheReaderAndStayWithTheFile() {
        QDir(folder->path()).mkdir("my headers");
        write("my headers/factor.h", "#define FACTOR (BASE + 1)\n");
        openKernel("#include <factor.h>\n" + QByteArray(scale).replace("2", "FACTOR"));
        QVERIFY(document().sourceFailure().has_value());
        choose("Options…");
        find<QPlainTextEdit>("folders").setPlainText("my headers");
        find<QPlainTextEdit>("defines").setPlainText("-DBASE=3");
        find<OptionsDialog>().accept();
        settle();
        QCOMPARE(loops(), "i");
        launch({write("other.c", scale)});
        QVERIFY(document().draft().reading.defines.empty());
        launch({folder->filePath("kernel.c")});
        QCOMPARE(loops(), "i");
    }

    void aLoopThatIsLeftOutIsNamedWhateverTheStep() {
        openKernel("void report(void);\nvoid f(int n, float X[n]) {\n for (int t = 0; t < 9; t++) {\n"
                   "  for (int i = 0; i < n; i++)\n   X[i] *= 2;\n  report();\n }\n}\n",
                   "strip i 4\n");
        QCOMPARE(loops(), "i_o i_i");
        const auto& note = find<QLabel>("sourceNote");
        QVERIFY2(note.isVisible() && note.text().contains("loop t at line 3"), qPrintable(note.text()));
        openKernel(scale);
        QVERIFY(!note.isVisible());
    }

    void conditionsOnSizesAreShown() {
        openKernel("void f(int n, int m, int lda, float *A) {\n for (int i = 0; i < n; i++)\n"
                   "  for (int j = 0; j < m; j++)\n   A[i * lda + j] *= 2;\n}\n");
        QVERIFY(find<StatusBar>().assumptions().last().contains("lda"));
    }

    void layoutAndThemeAreRemembered() {
        find<QDockWidget>("timings").close();
        choose("Dark Theme");
        QVERIFY(isDarkTheme());
        QCOMPARE(result().grab().toImage().pixelColor(result().width() - 30, result().height() - 30), colors().base);
        QVERIFY(window->close());
        applyTheme(false);
        launch();
        QVERIFY(isDarkTheme());
        QVERIFY(!find<QDockWidget>("timings").isVisible());
        choose("Reset Layout");
        QVERIFY(find<QDockWidget>("timings").isVisible());
        choose("Light Theme");
    }

    void everyViewFitsAProjector() {
        window->resize(1280, 720);
        choose("Reset Layout");
        QCOMPARE(window->size(), QSize(1280, 720));
        for (const View* view : window->findChildren<View*>())
            QVERIFY2(!view->isVisible() || (view->width() >= 240 && view->height() >= 180),
                     qPrintable(view->accessibleName()));
    }

    void wordsGoThroughTheTranslator() {
        struct Marker : QTranslator {
            bool isEmpty() const override { return false; }
            QString translate(const char* context, const char* text, const char* /*comment*/,
                              int /*count*/) const override {
                // Qt's own texts include the names of keys.
                return context[0] == 'Q' ? QString() : "»" + QString(text);
            }
        } marker;
        QApplication::installTranslator(&marker);
        launch();
        typeStep("parallel k");
        QStringList texts{find<Banner>().text(), document().advisor().notice()->text, find<StatusBar>().summary()};
        for (const QAction* menu : window->menuBar()->actions())
            for (const QAction* action : menu->menu()->actions())
                texts << menu->text() << action->text();
        for (const auto* button : window->findChildren<QAbstractButton*>())
            if (!button->objectName().startsWith("device"))
                texts << button->text();
        for (const auto* dock : window->findChildren<QDockWidget*>())
            texts << dock->windowTitle();
        texts.removeAll({});
        QVERIFY(texts.size() > 80);
        for (const QString& text : texts)
            QVERIFY2(text.contains("»"), qPrintable(text));
    }

    void controlsHaveAccessibleNames() {
        int controls = 0;
        for (const QWidget* widget : window->findChildren<QWidget*>()) {
            const auto* button = qobject_cast<const QAbstractButton*>(widget);
            const bool isControl = button != nullptr || widget->inherits("QSlider") || widget->inherits("QSpinBox") ||
                                   widget->inherits("QComboBox") || widget->inherits("QsciScintilla");
            if (!isControl || !widget->isVisible())
                continue;
            ++controls;
            QVERIFY2(!widget->accessibleName().isEmpty() || (button != nullptr && !button->text().isEmpty()),
                     widget->metaObject()->className());
        }
        QVERIFY(controls > 30);
    }
};

LOOPSCOPE_SUITE(WindowFilesTest, QApplication)
#include "window_files_test.moc"
