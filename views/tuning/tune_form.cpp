#include "tuning/tune_form.h"

#include "common/theme.h"
#include "document/document.h"
#include "document/text.h"
#include "sweep/default_values.h"
#include "tune/ranges.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QSpinBox>

namespace loopscope::views {
namespace {

void describe(QWidget* widget, const char* id, const QString& name, const QString& tip) {
    widget->setObjectName(id);
    widget->setAccessibleName(name);
    widget->setToolTip(tip);
}

void addLabelled(QBoxLayout& row, const QString& caption, QWidget* field) {
    auto* label = new QLabel(caption);
    label->setBuddy(field);
    row.addWidget(label);
    row.addWidget(field);
    row.addSpacing(6);
}

/// Nothing if it has a range already, has no number that counts iterations, or cannot be read.
std::optional<Step> stepToRange(const QString& text) {
    const auto space = tune::parseRangedSchedule(text.toStdString());
    if (!space || space->steps.size() != 1 || !space->factors.empty())
        return std::nullopt;
    const Step& step = space->steps.front();
    return countsIterations(step) && !numbersOf(step).empty() ? std::optional(step) : std::nullopt;
}

} // namespace

TuneForm::TuneForm(Document& document)
    : document_(document), start_(new QComboBox), steps_(new QLineEdit), onlyRanges_(new QCheckBox(tr("Only ranges"))),
      budget_(new QSpinBox), threads_(new QSpinBox), seed_(new QSpinBox), mostCode_(new QLineEdit),
      resume_(new QCheckBox(tr("Resume"))) {
    auto* rows = new QVBoxLayout(this);
    rows->setContentsMargins({});
    rows->addLayout(makeStartRow());
    rows->addLayout(makeBoundsRow());
    for (QLineEdit* line : {steps_, mostCode_})
        connect(line, &QLineEdit::returnPressed, this, &TuneForm::submitted);
    connect(&document, &Document::wasReset, this, [this] { startFrom(Start::ShownStep); });
    connect(&document, &Document::shown, this, &TuneForm::followDocument);
    followDocument();
}

QLayout* TuneForm::makeStartRow() {
    auto* ranges = new QPushButton(tr("Add Ranges"));
    describe(start_, "tuneStart", tr("Start from"), tr("Every candidate begins with these steps."));
    describe(steps_, "tuneSteps", tr("Steps to start from"),
             tr("Any number may be a range, as in tile i={16,32,64} or unroll k {1..16*2}."));
    describe(ranges, "tuneAddRanges", ranges->text(), tr("Gives a range to each number that counts iterations."));
    describe(onlyRanges_, "tuneOnlyRanges", onlyRanges_->text(),
             tr("Chooses the values of the ranges, and adds no steps."));
    start_->addItems({tr("the shown step"), tr("the original"), tr("these steps")});
    steps_->setFont(codeFont());
    steps_->setPlaceholderText(tr("no steps"));
    onlyRanges_->setEnabled(false);
    ranges->setEnabled(false);
    connect(start_, &QComboBox::currentIndexChanged, this, &TuneForm::followDocument);
    connect(steps_, &QLineEdit::textEdited, this, [this] { startFrom(Start::Typed); });
    connect(steps_, &QLineEdit::textChanged, this, [this, ranges](const QString& text) {
        onlyRanges_->setEnabled(tune::hasRange(text.toStdString()));
        ranges->setEnabled(
            std::ranges::any_of(text.split(';'), [](const QString& part) { return stepToRange(part).has_value(); }));
    });
    connect(ranges, &QPushButton::clicked, this, &TuneForm::addRanges);

    auto* row = new QHBoxLayout;
    addLabelled(*row, tr("Start from"), start_);
    row->addWidget(steps_, 1);
    row->addWidget(ranges);
    row->addWidget(onlyRanges_);
    return row;
}

QLayout* TuneForm::makeBoundsRow() {
    describe(budget_, "tuneBudget", tr("Time budget in seconds"), tr("Runs of the original do not count."));
    describe(threads_, "tuneThreads", tr("Threads"), tr("For parallel loops, as in Run ▸ Options."));
    describe(mostCode_, "tuneMostCode", tr("Code size limit"), tr("In bytes, as in 4096 or 16K."));
    describe(seed_, "tuneSeed", tr("Seed"), tr("Another seed gives other random proposals."));
    describe(resume_, "tuneResume", tr("Resume earlier searches"),
             tr("Keeps results on disk, and takes those of earlier searches under the same conditions."));
    const tune::SearchRequest usual;
    budget_->setRange(1, 9999);
    budget_->setValue(static_cast<int>(usual.budgetSeconds));
    budget_->setSuffix(tr(" s"));
    threads_->setRange(0, tune::mostThreads);
    threads_->setSpecialValueText(tr("all"));
    threads_->setKeyboardTracking(false);
    mostCode_->setPlaceholderText(tr("none"));
    mostCode_->setMaximumWidth(fontMetrics().horizontalAdvance("0000000000"));
    seed_->setRange(0, 9999);
    seed_->setValue(static_cast<int>(usual.seed));
    resume_->setChecked(true);
    connect(threads_, &QSpinBox::valueChanged, this, [this](int threads) {
        if (threads != document_.draft().running.threads)
            document_.edit(tr("change threads"), [&](Draft& draft) { draft.running.threads = threads; });
    });

    auto* row = new QHBoxLayout;
    addLabelled(*row, tr("Budget"), budget_);
    addLabelled(*row, tr("Threads"), threads_);
    addLabelled(*row, tr("Code limit"), mostCode_);
    addLabelled(*row, tr("Seed"), seed_);
    row->addWidget(resume_);
    row->addStretch();
    return row;
}

void TuneForm::startFrom(Start start) {
    start_->setCurrentIndex(static_cast<int>(start));
}

void TuneForm::followDocument() {
    if (const QSignalBlocker quiet(threads_); threads_->value() != document_.draft().running.threads)
        threads_->setValue(document_.draft().running.threads);
    const auto start = static_cast<Start>(start_->currentIndex());
    if (start == Start::Typed)
        return;
    const Program* shown = document_.program();
    steps_->setText(start == Start::ShownStep && shown != nullptr ? toQt(shown->steps).join("; ") : QString());
    steps_->setCursorPosition(0);
}

void TuneForm::addRanges() {
    QStringList parts;
    for (const QString& part : steps_->text().split(';', Qt::SkipEmptyParts)) {
        const std::optional<Step> step = stepToRange(part);
        parts << (step ? withRanges(document_, *step, numbersOf(*step)) : part.trimmed());
    }
    startFrom(Start::Typed);
    steps_->setFocus();
    steps_->setText(parts.join("; "));
    steps_->setCursorPosition(0);
}

Result<tune::SearchRequest> TuneForm::request() const {
    return attempt([this] {
        tune::SearchRequest request{.start = *tune::parseRangedSchedule(steps_->text().toStdString()),
                                    .budgetSeconds = static_cast<double>(budget_->value()),
                                    .seed = static_cast<std::uint64_t>(seed_->value()),
                                    .onlyRanges = onlyRanges_->isEnabled() && onlyRanges_->isChecked(),
                                    .memoryFolder = resume_->isChecked() ? tune::usualMemoryFolder() : ""};
        if (const std::string limit = mostCode_->text().trimmed().toStdString(); !limit.empty()) {
            request.mostCodeBytes = parseBytes(limit);
            if (request.mostCodeBytes.value_or(0) <= 0)
                fail(Failure::Kind::Input,
                     message("The code limit is '%1', but must be a number of bytes, such as 4096 or 16K.", limit));
        }
        return request;
    });
}

} // namespace loopscope::views
