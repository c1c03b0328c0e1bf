// The GLSL and Assembly tabs, the Code size view and device profiles.
#include "code_size/code_size_view.h"
#include "common/chart_painter.h"
#include "common/note.h"
#include "common/theme.h"
#include "device/size_limit_layer.h"
#include "profiles/profile_chooser.h"
#include "profiles/profile_dialog.h"
#include "results/loop_margin.h"
#include "views/window_suite.h"

#include <QComboBox>
#include <QMenu>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QUndoStack>

using namespace loopscope;
using namespace loopscope::test;

class WindowSizeTest : public WindowSuite {
    Q_OBJECT

    const Chart& chart() const { return find<CodeSizeView>().chart(); }
    const Chart::Bar& profileBar(int row) const { return chart().rows.at(row).bars.back(); }

    void pickProfile(const QString& title) const {
        QMenu* menu = find<ProfileChooser>().menu();
        emit menu->aboutToShow();
        const QList<QAction*> actions = menu->actions();
        (*std::ranges::find(actions, title, &QAction::text))->trigger();
    }

private slots:
    void showsGlsl() {
        openMatmul();
        window->selection().setTarget(Target::source(Device::Kind::Vulkan));
        EVENTUALLY(result().text().contains("#version"));
    }

    void assemblyLinksToLoops() {
        openMatmul("jam i 8\njam j 8");
        window->selection().setTarget(Target::assembly());
        EVENTUALLY(result().text().contains("loopscope_kernel:"));
        QVERIFY(result().text().contains("remainder"));
        const std::vector<int> spills = markedSpills(result());
        QVERIFY(!spills.empty());
        QCOMPARE(std::ssize(spills), result().text().count("SPILL"));

        window->selection().setHighlight(Highlight::ofLoop(document().program(), "k"));
        const std::vector<int> lines = result().marked(CodeEditor::Mark::Highlighted);
        QVERIFY(lines.size() > 10);
        for (const int line : lines)
            QVERIFY(result().text(line).contains("// k"));
        window->selection().setHighlight({});
        emit result().hovered(lines.back());
        QVERIFY(window->selection().highlight().loops.contains("k"));

        window->selection().setTarget(Target::c());
        EVENTUALLY(result().text().contains("for ("));
        QVERIFY(markedSpills(result()).empty());
    }

    void aProfileShowsItsBudgetWithoutMeasuring() {
        openMatmul("unroll k 64");
        pickProfile("Fictional phone");
        settle();
        EVENTUALLY(!chart().columns.empty() && profileBar(1).faulty && profileBar(0).value() > 0);
        QCOMPARE(find<QComboBox>("size measure").currentText(), "Source");
        const Chart::Column column = chart().columns.back();
        QCOMPARE(column.title, "Fictional phone");
        QVERIFY(profileBar(0).value() < column.rules.at(0).value && column.rules.at(0).value < profileBar(1).value());
        QVERIFY(!profileBar(0).faulty);
        QVERIFY(find<Note>("size problems").text().contains("budget"));

        document().undoStack().undo();
        settle();
        QCOMPARE(find<ProfileChooser>().text(), "No profile");
        EVENTUALLY(find<Note>("size problems").text().isEmpty());
    }

    void narrowColumnsKeepTheirHeadings() {
        Chart narrow{.rows = {{.label = "unroll k 64", .bars = std::vector<Chart::Bar>(4)}}};
        for (const char* title : {"CPU", "PoCL (software)", "Vulkan llvmpipe (software)", "Fictional phone"})
            narrow.columns.push_back({.title = title, .rules = {{"budget", 1}}});
        const ChartPainter painter(narrow, {QFontMetrics(smallFont()).horizontalAdvance("(software)") * 6, 200});
        for (std::size_t column = 0; column < narrow.columns.size(); ++column)
            QCOMPARE(painter.headingOf(column).join(' '), narrow.columns[column].title);
    }

    void countsComeWithMeasurements() {
        measuring = true;
        openKernel("void f(float X[4096]) { for (int i = 0; i < 4095; i++) X[i] += 1; }", "unroll i 8");
        EVENTUALLY(!chart().columns.empty() && chart().rows.at(1).bars[0].parts.size() == 2);
        find<QComboBox>("size measure").setCurrentText("Instructions");
        QCOMPARE(chart().unit, Chart::Unit::Count);
        QVERIFY(chart().rows.at(1).bars[0].value() > 5);
    }

    void editingAProfileChangesTheVerdict() {
        const FreshFolders folders;
        openMatmul();
        pickProfile("Fictional phone");
        settle();
        ProfileDialog dialog(document(), window.get());
        dialog.show();
        auto& editor = *dialog.findChild<QPlainTextEdit*>();
        const QList<QPushButton*> buttons = dialog.findChildren<QPushButton*>();
        QPushButton& save = **std::ranges::find(buttons, "&Save", &QPushButton::text);
        const QString text = editor.toPlainText();

        editor.setPlainText("colour = red\n" + text);
        QVERIFY(dialog.findChild<Note*>()->text().startsWith("Line 1: "));
        QVERIFY(!save.isEnabled());

        editor.setPlainText(QString(text).replace("buffer_range = 1G", "buffer_range = 64"));
        save.click();
        QVERIFY(QFile::exists(QString::fromStdString(userProfilePath("fictional-phone"))));
        EVENTUALLY(find<Note>("size problems").text().contains("allows 64 bytes. It would fit at"));
    }
};

LOOPSCOPE_SUITE(WindowSizeTest, QApplication)
#include "window_size_test.moc"
