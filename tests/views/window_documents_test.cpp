// .loopscope files in the window, and work that was never saved.
#include "window_suite.h"

#include "common/figure_table.h"
#include "document/recovery.h"
#include "pinned/pinned_view.h"
#include "saved/file.h"

#include <QAbstractButton>
#include <QDir>
#include <QMenu>
#include <QMessageBox>
#include <QMimeData>
#include <QPushButton>

#include <csignal>
#include <sys/resource.h>

using namespace loopscope;
using namespace loopscope::test;

class WindowDocumentsTest : public WindowSuite {
    Q_OBJECT

    static QByteArray fixture() {
        QFile file("tests/saved/fixtures/format1.loopscope");
        return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
    }
    void openFixture() { launch({write("a.loopscope", fixture())}); }
    saved::Document onDisk(const QString& name) const {
        return saved::parseDocument(read(name).toStdString(), folder->filePath(name).toStdString())->document;
    }
    void answer(QMessageBox::StandardButton button) {
        onNextDialog([button](QWidget* box) { qobject_cast<QMessageBox*>(box)->button(button)->click(); });
    }
    static QFileInfoList copies() { return QDir(Recovery::folder()).entryInfoList({"*.loopscope"}); }

    /// Ends the window, and leaves on disk what a kill would: its copy, once that holds `text`, with no live lock.
    void kill(const QByteArray& text) {
        const auto isKept = [&] {
            QFile copy(copies().value(0).filePath());
            return copy.exists() && copy.open(QIODevice::ReadOnly) && copy.readAll().contains(text);
        };
        EVENTUALLY(isKept());
        QVERIFY(QFile::copy(copies().first().filePath(), Recovery::folder() + "/killed.loopscope"));
        window.reset();
    }

private slots:
    void aDocumentOpensWithAllThatItHolds() {
        openFixture();
        QVERIFY(window->windowTitle().startsWith("a.loopscope") && !window->isWindowModified());
        QVERIFY(!find<Banner>().isVisible());
        QCOMPARE(loops(), "i k j");
        QVERIFY(!document().draft().history.entries.at(1).enabled);
        QCOMPARE(document().sizes(), (Values{{"m", 48}, {"n", 32}, {"p", 40}}));
        QCOMPARE(document().draft().deviceSchedules.size(), 1);
        EVENTUALLY(find<PinnedView>().editor().text().contains("i_o"));
        QCOMPARE(settings->value("recentFiles").toStringList(), QStringList{folder->filePath("a.loopscope")});
        press("Ctrl+S");
        QCOMPARE(read("a.loopscope"), fixture());
    }

    void storedFiguresStayApartFromFreshOnes() {
        openFixture();
        const auto& table = find<FigureTableView>("storedFigures");
        QVERIFY(table.isVisible());
        QVERIFY(table.model()->index(0, 0).data().toString().contains("Fictional CPU"));
        QVERIFY(table.model()->index(1, 1).data().toString().startsWith("42"));
        QVERIFY(table.model()->index(1, 1).data(Qt::ToolTipRole).toString().contains("not measured now"));
        QVERIFY(!document().measurements().figure(document().replay().stages[0], {.id = "cpu"}).result);

        document().measurements().measureAgain();
        EVENTUALLY(document().measurements().figure(*document().draft().pinned, {.id = "cpu"}).timing());
        QVERIFY(!window->isWindowModified());
        press("Ctrl+S");
        const std::vector<saved::StoredMeasurement> stored = onDisk("a.loopscope").measurements;
        QCOMPARE(stored.at(0).device.name, "Fictional CPU");
        QVERIFY(std::ranges::count(stored, "tile i=16 j=16", &saved::StoredMeasurement::steps) > 0);
        press("Ctrl+N");
        QVERIFY(!table.isVisible());
        QCOMPARE(document().draft().running.compilerFlags, RunOptions().compilerFlags);
    }

