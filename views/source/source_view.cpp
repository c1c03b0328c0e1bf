#include "source/source_view.h"

#include "common/code_editor.h"
#include "common/line_diff.h"
#include "common/note.h"
#include "common/step_menu.h"
#include "document/advisor.h"
#include "document/document.h"
#include "document/files.h"
#include "document/text.h"
#include "ir/opencl_origin.h"
#include "source/launch_panel.h"

#include <QComboBox>
#include <QFileDialog>
#include <QPushButton>
#include <QScopedValueRollback>

namespace loopscope::views {
namespace {

bool holds(const SourceRange& range, int line) {
    return range.firstLine <= line + 1 && line + 1 <= range.lastLine;
}

/// The lines that were put around a bare nest.
QString additions(const std::string& source, const Kernel& kernel) {
    const QStringList completed = toQt(kernel.source.text).split('\n');
    QStringList added;
    for (int next = -1; const int line : changedLines(source, kernel.source.text)) {
        if (next >= 0 && line > next)
            added << "  …";
        added << completed[line];
        next = line + 1;
    }
    return added.join('\n');
}

} // namespace

SourceView::SourceView(Document& document, Selection& selection)
    : View(document, selection), editor_(new CodeEditor), note_(new Note), inferred_(new Note),
      adopt_(new QPushButton(tr("Write This into the Source"))), functions_(new QComboBox) {
    addPart(editor_, true);
    addPart(note_);
    addPart(inferred_);
    addPart(adopt_);
    addPart(new LaunchPanel(document));
    note_->setObjectName("sourceNote");
    inferred_->setObjectName("inferred");
    inferred_->setFont(codeFont());
    inferred_->setAlignment(Qt::AlignLeft | Qt::AlignTop);
    inferred_->setMaximumHeight(12 * inferred_->fontMetrics().lineSpacing());
    adopt_->setObjectName("adopt");
    adopt_->setToolTip(tr("Then you can change the types and extents"));
    adopt_->hide();
    functions_->setAccessibleName(tr("Loop nest"));
    functions_->setToolTip(tr("The loop nest that is explored, named after its function"));
    functions_->setPlaceholderText(tr("Choose a nest"));
    functions_->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    functions_->setMaximumWidth(220);
    addTool(functions_);
    functions_->hide();

    connect(editor_, &QsciScintilla::textChanged, this, &SourceView::sendText);
    connect(editor_, &CodeEditor::hovered, this, [this](int line) { selection_.setHighlight(highlightAt(line)); });
    connect(editor_, &CodeEditor::menuWanted, this, &SourceView::openMenu);
    connect(&selection, &Selection::highlightChanged, this, &SourceView::highlight);
    connect(&document, &Document::edited, this, &SourceView::takeText);
    connect(&document, &Document::wasReset, this, [this] {
        takeText();
        editor_->setCursorPosition(0, 0);
        revealed_.clear();
        if (document_.draft().source.empty())
            editor_->setFocus();
    });
    connect(&document, &Document::shown, this, [this] {
        decorate();
        offerIncludeFolder();
        findNests();
    });
    connect(functions_, &QComboBox::activated, this, [this](int index) { explore(nests_[index].function); });
    connect(editor_, &CodeEditor::offerTaken, this, [this](int line) {
        if (const NestCandidate* nest = otherNestAt(line))
            explore(nest->function);
    });
    connect(adopt_, &QPushButton::clicked, this, [this] {
        if (const Kernel* read = kernel())
            document_.edit(tr("write declarations"), [read](Draft& draft) { draft.source = read->source.text; });
    });
}

void SourceView::explore(const std::string& function) {
    if (kernel() == nullptr || kernel()->name != function)
        document_.edit(tr("choose nest"), [&](Draft& draft) {
            draft.reading.function = function;
            draft.reading.launch = {};
        });
}

void SourceView::sendText() {
    std::string text = editor_->contents();
    if (taking_ || text == document_.draft().source)
        return;
    // A run of typing is undone as one.
    constexpr qint64 pauseMilliseconds = 1000;
    if (!sinceTyping_.isValid() || sinceTyping_.restart() > pauseMilliseconds) {
        typing_ = document_.newGesture();
        sinceTyping_.start();
    }
    document_.edit(tr("typing"), [&](Draft& draft) { draft.source = std::move(text); }, typing_);
}

void SourceView::takeText() {
    const std::string& source = document_.draft().source;
    if (editor_->contents() == source)
        return;
    const QScopedValueRollback taking(taking_, true);
    const std::size_t end = editor_->setContents(source);
    if (editor_->hasFocus())
        editor_->SendScintilla(QsciScintilla::SCI_GOTOPOS, static_cast<unsigned long>(end));
    sinceTyping_.invalidate();
}

const Kernel* SourceView::kernel() const {
    const bool current = !document_.sourceFailure() && document_.replay().source == document_.draft().source;
    return current ? document_.kernel() : nullptr;
}

void SourceView::decorate() {
    showFailure();
    showInferred();
    offerNests();
    const Kernel* read = kernel();
    if (read == nullptr)
        return;
    const SourceRange& nest = read->source.nest;
    editor_->colorNames(read, nest.firstLine - 1, nest.lastLine - 1, [read](std::string_view word, int line) {
        for (int index = static_cast<int>(read->loops.size()) - 1; index >= 0; --index)
            if (holds(read->loops[index].range, line) && counterOf(read->loops[index].name) == word)
                return colors().ofSourceLoop(index);
        return QColor();
    });
    // It has no loops to outline, and no other code.
    if (isUnlifted(*read) && revealed_ != read->name)
        selection_.setTarget(Target::source(Device::Kind::OpenCl));
    constexpr int linesOfContext = 6;
    if (std::exchange(revealed_, read->name) != read->name && !editor_->hasFocus())
        editor_->setFirstVisibleLine(nest.firstLine > 2 * linesOfContext ? nest.firstLine - linesOfContext : 0);
}

void SourceView::showFailure() {
    editor_->clearError();
    if (toQt(document_.draft().source).trimmed().isEmpty()) {
        note_->say(isOpenClPath(document_.files().enginePath())
                       ? tr("Type or paste an OpenCL kernel here.")
                       : tr("Type or paste C here: a whole file, one function, or just the loops."),
                   &Colors::accent);
        return;
    }
    const auto& failure = document_.sourceFailure();
    if (!failure) {
        note_->say(kernel() != nullptr ? textOf(kernel()->note) : QString(), &Colors::warning);
        return;
    }
    const bool inFile =
        failure->location && failure->location->line > 0 && failure->location->file == document_.files().enginePath();
    note_->say(inFile ? QString() : textOf(*failure), &Colors::error);
    if (!inFile)
        return;
    const Location& place = *failure->location;
    editor_->showError(place.line - 1, std::max(place.column - 1, 0), textOf(failure->message));
    if (!editor_->hasFocus() || document_.kernel() == nullptr)
        editor_->SendScintilla(QsciScintilla::SCI_ENSUREVISIBLEENFORCEPOLICY, place.line - 1);
}

void SourceView::offerIncludeFolder() {
    const auto& failure = document_.sourceFailure();
    if (!failure || document_.isReplaying() || !failure->detail.ends_with("file not found"))
        return;
    const auto choose = [this] {
        const QString start = QFileInfo(document_.files().suggestedPath(Files::Part::Source)).path();
        const QString folder = QFileDialog::getExistingDirectory(this, tr("Include Folder"), start);
        if (!folder.isEmpty())
            document_.edit(tr("add include folder"),
                           [&](Draft& draft) { draft.reading.includeFolders.push_back(folder.toStdString()); });
    };
    document_.advisor().announce(Notice{.tone = Notice::Tone::Warning,
                                        .title = tr("A header is missing."),
                                        .text = textOf(*failure),
                                        .remedies = {{tr("Choose Its Folder…"), choose}}});
}

void SourceView::showInferred() {
    const Kernel* read = kernel();
    const bool completed = read != nullptr && read->source.isCompleted;
    adopt_->setVisible(completed);
    inferred_->say(completed ? tr("// Inferred around your loops:") + '\n' + additions(document_.draft().source, *read)
                             : QString(),
                   &Colors::accent);
}

void SourceView::findNests() {
    const Draft& draft = document_.draft();
    const std::string inputs = sourceKeyOf(document_);
    if (document_.isReplaying() || std::exchange(listed_, inputs) == inputs)
        return;
    ReadOptions options = draft.reading;
    options.function.clear();
    options.launch = {};
    lister_.run([path = document_.files().enginePath(), source = draft.source,
                 options](const std::stop_token&) { return attempt([&] { return listNests(path, source, options); }); },
                [this](const Result<std::vector<NestCandidate>>& nests) {
                    nests_ = nests ? *nests : std::vector<NestCandidate>();
                    listFunctions();
                });
}

void SourceView::listFunctions() {
    functions_->clear();
    for (const NestCandidate& nest : nests_) {
        functions_->addItem(nest.obstacle ? icon("warning") : QIcon(), toQt(nest.function));
        if (const QString tip = nest.obstacle ? textOf(*nest.obstacle) : textOf(nest.remark); !tip.isEmpty())
            functions_->setItemData(functions_->count() - 1, plainTip(tip), Qt::ToolTipRole);
    }
    offerNests();
}

void SourceView::offerNests() {
    std::string chosen = kernel() != nullptr ? kernel()->name : document_.draft().reading.function;
    // A kernel that waits for its launch size is the one where reading stopped.
    if (const auto& failure = document_.sourceFailure();
        chosen.empty() && failure && failure->location && isOpenClPath(document_.files().enginePath()))
        for (const NestCandidate& nest : nests_)
            chosen = nest.range.firstLine == failure->location->line ? nest.function : chosen;
    functions_->setCurrentIndex(functions_->findText(toQt(chosen)));
    std::vector<int> lines;
    for (const NestCandidate& nest : nests_)
        if (nest.function != chosen)
            lines.push_back(nest.range.firstLine - 1);
    editor_->setMarked(CodeEditor::Mark::Offered, lines);
    functions_->setVisible(!lines.empty());
}

const NestCandidate* SourceView::otherNestAt(int line) const {
    const auto found = std::ranges::find_if(nests_, [&](const NestCandidate& nest) {
        return holds(nest.range, line) && toQt(nest.function) != functions_->currentText();
    });
    return found == nests_.end() ? nullptr : &*found;
}

int SourceView::loopAt(int line) const {
    const Kernel* read = kernel();
    // The loops over work-items start where the kernel asks for their ids, in any order.
    int found = -1;
    const auto startsHere = [&](int loop) { return loop >= 0 && read->loops[loop].range.firstLine == line + 1; };
    for (int index = 0; read != nullptr && index < std::ssize(read->loops); ++index)
        if (holds(read->loops[index].range, line) && (startsHere(index) || !startsHere(found)))
            found = index;
    return found;
}

Highlight SourceView::highlightAt(int line) const {
    const Kernel* read = kernel();
    if (read == nullptr)
        return {};
    const int loop = loopAt(line);
    if (loop >= 0 && read->loops[loop].range.firstLine == line + 1)
        return Highlight::ofSourceLoop(document_.program(), loop);
    for (int index = 0; index < static_cast<int>(read->statements.size()); ++index)
        if (holds(read->statements[index].range, line))
            return {.statement = index};
    return {};
}

void SourceView::highlight() {
    std::vector<int> lines;
    if (const Kernel* read = kernel()) {
        const Highlight& wanted = selection_.highlight();
        for (const int loop : wanted.sourceLoops)
            if (loop < static_cast<int>(read->loops.size()))
                lines.push_back(read->loops[loop].range.firstLine - 1);
        if (wanted.statement >= 0 && wanted.statement < static_cast<int>(read->statements.size())) {
            const SourceRange& range = read->statements[wanted.statement].range;
            for (int line = range.firstLine; line <= range.lastLine; ++line)
                lines.push_back(line - 1);
        }
    }
    editor_->setMarked(CodeEditor::Mark::Highlighted, lines);
}

void SourceView::openMenu(int line, const QPoint& place) {
    // Steps may have made several loops of this one.
    const std::set<std::string> loops = Highlight::ofSourceLoop(document_.program(), loopAt(line)).loops;
    auto* menu = new StepMenu(document_, loops.size() == 1 ? *loops.begin() : "", this);
    if (loops.size() > 1)
        for (const std::string& loop : loops)
            menu->addMenu(new StepMenu(document_, loop, menu))->setText(tr("Loop %1").arg(toQt(loop)));
    if (const NestCandidate* nest = otherNestAt(line))
        menu->addAction(tr("Explore This Nest (%1)").arg(toQt(nest->function)), this,
                        [this, function = nest->function] { explore(function); });
    menu->addSeparator();
    menu->addAction(tr("Cut"), editor_, &QsciScintilla::cut)->setEnabled(editor_->hasSelectedText());
    menu->addAction(tr("Copy"), editor_, &QsciScintilla::copy)->setEnabled(editor_->hasSelectedText());
    menu->addAction(tr("Paste"), editor_, &QsciScintilla::paste);
    menu->popup(place);
}

void SourceView::restyle() {
    editor_->restyle();
    decorate();
}

} // namespace loopscope::views
