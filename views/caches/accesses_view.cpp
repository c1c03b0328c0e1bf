#include "caches/accesses_view.h"

#include "caches/instance_form.h"
#include "caches/series_dialog.h"
#include "common/note.h"
#include "common/plot_canvas.h"
#include "document/document.h"
#include "document/figure_text.h"
#include "document/text.h"

#include <QAction>
#include <QBoxLayout>
#include <QComboBox>
#include <QHelpEvent>
#include <QPainter>
#include <QSlider>
#include <QSpinBox>
#include <QTimer>
#include <QToolButton>
#include <QToolTip>

namespace loopscope::views {
namespace {

constexpr int ticksPerSecond = 25;

using Panes = std::vector<std::unique_ptr<AccessPane>>;

/// Panes side by side, with cells of one size, above their legend.
struct Sheet {
    static constexpr int margin = 10;
    static constexpr int legendHeight = 26;

    const Panes& panes;
    QSize size;

    QRect areaOf(std::size_t pane) const {
        const int share = size.width() / static_cast<int>(panes.size());
        return {(static_cast<int>(pane) * share) + margin, 4, share - (2 * margin), size.height() - legendHeight - 6};
    }
    int pitch() const {
        int least = std::numeric_limits<int>::max();
        for (std::size_t pane = 0; pane < panes.size(); ++pane)
            least = std::min(least, panes[pane]->pitchIn(areaOf(pane)));
        return least;
    }
    void paint(QPainter& painter) const {
        painter.setRenderHint(QPainter::Antialiasing);
        const int side = pitch();
        for (std::size_t pane = 0; pane < panes.size(); ++pane) {
            panes[pane]->paint(painter, areaOf(pane), side);
            if (pane > 0)
                painter.fillRect(areaOf(pane).left() - margin, margin, 1, areaOf(pane).height(), colors().line);
        }
        AccessPane::paintLegend(painter, QRect(margin, size.height() - legendHeight, size.width(), legendHeight));
    }
};

} // namespace

struct AccessesView::Prepared {
    SmallInstance instance;
    std::vector<std::shared_ptr<const Recording>> recordings;
};

class AccessesView::Canvas : public QWidget {
public:
    explicit Canvas(const AccessesView& view) : view_(view) {
        setFocusPolicy(Qt::StrongFocus);
        setMinimumSize(200, 120);
    }

