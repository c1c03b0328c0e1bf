#include "matrix_unit/matrix_unit_view.h"

#include "cache/figures.h"
#include "common/note.h"
#include "document/cache_study.h"
#include "document/document.h"
#include "document/figure_text.h"
#include "document/text.h"
#include "emit/emit.h"
#include "explain/product_words.h"
#include "matrix_unit/badge.h"
#include "matrix_unit/library_panel.h"
#include "matrix_unit/meters.h"
#include "matrix_unit/register_map.h"

#include <QBoxLayout>
#include <QPushButton>
#include <QScrollArea>

namespace loopscope::views {
namespace {

QWidget* section(const QString& title, std::initializer_list<QWidget*> parts) {
    auto* whole = new QWidget;
    auto* heading = new QLabel(title);
    QFont bold = heading->font();
    bold.setBold(true);
    heading->setFont(bold);
    auto* column = new QVBoxLayout(whole);
    column->setContentsMargins(0, 8, 0, 4);
    column->addWidget(heading);
    for (QWidget* part : parts)
        column->addWidget(part);
    return whole;
}

/// The page is about the machine of the leading CPU.
std::string leadingId(const Measurements& measurements, const std::string& own) {
    const Device* cpu = measurements.leadingCpu();
    return cpu != nullptr && findDevice(measurements.devices(), cpu->sibling(own)) != nullptr ? cpu->sibling(own) : own;
}

bool allRan(const Measurement& measured, ProductUse::Ran way) {
    return !measured.products.empty() &&
           std::ranges::all_of(measured.products, [&](const ProductUse& use) { return use.ran == way; });
}

void tell(Badge& badge, const Device& device, const Program& program, const Figure& figure) {
    const QString subject = MatrixUnitView::tr("On the device %1").arg(shortName(device));
    // An old verdict must not vouch for a new program.
    if (!figure.result || figure.stale)
        return badge.say(subject, MatrixUnitView::tr("Not measured yet"), {}, &Colors::faint);
    if (const QString fault = faultText(figure); !fault.isEmpty())
        return badge.say(subject, fault,
                         figure.failure() ? textOf(*figure.failure()) : textOf(figure.measurement()->mismatch),
                         &Colors::error);
    const Measurement& measured = *figure.measurement();
    QStringList lines;
    for (const ProductUse& use : measured.products)
        lines << textOf(storyOf(use));
    lines.removeDuplicates();
    lines << verdictText(program, measured) + " · " +
                 (measured.timing ? timingText(*measured.timing) : MatrixUnitView::tr("emulated, so there is no time"));
    const bool onHardware = allRan(measured, ProductUse::Ran::Hardware);
    badge.say(subject, (onHardware ? "✓ " : "") + textOf(badgesOf(measured)), lines.join('\n'),
              onHardware                                 ? &Colors::good
              : allRan(measured, ProductUse::Ran::Model) ? &Colors::accent
                                                         : &Colors::warning);
}

} // namespace

MatrixUnitView::MatrixUnitView(Document& document, Selection& selection)
    : View(document, selection), subject_(new Note), invitation_(new Badge(1.5)),
      badges_{{"cpu", new Badge(2)}, {"amx", new Badge(2)}}, tickAmx_(new QPushButton(tr("Run on the AMX Device"))),
      maps_(new QWidget), peakMeter_(new Meters), peakWords_(paragraph()), packingMeters_(new Meters),
      packingWords_(paragraph()), libraryPanel_(new LibraryPanel(document)) {
    invitation_->setObjectName("matrixInvitation");
    tickAmx_->setObjectName("tickAmx");
    tickAmx_->setToolTip(tr("Where the processor lacks the instructions, a software model runs them"));
    peakMeter_->setObjectName("peakMeter");
    peakWords_->setObjectName("peakWords");
    packingMeters_->setObjectName("packingMeters");
    packingWords_->setObjectName("packingWords");
    (new QVBoxLayout(maps_))->setContentsMargins({});
    registers_ = section(tr("Registers"), {maps_});
    peak_ = section(tr("Share of the per-cycle peak"), {peakMeter_, peakWords_});
    packing_ = section(tr("Packing"), {packingMeters_, packingWords_});
    library_ = section(tr("oneDNN"), {libraryPanel_});

    auto* area = new QScrollArea;
    area->setFrameShape(QFrame::NoFrame);
    area->setWidgetResizable(true);
    area->setBackgroundRole(QPalette::Base);
    area->setWidget(makeContents());
    addPart(subject_);
    addPart(area, true);
    addTool(tickAmx_, true);

    connect(tickAmx_, &QPushButton::clicked, this, [this] { document_.measurements().choose({.id = "amx"}, true); });
    connect(&document.cacheStudy(), &CacheStudy::cachesChanged, this, [this] { mapped_ = nullptr; });
    connect(libraryPanel_, &LibraryPanel::changed, this, &MatrixUnitView::refresh);
    connect(&document.measurements(), &Measurements::figuresChanged, this, &MatrixUnitView::refresh);
}

QWidget* MatrixUnitView::makeContents() {
    auto* verdicts = new QHBoxLayout;
    verdicts->addWidget(invitation_, 1);
    for (const char* device : {"cpu", "amx"}) {
        badges_[device]->setObjectName(QString("badge ") + device);
        verdicts->addWidget(badges_[device], 1);
    }
    auto* figures = new QVBoxLayout;
    for (QWidget* part : {peak_, packing_, library_})
        figures->addWidget(part);
    figures->addStretch(1);
    qobject_cast<QBoxLayout*>(registers_->layout())->addStretch();
    auto* halves = new QHBoxLayout;
    halves->setSpacing(24);
    halves->addWidget(registers_, 1);
    halves->addLayout(figures, 1);
    auto* contents = new QWidget;
    auto* column = new QVBoxLayout(contents);
    column->setContentsMargins(12, 12, 12, 8);
    column->addLayout(verdicts);
    column->addLayout(halves, 1);
    return contents;
}

void MatrixUnitView::start(const ViewRequest& /*request*/) {
    if (hasAmx(*document_.program()))
        document_.measurements().choose({.id = "amx"}, true);
}

void MatrixUnitView::showEvent(QShowEvent* event) {
    View::showEvent(event);
    refresh();
}

void MatrixUnitView::refresh() {
    if (!isVisible())
        return;
    const Program* program = document_.sourceFailure() ? nullptr : document_.program();
    const bool applies = program != nullptr && hasProducts(*program);
    for (QWidget* part : {registers_, peak_, packing_})
        part->setVisible(applies);
    library_->setVisible(program != nullptr);
    invitation_->setHidden(applies);
    if (program == nullptr) {
        for (const auto& [device, badge] : badges_)
            badge->hide();
        tickAmx_->hide();
        subject_->say({});
        invitation_->say(tr("AMX and dot products"), tr("There is nothing to measure until the source can be read."),
                         {}, &Colors::faint);
        return;
    }
    const Stage& stage = document_.replay().stages[document_.shownRow()];
    subject_->say(caveatSign(*program) + stage.label +
                  (document_.sizes().empty() ? "" : "  ·  " + sizesText(document_.sizes())));
    invitation_->say(tr("AMX and dot products"), tr("This step uses neither"),
                     tr("For sums of bf16 or 8-bit products, add a step such as “amx i j k” or “dot k”; the menu of "
                        "the summed loop offers both. A float kernel "
                        "needs “precision A bf16” for each operand first. File ▸ Open Example has matrix products and "
                        "convolutions with their steps."),
                     &Colors::faint);
    const Measurement* timed = showBadges(stage);
    if (applies) {
        findRegisters(stage.variant);
        showPeak(timed);
        showPacking(*program, timed);
    }
    setDimmed(document_.isStale());
    libraryPanel_->present(timed);
}

const Measurement* MatrixUnitView::showBadges(const Stage& stage) {
    const Measurements& measurements = document_.measurements();
    const Program& program = stage.variant->program;
    const Measurement* timed = nullptr;
    for (const auto& [id, badge] : badges_) {
        const Device* device = findDevice(measurements.devices(), leadingId(measurements, id));
        const bool isChosen = device != nullptr && measurements.isChosen(*device);
        badge->setVisible(isChosen && hasProducts(program));
        if (!isChosen)
            continue;
        const Figure figure = measurements.figure(stage, *device);
        tell(*badge, *device, program, figure);
        if (!figure.stale && figure.timing() != nullptr && (timed == nullptr || !isAmxDevice(*device)))
            timed = figure.measurement();
    }
    tickAmx_->setVisible(hasProducts(program) && !measurements.isChosen({.id = "amx"}) &&
                         (timed == nullptr || !allRan(*timed, ProductUse::Ran::Hardware)));
    return timed;
}

void MatrixUnitView::findRegisters(const VariantPtr& variant) {
    if (std::exchange(mapped_, variant) == variant)
        return;
    showRegisters(std::vector<BlockProduct>());
    worker_.run(
        [variant, model = document_.cacheStudy().options()](const std::stop_token&) {
            return blockProductsOf(variant->program, {.vectorBytes = model.vectorBytes, .dots = model.dots});
        },
        [this](const Result<std::vector<BlockProduct>>& products) {
            showRegisters(products);
            refresh();
        });
}

void MatrixUnitView::showRegisters(const Result<std::vector<BlockProduct>>& products) {
    qDeleteAll(maps_->findChildren<QWidget*>(Qt::FindDirectChildrenOnly));
    const auto addWords = [this](const QString& text) {
        QLabel* words = paragraph();
        words->setText(text);
        maps_->layout()->addWidget(words);
    };
    products_ = products ? *products : std::vector<BlockProduct>();
    if (!products)
        addWords(textOf(products.failure()));
    for (const BlockProduct& product : products_) {
        addWords(textOf(instructionText(product)));
        maps_->layout()->addWidget(new RegisterMap(product));
        addWords(textOf(registersText(product)));
    }
}

void MatrixUnitView::showPeak(const Measurement* timed) {
    if (timed != nullptr && timed->peak) {
        const PeakShare& peak = *timed->peak;
        peakMeter_->display({{tr("Reached"), peak.share(), toQt(percentText(peak.share())), &Colors::good}}, 1);
        peakWords_->setText(tr("Each thread does %1.").arg(textOf(peakText(peak))));
        return;
    }
    peakMeter_->display({});
    QStringList sentences{tr("It is measured only where the hardware runs the instructions.")};
    for (const BlockProduct& product : products_)
        sentences << tr("The nominal peak of %1 is %2 operations a cycle.")
                         .arg(toQt(product.name()))
                         .arg(product.peakPerCycle());
    sentences.removeDuplicates();
    peakWords_->setText(sentences.join(' '));
}

void MatrixUnitView::showPacking(const Program& program, const Measurement* timed) {
    if (timed == nullptr || !timed->packing) {
        packingMeters_->display({});
        packingWords_->setText(
            program.constants.empty()
                ? tr("Every call packs its operands. If one is the same from call to call, as weights are, the step "
                     "“constant” has it packed once.")
            : timed == nullptr ? tr("The step has no time yet.")
                               : tr("The constant arrays need no packing."));
        return;
    }
    const Packing& packing = *timed->packing;
    const double without = timed->timing->median;
    const double with = without + packing.timing.median;
    packingMeters_->display({{tr("With packing"), with, secondsText(with), &Colors::faint},
                             {tr("Without"), without, secondsText(without)}});
    QStringList sentences{tr("Packing takes %1, once.").arg(secondsText(packing.timing.median)),
                          textOf(breakEvenText(packing))};
    if (tookFallback(*timed))
        sentences << tr("These are the times of the fallback.");
    packingWords_->setText(sentences.join(' '));
}

} // namespace loopscope::views
