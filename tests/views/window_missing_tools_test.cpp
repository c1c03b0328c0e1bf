// The window on a machine without a C compiler or drivers.
#include "window_suite.h"

#include "shell/status_bar.h"
#include "support/absent_tools.h"

#include <QToolButton>

using namespace loopscope;
using namespace loopscope::test;

class WindowMissingToolsTest : public WindowSuite {
    Q_OBJECT

    QToolButton* button() const { return window->findChild<QToolButton*>("missingTools"); }

public:
    WindowMissingToolsTest() { measuring = true; }

private slots:
    void withoutDriversTheCpuIsTimedAndAButtonSaysWhatToInstall() {
        const AbsentTools absent("opencl vulkan");
        launch();
        EVENTUALLY(find<StatusBar>().summary().startsWith("✓ same results"));
        QVERIFY(button() != nullptr && button()->isVisible());
        QCOMPARE(button()->text(), "Missing: OpenCL, Vulkan");
        QVERIFY(!find<Banner>().isVisible());
        QTest::mouseClick(button(), Qt::LeftButton);
        QVERIFY(find<Banner>().text().contains("pocl-opencl-icd"));
        QVERIFY(find<Banner>().text().contains("mesa-vulkan-drivers"));
    }

    void withoutACompilerItSaysSoAndStepsStillWork() {
        const AbsentTools absent("compiler opencl vulkan");
        launch();
        EVENTUALLY(find<Banner>().text().contains("apt install gcc"));
        QCOMPARE(button()->text(), "Missing: C compiler, OpenCL, Vulkan");
        openMatmul();
        typeStep("tile i=8 j=8");
        QVERIFY(loops().startsWith("i_o j_o i_i j_i k"));
        QVERIFY(result().text().contains("i_o"));
        EVENTUALLY(!document().areFootprintsStale() && document().footprints()->size() == 5);
        EVENTUALLY(find<StatusBar>().summary().contains("No C compiler was found. Install gcc"));
    }
};

LOOPSCOPE_SUITE(WindowMissingToolsTest, QApplication)
#include "window_missing_tools_test.moc"
