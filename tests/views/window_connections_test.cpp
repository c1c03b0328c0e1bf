// Connected devices in the window, through a stand-in for adb.
#include "window_suite.h"

#include "common/note.h"
#include "connections/checkup_panel.h"
#include "connections/connections_button.h"
#include "connections/connections_dialog.h"
#include "document/cache_study.h"
#include "document/figure_text.h"
#include "support/far_side.h"
#include "tuning/tune_view.h"

#include <QCheckBox>
#include <QComboBox>
#include <QLineEdit>
#include <QMenu>
#include <QPushButton>
#include <QSpinBox>
#include <QTabBar>

#include <csignal>

using namespace loopscope;
using namespace loopscope::test;

class WindowConnectionsTest : public WindowSuite {
    Q_OBJECT

    std::unique_ptr<FarSide> far_;

    Measurements& measurements() const { return document().measurements(); }
    const Device* phone() const { return findDevice(measurements().devices(), "phone/cpu"); }
    Figure phoneFigure() const {
        return phone() != nullptr ? measurements().figure(document().replay().stages[0], *phone()) : Figure();
    }
    bool hasPhoneTime() const { return !phoneFigure().stale && phoneFigure().timing() != nullptr; }

    void openSmallKernel() {
        openMatmul();
        document().edit("sizes", [this](Draft& draft) {
            for (const auto& [name, size] : document().sizes())
                draft.sizes[name] = 24;
        });
        measuring = true;
        measurements().measureAgain();
        EVENTUALLY(!measurements().devices().empty());
    }

    /// Ticks only its CPU.
    void connectPhone() {
        openSmallKernel();
        saveMachine(FarSide::overAdb());
        measurements().connections().refresh();
        EVENTUALLY(phone() != nullptr);
        for (const Device& device : measurements().devices())
            measurements().choose(device, device.id == "phone/cpu");
        EVENTUALLY(hasPhoneTime());
    }

private slots:
    void initTestCase() { far_ = std::make_unique<FarSide>(); }

    void oneDialogAddsAPhoneAndRemovesIt() {
        openSmallKernel();
        find<QAction>("connectedDevices").trigger();
        auto& dialog = find<ConnectionsDialog>();
        auto& address = find<QComboBox>("machineAddress");
        auto& verdict = find<Note>("connectionVerdict");
        auto& test = find<QPushButton>("testConnection");
        address.setEditText("-oProxyCommand=x");
        test.click();
        QVERIFY(verdict.text().contains("is no host"));

        address.setEditText({});
        find<QComboBox>("machineLink").setCurrentIndex(1);
        EVENTUALLY(address.currentText() == FarSide::serial);
        address.setEditText("LOCKED");
        test.click();
        EVENTUALLY(!dialog.isTesting());
        QVERIFY(find<CheckupPanel>().toPlainText().contains("allow USB debugging"));
        QVERIFY(machineNames().empty());

        address.setEditText(FarSide::serial);
        find<QLineEdit>("machineName").setText("phone");
        test.click();
        EVENTUALLY(!dialog.isTesting());
        QVERIFY2(verdict.text().contains("phone works"), qPrintable(find<CheckupPanel>().toPlainText()));
        EVENTUALLY(hasPhoneTime());
        QCOMPARE(shortName(*phone()), "phone: CPU");
        QVERIFY(phoneFigure().measurement()->verified);
        QTRY_VERIFY(window->findChild<QAction*>("device phone/cpu") != nullptr);
        QVERIFY(find<QAction>("device phone/cpu").isChecked());

        find<QPushButton>("removeConnection").click();
        QVERIFY(machineNames().empty());
        QVERIFY(phone() == nullptr);
        EVENTUALLY(far_->processes().isEmpty());
    }

    void theCacheModelFollowsTheTickedProcessor() {
        connectPhone();
        QCOMPARE(document().cacheStudy().machine(), "phone");
        QCOMPARE(document().cacheStudy().caches(), phone()->host.caches);
        measurements().choose({.id = "cpu"}, true);
        QCOMPARE(document().cacheStudy().machine(), "");
    }

    void aNewNameKeepsTheTicks() {
        connectPhone();
        RemoteMachine renamed = FarSide::overAdb();
        renamed.name = "tablet";
        measurements().connections().save(renamed, "phone");
        EVENTUALLY(findDevice(measurements().devices(), "tablet/cpu") != nullptr);
        QCOMPARE(measurements().chosenDevices().size(), 1);
        QCOMPARE(measurements().chosenDevices()[0].id, "tablet/cpu");
        QCOMPARE(machineNames(), std::vector<std::string>{"tablet"});
        removeMachine("tablet");
    }

    void aFigureComesBackWithTheLink() {
        connectPhone();
        writeScript(far_->setting("unplugged"), {});
        kill(far_->runner(), SIGKILL);
        measurements().measureAgain();
        EVENTUALLY(!phoneFigure().stale && faultText(phoneFigure()) == "✗ no connection");
        QVERIFY(QFile::remove(far_->setting("unplugged")));
        EVENTUALLY(hasPhoneTime());
    }

    void otherSettingsAndColdCachesAreOtherFigures() {
        connectPhone();
        find<QAction>("coldCaches").trigger();
        QVERIFY(!hasPhoneTime());
        EVENTUALLY(hasPhoneTime());
        QVERIFY(describe(phoneFigure()).contains("cold caches"));

        RemoteMachine changed = FarSide::overAdb();
        changed.compiler = "cc";
        measurements().connections().save(changed);
        EVENTUALLY(hasPhoneTime());
        QVERIFY(describe(phoneFigure()).contains("It was built on this machine"));
    }

    void aSustainedRunShowsItsBurst() {
        connectPhone();
        document().edit("sustain", [](Draft& draft) { draft.running.pacing.sustainSeconds = 0.3; });
        EVENTUALLY(find<Note>("drift").text().contains("phone: CPU: burst"));
        find<QAction>("coolDown").trigger();
        QCOMPARE(document().draft().running.pacing.coolDownSeconds, 15);
        EVENTUALLY(measurements().status().doing.contains("Cooling down"));
    }

    void eachTickedDeviceGetsItsSearch() {
        connectPhone();
        measurements().choose({.id = "cpu"}, true);
        find<QCheckBox>("tuneTickedToo").setChecked(true);
        find<QSpinBox>("tuneBudget").setValue(1);
        auto& view = find<TuneView>();
        view.start({});
        EVENTUALLY(!view.isBusy());
        for (int tab = 0; const char* id : {"cpu", "phone/cpu"}) {
            find<QTabBar>("tuneDevices").setCurrentIndex(tab++);
            QCOMPARE(view.search()->device.id, id);
            QVERIFY(!view.search()->finalists.empty());
        }
        QCOMPARE(find<QTabBar>("tuneDevices").tabText(1), "✓ phone: CPU");
    }
};

LOOPSCOPE_SUITE(WindowConnectionsTest, QApplication)
#include "window_connections_test.moc"