    void saveAsKeepsAPinOfAnEarlierSource() {
        openMatmul("unroll k 2\n");
        press("Ctrl+P");
        document().edit("edit", [](Draft& draft) {
            draft.source.replace(draft.source.find("+="), 2, "-=");
            draft.sizes = {{"n", 12}};
        });
        answerWithFile("mine");
        press("Ctrl+Shift+S");
        QVERIFY(window->windowTitle().startsWith("mine.loopscope") && !window->isWindowModified());
        QVERIFY(read("kernel.c").contains("+="));

        launch({folder->filePath("mine.loopscope")});
        QCOMPARE(document().sizes().at("n"), 12);
        QVERIFY(result().text().contains("-="));
        EVENTUALLY(find<PinnedView>().editor().text().contains("+="));
        press("Ctrl+Shift+P");
        QVERIFY(window->isWindowModified());
        press("Ctrl+Z");
        QVERIFY(!window->isWindowModified() && document().draft().pinned);
    }

    void anExampleIsSavedAsADocument() {
        typeStep("parallel i");
        answerWithFile("example v1.2");
        press("Ctrl+S");
        QVERIFY(onDisk("example v1.2.loopscope").steps.ends_with("parallel i\n"));
    }

    void closingAsksAboutAnyChange() {
        openFixture();
        document().edit("size", [](Draft& draft) { draft.sizes["n"] = 7; });
        answer(QMessageBox::Cancel);
        QVERIFY(!window->close());
        answer(QMessageBox::Save);
        QVERIFY(window->close());
        QCOMPARE(onDisk("a.loopscope").sizes.at("n"), 7);
    }

    void aSaveThatFailsKeepsTheWindowOpen() {
        QDir(folder->path()).mkdir("gone");
        launch({write("gone/a.loopscope", fixture())});
        typeStep("parallel i");
        QVERIFY(QDir(folder->filePath("gone")).removeRecursively());
        answer(QMessageBox::Save);
        QVERIFY(!window->close());
        QVERIFY(find<Banner>().text().contains("was not saved") && window->isWindowModified());
    }

    void aDroppedDocumentSaysWhatIsLeftOut() {
        QMimeData data;
        data.setUrls({QUrl::fromLocalFile(write("b.loopscope", fixture().replace("[\"-O3\"", "[\"-fplugin=x\"")))});
        QDragEnterEvent enter({9, 9}, Qt::CopyAction, &data, Qt::LeftButton, {});
        QDropEvent drop({9, 9}, Qt::CopyAction, &data, Qt::LeftButton, {});
        QApplication::sendEvent(window.get(), &enter);
        QApplication::sendEvent(window.get(), &drop);
        EVENTUALLY(find<Banner>().text().contains("left out: -fplugin=x"));
        QCOMPARE(document().draft().running.compilerFlags, std::vector<std::string>{"-ffp-contract=off"});
    }

    void aDamagedOrNewerFileIsLeftUntouched() {
        const QByteArray newer = fixture().replace("format = 1", "format = 2");
        launch({write("newer.loopscope", newer)});
        QVERIFY(find<Banner>().text().contains("newer release"));
        QVERIFY(!document().files().openDocument(write("cut.loopscope", fixture().chopped(20))));
        QVERIFY(find<Banner>().text().contains("damaged") && document().files().documentPath().isEmpty());

        openFixture();
        write("a.loopscope", newer);
        EVENTUALLY(find<Banner>().text().contains("cannot be read"));
        answerWithFile("other");
        press("Ctrl+S");
        QCOMPARE(read("a.loopscope"), newer);
        QCOMPARE(read("other.loopscope"), fixture());
    }

    void aPinThatNoLongerAppliesCanBeDropped() {
        launch({write("a.loopscope", fixture().replace("tile i=16", "tile q=16"))});
        QVERIFY(find<Banner>().text().contains("pinned variant no longer applies"));
        find<Banner>().buttons().first()->click();
        QVERIFY(!document().draft().pin);
    }

