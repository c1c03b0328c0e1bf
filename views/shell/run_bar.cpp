#include "shell/run_bar.h"

#include "common/theme.h"
#include "connections/connections_button.h"
#include "document/document.h"
#include "document/figure_text.h"
#include "document/text.h"
#include "profiles/profile_chooser.h"
#include "shell/missing_tools_button.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QEvent>
#include <QLabel>
#include <QSpinBox>
#include <QToolButton>

namespace loopscope::views {

RunBar::RunBar(Document& document, QAction* options)
    : document_(document), resetSizes_(addAction(icon("reset"), tr("Default S&izes"))) {
    setWindowTitle(tr("Sizes and Devices"));
    insertSeparator(resetSizes_);
    addSeparator();
    afterDevices_ = addWidget(new ConnectionsButton(document.measurements()));
    addWidget(new ProfileChooser(document));
    addAction(options);
    options->setToolTip(tr("Options: include folders, macros, compiler flags, threads and data"));
    resetSizes_->setToolTip(tr("Choose sizes at which the original takes about 0.1 s"));
    connect(resetSizes_, &QAction::triggered, this,
            [this] { document_.edit(tr("default sizes"), [](Draft& draft) { draft.sizes.clear(); }); });
    connect(&document, &Document::sizesChanged, this, &RunBar::followSizes);
    connect(&document, &Document::shown, this, &RunBar::followSizes);
    connect(&document.measurements(), &Measurements::devicesChanged, this, &RunBar::followDevices);
    connect(&document.measurements(), &Measurements::choiceChanged, this, &RunBar::followChoice);
    connect(&document, &Document::shown, this, &RunBar::followChoice);
}

void RunBar::followSizes() {
    std::vector<std::string> names;
    if (const Kernel* kernel = document_.kernel())
        for (const Variable& variable : kernel->variables)
            if (document_.sizes().contains(variable.name))
                names.push_back(variable.name);
    if (std::exchange(names_, names) != names) {
        qDeleteAll(std::exchange(sizeItems_, {}));
        fields_.clear();
        for (const std::string& name : names)
            addField(name);
    }
    for (const auto& [name, field] : fields_) {
        const QSignalBlocker quiet(field);
        const auto value = static_cast<int>(std::clamp<std::int64_t>(document_.sizes().at(name), INT_MIN, INT_MAX));
        const bool fixed = document_.replay().boundSizes.contains(name);
        // What is half typed stays.
        if (field->value() != value && !(field->hasFocus() && field->cleanText().toInt() != field->value())) {
            field->setMinimum(std::min(value, 0));
            field->setValue(value);
        }
        field->setEnabled(!fixed);
        field->setToolTip(fixed ? tr("A step, or the shape of a loaded array, has fixed this size.")
                                : tr("The size at which times and cache fit are found"));
        field->setFixedWidth(field->fontMetrics().horizontalAdvance(QString::number(std::max(value, 1000))) + 30);
    }
    resetSizes_->setEnabled(!document_.draft().sizes.empty());
    fitDevices();
}

void RunBar::addField(const std::string& name) {
    auto* field = new QSpinBox;
    field->setObjectName("size " + toQt(name));
    field->setAccessibleName(tr("Size %1").arg(toQt(name)));
    field->setRange(0, INT_MAX);
    field->setKeyboardTracking(false);
    field->setStepType(QAbstractSpinBox::AdaptiveDecimalStepType);
    connect(field, &QSpinBox::valueChanged, this, [this, name](int value) {
        // The others stay as they are shown, where they would otherwise be chosen anew.
        Values sizes = document_.draft().sizes;
        sizes.merge(Values(document_.sizes()));
        sizes[name] = value;
        document_.edit(tr("change size"), [&](Draft& draft) { draft.sizes = sizes; });
    });
    auto* label = new QLabel(toQt(name));
    label->setFont(codeFont());
    auto* pair = new QWidget;
    auto* row = new QHBoxLayout(pair);
    row->setContentsMargins(4, 0, 2, 0);
    row->setSpacing(4);
    row->addWidget(label);
    row->addWidget(field);
    pair->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    sizeItems_ << insertWidget(resetSizes_, pair);
    fields_[name] = field;
}

void RunBar::followDevices() {
    qDeleteAll(std::exchange(deviceItems_, {}));
    Measurements& measurements = document_.measurements();
    for (const Device& device : measurements.localDevices()) {
        constexpr int nameWidth = 190;
        auto* box = new QCheckBox(plainLabel(fontMetrics().elidedText(shortName(device), Qt::ElideMiddle, nameWidth)));
        box->setObjectName("device " + toQt(device.id));
        box->setAccessibleName(tr("Measure on %1").arg(shortName(device)));
        box->setToolTip(plainTip(describe(device)));
        connect(box, &QCheckBox::toggled, this, [&measurements, device](bool on) { measurements.choose(device, on); });
        deviceItems_ << insertWidget(afterDevices_, box);
    }
    if (const std::vector<MissingTool> missing = missingTools(measurements.localDevices()); !missing.empty())
        deviceItems_ << insertWidget(afterDevices_, missingToolsButton(missing, document_.advisor()));
    followChoice();
}

void RunBar::followChoice() {
    const Measurements& measurements = document_.measurements();
    for (const Device& device : measurements.devices()) {
        if (auto* box = findChild<QCheckBox*>("device " + toQt(device.id))) {
            const QSignalBlocker quiet(box);
            box->setChecked(measurements.isChosen(device) && measurements.canRun(device));
            box->setEnabled(measurements.canRun(device));
            box->setProperty("canRun", box->isEnabled());
        }
    }
    fitDevices();
}

void RunBar::fitDevices() {
    if (!isVisible())
        return;
    QList<QToolBar*> others = window()->findChildren<QToolBar*>(Qt::FindDirectChildrenOnly);
    others.removeIf([this](const QToolBar* bar) { return bar == this || !bar->isVisible(); });
    const auto widthOf = [this](QAction* item) {
        return widgetForAction(item)->sizeHint().width() + layout()->spacing();
    };
    const auto boxOf = [this](QAction* item) { return qobject_cast<QCheckBox*>(widgetForAction(item)); };
    const auto roomWith = [&](Qt::ToolButtonStyle buttons) {
        constexpr int margins = 16;
        int room = window()->width() - margins;
        for (QToolBar* bar : others) {
            if (bar->objectName() == "stepBar")
                bar->setToolButtonStyle(buttons);
            bar->layout()->invalidate();
            room -= bar->sizeHint().width();
        }
        for (QAction* item : actions())
            room -= widthOf(item);
        return room;
    };

    QList<QAction*> yielding; // The first is the first to go.
    int untickedWidth = 0;
    for (const bool ticked : {true, false})
        for (QAction* item : deviceItems_)
            if (const QCheckBox* box = boxOf(item); box != nullptr && box->isChecked() == ticked) {
                yielding.prepend(item);
                untickedWidth += ticked || box->hasFocus() ? 0 : widthOf(item);
            }
    int room = roomWith(Qt::ToolButtonTextBesideIcon);
    if (room + untickedWidth < 0)
        room = roomWith(Qt::ToolButtonIconOnly);
    for (QAction* item : yielding) {
        QCheckBox* box = boxOf(item);
        const bool givesWay = room < 0 && !box->hasFocus();
        room += givesWay ? widthOf(item) : 0;
        item->setVisible(!givesWay);
        box->setEnabled(box->property("canRun").toBool()); // The action has just passed on its own state.
    }
}

void RunBar::showEvent(QShowEvent* event) {
    QToolBar::showEvent(event);
    window()->installEventFilter(this);
    fitDevices();
}

bool RunBar::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() == QEvent::Resize && watched == window())
        fitDevices();
    return QToolBar::eventFilter(watched, event);
}

} // namespace loopscope::views
