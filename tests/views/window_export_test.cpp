// The Export dialog.
#include "common/note.h"
#include "document/text.h"
#include "export/export_dialog.h"
#include "transform/schedule.h"
#include "window_suite.h"

#include <QAbstractButton>
#include <QClipboard>
#include <QDir>
#include <QLineEdit>
#include <QListWidget>
#include <QMessageBox>
#include <QTableWidget>
#include <QUndoStack>

using namespace loopscope;
using namespace loopscope::test;

class WindowExportTest : public WindowSuite {
    Q_OBJECT

    void openSmall(const QByteArray& steps) {
        openMatmul(steps);
        document().edit("sizes", [](Draft& draft) { draft.sizes = {{"n", 20}, {"m", 24}, {"p", 28}}; });
        settle();
        choose("Export…");
    }
    void click(const QString& button) const { find<QAbstractButton>(button).click(); }
    QString preview() const { return find<CodeEditor>("exportPreview").text(); }
    QString status() const { return find<Note>("exportStatus").text(); }
    bool isReady() const { return find<QAbstractButton>("saveExport").isEnabled(); }
    void saveProject(const std::function<void(QWidget*)>& answer = {}) {
        onNextDialog([this, answer](QWidget* dialog) {
            dialog->findChild<QLineEdit*>("fileNameEdit")->setText(folder->path());
            QMetaObject::invokeMethod(dialog, "accept");
            if (answer)
                onNextDialog(answer);
        });
        click("saveExport");
    }

private slots:
    void aProjectIsPreviewedSavedAndNotOverwrittenUnasked() {
        openSmall("unroll k 2");
        find<QLineEdit>("exportName").setText("fast");
        QVERIFY(!isReady());
        EVENTUALLY(isReady());
        QVERIFY2(status().startsWith("✓"), qPrintable(status()));
        QVERIFY(preview().contains("// Schedule: unroll k 2\n"));
        find<QListWidget>("exportFiles").setCurrentRow(1);
        click("copyExport");
        QVERIFY(QApplication::clipboard()->text().contains("void fast(int n, int m, int p, "));

        saveProject();
        QCOMPARE(read("fast-export/fast.h"), preview().toUtf8());
        write("fast-export/fast.c", "mine");
        saveProject([](QWidget* box) { qobject_cast<QMessageBox*>(box)->button(QMessageBox::Cancel)->click(); });
        QCOMPARE(read("fast-export/fast.c"), "mine");
        saveProject([](QWidget* box) {
            for (QAbstractButton* button : qobject_cast<QMessageBox*>(box)->buttons())
                if (button->text() == "&Replace")
                    button->click();
        });
        QVERIFY(read("fast-export/fast.c").contains("unroll k 2"));
    }

    void itFollowsTheDocumentAndRefusesAForcedStep() {
        openSmall("unroll k 2");
        EVENTUALLY(isReady());
        click("addSchedule");
        QVERIFY(!isReady());
        auto& table = find<QTableWidget>("deviceSchedules");
        table.setCurrentItem(nullptr);
        table.item(0, 0)->setText("Adreno (TM) 740");
        QCOMPARE(document().draft().deviceSchedules, (std::vector<DeviceSchedule>{{"Adreno (TM) 740", "unroll k 2"}}));
        document().replaceStep(1, *parseSchedule("unroll k 8"));
        EVENTUALLY(isReady());
        const exporting::Bundle& bundle = *find<ExportDialog>().bundle();
        QVERIFY(toQt(bundle.files[0].contents).contains("// Schedule: unroll k 8\n"));
        QVERIFY(toQt(bundle.files[2].contents).contains("// Schedule: unroll k 2\n"));

        document().replaceStep(1, *parseSchedule("force reverse k"));
        QVERIFY(!isReady());
        EVENTUALLY(status().contains("a refused step was forced"));
        QVERIFY(!isReady() && preview().isEmpty() && !find<QAbstractButton>("copyExport").isEnabled());
        for (int edit = 0; edit < 4; ++edit)
            document().undoStack().undo();
        QCOMPARE(table.rowCount(), 0);
    }

    void theOtherExportsGoToOneFile() {
        openSmall("unroll k 2");
        for (const auto& [button, file, part] : {std::tuple("exportKernel", "alone.c", "static void matmul_loops("),
                                                 std::tuple("exportOwnFile", "own.c", "// Schedule: unroll k 2"),
                                                 std::tuple("exportReport", "report.html", "<!DOCTYPE html>")}) {
            click(button);
            EVENTUALLY(isReady());
            answerWithFile(file);
            click("saveExport");
            QVERIFY2(read(file).contains(part), file);
        }
    }
};

LOOPSCOPE_SUITE(WindowExportTest, QApplication)
#include "window_export_test.moc"
