#include "steps/step_form.h"

#include "common/note.h"
#include "document/advisor.h"
#include "document/document.h"
#include "document/figure_text.h"
#include "document/text.h"
#include "steps/step_fields.h"
#include "transform/schedule.h"

#include <QDialogButtonBox>
#include <QFormLayout>
#include <QPushButton>

namespace loopscope::views {
namespace {

/// What the engine suggests for that loop, or else for the first loop that it suggests anything for.
Step suggestion(const StepDescription& description, const Program& program, const std::string& loop) {
    std::vector<std::string> loops;
    if (findLoop(program.body, loop))
        loops.push_back(loop);
    for (const Placed& placed : loopsOf(program.body))
        loops.push_back(placed.node->loop->name);
    for (const std::string& name : loops)
        for (const Step& step : stepsFor(program, name))
            if (step.description == &description)
                return step;
    return {.description = &description, .arguments = std::vector<Argument>(description.parameters.size())};
}

} // namespace

void StepForm::add(Document& document, const StepDescription& description, const std::string& loop, QWidget* parent) {
    if (document.program() == nullptr)
        return;
    auto* form =
        new StepForm(document, document.shownVariant(), suggestion(description, *document.program(), loop), parent);
    connect(form, &QDialog::accepted, form, [&document, form] { document.advisor().propose(form->text()); });
    form->open();
}

void StepForm::change(Document& document, int row, QWidget* parent) {
    const std::vector<Stage>& stages = document.replay().stages;
    if (row < 1 || stages.empty())
        return;
    const Entry& entry = document.draft().history.entries[row - 1];
    auto* form =
        new StepForm(document, stages[std::min<std::size_t>(row, stages.size()) - 1].variant, entry.step, parent);
    connect(form, &QDialog::accepted, form, [&document, form, id = entry.id] {
        // The history may have been reloaded meanwhile.
        const auto& entries = document.draft().history.entries;
        const auto found = std::ranges::find(entries, id, &Entry::id);
        if (const auto steps = document.advisor().parse(form->text()); steps && found != entries.end())
            document.replaceStep(static_cast<int>(found - entries.begin()) + 1, *steps);
    });
    form->open();
}

StepForm::StepForm(Document& document, VariantPtr base, const Step& start, QWidget* parent)
    : QDialog(parent), document_(document), base_(std::move(base)), start_(start), preview_(new QLabel),
      verdict_(new Note) {
    const StepDescription& description = *start.description;
    // Deleting the worker would wait for the check in hand, so that check does the deleting.
    connect(this, &QDialog::finished, this, [this] {
        closed_ = true;
        if (!checker_.isBusy())
            deleteLater();
    });
    setWindowTitle(textOf(description.title));
    auto* help = new QLabel(textOf(description.help));
    for (QLabel* label : {help, preview_}) {
        label->setTextFormat(Qt::PlainText);
        label->setWordWrap(true);
    }
    preview_->setFont(codeFont());
    verdict_->setAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    verdict_->setMinimumSize(420, 4 * verdict_->fontMetrics().lineSpacing() + 10);

    auto* form = new QFormLayout;
    for (std::size_t at = 0; at < description.parameters.size(); ++at) {
        fields_.push_back(StepField::make(description.parameters[at], start.arguments[at], base_->program));
        form->addRow(textOf(description.parameters[at].label), fields_.back());
        connect(fields_.back(), &StepField::changed, this, &StepForm::check);
    }
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    apply_ = buttons->addButton(tr("Apply"), QDialogButtonBox::AcceptRole);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);

    auto* column = new QVBoxLayout(this);
    column->setSpacing(12);
    column->addWidget(help);
    column->addLayout(form);
    column->addWidget(preview_);
    column->addWidget(verdict_, 1);
    column->addWidget(buttons);
    apply_->setDefault(true);
    check();
}

QString StepForm::text() const {
    QStringList words{start_.forced ? "force" : "", toQt(start_.description->name)};
    for (std::size_t at = 0; at < fields_.size(); ++at) {
        const Parameter& parameter = start_.description->parameters[at];
        if (const QString value = fields_[at]->text(); !value.isEmpty())
            words << (parameter.kind == Parameter::Kind::Flag ? "" : toQt(parameter.keyword)) << value;
    }
    return words.join(' ').simplified();
}

void StepForm::check() {
    preview_->setText(text());
    const auto steps = parseSchedule(text().toStdString());
    // A refused step can still be applied: the banner then offers its repair.
    apply_->setEnabled(static_cast<bool>(steps));
    if (!steps) {
        checker_.cancel();
        verdict_->say(textOf(steps.failure().message));
        return;
    }
    verdict_->say(tr("Checking…"));
    checker_.run([&programs = document_.programs(), base = base_,
                  step = steps->front()](const std::stop_token&) { return programs.after(base, step); },
                 [this](const Result<VariantPtr>& outcome) {
                     if (closed_)
                         deleteLater();
                     else if (!outcome)
                         verdict_->say("✗ " + textOf(outcome.failure().message), &Colors::warning);
                     else if (!(*outcome)->program.note.empty())
                         verdict_->say(textOf((*outcome)->program.note), &Colors::warning);
                     else if (const QString caveat = caveatText((*outcome)->program); !caveat.isEmpty())
                         verdict_->say(caveat, &Colors::warning);
                     else
                         verdict_->say(tr("✓ This step keeps the results."), &Colors::good);
                 });
}

} // namespace loopscope::views
