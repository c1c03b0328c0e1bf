// `amx` and `dot` in the window.
#include "document/advisor.h"
#include "document/document.h"
#include "document/figure_text.h"
#include "matrix_unit/badge.h"
#include "matrix_unit/meters.h"
#include "matrix_unit/register_map.h"
#include "shell/status_bar.h"
#include "steps/step_input.h"
#include "steps/step_numbers.h"
#include "window_suite.h"

#include <QCheckBox>
#include <QComboBox>
#include <QMenu>
#include <QPushButton>

using namespace loopscope;
using namespace loopscope::test;

class WindowMatrixUnitTest : public WindowSuite {
    Q_OBJECT

    /// From the menu whose title has those words, and at small sizes.
    void openExample(const QString& menuWords, const QString& name) {
        measuring = true;
        Measurements& measurements = document().measurements();
        measurements.measureAgain();
        EVENTUALLY(!measurements.devices().empty());
        QVERIFY(!find<QCheckBox>("device amx").isChecked());
        for (const QMenu* menu : find<QMenu>("examples").findChildren<QMenu*>())
            for (QAction* action : menu->actions())
                if (menu->title().remove('&').contains(menuWords) && action->text().startsWith(name + ':'))
                    action->trigger();
        QCOMPARE(document().files().name(), name + ".c");
        QVERIFY(!window->isWindowModified());
        document().edit("sizes", [](Draft& draft) { draft.sizes = {{"M", 40}, {"N", 50}, {"K", 130}}; });
        settle();
        press("F12");
    }

    bool isMeasured() const { return document().measurements().status().doing.isEmpty(); }

    std::ptrdiff_t countOf(RegisterMap::Role role) const {
        return std::ranges::count(find<RegisterMap>().registers(), role, &RegisterMap::Register::role);
    }

private slots:
    void anAmxExampleSaysWhetherAmxRan() {
        openExample("on AMX", "linear_bf16");
        QCOMPARE(steps(), "constant weights; amx i j k");
        QVERIFY(find<QCheckBox>("device amx").isChecked());
        QCOMPARE(document().measurements().chosenDevices().size(), 2U);
        EVENTUALLY(isMeasured() && window->findChild<RegisterMap*>());
        const Device& amx = *findDevice(document().measurements().devices(), "amx");
        QCOMPARE(find<Badge>("badge cpu").verdict(), amx.emulated ? "AMX did not run" : "✓ AMX ran");
        QCOMPARE(find<Badge>("badge amx").verdict(), amx.emulated ? "AMX emulated" : "✓ AMX ran");
        QVERIFY(find<Badge>("badge amx").reason().contains("✓ same results to rounding"));
        QVERIFY(find<StatusBar>().summary().contains(amx.emulated ? "AMX did not run" : "AMX ran"));
        QCOMPARE(find<Meters>("peakMeter").isHidden(), amx.emulated);
        for (const Stage& stage : document().replay().stages)
            QCOMPARE(document().measurements().figure(stage, amx).timing() == nullptr, amx.emulated);
        QCOMPARE(caveatSign(document().replay().stages[0].variant->program), "");
        QCOMPARE(caveatSign(*document().program()), "≈ ");
        QCOMPARE(countOf(RegisterMap::Role::Sums), 4);
        QCOMPARE(countOf(RegisterMap::Role::Free), 0);

        document().replaceStep(2, *document().advisor().parse("amx i j k block 1 2"));
        EVENTUALLY(window->findChild<RegisterMap*>() && countOf(RegisterMap::Role::Free) == 3);
        QCOMPARE(numbersOf(document().draft().history.entries[1].step).size(), 2U);
    }

    void aDotExampleHasItsPeakPackingAndLibrary() {
        openExample("Dot", "linear_int8");
        EVENTUALLY(isMeasured());
        QVERIFY(find<Badge>("badge cpu").verdict().startsWith("✓ AVX"));
        QVERIFY(find<Badge>("badge amx").isHidden() && find<QPushButton>("tickAmx").isHidden());
        QCOMPARE(find<Meters>("peakMeter").meters().size(), 1U);
        const auto& packing = find<Meters>("packingMeters").meters();
        QVERIFY(packing.size() == 2 && packing[0].value > packing[1].value);
        QVERIFY(find<StatusBar>().summary().contains("GOP/s") &&
                find<StatusBar>().summary().contains("of nominal peak"));
        QCOMPARE(find<Meters>("libraryMeters").meters().size(), 2U);

        find<QComboBox>("libraryIsa").setCurrentText("avx2");
        QVERIFY(find<Badge>("libraryBadge").isHidden());
        EVENTUALLY(!find<Badge>("libraryBadge").isHidden());
        QCOMPARE(find<Badge>("libraryBadge").verdict(), "AMX not used");
        QVERIFY(document().measurements().library()->library->isaCap.empty());
    }

    void otherKernelsGetAnInvitationAndAChecklist() {
        openMatmul();
        press("F12");
        QVERIFY(find<Badge>("matrixInvitation").isVisible() && find<Badge>("badge cpu").isHidden());
        typeStep("amx i j k");
        QVERIFY2(find<Banner>().text().contains("\n✓ ") && find<Banner>().text().contains("\n✗ "),
                 qPrintable(find<Banner>().text()));
        find<StepInput>().clear();
        typeStep("precision A bf16; precision B bf16; amx i j k");
        EVENTUALLY(window->findChild<RegisterMap*>());
        QVERIFY(find<Badge>("matrixInvitation").isHidden());
        find<QPushButton>("tickAmx").click();
        QVERIFY(document().measurements().isChosen({.id = "amx"}));
    }
};

LOOPSCOPE_SUITE(WindowMatrixUnitTest, QApplication)
#include "window_matrix_unit_test.moc"
