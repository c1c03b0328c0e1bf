#include "matrix_unit/badge.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPainter>

namespace loopscope::views {

Badge::Badge(double scale) : subject_(paragraph()), verdict_(paragraph()), reason_(paragraph()) {
    subject_->setFont(smallFont());
    QFont large = font();
    large.setPointSizeF(large.pointSizeF() * scale);
    large.setBold(true);
    verdict_->setFont(large);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(16, 8, 12, 10);
    column->setSpacing(2);
    for (QLabel* label : {subject_, verdict_, reason_})
        column->addWidget(label);
    column->addStretch();
}

void Badge::say(const QString& subject, const QString& verdict, const QString& reason, QColor Colors::* tone) {
    subject_->setText(subject);
    verdict_->setText(verdict);
    reason_->setText(reason);
    reason_->setHidden(reason.isEmpty());
    tone_ = tone;
    setAccessibleName(subject + ": " + verdict);
    setAccessibleDescription(reason);
    update();
}

QString Badge::verdict() const {
    return verdict_->text();
}

QString Badge::reason() const {
    return reason_->text();
}

void Badge::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), colors().tint(colors().*tone_, 0.16F));
    painter.fillRect(0, 0, 4, height(), colors().*tone_);
}

QLabel* paragraph() {
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setWordWrap(true);
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    return label;
}

} // namespace loopscope::views
