// .cl files in the window: the launch size, and kernels that are not lifted.
#include "window_suite.h"

#include "ir/opencl_origin.h"
#include "source/launch_panel.h"

#include <QLineEdit>
#include <QPushButton>

using namespace loopscope;
using namespace loopscope::test;

class WindowOpenClFileTest : public WindowSuite {
    Q_OBJECT

    void enter(const QString& field, const QString& text) {
        auto& edit = find<QLineEdit>(field);
        QVERIFY(edit.isVisible());
        edit.selectAll();
        QTest::keyClicks(&edit, text);
        QTest::keyClick(&edit, Qt::Key_Return);
        settle();
    }

private slots:
    void theLaunchSizeIsAskedForAndRemembered() {
        QVERIFY(!find<LaunchPanel>().isVisible());
        const QString path = write("scale.cl", "kernel void scale(int n, int m, global float *A) {\n"
                                               "  int j = get_global_id(0);\n  int i = get_global_id(1);\n"
                                               "  if (i < n && j < m) A[i * m + j] *= 2;\n}\n");
        launch({path});
        QVERIFY(document().sourceFailure());
        auto& suggestion = find<QPushButton>("useSuggestion");
        EVENTUALLY(suggestion.isVisible());
        QVERIFY(suggestion.text().endsWith("m, n"));
        suggestion.click();
        settle();
        QCOMPARE(loops(), "i j");
        enter("localSize", "8, 4");
        QCOMPARE(document().kernel()->openCl->launchText, "global = m, n; local = 8, 4");
        QVERIFY(!window->isWindowModified());

        launch({path});
        QCOMPARE(loops(), "i j");
        EVENTUALLY(find<QLineEdit>("localSize").text() == "8, 4");
        find<QPushButton>("keepLaunch").click();
        settle();
        QVERIFY(source().text().startsWith("// loopscope: global = m, n; local = 8, 4\nkernel"));
        QVERIFY(document().draft().reading.launch == LaunchSize() && !document().sourceFailure());
        press("Ctrl+Z");
        QCOMPARE(document().draft().reading.launch.local, "8, 4");
    }

    void aKernelThatRacesNeedsLengths() {
        launch({write("total.cl", "// loopscope: global = 64\n"
                                  "kernel void total(global float *A) { A[0] += get_global_id(0); }\n")});
        EVENTUALLY(window->findChild<QLineEdit*>("length A") != nullptr);
        enter("length A", "1");
        QVERIFY(!document().sourceFailure() && isUnlifted(*document().kernel()));
        QCOMPARE(loops(), "");
    }
};

LOOPSCOPE_SUITE(WindowOpenClFileTest, QApplication)
#include "window_opencl_file_test.moc"
