// The manual inside the program.
#include "common/note.h"
#include "manual/help_topics.h"
#include "manual/manual_window.h"
#include "manual/page_view.h"
#include "shell/registry.h"
#include "window_suite.h"

#include <QDialog>
#include <QLineEdit>
#include <QListWidget>
#include <QScrollBar>
#include <QTextBlock>

using namespace loopscope;
using namespace loopscope::test;

class WindowManualTest : public WindowSuite {
    Q_OBJECT

    static void pressIn(QWidget& target, const QString& keys) {
        target.activateWindow();
        QVERIFY(QTest::qWaitForWindowActive(&target));
        QTest::keySequence(QApplication::focusWidget(), QKeySequence(keys));
    }

    QString topLine() const {
        const auto& page = find<PageView>();
        return page.document()->findBlock(page.topPosition()).text();
    }

private slots:
    void everyLinkResolves() {
        const Manual manual;
        QCOMPARE(std::ssize(manual.pages()), QDir("docs").entryList({"*.md"}).size() + 2);
        QStringList broken;
        int links = 0;
        for (const Manual::Page& page : manual.pages())
            for (const QString& link : page.links) {
                ++links;
                const QString address = Manual::resolve(page.path, link);
                // A link may also name a picture, or a file of the sources.
                if (!link.startsWith("https://") && manual.sectionAt(address) == nullptr && !QFileInfo::exists(address))
                    broken << page.path + ": " + link;
            }
        QStringList topics = helpTopics();
        for (const ViewEntry& entry : viewEntries())
            topics << entry.help;
        for (const QString& address : topics)
            if (manual.sectionAt(address) == nullptr)
                broken << address;
        QCOMPARE(broken.join('\n'), "");
        QVERIFY(links > 100);
    }

    void helpFollowsTheFocus() {
        press("Alt+2");
        press("F1");
        QCOMPARE(find<ManualWindow>().address(), "docs/window.md#the-history");
        QCOMPARE(topLine(), "The history");
        QVERIFY(find<Note>("manualLanguage").isHidden());
        press("Alt+7");
        press("F1");
        QVERIFY(find<ManualWindow>().address().startsWith("docs/cache-fit.md"));
    }

    void helpWorksInAModalDialog() {
        press("Ctrl+,");
        QWidget* dialog = QApplication::activeModalWidget();
        pressIn(*dialog, "F1");
        const auto* manual = dialog->findChild<ManualWindow*>();
        QVERIFY(manual != nullptr && manual->isVisible());
        QCOMPARE(manual->address(), "docs/window.md#your-own-code");
    }

    void followsLinksAndComesBack() {
        choose("Manual");
        auto& manual = find<ManualWindow>();
        auto& page = find<PageView>();
        page.verticalScrollBar()->setValue(page.verticalScrollBar()->maximum() / 2);
        const QString left = topLine();
        emit page.anchorClicked(QUrl("docs/window.md#tune"));
        QCOMPARE(topLine(), "Tune");
        emit page.anchorClicked(QUrl("cache-model.md#why"));
        QCOMPARE(manual.address(), "docs/cache-model.md#why");
        for (const char* link : {"https://example.invalid/", "../../README.md", "nowhere.md", "#nothing"}) {
            emit page.anchorClicked(QUrl(link));
            QCOMPARE(manual.address(), "docs/cache-model.md#why");
            QVERIFY(find<Note>("manualComplaint").text().contains(link));
        }
        pressIn(manual, "Alt+Left");
        pressIn(manual, "Alt+Left");
        QCOMPARE(topLine(), left);
        pressIn(manual, "Alt+Right");
        QCOMPARE(topLine(), "Tune");
        const int height = page.verticalScrollBar()->maximum();
        pressIn(manual, "Ctrl+=");
        QVERIFY(page.verticalScrollBar()->maximum() > height);
        QCOMPARE(topLine(), "Tune");
    }

    void searchesAllPages() {
        choose("Manual");
        auto& manual = find<ManualWindow>();
        pressIn(manual, "Ctrl+F");
        QTest::keyClicks(QApplication::focusWidget(), "TOY associative");
        pressIn(manual, "Return");
        QCOMPARE(manual.address(), "docs/cache-model.md#small-instances");
        QVERIFY(find<PageView>().extraSelections().size() >= 2);
        QTest::keyClicks(QApplication::focusWidget(), " zebra");
        QCOMPARE(manual.findChild<QListWidget*>()->count(), 0);
    }

    void saysThatItIsInEnglishOrMissing() {
        const QLocale usual;
        QLocale::setDefault(QLocale(QLocale::Chinese));
        ManualWindow manual(Manual(QDir(folder->path())), nullptr);
        QLocale::setDefault(usual);
        manual.visit("README.md");
        QVERIFY(manual.findChild<Note*>("manualLanguage")->text().contains("English"));
        QVERIFY(manual.findChild<Note*>("manualComplaint")->text().contains(folder->path()));
    }
};

LOOPSCOPE_SUITE(WindowManualTest, QApplication)
#include "window_manual_test.moc"
