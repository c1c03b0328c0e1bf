// How the window shares out its room, from a projector to a large screen.
#include "window_suite.h"

#include "common/chart_painter.h"
#include "common/note.h"

#include <QDockWidget>
#include <QMenuBar>
#include <QToolBar>
#include <QToolButton>

using namespace loopscope;
using namespace loopscope::test;

class WindowLayoutTest : public WindowSuite {
    Q_OBJECT

    void resize(int width, int height) {
        window->resize(width, height);
        settle();
    }

private slots:
    void theToolbarFitsAProjectorWithEveryDeviceTicked() {
        openKernel("void f(int pixels, int inputs, int outputs, float A[pixels][inputs][outputs]) {"
                   "for (int i = 0; i < pixels; i++) A[i][0][0] = 1; }");
        Measurements& measurements = document().measurements();
        measurements.whenReady([] {});
        EVENTUALLY(!measurements.devices().empty());
        for (const Device& device : measurements.localDevices())
            measurements.choose(device, true);
        resize(1280, 720);
        for (const QToolBar* bar : window->findChildren<QToolBar*>(Qt::FindDirectChildrenOnly))
            EVENTUALLY(!bar->findChild<QToolButton*>("qt_toolbar_ext_button")->isVisible());
        QVERIFY(find<QToolButton>("connections").isVisible());
        resize(2400, 900);
        QCOMPARE(find<QToolBar>("stepBar").toolButtonStyle(), Qt::ToolButtonTextBesideIcon);
    }

    void aPageKeepsItsShareOfAResizedWindow() {
        document().ask({"matrix-unit"});
        for (const int width : {1920, 1280, 1920}) {
            resize(width, 900);
            const int side = find<QDockWidget>("loops").width();
            QVERIFY2(side > width / 5 && side < width / 3, qPrintable(QString::number(side)));
        }
    }

    void menusAreLevelWithThePageTabs() {
        const QMenuBar& bar = *window->menuBar();
        const int offset =
            bar.actionGeometry(bar.actions().first()).center().y() - bar.cornerWidget()->geometry().center().y();
        QVERIFY(std::abs(offset) <= 2);
    }

    void aChartFillsItsPage() {
        const Chart chart{.columns = {{}}, .rows = std::vector<Chart::Row>(12, {.bars = {{}}})};
        QVERIFY(ChartPainter(chart, {1400, 880}).rowRect(11).bottom() > 600);
    }

    void aNoteShowsQuotedCodeAsCode() {
        Note note;
        note.say("Try `ssh <host>`.");
        QCOMPARE(note.text(), "Try <code>ssh &lt;host&gt;</code>.");
        note.say("<b>");
        QCOMPARE(note.textFormat(), Qt::PlainText);
    }
};

LOOPSCOPE_SUITE(WindowLayoutTest, QApplication)
#include "window_layout_test.moc"
