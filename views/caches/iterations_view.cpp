#include "caches/iterations_view.h"

#include "caches/instance_form.h"
#include "caches/series_dialog.h"
#include "common/note.h"
#include "document/advisor.h"
#include "document/document.h"
#include "document/figure_text.h"
#include "document/text.h"

#include <QAction>
#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>

namespace loopscope::views {

struct IterationsView::Prepared {
    SmallInstance instance;
    std::shared_ptr<const IterationSpace> space;
    SpaceSlice slice;
};

IterationsView::IterationsView(Document& document, Selection& selection)
    : View(document, selection), plot_(new SpacePlot), form_(new InstanceForm(8, 48)), path_(new QCheckBox(tr("Path"))),
      arrows_(new QCheckBox(tr("Dependences"))), verdict_(new Note), notes_(new Note), worker_(&document.activity()) {
    verdict_->setObjectName("iterationsVerdict");
    auto* controls = new QWidget;
    row_ = new QHBoxLayout(controls);
    row_->setContentsMargins(8, 4, 8, 4);
    row_->addWidget(form_);
    for (QCheckBox* box : {path_, arrows_}) {
        box->setChecked(true);
        row_->addWidget(box);
        connect(box, &QCheckBox::toggled, this, &IterationsView::draw);
    }
    row_->addStretch();
    addPart(controls);
    addPart(verdict_);
    addPart(plot_, true);
    addPart(notes_);
    addTool("save", tr("Save as PNG, SVG or CSV…"), {}, [this] {
        saveContents("iterations", PlotCanvas::fileFilters(),
                     [this](const QString& suffix) { return plot_->exported(suffix); });
    });
    series_ = addTool("frames", tr("Export as a PNG Series…"), {},
                      [this] { (new SeriesDialog(plot_->animation(), document_, this))->open(); });
    series_->setObjectName("iterationSeries");
    series_->setEnabled(false);
    connect(form_, &InstanceForm::changed, this, &IterationsView::prepare);
    connect(&document, &Document::shown, this, &IterationsView::prepare);
    connect(&document, &Document::sizesChanged, this, &IterationsView::prepare);
    connect(&document.activity(), &Activity::slowChanged, this, [this] { setDimmed(document_.isStale()); });
    connect(&document, &Document::wasReset, form_, &InstanceForm::forgetSide);
    connect(&document.advisor(), &Advisor::noticeChanged, this, [this] {
        if (!document_.advisor().notice() && !std::exchange(preview_, {}).isEmpty())
            prepare();
    });
}

void IterationsView::start(const ViewRequest& request) {
    preview_ = request.argument.split('\n', Qt::SkipEmptyParts);
    previewedOn_ = document_.shownVariant()->work;
    prepare();
}

void IterationsView::prepare() {
    const VariantPtr variant = document_.shownVariant();
    if (!isVisible() || document_.isReplaying())
        return;
    setDimmed(document_.isStale());
    if (variant == nullptr) {
        preparedFor_.clear();
        worker_.cancel();
        return adopt(Failure{.message = message("There is nothing to draw until the source can be read.")});
    }
    if (variant->work != previewedOn_)
        preview_.clear();
    const InstanceOptions options = form_->options();
    const QByteArray key = variant->work + form_->keyOf(document_.sizes()) + preview_.join('\n').toUtf8();
    if (std::exchange(preparedFor_, key) == key)
        return;
    worker_.run(
        [=, sizes = document_.sizes(),
         steps = preview_.isEmpty() ? variant->program.steps : fromQt(preview_)](const std::stop_token&) {
            return attempt([&] {
                SmallInstance instance = *smallInstanceOf(variant->program.kernel, steps, sizes, options);
                const auto space =
                    std::make_shared<const IterationSpace>(*iterationSpaceOf(instance.transformed, instance.sizes));
                return Prepared{std::move(instance), space, tellingSliceOf(*space)};
            });
        },
        [this](const Result<Prepared>& prepared) { adopt(prepared); });
}

void IterationsView::adopt(const Result<Prepared>& prepared) {
    QStringList verdict;
    QStringList notes;
    space_ = prepared ? prepared->space : nullptr;
    if (prepared) {
        slice_ = prepared->slice;
        form_->showSide(prepared->instance.side);
        if (!preview_.isEmpty())
            verdict << tr("This is the order after “%1”, which is not among your steps.").arg(preview_.last());
        if (!prepared->instance.sizes.empty())
            notes << tr("Drawn at %1.").arg(sizesText(prepared->instance.sizes));
        for (const Message& note : prepared->instance.notes)
            notes << textOf(note);
        for (const Message& note : space_->notes)
            (prepared->instance.transformed.forced ? verdict : notes) << textOf(note);
    } else {
        plot_->setPlaceholder(textOf(prepared.failure()));
    }
    verdict_->say(verdict.join(' '), &Colors::error);
    notes_->say(notes.join(' '));
    offerPlanes();
    draw();
}

/// Only a space of three or more dimensions has a choice: each is across, down, or at one of its values.
void IterationsView::offerPlanes() {
    delete std::exchange(planes_, new QWidget);
    row_->addWidget(planes_);
    auto* row = new QHBoxLayout(planes_);
    row->setContentsMargins({});
    constexpr int across = 0;
    constexpr int down = 1;
    constexpr int firstValue = 2;
    const auto showRoles = [this] {
        for (std::size_t depth = 0; QComboBox * box : planes_->findChildren<QComboBox*>()) {
            const int value = box->findData(static_cast<qlonglong>(slice_.fixed[depth]));
            box->setCurrentIndex(depth == slice_.across ? across : (depth == slice_.down ? down : value));
            ++depth;
        }
    };
    for (std::size_t depth = 0; space_ && space_->depths.size() > 2 && depth < space_->depths.size(); ++depth) {
        auto* box = new QComboBox;
        box->addItems({"→", "↓"});
        for (const std::int64_t value : space_->depths[depth].values)
            box->addItem(QString::number(value), static_cast<qlonglong>(value));
        box->setToolTip(tr("This loop runs across, runs down, or stands at a value."));
        addLabelled(*row, toQt(space_->depths[depth].name), box);
        connect(box, &QComboBox::activated, this, [=, this](int index) {
            std::size_t other = 0;
            while (other == slice_.across || other == slice_.down)
                ++other;
            // The loop that had the role takes this one's, or stands still.
            const std::size_t heir = index == across ? slice_.across : (index == down ? *slice_.down : other);
            slice_.across = index == across ? depth : (slice_.across == depth ? heir : slice_.across);
            slice_.down = index == down ? depth : (slice_.down == depth ? heir : *slice_.down);
            if (index >= firstValue)
                slice_.fixed[depth] = box->currentData().toLongLong();
            showRoles();
            draw();
        });
    }
    showRoles();
}

void IterationsView::draw() {
    if (space_)
        plot_->setSpace(space_, slice_, {path_->isChecked(), arrows_->isChecked()});
    series_->setEnabled(plot_->iterationsInPlane() > 0);
}

} // namespace loopscope::views
