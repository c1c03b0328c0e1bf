#include "steps/step_input.h"

#include "common/theme.h"
#include "document/advisor.h"
#include "document/document.h"
#include "document/text.h"
#include "steps/step_numbers.h"
#include "tune/ranges.h"

#include <QAbstractItemView>
#include <QCompleter>
#include <QKeyEvent>
#include <QRegularExpression>
#include <QStringListModel>

namespace loopscope::views {
namespace {

/// The words of the step that ends at the cursor. The last is the one being typed, and may be empty.
QStringList wordsOf(const QString& beforeCursor) {
    static const QRegularExpression separators("[\\s,=]+");
    QStringList words = beforeCursor.section(';', -1).split(separators);
    while (words.size() > 1 && (words[0].isEmpty() || words[0].compare("force", Qt::CaseInsensitive) == 0))
        words.removeFirst();
    return words;
}

const StepDescription* describedBy(const QString& word) {
    const auto& all = stepDescriptions();
    const auto found = std::ranges::find(all, word.toLower().toStdString(), &StepDescription::name);
    return found == all.end() ? nullptr : *found;
}

QStringList argumentWords(const StepDescription& step, const QStringList& words, const Program& program) {
    const std::string previous = words[words.size() - 2].toLower().toStdString();
    QStringList offered;
    for (const Parameter& parameter : step.parameters) {
        if (parameter.keyword == previous && parameter.kind != Parameter::Kind::Flag)
            return namesFor(parameter, program);
        offered << (parameter.keyword.empty() ? namesFor(parameter, program) : QStringList{toQt(parameter.keyword)});
        // The first word can only be the first parameter's.
        if (words.size() == 2 && !parameter.optional)
            break;
    }
    offered.removeDuplicates();
    offered.removeIf([&](const QString& word) { return words.first(words.size() - 1).contains(word); });
    return offered;
}

} // namespace

StepInput::StepInput(Document& document)
    : document_(document), words_(new QStringListModel(this)), completer_(new QCompleter(words_, this)) {
    setAccessibleName(tr("Type a step"));
    setPlaceholderText(tr("> type a step (Ctrl+L)"));
    setFont(codeFont());
    setFrame(false);
    setTextMargins(6, 5, 6, 5);
    completer_->setWidget(this);
    completer_->setCaseSensitivity(Qt::CaseInsensitive);
    completer_->popup()->setFont(codeFont());
    completer_->popup()->installEventFilter(this);

    connect(completer_, qOverload<const QString&>(&QCompleter::activated), this, &StepInput::complete);
    connect(this, &QLineEdit::textEdited, this, [this] { suggest(true); });
    connect(this, &QLineEdit::returnPressed, this, &StepInput::submit);
    connect(this, &QLineEdit::textChanged, this, [this] {
        const StepDescription* step = describedBy(wordsOf(text()).first());
        emit usageChanged(step != nullptr ? toQt(step->usage()) : QString());
    });
    connect(&document.advisor(), &Advisor::turnedDown, this, [this](const QString& steps) {
        // Hand it back to be mended, selected so that typing starts afresh.
        if (text().isEmpty() && hasFocus()) {
            setText(steps);
            selectAll();
        }
    });
    connect(&document, &Document::edited, this, [this] {
        if (!isModified())
            setText({});
    });
}

void StepInput::suggest(bool unasked) {
    const QStringList words = wordsOf(text().left(cursorPosition()));
    QStringList offered;
    if (words.size() == 1) {
        for (const StepDescription* step : stepDescriptions())
            offered << toQt(step->name);
        offered << "force";
    } else if (const StepDescription* step = describedBy(words[0]); step != nullptr && document_.program() != nullptr) {
        offered = argumentWords(*step, words, *document_.program());
    }
    words_->setStringList(offered);
    completer_->setCompletionPrefix(words.last());
    const bool finished = completer_->completionCount() == 1 && completer_->currentCompletion() == words.last();
    if (completer_->completionCount() == 0 || finished || (unasked && text().isEmpty()))
        completer_->popup()->hide();
    else
        completer_->complete();
}

void StepInput::complete(const QString& word) {
    const auto typed = static_cast<int>(wordsOf(text().left(cursorPosition())).last().size());
    setSelection(cursorPosition() - typed, typed);
    insert(word);
    completer_->popup()->hide();
}

void StepInput::submit() {
    const QString typed = text();
    setText({}); // Unlike `clear`, this leaves nothing to undo here.
    if (!tune::hasRange(typed.toStdString())) {
        document_.advisor().propose(typed);
    } else if (!askForSweep(document_, typed)) {
        setText(typed);
        selectAll();
    }
}

bool StepInput::event(QEvent* event) {
    if (event->type() == QEvent::ShortcutOverride && (!isModified() || text().isEmpty())) {
        // With nothing typed, these keys are the document's.
        const auto* key = static_cast<QKeyEvent*>(event);
        if (key->matches(QKeySequence::Undo) || key->matches(QKeySequence::Redo))
            return false;
    }
    if (event->type() == QEvent::KeyPress && static_cast<QKeyEvent*>(event)->key() == Qt::Key_Down) {
        suggest(false);
        return true;
    }
    return QLineEdit::event(event);
}

bool StepInput::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() != QEvent::KeyPress)
        return false;
    const int key = static_cast<QKeyEvent*>(event)->key();
    const QModelIndex chosen = completer_->popup()->currentIndex();
    const bool enter = key == Qt::Key_Return || key == Qt::Key_Enter;
    if (key == Qt::Key_Tab || (enter && chosen.isValid())) {
        complete(chosen.isValid() ? chosen.data().toString() : completer_->currentCompletion());
        return true;
    }
    if (enter) {
        completer_->popup()->hide();
        submit();
    }
    return enter;
}

} // namespace loopscope::views
