#include "connections/connections_button.h"

#include "common/theme.h"
#include "connections/connections_dialog.h"
#include "document/figure_text.h"
#include "document/measurements.h"
#include "document/text.h"

#include <QMenu>

namespace loopscope::views {

void openConnectionsDialog(Measurements& measurements, QWidget* window, const std::string& name) {
    (new ConnectionsDialog(measurements.connections(), window, name))->open();
}

ConnectionsButton::ConnectionsButton(Measurements& measurements) : measurements_(measurements) {
    setObjectName("connections");
    setAccessibleName(tr("All devices"));
    setAutoRaise(true);
    setPopupMode(InstantPopup);
    setMenu(new QMenu(this));
    menu()->setToolTipsVisible(true);
    connect(menu(), &QMenu::aboutToShow, this, [this] {
        measurements_.connections().refresh();
        fillMenu();
    });
    connect(&measurements, &Measurements::choiceChanged, this, &ConnectionsButton::describeState);
    // Queued, as one of the menu's own actions may be the cause.
    connect(&measurements, &Measurements::devicesChanged, this, &ConnectionsButton::fillMenu, Qt::QueuedConnection);
    describeState();
}

void ConnectionsButton::describeState() {
    QStringList tip{tr("All devices, and connected servers and phones")};
    int ticked = 0;
    for (const Device& device : measurements_.chosenDevices())
        if (device.isRemote()) {
            ++ticked;
            tip << "✓ " + shortName(device);
        }
    bool anyFailed = false;
    for (const auto& [name, standing] : measurements_.connections().machines())
        if (standing.failure) {
            anyFailed = true;
            tip << textOf(*standing.failure);
        }
    setIcon(views::icon(anyFailed ? "warning" : "connect"));
    setText(ticked > 0 ? QString::number(ticked) : QString());
    setToolButtonStyle(ticked > 0 ? Qt::ToolButtonTextBesideIcon : Qt::ToolButtonIconOnly);
    setToolTip(plainTip(tip.join('\n')));
}

void ConnectionsButton::addTicks(const std::vector<Device>& devices) {
    for (const Device& device : devices) {
        QAction* tick = menu()->addAction(plainLabel(shortName(device)));
        tick->setObjectName("device " + toQt(device.id));
        tick->setToolTip(plainTip(describe(device)));
        tick->setCheckable(true);
        tick->setChecked(measurements_.isChosen(device) && measurements_.canRun(device));
        tick->setEnabled(measurements_.canRun(device));
        connect(tick, &QAction::toggled, this, [this, device](bool on) { measurements_.choose(device, on); });
    }
}

void ConnectionsButton::fillMenu() {
    menu()->clear();
    addTicks(measurements_.localDevices());
    menu()->addSeparator();
    for (const auto& [name, standing] : measurements_.connections().machines()) {
        addTicks(standing.devices);
        if (standing.isConnecting) {
            menu()->addAction(tr("Connecting to %1…").arg(toQt(name)))->setEnabled(false);
        } else {
            if (standing.devices.empty())
                menu()
                    ->addAction(views::icon("warning"), tr("%1 is not available…").arg(toQt(name)), this,
                                [this, machine = name] { openConnectionsDialog(measurements_, window(), machine); })
                    ->setToolTip(plainTip(standing.failure ? textOf(*standing.failure) : tr("It has no device.")));
            menu()
                ->addAction(views::icon("reset"), tr("Reconnect %1").arg(toQt(name)), this,
                            [this, machine = name] { measurements_.connections().reconnect(machine); })
                ->setObjectName("reconnect " + toQt(name));
        }
        menu()->addSeparator();
    }
    menu()->addAction(views::icon("connect"), tr("&Connect a Server or Phone…"), this,
                      [this] { openConnectionsDialog(measurements_, window()); });
}

} // namespace loopscope::views
