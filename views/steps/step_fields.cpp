#include "steps/step_fields.h"

#include "common/theme.h"
#include "document/text.h"
#include "steps/step_numbers.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QLineEdit>
#include <QListWidget>
#include <QScrollArea>
#include <QShortcut>
#include <QSlider>
#include <QSpinBox>
#include <QToolButton>

namespace loopscope::views {
namespace {

class RowField : public StepField {
protected:
    RowField() { row_->setContentsMargins({}); }

    template <class Widget>
    Widget* add(Widget* widget, const QString& name) {
        widget->setAccessibleName(name);
        row_->addWidget(widget);
        if (focusProxy() == nullptr)
            setFocusProxy(widget);
        return widget;
    }

    QHBoxLayout* row_ = new QHBoxLayout(this);
};

class NameField : public RowField {
public:
    NameField(const Parameter& parameter, const Argument& start, const QStringList& names)
        : box_(add(new QComboBox, textOf(parameter.label))) {
        if (parameter.optional)
            box_->addItem(StepField::tr("(none)"));
        for (const QString& name : names)
            box_->addItem(name, name);
        // Several names are typed, as in n,c.
        box_->setEditable(parameter.several);
        if (!start.names.empty())
            box_->setCurrentText(toQt(start.names).join(','));
        connect(box_, &QComboBox::currentTextChanged, this, &StepField::changed);
    }
    QString text() const override { return box_->isEditable() ? box_->currentText() : box_->currentData().toString(); }

private:
    QComboBox* box_;
};

class FlagField : public RowField {
public:
    FlagField(const Parameter& parameter, const Argument& start)
        : keyword_(toQt(parameter.keyword)), box_(add(new QCheckBox(keyword_), textOf(parameter.label))) {
        box_->setChecked(start.given() || !parameter.optional);
        connect(box_, &QCheckBox::toggled, this, &StepField::changed);
    }
    QString text() const override { return box_->isChecked() ? keyword_ : QString(); }

private:
    QString keyword_;
    QCheckBox* box_;
};

/// A spin box with its slider, and a check box if the number can be left out.
class NumberField : public RowField {
public:
    NumberField(const Parameter& parameter, std::optional<std::int64_t> start, const QString& name, bool optional) {
        const auto narrowed = [](std::int64_t value) {
            return static_cast<int>(std::clamp<std::int64_t>(value, INT_MIN, INT_MAX));
        };
        const QString label = name.isEmpty() ? textOf(parameter.label) : name;
        used_ = optional ? add(new QCheckBox(name), StepField::tr("Give %1").arg(label)) : nullptr;
        spin_ = add(new QSpinBox, label);
        spin_->setRange(narrowed(parameter.least), narrowed(parameter.most));
        spin_->setValue(narrowed(start.value_or(parameter.suggested)));
        auto* slider = add(new QSlider(Qt::Horizontal), StepField::tr("Slider for %1").arg(label));
        const std::vector<std::int64_t> stops = sliderStops(parameter, spin_->value());
        slider->setRange(0, static_cast<int>(stops.size()) - 1);
        slider->setPageStep(1);
        slider->setMinimumWidth(110);
        const auto follow = [this, slider, stops] {
            const QSignalBlocker quiet(slider);
            slider->setValue(static_cast<int>(std::ranges::lower_bound(stops, spin_->value()) - stops.begin()));
        };
        follow();
        connect(slider, &QSlider::valueChanged, this, [=, this](int at) { spin_->setValue(narrowed(stops[at])); });
        connect(spin_, &QSpinBox::valueChanged, this, follow);
        connect(spin_, &QSpinBox::valueChanged, this, &StepField::changed);
        if (used_ == nullptr)
            return;
        const auto enable = [this, slider] {
            spin_->setEnabled(used_->isChecked());
            slider->setEnabled(used_->isChecked());
        };
        used_->setMinimumWidth(name.isEmpty() ? 0 : 70);
        used_->setChecked(start.has_value());
        enable();
        connect(used_, &QCheckBox::toggled, this, enable);
        connect(used_, &QCheckBox::toggled, this, &StepField::changed);
    }
    QString text() const override {
        return used_ == nullptr || used_->isChecked() ? QString::number(spin_->value()) : QString();
    }

private:
    QCheckBox* used_;
    QSpinBox* spin_;
};

class NumbersField : public RowField {
public:
    NumbersField(const Parameter& parameter, const Argument& start)
        : line_(add(new QLineEdit, textOf(parameter.label))) {
        QStringList numbers;
        for (const std::int64_t number : start.numbers)
            numbers << QString::number(number);
        line_->setText(numbers.join(' '));
        line_->setPlaceholderText(StepField::tr("numbers, with spaces between"));
        connect(line_, &QLineEdit::textChanged, this, &StepField::changed);
    }
    QString text() const override { return line_->text().simplified(); }

private:
    QLineEdit* line_;
};

/// The names with those of `start` in its order, in the places that they held.
QStringList arranged(QStringList names, const Argument& start) {
    QStringList chosen;
    for (const std::string& name : start.names)
        if (names.contains(toQt(name)))
            chosen << toQt(name);
    chosen.removeDuplicates();
    for (qsizetype next = 0; QString & name : names)
        if (chosen.contains(name))
            name = chosen[next++];
    return names;
}

/// `i=32 j=32`
class NamedNumbersField : public RowField {
public:
    NamedNumbersField(const Parameter& parameter, const Argument& start, const QStringList& names) {
        auto* rows = new QWidget;
        auto* column = new QVBoxLayout(rows);
        column->setContentsMargins({});
        for (const QString& name : arranged(names, start)) {
            const std::size_t at = std::ranges::find(start.names, name.toStdString()) - start.names.begin();
            auto* field = new NumberField(
                parameter, at < start.numbers.size() ? std::optional(start.numbers[at]) : std::nullopt, name, true);
            connect(field, &StepField::changed, this, &StepField::changed);
            column->addWidget(field);
            fields_.emplace_back(name, field);
        }
        auto* area = add(new QScrollArea, textOf(parameter.label));
        area->setFrameShape(QFrame::NoFrame);
        area->setWidgetResizable(true);
        area->setWidget(rows);
        area->setMinimumWidth(rows->sizeHint().width() + 20);
        area->setFixedHeight(std::min(rows->sizeHint().height(), 300));
        if (!fields_.empty())
            setFocusProxy(fields_[0].second);
    }
    QString text() const override {
        QStringList parts;
        for (const auto& [name, field] : fields_)
            if (!field->text().isEmpty())
                parts << name + '=' + field->text();
        return parts.join(' ');
    }

private:
    std::vector<std::pair<QString, StepField*>> fields_;
};

/// Several names in an order.
class OrderField : public RowField {
public:
    OrderField(const Parameter& parameter, const Argument& start, const QStringList& names)
        : list_(add(new QListWidget, textOf(parameter.label))) {
        list_->setFont(codeFont());
        list_->setDragDropMode(QAbstractItemView::InternalMove);
        for (const QString& name : arranged(names, start)) {
            const bool chosen = !start.given() || std::ranges::count(start.names, name.toStdString()) > 0;
            (new QListWidgetItem(name, list_))->setCheckState(chosen ? Qt::Checked : Qt::Unchecked);
        }
        list_->setCurrentRow(0);
        list_->setFixedHeight((std::clamp(list_->count(), 3, 10) * list_->sizeHintForRow(0)) + 8);
        connect(list_, &QListWidget::itemChanged, this, &StepField::changed);
        connect(list_->model(), &QAbstractItemModel::rowsMoved, this, &StepField::changed);

        auto* buttons = new QVBoxLayout;
        row_->addLayout(buttons);
        buttons->addWidget(mover("up", StepField::tr("Move up (Ctrl+Up)"), "Ctrl+Up", -1));
        buttons->addWidget(mover("down", StepField::tr("Move down (Ctrl+Down)"), "Ctrl+Down", 1));
        buttons->addStretch();
    }
    QString text() const override {
        QStringList names;
        for (int row = 0; row < list_->count(); ++row)
            if (list_->item(row)->checkState() == Qt::Checked)
                names << list_->item(row)->text();
        return names.join(' ');
    }

private:
    QToolButton* mover(const QString& iconName, const QString& name, const QString& keys, int by) {
        auto* button = new QToolButton;
        button->setIcon(icon(iconName));
        button->setToolTip(name);
        button->setAccessibleName(name);
        const auto shift = [this, by] {
            const int to = list_->currentRow() + by;
            if (to < 0 || to >= list_->count())
                return;
            list_->insertItem(to, list_->takeItem(to - by));
            list_->setCurrentRow(to);
            emit changed();
        };
        connect(button, &QToolButton::clicked, this, shift);
        new QShortcut(QKeySequence(keys), this, shift, Qt::WidgetWithChildrenShortcut);
        return button;
    }

    QListWidget* list_;
};

} // namespace

StepField* StepField::make(const Parameter& parameter, const Argument& start, const Program& program) {
    using enum Parameter::Kind;
    const QStringList names = namesFor(parameter, program);
    switch (parameter.kind) {
    case Loops: return new OrderField(parameter, start, names);
    case LoopsAndSizes:
    case SizeValues: return new NamedNumbersField(parameter, start, names);
    case Number:
        return new NumberField(parameter, start.numbers.empty() ? std::nullopt : std::optional(start.numbers[0]), {},
                               parameter.optional);
    case Numbers: return new NumbersField(parameter, start);
    case Flag: return new FlagField(parameter, start);
    case Loop:
    case LoopOrTop:
    case Array:
    case Statement:
    case Choice: break;
    }
    return new NameField(parameter, start, names);
}

} // namespace loopscope::views
