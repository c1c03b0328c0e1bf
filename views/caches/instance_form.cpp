#include "caches/instance_form.h"

#include "document/figure_text.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QLabel>
#include <QSpinBox>

namespace loopscope::views {

QLabel* addLabelled(QBoxLayout& row, const QString& text, QWidget* field) {
    auto* label = new QLabel(text);
    label->setTextFormat(Qt::PlainText);
    label->setBuddy(field);
    field->setAccessibleName(text);
    row.addWidget(label);
    row.addWidget(field);
    return label;
}

InstanceForm::InstanceForm(int usualSide, int mostSide)
    : usualSide_(usualSide), side_(new QSpinBox), shrinks_(new QCheckBox(tr("Shrink tiles"))) {
    side_->setObjectName("side");
    side_->setRange(2, mostSide);
    side_->setValue(usualSide);
    side_->setKeyboardTracking(false);
    side_->setToolTip(tr("About how many iterations each loop of the small instance has"));
    shrinks_->setChecked(true);
    shrinks_->setToolTip(tr("Tiles as large as the whole instance would show nothing."));
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    addLabelled(*row, tr("Side"), side_);
    row->addWidget(shrinks_);
    connect(side_, &QSpinBox::valueChanged, this, [this] {
        isChosen_ = true;
        emit changed();
    });
    connect(shrinks_, &QCheckBox::toggled, this, &InstanceForm::changed);
}

InstanceOptions InstanceForm::options() const {
    return {.side = isChosen_ ? std::optional<std::int64_t>(side_->value()) : std::nullopt,
            .usualSide = usualSide_,
            .shrinksTiles = shrinks_->isChecked()};
}

QByteArray InstanceForm::keyOf(const Values& sizes) const {
    const InstanceOptions chosen = options();
    return QString("%1 %2 %3\n").arg(sizesText(sizes)).arg(chosen.side.value_or(0)).arg(chosen.shrinksTiles).toUtf8();
}

void InstanceForm::showSide(std::int64_t side) {
    const QSignalBlocker quiet(side_);
    if (!isChosen_)
        side_->setValue(static_cast<int>(side));
}

} // namespace loopscope::views
