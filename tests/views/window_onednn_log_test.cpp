// A oneDNN log in the window.
#include "common/note.h"
#include "onednn_log/log_dialog.h"
#include "window_suite.h"

#include <QClipboard>
#include <QPushButton>

using namespace loopscope;
using namespace loopscope::test;

class WindowOnednnLogTest : public WindowSuite {
    Q_OBJECT

    void paste(const QString& text) {
        QApplication::clipboard()->setText(text);
        find<QPushButton>("pasteLog").click();
    }

private slots:
    void aPastedRowOpensAsAKernel() {
        choose("Open oneDNN Log…");
        auto& dialog = find<LogDialog>();
        paste("hello");
        EVENTUALLY(find<Note>("logSummary").text().contains("ONEDNN_VERBOSE=1"));
        paste("onednn_verbose,exec,cpu,reorder,jit:uni,undef,src_f32::blocked:ab:f0 dst_bf16::blocked:ab:f0,,,8x8,3\n"
              "onednn_verbose,exec,cpu,matmul,brg:avx512_core_amx_bf16,undef,src_bf16::blocked:ab:f0 "
              "wei_bf16::blocked:ab:f0 dst_bf16::blocked:ab:f0,,,8x16:16x4:8x4,1\n");
        EVENTUALLY(dialog.table().rows.size() == 2);
        QCOMPARE(dialog.table().rows[1].cells[5].text, "✓ AMX used");
        QVERIFY(!find<QPushButton>("openRow").isEnabled());
        QVERIFY(find<Note>("logChoice").text().startsWith("Only matrix products"));

        dialog.findChild<FigureTableView*>()->selectRow(1);
        find<QPushButton>("openRow").click();
        settle();
        QCOMPARE(loops(), "i j k");
        QCOMPARE(steps(), "constant weights; amx i j k");
        QVERIFY(dialog.isHidden() && find<Banner>().text().contains("converts them to bf16"));
    }
};

LOOPSCOPE_SUITE(WindowOnednnLogTest, QApplication)
#include "window_onednn_log_test.moc"
