#include "matrix_unit/library_panel.h"

#include "device/contrast.h"
#include "document/document.h"
#include "document/figure_text.h"
#include "document/text.h"
#include "explain/product_words.h"
#include "matrix_unit/badge.h"
#include "matrix_unit/meters.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>

namespace loopscope::views {

LibraryPanel::LibraryPanel(Document& document)
    : document_(document), caps_(new QComboBox), badge_(new Badge(1.2)), meters_(new Meters), words_(paragraph()) {
    caps_->setObjectName("libraryIsa");
    badge_->setObjectName("libraryBadge");
    meters_->setObjectName("libraryMeters");
    words_->setObjectName("libraryWords");
    caps_->setToolTip(tr("Measures again, with oneDNN held to these instructions and older ones"));
    caps_->addItem(tr("none"), QString());
    for (const QString& each : toQt(libraryIsaCaps()))
        caps_->addItem(each, each);
    auto* label = new QLabel(tr("Instruction cap"));
    label->setBuddy(caps_);
    caps_->setAccessibleName(label->text());
    auto* row = new QHBoxLayout;
    row->addWidget(label);
    row->addWidget(caps_);
    row->addStretch();
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addWidget(badge_);
    column->addWidget(meters_);
    column->addWidget(words_);
    column->addLayout(row);

    connect(caps_, &QComboBox::currentIndexChanged, this, &LibraryPanel::measureUnderCap);
    connect(&errand_, &Errand::changed, this, &LibraryPanel::changed, Qt::QueuedConnection);
    connect(&document, &Document::wasReset, this, [this] { caps_->setCurrentIndex(0); });
}

std::string LibraryPanel::cap() const {
    return caps_->currentData().toString().toStdString();
}

void LibraryPanel::measureUnderCap() {
    capped_.reset();
    const Device* cpu = document_.measurements().leadingCpu();
    if (cap().empty())
        errand_.cancel();
    else
        errand_.run(
            tr("Timing oneDNN under a cap"), cpu != nullptr ? cpu->sibling("cpu") : "cpu",
            [isa = cap()](const Outing& outing) {
                MeasureOptions options = outing.options;
                options.library = true;
                options.libraryIsa = isa;
                return outing.bench.measure(outing.program(), options, outing.progress);
            },
            [this](const Result<Measurement>& result) { capped_ = result; });
    emit changed();
}

void LibraryPanel::present(const Measurement* own) {
    if (cap().empty()) {
        const Device* cpu = document_.measurements().leadingCpu();
        const Measurement* measured = document_.measurements().library(cpu != nullptr ? cpu->host : Host());
        return measured != nullptr ? showLibrary(*measured, own) : showNone(whyNone());
    }
    if (errand_.state() == Errand::State::Done && errand_.isStale())
        return measureUnderCap();
    if (!capped_)
        return showNone(errand_.isBusy() ? tr("Measuring…") : tr("Stopped. Choose a cap to measure again."));
    if (!*capped_)
        return showNone(textOf(capped_->failure()));
    const Measurement& measured = **capped_;
    if (measured.library)
        showLibrary(measured, measured.timing ? &measured : nullptr);
    else
        showNone(textOf(isWrong(measured) ? measured.mismatch : measured.whyNoLibrary));
}

QString LibraryPanel::whyNone() const {
    const Measurements& measurements = document_.measurements();
    bool canBeTimed = false;
    for (const Device& device : measurements.chosenDevices()) {
        if (device.kind != Device::Kind::Cpu || device.emulated)
            continue;
        canBeTimed = true;
        // It is asked for with just one of the stages.
        for (const Stage& stage : document_.replay().stages)
            if (const Figure figure = measurements.figure(stage, device);
                !figure.stale && figure.measurement() != nullptr && !figure.measurement()->whyNoLibrary.empty())
                return textOf(figure.measurement()->whyNoLibrary);
    }
    return canBeTimed ? tr("Not measured yet.") : tr("Tick the CPU above to have oneDNN timed.");
}

void LibraryPanel::showLibrary(const Measurement& measured, const Measurement* own) {
    const LibraryTime& library = *measured.library;
    badge_->say(toQt(library.implementation) + " · " + toQt(library.operation),
                library.usesAmx ? tr("✓ AMX used") : tr("AMX not used"),
                library.usesAmx || library.whyNoAmx.empty() ? "" : tr("because %1").arg(textOf(library.whyNoAmx)),
                library.usesAmx ? &Colors::good : &Colors::warning);
    badge_->show();
    std::vector<Meters::Meter> meters{
        {tr("oneDNN"), library.timing.median, timingText(library.timing), &Colors::warning}};
    QStringList sentences;
    if (own != nullptr) {
        const Timing& timing = *own->timing;
        meters.push_back({tr("This step"), timing.median, timingText(timing)});
        switch (contrastOf(timing, library.timing)) {
        case Contrast::Apart:
            sentences
                << tr("This step has %1 times oneDNN's speed.").arg(numberText(library.timing.median / timing.median));
            break;
        case Contrast::Tie: sentences << tr("The two tie, within the noise."); break;
        default: sentences << tr("The times are too noisy to compare.");
        }
    }
    sentences
        << (library.reordering
                ? tr("oneDNN takes %1 more, once, to reorder the weights.").arg(secondsText(library.reordering->median))
                : tr("oneDNN takes the weights as they are."));
    for (const Message& note : measured.notes)
        if (note.id != nullptr && std::string_view(note.id).find("oneDNN") != std::string_view::npos)
            sentences.last() += '\n' + textOf(note);
    meters_->display(std::move(meters));
    words_->setText(sentences.join(' '));
}

void LibraryPanel::showNone(const QString& why) {
    badge_->hide();
    meters_->display({});
    words_->setText(why);
}

} // namespace loopscope::views