    void outsideChangesReloadUnlessThatLosesWork() {
        openFixture();
        write("a.loopscope", fixture().replace("\nn = 32", "\nn = 33"));
        EVENTUALLY(document().sizes().at("n") == 33);
        QVERIFY(!window->isWindowModified());
        typeStep("parallel i");
        write("a.loopscope", fixture());
        EVENTUALLY(find<Banner>().text().contains("changed on disk"));
        QVERIFY(steps().endsWith("parallel i"));
        find<Banner>().buttons().first()->click();
        QVERIFY(steps().endsWith("vectorize j 8") && !window->isWindowModified());
    }

    void unsavedWorkReturnsToItsFile_data() {
        QTest::addColumn<QString>("file");
        QTest::newRow("document") << "a.loopscope";
        QTest::newRow("C file") << "kernel.sched";
    }
    void unsavedWorkReturnsToItsFile() {
        QFETCH(QString, file);
        if (file == "a.loopscope")
            openFixture();
        else
            openMatmul("reorder i k j\n");
        typeStep("parallel i");
        kill("parallel i");
        launch();
        QVERIFY(find<Banner>().text().contains("unsaved work on " + file.section('.', 0, 0)));
        find<Banner>().buttons().first()->click();
        settle();
        QVERIFY(steps().endsWith("parallel i") && window->isWindowModified());
        QVERIFY(!read(file).contains("parallel i") && copies().size() == 1);
        press("Ctrl+S");
        QVERIFY(read(file).contains("parallel i"));
        EVENTUALLY(QDir(Recovery::folder()).isEmpty());
    }

    void aFullDiskIsNamedAndCostsNoFile() {
        openFixture();
        // A runner that started under the limit could not even keep its compiler's answer.
        document().measurements().measureAgain();
        EVENTUALLY(!document().measurements().devices().empty());
        settle();
        rlimit usual{};
        QCOMPARE(getrlimit(RLIMIT_FSIZE, &usual), 0);
        const rlimit none{0, usual.rlim_max};
        const auto handler = std::signal(SIGXFSZ, SIG_IGN);
        setrlimit(RLIMIT_FSIZE, &none);
        typeStep("parallel i");
        const bool warned = QTest::qWaitFor([&] { return find<Banner>().text().contains("survive a crash"); }, 30000);
        const QString warning = find<Banner>().text();
        press("Ctrl+S");
        setrlimit(RLIMIT_FSIZE, &usual);
        std::signal(SIGXFSZ, handler);
        QVERIFY2(warned && warning.contains(qt_error_string(EFBIG)), qPrintable(warning));
        const QString refusal = find<Banner>().text();
        QVERIFY2(refusal.contains("was not saved") && refusal.contains(qt_error_string(EFBIG)), qPrintable(refusal));
        QVERIFY(window->isWindowModified() && copies().isEmpty());
        QCOMPARE(read("a.loopscope"), fixture());
    }

    void aRunningWindowKeepsItsOwnWork() {
        typeStep("parallel i");
        EVENTUALLY(copies().size() == 1);
        {
            const MainWindow second(*settings);
            QVERIFY(second.findChild<Banner*>()->text().isEmpty() && Recovery::leftovers().empty());
        }
        QCOMPARE(copies().size(), 1);

        kill("parallel i");
        launch();
        const MainWindow second(*settings);
        find<Banner>().buttons().first()->click();
        const auto* late = second.findChild<Banner*>();
        late->buttons().first()->click();
        QVERIFY(late->text().contains("Another window"));
        QVERIFY(steps().endsWith("parallel i") && !second.isWindowModified());
    }

    void discardedWorkDoesNotReturn() {
        typeStep("parallel i");
        kill("parallel i");
        launch();
        find<Banner>().buttons().last()->click();
        QVERIFY(copies().isEmpty());

        typeStep("parallel i");
        EVENTUALLY(copies().size() == 1);
        answer(QMessageBox::Discard);
        QVERIFY(window->close());
        launch();
        QVERIFY(copies().isEmpty() && !find<Banner>().isVisible());
    }
};

LOOPSCOPE_SUITE(WindowDocumentsTest, QApplication)
#include "window_documents_test.moc"
