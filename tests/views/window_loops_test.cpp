// The loop tree, the code panes and the cache fit, and what pointing at one does to the others.
#include "window_suite.h"

#include "cache_fit/cache_fit_view.h"
#include "common/note.h"
#include "document/selection.h"
#include "loops/loop_model.h"
#include "loops/loop_view.h"
#include "pinned/pinned_view.h"
#include "results/result_view.h"

#include <QClipboard>
#include <QComboBox>
#include <QMenu>
#include <QScreen>
#include <QSpinBox>
#include <QTabBar>
#include <QTextDocumentFragment>
#include <QTimer>
#include <QTreeView>

using namespace loopscope;
using namespace loopscope::test;

class WindowLoopsTest : public WindowSuite {
    Q_OBJECT

    QTreeView& tree() const { return find<LoopView>().tree(); }
    QModelIndex loop(const std::string& name) const { return find<LoopModel>().indexOf(name); }
    static QAction* entry(QMenu* menu, const QString& start) {
        for (QAction* action : menu->actions())
            if (action->text().startsWith(start))
                return action;
        qFatal("The menu has no %s", qPrintable(start));
    }
    void setSize(const QString& name, const QString& value) {
        auto& field = find<QSpinBox>("size " + name);
        field.selectAll();
        QTest::keyClicks(&field, value);
        QTest::keyClick(&field, Qt::Key_Return);
        settle();
    }

private slots:
    void draggingReorders() {
        openMatmul();
        drag(tree(), loop("k"), loop("i"));
        settle();
        QCOMPARE(loops(), "k i j");
        drag(tree(), loop("k"), loop("i"));
        settle();
        QCOMPARE(steps(), "reorder k i j; reorder i k");
    }

    void droppingOnASiblingFuses() {
        choose("Sharpen: two passes to fuse");
        drag(tree(), loop("i@2"), loop("i"));
        settle();
        QCOMPARE(loops(), "i j j@2");
    }

    void theKeyboardMovesLoopsToo() {
        openMatmul();
        press("Alt+1");
        QVERIFY(tree().hasFocus());
        for (const char* key : {"Home", "Down", "Down"})
            press(key);
        QCOMPARE(window->selection().loop(), "k");
        press("Ctrl+Up");
        press("Ctrl+Up");
        QCOMPARE(loops(), "k i j");
    }

    void eachLoopHasItsKindAndTheReason() {
        const auto kind = [this](const std::string& name) { return loop(name).siblingAtColumn(LoopModel::KindColumn); };
        openMatmul();
        EVENTUALLY(kind("i").data() == "parallel");
        QCOMPARE(kind("k").data().toString(), "reduction");
        choose("Wavefront: an order that is refused");
        EVENTUALLY(kind("r").data() == "sequential");
        QVERIFY(kind("r").data(Qt::ToolTipRole).toString().contains("A["));
        QVERIFY(loop("r").data(Qt::ToolTipRole).toString().contains("A["));
    }

    void theTreeShowsTheMappingBesideADevicesCode() {
        openMatmul("tile i=8 j=8; bind i_i item.y");
        const auto placeOf = [&](const char* name) { return loop(name).data(LoopModel::PlaceRole).toString(); };
        QCOMPARE(placeOf("j_o"), "");
        find<ResultView>().tools()->findChild<QTabBar*>()->setCurrentIndex(
            Target::source(Device::Kind::OpenCl).index());
        EVENTUALLY(placeOf("j_o") == "group.x");
        QCOMPARE(placeOf("i_o"), "group.y");
        QCOMPARE(placeOf("i_i"), "");
        QCOMPARE(loop("i_i").data(LoopModel::DetailRole).toStringList(), QStringList{"bind item.y"});
    }

    void peeledCopiesAreShownButTakeNoSteps() {
        openMatmul("peel j first 1\n");
        QCOMPARE(loops(), "i j k");
        const QModelIndex copy = loop("j").siblingAtRow(0);
        QCOMPARE(copy.data().toString(), "j");
        QCOMPARE(copy.data(LoopModel::DetailRole).toStringList(), QStringList{"peeled"});
        QVERIFY(result().text().contains("peeled"));
        drag(tree(), loop("j"), copy);
        settle();
        QCOMPARE(steps(), "peel j first 1");
    }

    void theMenuGreysRefusedStepsWithTheReason() {
        openMatmul();
        QMenu* menu = contextMenu(tree().viewport(), tree().visualRect(loop("k")).center());
        QVERIFY(menu != nullptr);
        QVERIFY(!entry(menu, "parallel k")->isEnabled());
        QVERIFY(entry(menu, "parallel k")->text().contains("C["));
        const QString reason = QTextDocumentFragment::fromHtml(entry(menu, "parallel k")->toolTip()).toPlainText();
        QVERIFY2(entry(menu, "parallel k")->text().endsWith(reason.right(20)), qPrintable(reason));
        QVERIFY(menu->geometry().right() <= menu->screen()->availableGeometry().right());
        QTest::mouseClick(menu, Qt::LeftButton, {}, menu->actionGeometry(entry(menu, "strip k")).center());
        settle();
        QCOMPARE(loops(), "i j k_o k_i");
    }

