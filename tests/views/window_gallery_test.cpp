// The example gallery.
#include "document/text.h"
#include "frontend/onednn/examples.h"
#include "gallery/gallery_dialog.h"
#include "window_suite.h"

#include <QDialogButtonBox>
#include <QLabel>
#include <QLineEdit>
#include <QMessageBox>
#include <QPlainTextEdit>
#include <QPushButton>

using namespace loopscope;
using namespace loopscope::test;

class WindowGalleryTest : public WindowSuite {
    Q_OBJECT

    GalleryDialog& searchFor(const QString& words) {
        // With no window manager, the focus takes a moment to leave a closed dialog.
        window->activateWindow();
        QTest::qWait(50);
        press("Ctrl+G");
        auto& gallery = find<GalleryDialog>();
        gallery.activateWindow();
        if (QTest::qWaitForWindowActive(&gallery))
            QTest::keyClicks(QApplication::focusWidget(), words);
        return gallery;
    }

private slots:
    void everyShippedExampleHasAnEntry() {
        QStringList shipped;
        for (const Files::Example& example : Files::examples()) {
            QCOMPARE(exampleTitle(example.name), example.title);
            if (!example.isTuned())
                shipped << example.name;
        }
        for (const onednn::Example& example : onednn::examples()) {
            QVERIFY(exampleTitle(toQt(example.name) + ".dot").endsWith(textOf(example.title)));
            shipped << toQt(example.name);
        }
        for (const FieldReport& report : fieldReports()) {
            QCOMPARE(exampleTitle(report.name), report.title);
            QCOMPARE(translated(report).story, report.story);
            shipped << report.name;
        }
        QStringList listed;
        for (const ExampleTexts::Theme& theme : ExampleTexts::themes())
            for (const ExampleTexts::Entry& entry : theme.entries) {
                QVERIFY2(entry.description.endsWith('.'), qPrintable(entry.name));
                listed << entry.name;
            }
        shipped.sort();
        listed.sort();
        QCOMPARE(listed, shipped);
    }

    void everyWayOpensWhatItShows() {
        for (const ExampleTexts::Theme& theme : ExampleTexts::themes())
            for (const ExampleTexts::Entry& entry : theme.entries) {
                const Exhibit exhibit(entry, theme.title);
                for (const Exhibit::Way& way : exhibit.ways) {
                    way.open(document());
                    QCOMPARE(toQt(document().draft().source), exhibit.source);
                    QVERIFY2(steps().isEmpty() == way.steps.isEmpty() ||
                                 !way.steps.contains(QRegularExpression("(^|\n)[a-z]")),
                             qPrintable(entry.name));
                }
            }
    }

    void opensByKeyboardInEachWay() {
        GalleryDialog& gallery = searchFor("transpose: tiles");
        QVERIFY(gallery.findChild<CodeEditor*>()->text().contains("Tiles help both"));
        QVERIFY(gallery.findChild<QPlainTextEdit*>()->toPlainText().startsWith("tile"));
        press("Return");
        QVERIFY(!gallery.isVisible());
        QCOMPARE(document().files().name(), "transpose.c");
        QVERIFY(steps().contains("tile"));

        searchFor("gaussian");
        QCOMPARE(find<QLineEdit>("gallerySearch").text(), "gaussian");
        press("Alt+B");
        QTRY_VERIFY(gallery.findChild<QPlainTextEdit*>()->toPlainText().contains("Tuned at"));
        press("Alt+P");
        QTRY_VERIFY(gallery.findChild<QPlainTextEdit*>()->toPlainText().isEmpty());
        press("Return");
        QCOMPARE(document().files().name(), "elimination.c");
        QCOMPARE(steps(), "");
        QVERIFY(!document().files().isModified());
    }

    void arrowsGoThroughTheMatches() {
        const GalleryDialog& gallery = searchFor("two sweeps in one pass");
        QVERIFY(find<QLabel>("exampleTitle").text().startsWith("Heat"));
        press("Down");
        QVERIFY(find<QLabel>("exampleTitle").text().startsWith("Wave in a box"));
        QTest::keyClicks(&find<QLineEdit>("gallerySearch"), " zebra");
        QVERIFY(!gallery.findChild<QDialogButtonBox*>()->button(QDialogButtonBox::Open)->isEnabled());
        press("Return");
        QVERIFY(gallery.isVisible());
        press("Esc");
        QVERIFY(!gallery.isVisible());
    }

    void asksBeforeDiscardingWork() {
        document().edit("type", [](Draft& draft) { draft.source += "// mine\n"; });
        GalleryDialog& gallery = searchFor("gaussian");
        for (const auto answer : {QMessageBox::Cancel, QMessageBox::Discard}) {
            onNextDialog([answer](QWidget* box) { qobject_cast<QMessageBox*>(box)->button(answer)->click(); });
            gallery.accept();
            QCOMPARE(document().draft().source.ends_with("// mine\n"), answer == QMessageBox::Cancel);
            QCOMPARE(gallery.isVisible(), answer == QMessageBox::Cancel);
        }
    }
};

LOOPSCOPE_SUITE(WindowGalleryTest, QApplication)
#include "window_gallery_test.moc"
