// Suggested steps in the window.
#include "window_suite.h"

#include "common/note.h"

#include <QListWidget>
#include <QToolButton>
#include <QUndoStack>

using namespace loopscope;
using namespace loopscope::test;

class WindowSuggestTest : public WindowSuite {
    Q_OBJECT

    QListWidget& list() const { return find<QListWidget>("suggestions"); }
    void open(bool ticked) {
        openMatmul();
        EVENTUALLY(!document().measurements().devices().empty());
        for (const Device& device : document().measurements().devices())
            document().measurements().choose(device, ticked && device.id == "cpu");
    }

public:
    WindowSuggestTest() { measuring = true; }

private slots:
    void aClickAppliesOneAsOneEdit() {
        open(true);
        press("F3");
        EVENTUALLY(list().count() > 0);
        QVERIFY(list().count() <= 3);
        const QListWidgetItem* last = list().item(list().count() - 1);
        QVERIFY(!last->data(Qt::AccessibleDescriptionRole).toString().isEmpty());
        const QString suggested = last->text();
        QTest::mouseClick(list().viewport(), Qt::LeftButton, {}, list().visualItemRect(last).center());
        EVENTUALLY(steps() == suggested);
        QVERIFY(!list().isVisible());
        QCOMPARE(document().undoStack().count(), 1);
    }

    void itSaysWhenNoDeviceIsTicked() {
        open(false);
        find<QToolButton>("suggestButton").click();
        QVERIFY(find<Note>("suggestionHeading").text().startsWith("Tick a device"));
        QCOMPARE(list().count(), 0);
    }
};

LOOPSCOPE_SUITE(WindowSuggestTest, QApplication)
#include "window_suggest_test.moc"