    void theCodeHasTheMenuToo() {
        openMatmul();
        for (const auto& [editor, line] : {std::pair(&source(), 2), std::pair(&result(), 1)}) {
            QMenu* menu = contextMenu(editor->viewport(), editor->pointOfLine(line));
            QVERIFY(menu != nullptr);
            QVERIFY(entry(menu, "parallel j")->isEnabled());
            menu->close();
        }
    }

    void aMenuOutlastsTheDialogOfItsEntry() {
        openMatmul();
        const QPointer<QMenu> menu = contextMenu(result().viewport(), result().pointOfLine(1));
        QVERIFY(menu);
        bool outlasted = false;
        QEventLoop loop;
        onNextDialog([&](QWidget* dialog) {
            QTimer::singleShot(300, dialog, [&, dialog] {
                outlasted = !menu.isNull();
                dialog->close();
                loop.quit();
            });
        });
        // From inside an event loop, as it is that which deletes objects.
        QTimer::singleShot(0, this, [&] {
            menu->setActiveAction(entry(menu, "Save This Code"));
            QTest::keyClick(menu, Qt::Key_Return);
        });
        loop.exec();
        QVERIFY(outlasted);
        EVENTUALLY(menu.isNull());
    }

    void hoveringHighlightsEverywhere() {
        using enum CodeEditor::Mark;
        openMatmul("tile i=8 j=8\n");
        moveMouse(tree().viewport(), tree().visualRect(loop("j_i")).center());
        QCOMPARE(source().marked(Highlighted), std::vector{2});
        QVERIFY(result().text(result().marked(Highlighted).at(0)).contains("j_i"));
        moveMouse(source().viewport(), source().pointOfLine(1));
        QCOMPARE(window->selection().highlight().loops, (std::set<std::string>{"i_o", "i_i"}));
        moveMouse(source().viewport(), source().pointOfLine(4));
        QVERIFY(result().text(result().marked(Highlighted).at(0)).contains("+="));
        auto& fit = find<CacheFitView>();
        moveMouse(fit.surface(), fit.pointOfRow(4));
        QCOMPARE(source().marked(Highlighted), std::vector{3});
    }

    void tabsShowCopyAndSaveEachTarget() {
        openMatmul("tile i=8 j=8\n");
        auto* tabs = window->findChild<QWidget*>("result")->findChild<QTabBar*>();
        QTest::mouseClick(tabs, Qt::LeftButton, {}, tabs->tabRect(1).center());
        settle();
        QVERIFY(result().text().contains("void matmul(") && result().text().contains("j_o"));
        press("Ctrl+T");
        QVERIFY(result().text().contains("kernel") && result().text().contains("global"));
        result().setFocus();
        press("Ctrl+Shift+C");
        QCOMPARE(QApplication::clipboard()->text(), result().text());
        answerWithFile("saved");
        result().parentWidget()->actions().last()->trigger();
        QCOMPARE(read("saved.cl"), result().text().toUtf8());
    }

    void cacheFitFollowsTheSizes() {
        openMatmul();
        for (const char* name : {"n", "m", "p"})
            setSize(name, "64");
        QCOMPARE(loop("k").siblingAtColumn(LoopModel::TripsColumn).data().toString(), "×64");
        auto& fit = find<CacheFitView>();
        QCOMPARE(fit.chart().rows.at(0).bars.at(0).value(), 3 * 64 * 64 * 4);
        QCOMPARE(fit.chart().columns.at(0).kind, Chart::Kind::Modelled);
        fit.tools()->findChild<QComboBox*>()->setCurrentIndex(1);
        QCOMPARE(fit.chart().rows.at(0).bars.at(0).value(), (64 + 64 + 64 * 64) * 4);

        QVERIFY(fit.exported("csv").contains("\r\ni,iteration,B,16384,yes,"));
        QVERIFY(fit.exported("svg").contains("Modelled"));
        QVERIFY(QImage::fromData(fit.exported("png")).width() > 700);
    }

    void aPinnedVariantStandsBesideTheShownOne() {
        openMatmul("reorder i k j\n");
        const QString pinnedCode = result().text();
        auto& pinned = find<PinnedView>();
        QVERIFY(!pinned.isVisible());
        press("Ctrl+P");
        typeStep("strip j 8");
        QCOMPARE(pinned.editor().text(), pinnedCode);
        QVERIFY(result().text() != pinnedCode);
        for (const CodeEditor* editor : {&pinned.editor(), &result()})
            EVENTUALLY(!editor->viewport()->visibleRegion().isEmpty());
        EVENTUALLY(!pinned.editor().marked(CodeEditor::Mark::Changed).empty());
        document().measurements().whenReady([] {});
        EVENTUALLY(find<Note>("comparison").text().contains("CPU: pinned "));
        QVERIFY(!find<Note>("comparison").text().contains("pinned ,"));
        document().measurements().conceal(true);
        QCOMPARE(find<Note>("comparison").text(), "Pinned: reorder i k j");
        document().measurements().conceal(false);
        press("Ctrl+Z");
        press("Ctrl+Z");
        QVERIFY(!pinned.isVisible());
    }
};

LOOPSCOPE_SUITE(WindowLoopsTest, QApplication)
#include "window_loops_test.moc"
