#include "connections/machine_form.h"

#include "common/theme.h"
#include "device/remote/shell.h"
#include "document/text.h"

#include <QComboBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QSpinBox>
#include <QToolButton>

namespace loopscope::views {
namespace {

using Link = RemoteMachine::Link;

QLabel* labelFor(QWidget* field, const char* id, const QString& caption) {
    field->setObjectName(id);
    auto* label = new QLabel(caption);
    label->setBuddy(field);
    label->setMinimumWidth(130);
    return label;
}

} // namespace

MachineForm::MachineForm()
    : link_(new QComboBox), addressLabel_(new QLabel), address_(new QComboBox), more_(new QToolButton),
      timeout_(new QSpinBox) {
    link_->addItems({tr("ssh: a server or a board"), tr("adb: an Android phone")});
    address_->setObjectName("machineAddress");
    address_->setEditable(true);
    address_->setInsertPolicy(QComboBox::NoInsert);
    addressLabel_->setBuddy(address_);
    auto* form = new QFormLayout(this);
    form->setContentsMargins({});
    form->addRow(labelFor(link_, "machineLink", tr("Connect &over")), link_);
    form->addRow(addressLabel_, address_);
    name_ = addLine(*form, "machineName", tr("&Name"), {});
    compiler_ = addLine(*form, "machineCompiler", tr("Cross-com&piler"), tr("Optional, such as aarch64-linux-gnu-gcc"),
                        Browse::File);
    ndk_ = addLine(*form, "machineNdk", tr("Android ND&K"), tr("Its folder; it builds the runner and the CPU kernels"),
                   Browse::Folder);

    auto* rare = new QWidget;
    auto* rareForm = new QFormLayout(rare);
    rareForm->setContentsMargins({});
    runner_ = addLine(*rareForm, "machineRunner", tr("Runner to cop&y"), tr("The one that suits"), Browse::File);
    runnerThere_ = addLine(*rareForm, "machineRunnerThere", tr("Runner t&here"), tr("None: one is copied"));
    launcher_ = addLine(*rareForm, "machineLauncher", tr("&Launcher"), tr("Starts the runner, as in taskset f0"));
    timeout_->setRange(2, 3600);
    timeout_->setSuffix(tr(" s"));
    timeout_->setToolTip(tr("After this long without a word from the machine, the link counts as lost."));
    rareForm->addRow(labelFor(timeout_, "machineTimeout", tr("T&ime-out")), timeout_);
    more_->setObjectName("machineMore");
    more_->setText(tr("&More Settings"));
    more_->setCheckable(true);
    more_->setAutoRaise(true);
    more_->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    more_->setArrowType(Qt::RightArrow);
    form->addRow(more_);
    form->addRow(rare);
    setTabOrder(ndk_, more_);
    rare->hide();
    setFocusProxy(address_);

    connect(more_, &QToolButton::toggled, rare, [this, rare](bool open) {
        rare->setVisible(open);
        more_->setArrowType(open ? Qt::DownArrow : Qt::RightArrow);
    });
    connect(link_, &QComboBox::currentIndexChanged, this, &MachineForm::followLink);
    connect(address_, &QComboBox::editTextChanged, this, [this](const QString& text) {
        name_->setPlaceholderText(toQt(usualNameFor({.address = text.toStdString()})));
        emit edited();
    });
    connect(timeout_, &QSpinBox::valueChanged, this, &MachineForm::edited);
    present({});
    followLink();
}

QLineEdit* MachineForm::addLine(QFormLayout& form, const char* id, const QString& caption, const QString& hint,
                                Browse browse) {
    auto* line = new QLineEdit;
    line->setPlaceholderText(hint);
    connect(line, &QLineEdit::textChanged, this, &MachineForm::edited);
    auto* row = new QHBoxLayout;
    row->addWidget(line);
    form.addRow(labelFor(line, id, caption), row);
    if (browse == Browse::No)
        return line;
    auto* button = new QToolButton;
    button->setIcon(icon("open"));
    button->setToolTip(tr("Browse"));
    button->setAccessibleName(button->toolTip());
    row->addWidget(button);
    connect(button, &QToolButton::clicked, this, [this, line, browse] {
        const QString path = browse == Browse::Folder ? QFileDialog::getExistingDirectory(this, {}, line->text())
                                                      : QFileDialog::getOpenFileName(this, {}, line->text());
        if (!path.isEmpty())
            line->setText(path);
    });
    return line;
}

Link MachineForm::link() const {
    return static_cast<Link>(link_->currentIndex());
}

void MachineForm::followLink() {
    const bool isSsh = link() == Link::Ssh;
    addressLabel_->setText(isSsh ? tr("Ho&st") : tr("&Serial number"));
    address_->lineEdit()->setPlaceholderText(isSsh ? tr("me@xeon, or a name from ~/.ssh/config")
                                                   : tr("As adb devices shows it"));
    const QString typed = address_->currentText();
    address_->clear();
    address_->setEditText(typed);
    lister_.cancel();
    if (!isSsh)
        offerPhones();
    emit edited();
}

void MachineForm::offerPhones() {
    lister_.run([](const std::stop_token& stop) { return attempt([&] { return device::attachedPhones(stop); }); },
                [this](const auto& phones) {
                    if (!phones || phones->empty())
                        return;
                    const QString typed = address_->currentText();
                    const QSignalBlocker quiet(typed.isEmpty() ? nullptr : address_);
                    for (const auto& [serial, model] : *phones) {
                        address_->addItem(toQt(serial));
                        address_->setItemData(address_->count() - 1, plainTip(toQt(model)), Qt::ToolTipRole);
                    }
                    address_->setEditText(typed.isEmpty() ? address_->itemText(0) : typed);
                });
}

void MachineForm::present(const RemoteMachine& machine) {
    const QSignalBlocker quiet(this);
    link_->setCurrentIndex(static_cast<int>(machine.link));
    address_->setEditText(toQt(machine.address));
    name_->setText(toQt(machine.name));
    compiler_->setText(toQt(machine.compiler));
    ndk_->setText(toQt(machine.ndk));
    runner_->setText(toQt(machine.runner));
    runnerThere_->setText(toQt(machine.runnerThere));
    launcher_->setText(toQt(shellText(machine.launcher)));
    timeout_->setValue(static_cast<int>(machine.silenceSeconds));
    more_->setChecked(!machine.runner.empty() || !machine.runnerThere.empty() || !machine.launcher.empty());
}

Result<RemoteMachine> MachineForm::machine() const {
    return attempt([this] {
        std::string address = address_->currentText().trimmed().toStdString();
        // People paste the whole command.
        if (const std::string word = wordOf(link()) + ' '; address.starts_with(word))
            address.erase(0, word.size());
        return *tidied({.name = name_->text().toStdString(),
                        .link = link(),
                        .address = address,
                        .compiler = compiler_->text().toStdString(),
                        .ndk = ndk_->text().toStdString(),
                        .runner = runner_->text().toStdString(),
                        .runnerThere = runnerThere_->text().toStdString(),
                        .launcher = *wordsOf(launcher_->text().toStdString()),
                        .silenceSeconds = static_cast<double>(timeout_->value())});
    });
}

} // namespace loopscope::views
