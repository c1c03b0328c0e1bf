#include "shell/status_bar.h"

#include "common/theme.h"
#include "device/figure_words.h"
#include "document/cache_study.h"
#include "document/document.h"
#include "document/figure_text.h"
#include "document/text.h"
#include "explain/product_words.h"
#include "ir/expr_text.h"

#include <QEvent>
#include <QLabel>
#include <QMenu>
#include <QPainter>
#include <QProgressBar>
#include <QToolButton>

namespace loopscope::views {
namespace {

/// Gives way, and never widens the window.
class ElidedLabel : public QLabel {
public:
    ElidedLabel() {
        setTextFormat(Qt::PlainText);
        setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        const QRect area = rect().adjusted(6, 0, -4, 0);
        QPainter(this).drawText(area, alignment() | Qt::AlignVCenter,
                                fontMetrics().elidedText(text(), Qt::ElideRight, area.width()));
    }
};

void setInk(QLabel& label, const QColor& ink) {
    QPalette palette;
    palette.setColor(QPalette::WindowText, ink);
    label.setPalette(palette);
}

QString resultText(const Program& program, const Figure& figure, const CacheStudy& study) {
    if (const Failure* failure = figure.failure())
        return "✗ " + textOf(failure->message);
    const Measurement* measured = figure.measurement();
    if (measured == nullptr)
        return {};
    if (isWrong(*measured))
        return "✗ " + textOf(measured->mismatch);
    QStringList parts{verdictText(program, *measured)};
    if (!measured->products.empty())
        parts << textOf(badgesOf(*measured));
    if (const Timing* timing = figure.timing()) {
        parts << timingText(*timing);
        if (timing->drifts())
            parts << StatusBar::tr("↗ drifting");
        if (measured->pacing != Pacing())
            parts << textOf(pacingText(measured->pacing));
        if (const std::optional<Rate> rate = rateOf(*measured))
            parts << (rate->ofIntegers ? StatusBar::tr("%1 GOP/s") : StatusBar::tr("%1 GFLOP/s"))
                         .arg(numberText(rate->billionsPerSecond));
        const int threads = measured->device.kind == Device::Kind::Cpu ? measured->threads : 1;
        const Roofs* roofs = study.roofs(measured->device.id, arithmeticTypeOf(*program.kernel), threads);
        if (measured->peak)
            parts << StatusBar::tr("%1 of nominal peak").arg(toQt(percentText(measured->peak->share())));
        else if (roofs != nullptr && measured->products.empty() && measured->flops && timing->median > 0)
            parts << StatusBar::tr("%1 of peak")
                         .arg(toQt(percentText(*measured->flops / timing->median / roofs->flopsPerSecond)));
        if (measured->conversionSeconds)
            parts << StatusBar::tr("+ %1 to convert arrays").arg(secondsText(*measured->conversionSeconds));
    }
    parts << shortName(measured->device);
    if (measured->device.kind == Device::Kind::Cpu && !measured->emulated)
        parts.last() += ", " + (measured->threads == 1 ? StatusBar::tr("1 thread")
                                                       : StatusBar::tr("%1 threads").arg(measured->threads));
    return parts.join(" · ");
}

/// In place of a result. A page may have checked variants of its own by now, so this speaks of the shown step alone.
QString pendingText(const Measurements& measurements, const Stage& stage) {
    if (measurements.isConcealed())
        return StatusBar::tr("The results are hidden until you have made your prediction");
    const Measurements::Status status = measurements.status();
    if (status.onErrand)
        return StatusBar::tr("“%1” is timed after the work in hand").arg(stage.label);
    if (status.stopped || status.doing.isEmpty())
        return StatusBar::tr("“%1” is not measured").arg(stage.label);
    return StatusBar::tr("Measuring “%1”…").arg(stage.label);
}

} // namespace

StatusBar::StatusBar(Document& document, QAction* stop, QAction* measure)
    : document_(document), stop_(stop), measure_(measure), summary_(new ElidedLabel), doing_(new ElidedLabel),
      progress_(new QProgressBar), control_(new QToolButton), assumes_(new QToolButton) {
    setSizeGripEnabled(false);
    doing_->setAlignment(Qt::AlignRight);
    progress_->setAccessibleName(tr("Measurements done"));
    progress_->setTextVisible(false);
    progress_->setFixedSize(90, 8);
    control_->setAutoRaise(true);
    assumes_->setAutoRaise(true);
    assumes_->setIcon(icon("info"));
    assumes_->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    assumes_->setMaximumWidth(320);
    addWidget(summary_, 3);
    addWidget(doing_, 2);
    addPermanentWidget(progress_);
    addPermanentWidget(control_);
    addPermanentWidget(assumes_);

    connect(assumes_, &QToolButton::clicked, this, [this] {
        auto* card = new QLabel(assumptions().join("\n•  ").prepend("•  "), this, Qt::Popup);
        card->setAttribute(Qt::WA_DeleteOnClose);
        card->setTextFormat(Qt::PlainText);
        card->setFrameShape(QFrame::StyledPanel);
        card->setMargin(12);
        card->adjustSize();
        card->move(assumes_->mapToGlobal(assumes_->rect().topRight()) - QPoint(card->width(), card->height()));
        card->show();
    });
    connect(&document.measurements(), &Measurements::figuresChanged, this, &StatusBar::showResult);
    connect(&document.cacheStudy(), &CacheStudy::changed, this, &StatusBar::showResult);
    connect(&document.measurements(), &Measurements::statusChanged, this, &StatusBar::showResult);
    connect(&document.measurements(), &Measurements::statusChanged, this, &StatusBar::showProgress);
    showProgress();
}

QString StatusBar::summary() const {
    return summary_->text();
}

QStringList StatusBar::assumptions() const {
    QStringList lines{tr("Distinct array parameters do not overlap."), tr("Subscripts stay within their extents."),
                      tr("Index arithmetic does not overflow."), tr("The compiler may fuse a multiply with an add.")};
    if (const Kernel* kernel = document_.kernel())
        for (const Expr& condition : kernel->preconditions)
            lines
                << tr("%1. The C code tests this, and runs the original nest otherwise.").arg(toQt(toText(condition)));
    if (const Program* program = document_.program()) {
        for (const auto& [name, value] : program->fixedSizes)
            lines << tr("%1 is %2. The C code tests this, and runs the original nest otherwise.")
                         .arg(toQt(name))
                         .arg(value);
        if (!caveatText(*program).isEmpty())
            lines << caveatText(*program);
    }
    return lines;
}

void StatusBar::showResult() {
    const Colors& theme = colors();
    QString text;
    QString tip;
    QColor ink = theme.text;
    if (document_.draft().source.empty()) {
        text = tr("There is no source yet");
        ink = theme.faint;
    } else if (document_.sourceFailure()) {
        tip = text = "✗ " + textOf(*document_.sourceFailure());
        ink = theme.error;
    } else if (const Program* program = document_.program()) {
        const Measurements& measurements = document_.measurements();
        const std::vector<Device> devices = measurements.chosenDevices();
        const Stage& stage = document_.replay().stages[document_.shownRow()];
        Figure shown;
        // The first result that is up to date, unless another device has something worse to tell.
        for (const Device& device : devices) {
            const Figure figure = measurements.figure(stage, device);
            if (!shown.result ||
                (!figure.stale && (shown.stale || (!faultText(figure).isEmpty() && faultText(shown).isEmpty()))))
                shown = figure;
        }
        // An old tick must not vouch for a new program.
        text = shown.stale || !shown.result ? pendingText(measurements, stage)
                                            : resultText(*program, shown, document_.cacheStudy());
        if (program->forced)
            text.prepend(tr("⚠ forced") + " · ");
        tip = (caveatText(*program) + '\n' + describe(shown)).trimmed();
        if (shown.stale || !shown.result)
            ink = theme.faint;
        else if (!faultText(shown).isEmpty())
            ink = theme.error;
        else if (shown.measurement()->standard != Measurement::Standard::Original)
            ink = theme.warning;
    }
    summary_->setText(text);
    summary_->setToolTip(plainTip(tip));
    setInk(*summary_, ink);
    setInk(*doing_, theme.faint);

    QStringList conditions;
    if (const Kernel* kernel = document_.kernel())
        for (const Expr& condition : kernel->preconditions)
            conditions << toQt(toText(condition));
    assumes_->setText(conditions.isEmpty() ? tr("Assumptions")
                                           : tr("Assumptions: %1").arg(plainLabel(conditions.join(", "))));
    assumes_->setToolTip(plainTip(assumptions().join('\n')));
}

void StatusBar::showProgress() {
    const Measurements::Status status = document_.measurements().status();
    const bool busy = !status.doing.isEmpty() && !status.stopped;
    doing_->setText(status.stopped ? tr("Stopped") : status.doing);
    progress_->setVisible(busy);
    progress_->setRange(0, status.total);
    progress_->setValue(status.done);
    stop_->setEnabled(busy);
    QAction* offered = busy ? stop_ : measure_;
    if (control_->defaultAction() != offered) {
        control_->removeAction(control_->defaultAction());
        control_->setDefaultAction(offered);
    }
}

void StatusBar::changeEvent(QEvent* event) {
    if (event->type() == QEvent::PaletteChange)
        showResult();
    QStatusBar::changeEvent(event);
}

} // namespace loopscope::views