    void paint(QPainter& painter) const {
        painter.fillRect(rect(), colors().base);
        painter.setPen(colors().faint);
        if (view_.panes_.empty())
            painter.drawText(rect().adjusted(24, 0, -24, 0), Qt::AlignCenter | Qt::TextWordWrap, view_.placeholder_);
        else
            Sheet{view_.panes_, size()}.paint(painter);
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        paint(painter);
    }
    bool event(QEvent* event) override {
        if (event->type() != QEvent::ToolTip)
            return QWidget::event(event);
        const auto* help = static_cast<QHelpEvent*>(event);
        const Sheet sheet{view_.panes_, size()};
        QString tip;
        for (std::size_t pane = 0; pane < view_.panes_.size(); ++pane)
            tip += view_.panes_[pane]->tipAt(help->pos(), sheet.areaOf(pane), sheet.pitch());
        QToolTip::showText(help->globalPos(), plainTip(tip), this);
        return true;
    }

private:
    const AccessesView& view_;
};

AccessesView::AccessesView(Document& document, Selection& selection)
    : View(document, selection), canvas_(new Canvas(*this)), form_(new InstanceForm(16, largestSide)),
      sets_(new QSpinBox), ways_(new QSpinBox), lineBytes_(new QComboBox), position_(new QSlider(Qt::Horizontal)),
      speed_(new QComboBox), clock_(new QTimer(this)), notes_(new Note), worker_(&document.activity()) {
    notes_->setObjectName("accessesNotes");
    addPart(makeForm());
    addPart(canvas_, true);
    addPart(makeTransport());
    addPart(notes_);
    addTool("save", tr("Save as PNG or SVG…"), {}, [this] {
        saveContents("accesses", PlotCanvas::fileFilters().first(2),
                     [this](const QString& suffix) { return exported(suffix); });
    });
    series_ = addTool("frames", tr("Export as a PNG Series…"), {}, [this] {
        setPlaying(false);
        (new SeriesDialog(animation(), document_, this))->open();
    });
    series_->setObjectName("accessSeries");
    series_->setEnabled(false);
    clock_->setInterval(1000 / ticksPerSecond);
    connect(clock_, &QTimer::timeout, this, &AccessesView::tick);
    connect(form_, &InstanceForm::changed, this, &AccessesView::prepare);
    connect(&document, &Document::shown, this, &AccessesView::prepare);
    connect(&document, &Document::sizesChanged, this, &AccessesView::prepare);
    connect(&document.activity(), &Activity::slowChanged, this, [this] { setDimmed(document_.isStale()); });
    connect(&document, &Document::wasReset, this, [this] {
        isCacheChosen_ = false;
        form_->forgetSide();
        position_->setValue(0);
    });
}

QWidget* AccessesView::makeForm() {
    auto* form = new QWidget;
    auto* row = new QHBoxLayout(form);
    row->setContentsMargins(8, 4, 8, 4);
    row->addWidget(form_);
    row->addStretch();
    const auto choose = [this] {
        isCacheChosen_ = true;
        prepare();
    };
    for (QSpinBox* box : {sets_, ways_}) {
        box->setRange(1, 4096);
        box->setKeyboardTracking(false);
        connect(box, &QSpinBox::valueChanged, this, choose);
    }
    for (int bytes = 8; bytes <= 256; bytes *= 2)
        lineBytes_->addItem(bytesText(bytes), bytes);
    connect(lineBytes_, &QComboBox::currentIndexChanged, this, choose);
    sets_->setObjectName("toySets");
    ways_->setObjectName("toyWays");
    sets_->setToolTip(tr("With one set, a line can go anywhere, and there are no conflicts."));
    ways_->setToolTip(tr("The lines in each set"));
    addLabelled(*row, tr("Toy cache: sets"), sets_);
    addLabelled(*row, tr("ways"), ways_);
    addLabelled(*row, tr("line"), lineBytes_);
    return form;
}

QWidget* AccessesView::makeTransport() {
    auto* transport = new QWidget;
    auto* row = new QHBoxLayout(transport);
    row->setContentsMargins(8, 2, 8, 2);
    row->setSpacing(2);
    const auto add = [&](const char* iconName, const QString& text, const QKeySequence& keys,
                         const std::function<void()>& act) {
        auto* action = new QAction(icon(iconName), text, this);
        action->setObjectName(iconName);
        action->setShortcut(keys);
        action->setShortcutContext(Qt::WidgetShortcut);
        action->setToolTip(QString("%1 (%2)").arg(text, keys.toString(QKeySequence::NativeText)));
        connect(action, &QAction::triggered, this, act);
        canvas_->addAction(action);
        position_->addAction(action);
        auto* button = new QToolButton;
        button->setDefaultAction(action);
        button->setAutoRaise(true);
        row->addWidget(button);
        return action;
    };
    const auto move = [this](int by) {
        setPlaying(false);
        position_->setValue(position_->value() + by);
    };
    add("rewind", tr("To the Start"), Qt::Key_Home, [=, this] { move(-position_->value()); });
    add("back", tr("One Access Back"), Qt::Key_Left, [=] { move(-1); });
    play_ = add("play", tr("Play or Pause"), Qt::Key_Space, [this] { setPlaying(!clock_->isActive()); });
    add("forward", tr("One Access On"), Qt::Key_Right, [=] { move(1); });
    add("next-miss", tr("To the Next Miss"), Qt::Key_M, [this] { skipToMiss(); });
    position_->setObjectName("accessPosition");
    position_->setAccessibleName(tr("Accesses played"));
    connect(position_, &QSlider::valueChanged, this, &AccessesView::seek);
    row->addWidget(position_, 1);
    speed_->setAccessibleName(tr("Speed"));
    for (const int rate : {2, 10, 50, 250, 1000, 5000, 50'000})
        speed_->addItem(tr("%1 a second").arg(rate), rate);
    speed_->setCurrentIndex(speed_->findData(250));
    row->addWidget(speed_);
    return transport;
}

std::optional<CacheLevel> AccessesView::chosenCache() const {
    const int line = lineBytes_->currentData().toInt();
    return isCacheChosen_ ? std::optional(CacheLevel{"L1", std::int64_t{line} * sets_->value() * ways_->value(),
                                                     ways_->value(), line})
                          : std::nullopt;
}

void AccessesView::prepare() {
    const VariantPtr variant = document_.shownVariant();
    if (!isVisible() || document_.isReplaying())
        return;
    setDimmed(document_.isStale());
    if (variant == nullptr) {
        preparedFor_.clear();
        worker_.cancel();
        return adopt(Failure{.message = message("There is nothing to play until the source can be read.")});
    }
    const InstanceOptions options = form_->options();
    const std::optional<CacheLevel> cache = chosenCache();
    const QByteArray key =
        variant->work + form_->keyOf(document_.sizes()) + QByteArray::fromStdString(cache ? cachesText({*cache}) : "");
    if (std::exchange(preparedFor_, key) == key)
        return;
    worker_.run(
        [=, sizes = document_.sizes()](const std::stop_token&) {
            return attempt([&] {
                const Program& program = variant->program;
                Prepared prepared{*smallInstanceOf(program.kernel, program.steps, sizes, options)};
                const SmallInstance& instance = prepared.instance;
                for (const Program* each : {&instance.original, &instance.transformed})
                    if (each == &instance.original || !program.steps.empty())
                        prepared.recordings.push_back(std::make_shared<const Recording>(*record(
                            *each, instance.sizes, cache.value_or(toyCacheFor(*program.kernel, instance.side)))));
                return prepared;
            });
        },
        [this](const Result<Prepared>& prepared) { adopt(prepared); });
}

void AccessesView::adopt(const Result<Prepared>& prepared) {
    panes_.clear();
    QStringList notes;
    std::size_t longest = 0;
    if (prepared) {
        const SmallInstance& instance = prepared->instance;
        for (const auto& recording : prepared->recordings) {
            panes_.push_back(std::make_unique<AccessPane>(panes_.empty() ? tr("Original")
                                                                         : toQt(instance.transformed.steps).join("; "),
                                                          instance.original.kernel, recording));
            longest = std::max(longest, recording->events.size());
        }
        form_->showSide(instance.side);
        const Recording& shown = *prepared->recordings.back();
        const std::array quiet{QSignalBlocker(sets_), QSignalBlocker(ways_), QSignalBlocker(lineBytes_)};
        sets_->setValue(static_cast<int>(setsOf(shown.cache)));
        ways_->setValue(shown.cache.ways);
        lineBytes_->setCurrentIndex(lineBytes_->findData(shown.cache.lineBytes));
        notes << (instance.sizes.empty() ? tr("Simulated without vectors.")
                                         : tr("Simulated at %1, without vectors.").arg(sizesText(instance.sizes)));
        for (const auto* messages : {&instance.notes, &shown.notes})
            for (const Message& note : *messages)
                notes << textOf(note);
    } else {
        placeholder_ = textOf(prepared.failure());
    }
    notes_->say(notes.join(' '));
    series_->setEnabled(longest > 0);
    position_->setRange(0, static_cast<int>(longest));
    position_->setPageStep(std::max(1, position_->maximum() / 16));
    seek(position_->value());
}

void AccessesView::seek(int position) {
    QStringList spoken;
    for (const auto& pane : panes_) {
        pane->playback().seek(position);
        spoken << pane->lines();
    }
    canvas_->setAccessibleDescription(spoken.isEmpty() ? placeholder_ : spoken.join(". "));
    canvas_->update();
}

void AccessesView::setPlaying(bool playing) {
    if (playing && position_->value() == position_->maximum())
        position_->setValue(0);
    playing ? clock_->start() : clock_->stop();
    play_->setIcon(icon(playing ? "pause" : "play"));
    owed_ = 0;
}

void AccessesView::tick() {
    owed_ += speed_->currentData().toDouble() / ticksPerSecond;
    const auto due = static_cast<int>(owed_);
    owed_ -= due;
    if (!position_->isSliderDown())
        position_->setValue(position_->value() + due);
    if (position_->value() == position_->maximum())
        setPlaying(false);
}

void AccessesView::skipToMiss() {
    setPlaying(false);
    auto at = static_cast<std::size_t>(position_->value());
    const auto misses = [&](const std::unique_ptr<AccessPane>& pane) {
        return at < pane->recording().events.size() && pane->recording().events[at].outcome != Outcome::Hit;
    };
    while (std::cmp_less(at, position_->maximum()) && std::ranges::none_of(panes_, misses))
        ++at;
    position_->setValue(static_cast<int>(at) + 1);
}

Animation AccessesView::animation() const {
    const auto copies = std::make_shared<Panes>();
    for (const auto& pane : panes_)
        copies->push_back(std::make_unique<AccessPane>(*pane));
    return {.name = "accesses",
            .rangeLabel = tr("&Accesses played:"),
            .last = position_->maximum(),
            .paint = [copies](QPainter& painter, QSize size, int position) {
                for (const auto& pane : *copies)
                    pane->playback().seek(position);
                Sheet{*copies, size}.paint(painter);
            }};
}

QByteArray AccessesView::exported(const QString& suffix) const {
    return pictureFile(suffix, canvas_->size(), tr("Accesses"), [this](QPainter& painter) { canvas_->paint(painter); });
}

} // namespace loopscope::views
