#include "sweep/factor_form.h"

#include "common/theme.h"
#include "document/document.h"

#include <QComboBox>
#include <QGridLayout>
#include <QLabel>
#include <QLineEdit>

namespace loopscope::views {
namespace {

/// "unroll k" of "unroll k (step 2)"
QString stemOf(const Candidate& candidate) {
    return candidate.label.section(" (", 0, 0);
}

/// What an earlier choice has become. A step can move, and a new step can have been adopted, or that undone.
const Candidate* successorOf(const Candidate& old, const std::vector<Candidate>& candidates) {
    const Candidate* alike = nullptr;
    for (const Candidate& each : candidates) {
        if (old.entry != 0 ? each.entry == old.entry && each.place == old.place : each.label == old.label)
            return &each;
        if (alike == nullptr && stemOf(each) == stemOf(old))
            alike = &each;
    }
    return alike;
}

} // namespace

FactorForm::FactorForm(Document& document) : document_(document) {
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins({});
    grid->setColumnStretch(2, 1);
    for (int index = 0; index < mostFactors; ++index) {
        const Row row{new QLabel(index == 0 ? tr("Factor") : tr("and")), new QComboBox, new QLineEdit};
        rows_.push_back(row);
        row.factor->setObjectName(QString("factor%1").arg(index + 1));
        row.factor->setAccessibleName(tr("Factor %1").arg(index + 1));
        row.factor->setSizeAdjustPolicy(QComboBox::AdjustToContents);
        row.factor->setMaxVisibleItems(24);
        row.values->setObjectName(QString("values%1").arg(index + 1));
        row.values->setAccessibleName(tr("Values of factor %1").arg(index + 1));
        row.values->setToolTip(
            tr("A list such as 1, 2, 4. A span counts (1..8), strides (8..64..8) or doubles (1..64*2)."));
        row.values->setFont(codeFont());
        grid->addWidget(row.caption, index, 0, Qt::AlignRight);
        grid->addWidget(row.factor, index, 1);
        grid->addWidget(row.values, index, 2);
        connect(row.factor, &QComboBox::currentIndexChanged, this, [this] {
            touched_ = true;
            suggestValues();
        });
        connect(row.values, &QLineEdit::textEdited, this, [this, row] { keepValues(row); });
        connect(row.values, &QLineEdit::returnPressed, this, &FactorForm::submitted);
    }
    setFocusProxy(rows_[0].factor);
    connect(&document, &Document::wasReset, this, [this] { touched_ = false; });
    for (const auto signal :
         {&Document::edited, &Document::shown, &Document::sizesChanged, &Document::footprintsChanged})
        connect(&document, signal, this, &FactorForm::followDocument);
    followDocument();
}

const Candidate* FactorForm::candidateIn(const Row& row) const {
    const auto found = std::ranges::find(candidates_, row.factor->currentText(), &Candidate::label);
    return found == candidates_.end() ? nullptr : &*found;
}

void FactorForm::suggestValues() {
    const bool several = picked().size() > 1;
    for (const Row& row : rows_) {
        const Candidate* candidate = candidateIn(row);
        QString values;
        if (candidate != nullptr)
            values = several && !candidate->hasOwnValues && !candidate->fewValues.isEmpty() ? candidate->fewValues
                                                                                            : candidate->values;
        row.values->setEnabled(candidate != nullptr);
        if (values != row.values->text())
            row.values->setText(values);
    }
}

void FactorForm::keepValues(const Row& row) {
    touched_ = true;
    for (Candidate& each : candidates_)
        if (&each == candidateIn(row)) {
            each.values = row.values->text();
            each.hasOwnValues = true;
        }
}

std::vector<Candidate> FactorForm::picked() const {
    std::vector<Candidate> chosen;
    for (const Row& row : rows_)
        if (const Candidate* candidate = candidateIn(row))
            chosen.emplace_back(*candidate).values = row.values->text();
    return chosen;
}

void FactorForm::pick(const std::vector<Candidate>& candidates) {
    touched_ = true;
    candidates_ = candidatesOf(document_);
    list(candidates);
}

void FactorForm::followDocument() {
    const std::vector<Candidate> before = touched_ ? picked() : std::vector<Candidate>();
    candidates_ = candidatesOf(document_);
    std::vector<Candidate> wanted;
    for (const Candidate& old : before) {
        const Candidate* successor = successorOf(old, candidates_);
        // Typed steps stay on offer until the history has them.
        if (old.isTyped && old.entry == 0 && (successor == nullptr || successor->entry == 0)) {
            wanted.push_back(old);
        } else if (successor != nullptr) {
            Candidate& kept = wanted.emplace_back(*successor);
            kept.hasOwnValues = old.hasOwnValues;
            if (old.hasOwnValues)
                kept.values = old.values;
        }
    }
    if (wanted.empty() && !candidates_.empty())
        wanted.push_back(likeliestOf(candidates_));
    list(wanted);
}

void FactorForm::list(const std::vector<Candidate>& wanted) {
    for (const Candidate& each : wanted) {
        const auto known = std::ranges::find(candidates_, each.label, &Candidate::label);
        if (known == candidates_.end())
            candidates_.insert(candidates_.begin(), each);
        else
            *known = each;
    }
    for (std::size_t index = 0; index < rows_.size(); ++index) {
        const Row& row = rows_[index];
        QStringList labels = index > 0 ? QStringList{tr("nothing else")} : QStringList();
        for (const Candidate& each : candidates_)
            labels << each.label;
        const QSignalBlocker quiet(row.factor);
        row.factor->clear();
        row.factor->addItems(labels);
        if (index < wanted.size())
            row.factor->setCurrentText(wanted[index].label);
        for (QWidget* part : std::initializer_list<QWidget*>{row.caption, row.factor, row.values})
            part->setVisible(index < std::max<std::size_t>(2, wanted.size()));
    }
    suggestValues();
}

} // namespace loopscope::views
