#include "connections/connections_dialog.h"

#include "common/note.h"
#include "connections/checkup_panel.h"
#include "connections/machine_form.h"
#include "document/connections.h"
#include "document/handover.h"
#include "document/text.h"

#include <QDialogButtonBox>
#include <QGridLayout>
#include <QListWidget>
#include <QPushButton>

namespace loopscope::views {

ConnectionsDialog::ConnectionsDialog(Connections& connections, QWidget* parent, const std::string& name)
    : QDialog(parent), connections_(connections), machines_(new QListWidget), form_(new MachineForm),
      panel_(new CheckupPanel), verdict_(new Note), test_(new QPushButton),
      save_(new QPushButton(tr("Sa&ve Untested"))), remove_(new QPushButton(icon("delete"), tr("&Remove"))) {
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("Connected Devices"));
    machines_->setObjectName("machines");
    machines_->setAccessibleName(tr("Connected machines"));
    machines_->setFixedWidth(180);
    verdict_->setObjectName("connectionVerdict");
    test_->setObjectName("testConnection");
    save_->setObjectName("saveConnection");
    remove_->setObjectName("removeConnection");
    remove_->setAutoDefault(false);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    buttons->addButton(test_, QDialogButtonBox::ActionRole);
    buttons->addButton(save_, QDialogButtonBox::ActionRole);

    auto* grid = new QGridLayout(this);
    grid->setHorizontalSpacing(12);
    grid->addWidget(machines_, 0, 0, 3, 1);
    grid->addWidget(form_, 0, 1);
    grid->addWidget(panel_, 1, 1);
    grid->addWidget(verdict_, 2, 1);
    grid->addWidget(remove_, 3, 0);
    grid->addWidget(buttons, 3, 1);
    grid->setRowStretch(1, 1);
    test_->setDefault(true);
    resize(860, 600);

    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(machines_, &QListWidget::currentItemChanged, this, [this](const QListWidgetItem* item) {
        if (item != nullptr)
            present(item->data(Qt::UserRole).toString().toStdString());
    });
    connect(form_, &MachineForm::edited, this, [this] {
        stopTest();
        verdict_->say({});
    });
    connect(test_, &QPushButton::clicked, this, [this] { isTesting() ? stopTest() : test(); });
    connect(save_, &QPushButton::clicked, this, [this] {
        if (const std::optional<RemoteMachine> machine = entered())
            save(*machine, tr("%1 is saved."));
    });
    connect(remove_, &QPushButton::clicked, this, &ConnectionsDialog::remove);
    connect(&connections, &Connections::changed, this, [this] { list(opened_); });
    connections.refresh();
    list(name);
    present(name);
    form_->setFocus();
}

void ConnectionsDialog::list(const std::string& current) {
    const QSignalBlocker quiet(machines_);
    machines_->clear();
    for (const auto& [name, standing] : connections_.machines()) {
        auto* item = new QListWidgetItem(icon(standing.failure ? "warning" : "connect"), toQt(name), machines_);
        item->setData(Qt::UserRole, toQt(name));
        if (standing.failure)
            item->setToolTip(plainTip(textOf(*standing.failure)));
        if (name == current)
            machines_->setCurrentItem(item);
    }
    auto* fresh = new QListWidgetItem(tr("+ New machine"), machines_);
    if (!connections_.machines().contains(current))
        machines_->setCurrentItem(fresh);
}

void ConnectionsDialog::present(const std::string& name) {
    stopTest();
    opened_ = name;
    const Result<RemoteMachine> machine = name.empty() ? RemoteMachine() : loadMachine(name);
    form_->present(machine ? *machine : RemoteMachine{.name = name});
    panel_->invite();
    const auto standing = connections_.machines().find(name);
    const bool hasFailed = standing != connections_.machines().end() && standing->second.failure;
    verdict_->say(hasFailed ? textOf(*standing->second.failure) : "", &Colors::error);
    showButtons();
}

std::optional<RemoteMachine> ConnectionsDialog::entered() {
    const Result<RemoteMachine> machine = form_->machine();
    if (!machine)
        verdict_->say(textOf(machine.failure()), &Colors::error);
    else if (machine->name != opened_ && std::ranges::count(machineNames(), machine->name) > 0)
        verdict_->say(tr("There is a machine %1 already. Give this one another name.").arg(toQt(machine->name)),
                      &Colors::error);
    else
        return *machine;
    return std::nullopt;
}

void ConnectionsDialog::test() {
    const std::optional<RemoteMachine> machine = entered();
    if (!machine)
        return;
    verdict_->say({});
    const auto report = [this, round = ++round_](const Checkup& soFar) {
        postTo(this, [this, round, soFar] {
            if (round == round_)
                panel_->present(soFar);
        });
    };
    tester_.run([machine, report](const std::stop_token& stop) { return checkMachine(*machine, stop, report); },
                [this, machine](const Checkup& checkup) {
                    panel_->present(checkup);
                    if (checkup.passed())
                        save(*machine,
                             tr("%1 works, and is saved. Its devices are in the toolbar's menu of all devices."));
                    else if (checkup.isOver(Checkup::Stage::Drivers))
                        save(*machine, tr("%1 is saved, though a device failed the trial."));
                    else
                        verdict_->say(tr("The test failed, so nothing was saved."), &Colors::error);
                    showButtons();
                });
    showButtons();
}

void ConnectionsDialog::stopTest() {
    if (!isTesting())
        return;
    ++round_;
    tester_.cancel();
    panel_->invite();
    showButtons();
}

void ConnectionsDialog::save(const RemoteMachine& machine, const QString& words) {
    const auto saved = attempt([&] {
        connections_.save(machine, std::string(opened_));
        opened_ = machine.name;
        return true;
    });
    list(opened_);
    verdict_->say(saved ? words.arg(toQt(machine.name)) : textOf(saved.failure()),
                  saved ? &Colors::good : &Colors::error);
    showButtons();
}

void ConnectionsDialog::remove() {
    const std::string name = opened_;
    const auto removed = attempt([&] { return connections_.remove(name), true; });
    // The form keeps its settings, so a slip is undone by saving them again.
    if (removed)
        opened_.clear();
    verdict_->say(removed ? tr("%1 is removed. Its settings stay in the form until you leave it.").arg(toQt(name))
                          : textOf(removed.failure()),
                  removed ? &Colors::faint : &Colors::error);
    showButtons();
}

void ConnectionsDialog::showButtons() {
    test_->setText(isTesting() ? tr("S&top") : opened_.empty() ? tr("&Test and Add") : tr("&Test and Save"));
    save_->setEnabled(!isTesting());
    remove_->setEnabled(!opened_.empty() && !isTesting());
}

} // namespace loopscope::views
