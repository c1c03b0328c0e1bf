#include "storage/storage_view.h"

#include "common/device_chooser.h"
#include "common/note.h"
#include "document/document.h"
#include "document/figure_text.h"
#include "document/text.h"
#include "storage/storage_chart.h"
#include "transform/schedule.h"

#include <QBoxLayout>
#include <QMenu>
#include <QPushButton>
#include <QRegularExpression>

namespace loopscope::views {
namespace {

/// A note that holds for both modes is said once.
QStringList notesOf(const StorageComparison& comparison) {
    const auto textsOf = [](const Result<Measurement>& result) {
        QStringList texts;
        for (const Message& note : result ? result->notes : std::vector<Message>())
            texts << textOf(note);
        return texts;
    };
    const QStringList ofBuffers = textsOf(comparison.buffers.result);
    const QStringList ofImages = textsOf(comparison.images.result);
    QStringList notes;
    for (const Message& note : comparison.notes)
        notes << textOf(note);
    for (const QString& note : ofBuffers)
        notes << (ofImages.contains(note) ? note : StorageView::tr("Buffers: %1").arg(note));
    for (const QString& note : ofImages)
        if (!ofBuffers.contains(note))
            notes << StorageView::tr("Images: %1").arg(note);
    return notes;
}

} // namespace

StorageView::StorageView(Document& document, Selection& selection)
    : ChartView(document, selection, "buffer-or-image"),
      chooser_(new DeviceChooser(document, DeviceChooser::Offer::ComputeDevices)), arrays_(new QPushButton),
      compare_(new QPushButton), adopt_(new QPushButton), verdict_(new Note), notes_(new Note) {
    arrays_->setObjectName("storageArrays");
    arrays_->setToolTip(tr("The arrays that are tried as images"));
    arrays_->setMenu(new QMenu(arrays_));
    compare_->setObjectName("compareStorage");
    compare_->setToolTip(tr("Measures the shown step with buffers and with images"));
    adopt_->setObjectName("adoptStorage");
    verdict_->setObjectName("storageVerdict");
    notes_->setObjectName("storageNotes");
    for (QWidget* tool : std::initializer_list<QWidget*>{adopt_, compare_, arrays_, chooser_})
        addTool(tool, true);
    // The answer goes above the chart, which the base class has added already.
    qobject_cast<QBoxLayout*>(layout())->insertWidget(0, verdict_);
    addPart(notes_);

    connect(arrays_->menu(), &QMenu::aboutToShow, this, &StorageView::listArrays);
    connect(compare_, &QPushButton::clicked, this, [this] { errand_.isBusy() ? errand_.cancel() : compare(); });
    connect(adopt_, &QPushButton::clicked, this, &StorageView::adopt);
    connect(chooser_, &DeviceChooser::deviceChanged, this, &StorageView::present);
    connect(&errand_, &Errand::changed, this, &StorageView::present);
    connect(&document, &Document::shown, this, &StorageView::present);
    connect(&document, &Document::wasReset, this, [this] {
        answer_.reset();
        leftOut_.clear();
        present();
    });
    present();
}

void StorageView::start(const ViewRequest& request) {
    if (const QStringList named = request.argument.split(QRegularExpression("[ ,]"), Qt::SkipEmptyParts);
        !named.isEmpty()) {
        leftOut_ = allArrays();
        leftOut_.removeIf([&](const QString& array) { return named.contains(array); });
    }
    chooser_->pick(request.device);
    compare();
}

QStringList StorageView::allArrays() const {
    QStringList names;
    if (const Kernel* kernel = document_.kernel())
        for (const Variable* argument : kernel->arguments())
            if (!argument->extents.empty())
                names << toQt(argument->name);
    return names;
}

QStringList StorageView::chosenArrays() const {
    QStringList names = allArrays();
    names.removeIf([this](const QString& array) { return leftOut_.contains(array); });
    return names;
}

void StorageView::listArrays() {
    arrays_->menu()->clear();
    for (const QString& array : allArrays()) {
        QAction* action = arrays_->menu()->addAction(plainLabel(array));
        action->setCheckable(true);
        action->setChecked(!leftOut_.contains(array));
        connect(action, &QAction::toggled, this, [this, array](bool ticked) {
            leftOut_.removeAll(array);
            if (!ticked)
                leftOut_ << array;
            present();
        });
    }
}

void StorageView::compare() {
    const std::optional<Device> device = chooser_->device();
    if (!device || chosenArrays().isEmpty())
        return;
    answer_.reset();
    soFar_.reset();
    measuredOn_ = *device;
    askedFor_ = chosenArrays();
    const std::vector<std::string> arrays = fromQt(askedFor_ == allArrays() ? QStringList() : askedFor_);
    errand_.run(
        tr("Comparing buffers and images"), device->id,
        [this, arrays](const Outing& outing) {
            const auto tell = [&](Storage storage, const StorageComparison& soFar) {
                const bool second = storage == Storage::Image;
                outing.post([this, soFar] {
                    soFar_ = soFar;
                    present();
                });
                outing.tell(second ? tr("Measuring with images") : tr("Measuring with buffers"), second ? 1 : 0, 2);
            };
            return compareStorage(outing.bench, outing.program(), arrays, outing.options, outing.progress, tell);
        },
        [this](const Result<StorageComparison>& answer) { answer_ = answer; });
    present();
}

std::optional<Storage> StorageView::advice() const {
    if (comparison() == nullptr)
        return std::nullopt;
    const StorageVerdict verdict = comparison()->verdict();
    return verdict.tie ? Storage::Buffer : verdict.winner;
}

void StorageView::adopt() {
    if (const std::optional<Storage> storage = advice())
        if (const auto steps = parseSchedule(toQt(comparison()->mode(*storage).steps).join('\n').toStdString()))
            document_.insertSteps(document_.shownRow(), *steps);
}

bool StorageView::isStale() const {
    const std::optional<Device> device = chooser_->device();
    const bool hasFigures = answer_ || (errand_.isBusy() && soFar_);
    return hasFigures && (errand_.isStale() || askedFor_ != chosenArrays() || !device || device->id != measuredOn_.id);
}

void StorageView::present() {
    const QStringList chosen = chosenArrays();
    arrays_->setText(chosen == allArrays() ? tr("All arrays")
                     : chosen.isEmpty()    ? tr("No array")
                                           : plainLabel(chosen.join(", ")));
    compare_->setText(errand_.isBusy() ? tr("Stop") : tr("Compare"));
    compare_->setEnabled(errand_.isBusy() || (chooser_->device() && !chosen.isEmpty()));
    const std::optional<Storage> storage = advice();
    adopt_->setText(!storage ? tr("Use the winner") : storage == Storage::Image ? tr("Use images") : tr("Use buffers"));
    adopt_->setToolTip(storage ? plainTip(tr("Adds: %1").arg(toQt(comparison()->mode(*storage).steps).join("; ")))
                               : "");
    adopt_->setEnabled(storage && !isStale());

    QStringList sentences;
    if (comparison() != nullptr)
        for (const Message& sentence : comparison()->verdict().sentences)
            sentences << textOf(sentence);
    else if (answer_)
        sentences << textOf(answer_->failure());
    const bool faulty =
        answer_ && (comparison() == nullptr || !comparison()->buffers.result || !comparison()->images.result ||
                    isWrong(*comparison()->buffers.result) || isWrong(*comparison()->images.result));
    verdict_->say(sentences.join('\n'), isStale() ? &Colors::faint : faulty ? &Colors::error : &Colors::accent);
    QStringList notes = comparison() != nullptr ? notesOf(*comparison()) : QStringList();
    if (comparison() != nullptr && measuredOn_.software)
        notes.prepend(
            tr("This driver runs on the CPU and has no texture units, so the verdict says nothing about a GPU."));
    notes_->say(notes.join('\n'));
    setDimmed(isStale());
    refresh();
}

Chart StorageView::makeChart() const {
    const StorageComparison* shown = errand_.isBusy() && soFar_ ? &*soFar_ : comparison();
    Chart chart = shown != nullptr ? chartOf(*shown, measuredOn_) : Chart();
    if (errand_.isBusy())
        chart.placeholder = tr("Measuring with buffers and with images. Each cold start builds the kernel anew.");
    else if (!chooser_->device())
        chart.placeholder = tr("Images need an OpenCL or Vulkan device, and none was found.");
    else
        chart.placeholder = tr("Compare measures the shown step with buffers and with images: kernel time, conversion, "
                               "cold start, and start from the cache.");
    return chart;
}

void StorageView::pick(int key) {
    if (comparison() == nullptr)
        return;
    if (const Result<Measurement>& result = comparison()->mode(static_cast<Storage>(key)).result;
        !result && !result.failure().detail.empty())
        showDetails(tr("Build log"), toQt(result.failure().detail));
}

} // namespace loopscope::views
