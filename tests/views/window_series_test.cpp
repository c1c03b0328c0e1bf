// Animations as series of PNG files.
#include "caches/series_dialog.h"
#include "common/note.h"
#include "window_suite.h"

#include <QAction>
#include <QLineEdit>
#include <QMessageBox>
#include <QPushButton>
#include <QSlider>
#include <QSpinBox>
#include <QTabBar>

#include <csignal>
#include <sys/resource.h>

using namespace loopscope;
using namespace loopscope::test;

class WindowSeriesTest : public WindowSuite {
    Q_OBJECT

    void openDialog(int tab, const QString& action) {
        choose("Explain with the Caches");
        find<QTabBar>("cacheTabs").setCurrentIndex(tab);
        EVENTUALLY(find<QAction>(action).isEnabled());
        find<QAction>(action).trigger();
        find<QLineEdit>("seriesFolder").setText(folder->filePath("film"));
        find<QLineEdit>("seriesName").setText("f");
        set("seriesWidth", 640);
        set("seriesHeight", 360);
    }
    void set(const QString& box, int value) { find<QSpinBox>(box).setValue(value); }
    void exportAll() {
        find<QPushButton>("exportSeries").click();
        EVENTUALLY(!find<SeriesDialog>().isWriting());
    }
    QStringList files() const { return QDir(folder->filePath("film")).entryList(QDir::Files); }
    QImage frame(const QString& name) const { return QImage(folder->filePath("film/" + name)); }
    QString outcome() const { return find<Note>("seriesOutcome").text(); }

private slots:
    void writesTheRangeOfAccesses() {
        openDialog(2, "accessSeries");
        set("seriesFirst", 10);
        set("seriesLast", 35);
        set("seriesStride", 10);
        exportAll();
        QCOMPARE(files(), QStringList({"f-0001.png", "f-0002.png", "f-0003.png", "f-0004.png"}));
        QCOMPARE(frame("f-0001.png").size(), QSize(640, 360));
        QVERIFY(frame("f-0003.png") != frame("f-0004.png"));
        QCOMPARE(find<QSlider>("accessPosition").value(), 0);

        find<QLineEdit>("seriesName").setText("end");
        set("seriesFirst", 35);
        exportAll();
        QCOMPARE(frame("end-0001.png"), frame("f-0004.png"));
        set("seriesFirst", 36);
        QVERIFY(!find<QPushButton>("exportSeries").isEnabled());
    }

    void replacesASeriesOnlyWhenTold() {
        openDialog(3, "iterationSeries");
        set("seriesLast", 1);
        QVERIFY(QDir(folder->path()).mkdir("film"));
        for (const char* name : {"film/f-0001.png", "film/f-0009.png", "film/f-notes.png"})
            write(name, "mine");
        for (const auto answer : {QMessageBox::Cancel, QMessageBox::Yes}) {
            onNextDialog([answer](QWidget* box) { qobject_cast<QMessageBox*>(box)->button(answer)->click(); });
            exportAll();
            QCOMPARE(read("film/f-0001.png") == "mine", answer == QMessageBox::Cancel);
        }
        QCOMPARE(files(), QStringList({"f-0001.png", "f-0002.png", "f-notes.png"}));
        QVERIFY(frame("f-0001.png") != frame("f-0002.png"));
    }

    void stopKeepsWholeFrames() {
        openDialog(2, "accessSeries");
        set("seriesStride", 1);
        find<QPushButton>("exportSeries").click();
        EVENTUALLY(files().size() > 2);
        find<QPushButton>("stopSeries").click();
        EVENTUALLY(!find<SeriesDialog>().isWriting());
        QVERIFY2(outcome().contains("stopped"), qPrintable(outcome()));
        QVERIFY(outcome().contains(QString("written: %1 of").arg(files().size())));
        QVERIFY(!frame(files().last()).isNull());
    }

    void leavesNoPartOfAFrameWhereRoomRunsOut() {
        openDialog(3, "iterationSeries");
        rlimit usual{};
        QCOMPARE(getrlimit(RLIMIT_FSIZE, &usual), 0);
        const rlimit tight{1000, usual.rlim_max};
        const auto handler = std::signal(SIGXFSZ, SIG_IGN);
        setrlimit(RLIMIT_FSIZE, &tight);
        exportAll();
        setrlimit(RLIMIT_FSIZE, &usual);
        std::signal(SIGXFSZ, handler);
        QVERIFY2(outcome().contains("f-0001.png cannot be written: " + qt_error_string(EFBIG)), qPrintable(outcome()));
        QCOMPARE(files(), QStringList());
    }

    void saysWhatCannotBeWritten() {
        openDialog(3, "iterationSeries");
        QVERIFY(QDir(folder->path()).mkpath("film/f-0002.png"));
        exportAll();
        QVERIFY2(outcome().contains("f-0002.png cannot be written"), qPrintable(outcome()));
        QCOMPARE(files(), QStringList("f-0001.png"));
        find<QLineEdit>("seriesFolder").setText(write("plain", "a file") + "/film");
        exportAll();
        QVERIFY2(outcome().contains("cannot be made"), qPrintable(outcome()));
    }
};

LOOPSCOPE_SUITE(WindowSeriesTest, QApplication)
#include "window_series_test.moc"
