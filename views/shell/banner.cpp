#include "shell/banner.h"

#include "common/theme.h"
#include "document/advisor.h"
#include "document/code_spans.h"
#include "document/text.h"

#include <QAccessible>
#include <QBoxLayout>
#include <QLabel>
#include <QPainter>
#include <QProgressBar>
#include <QPushButton>
#include <QRegularExpression>
#include <QShortcut>
#include <QToolButton>

namespace loopscope::views {

Banner::Banner(Advisor& advisor)
    : advisor_(advisor), label_(new QLabel), search_(new QLabel), busy_(new QProgressBar), buttonRow_(new QHBoxLayout) {
    label_->setTextFormat(Qt::RichText);
    label_->setWordWrap(true);
    label_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    label_->setMinimumWidth(200);
    search_->setObjectName("search");
    busy_->setRange(0, 0);
    busy_->setTextVisible(false);
    busy_->setFixedSize(48, 10);
    busy_->setAccessibleName(tr("Search for a repair"));
    auto* close = new QToolButton;
    close->setIcon(icon("close"));
    close->setAutoRaise(true);
    new QShortcut(QKeySequence::Cancel, close, close, &QToolButton::click);
    close->setToolTip(tr("Dismiss (Esc)"));
    close->setAccessibleName(tr("Dismiss"));
    connect(close, &QToolButton::clicked, this, [this] { advisor_.announce({}); });

    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(44, 8, 8, 8);
    row->addWidget(label_, 1);
    row->addWidget(busy_);
    row->addWidget(search_);
    row->addLayout(buttonRow_);
    row->addWidget(close);
    setAccessibleName(tr("Notice"));
    hide();
    connect(&advisor, &Advisor::noticeChanged, this, &Banner::follow);
}

QString Banner::text() const {
    const auto& notice = advisor_.notice();
    return notice ? notice->title + ' ' + notice->text : QString();
}

void Banner::follow() {
    for (QPushButton* button : std::exchange(buttons_, {})) {
        button->hide();
        button->deleteLater();
    }
    const auto& notice = advisor_.notice();
    setVisible(notice.has_value());
    if (!notice)
        return;
    static const QRegularExpression unmetNeed("^(✗[^—\n]*)", QRegularExpression::MultilineOption);
    // A checklist is of no use in part.
    const qsizetype limit = notice->text.contains(unmetNeed) ? 2000 : 600;
    label_->setText(
        QString("<b>%1</b><br>%2")
            .arg(htmlWithCodeSpans(notice->title.left(limit)),
                 htmlWithCodeSpans(notice->text.left(limit)).replace(unmetNeed, "<b>\\1</b>").replace('\n', "<br>")));
    const bool searching = notice->search == Notice::Search::UnderWay;
    busy_->setVisible(searching);
    search_->setVisible(notice->search != Notice::Search::None);
    search_->setText(searching ? tr("Looking for a repair…") : tr("No repair was found."));
    for (const Notice::Remedy& remedy : notice->remedies) {
        constexpr int labelWidth = 420;
        auto* button = new QPushButton(plainLabel(fontMetrics().elidedText(remedy.label, Qt::ElideMiddle, labelWidth)));
        const QKeySequence keys(remedy.onlyShows ? "Alt+W"
                                : remedy.risky   ? "Alt+Shift+Return"
                                                 : (buttons_.isEmpty() ? "Alt+Return" : ""));
        new QShortcut(keys, button, button, &QPushButton::click);
        button->setToolTip(plainTip((remedy.label + "  " + keys.toString(QKeySequence::NativeText)).trimmed()));
        connect(button, &QPushButton::clicked, this, [this, remedy] {
            if (!remedy.onlyShows)
                advisor_.announce({});
            remedy.apply();
        });
        buttonRow_->addWidget(button);
        button->show(); // At once, as the keys of a hidden button do nothing.
        buttons_ << button;
    }
    setAccessibleDescription(text());
    QAccessibleEvent alert(this, QAccessible::Alert);
    QAccessible::updateAccessibility(&alert);
    update();
}

void Banner::paintEvent(QPaintEvent* /*event*/) {
    const Colors& theme = colors();
    using enum Notice::Tone;
    const Notice::Tone kind = advisor_.notice() ? advisor_.notice()->tone : Warning;
    const QColor tone = kind == Error ? theme.error : (kind == Warning ? theme.warning : theme.accent);
    QPainter painter(this);
    painter.fillRect(rect(), theme.tint(tone, 0.17F));
    painter.fillRect(0, 0, width(), 2, tone);
    icon(kind == Info ? "info" : "warning").paint(&painter, QRect(12, (height() / 2) - 10, 20, 20));
}

} // namespace loopscope::views
