#include "common/listing_view.h"

#include "common/code_editor.h"
#include "common/line_diff.h"
#include "common/note.h"
#include "common/step_menu.h"
#include "device/compute_api.h"
#include "document/document.h"
#include "document/figure_text.h"
#include "document/files.h"
#include "document/text.h"
#include "results/loop_margin.h"

#include <QClipboard>
#include <QFile>
#include <QGuiApplication>

namespace loopscope::views {

ListingView::ListingView(Document& document, Selection& selection)
    : View(document, selection), editor_(new CodeEditor), note_(new Note), generator_(&document.activity()) {
    editor_->setReadOnly(true);
    editor_->setWrapIndentMode(QsciScintilla::WrapIndentDeeplyIndented);
    addPart(editor_, true);
    addPart(note_);
    addTool("copy", tr("Copy All"), QKeySequence("Ctrl+Shift+C"),
            [this] { QGuiApplication::clipboard()->setText(editor_->text()); });
    addTool("save", tr("Save This Code…"), {}, [this] { save(); });

    connect(&document, &Document::wasReset, this, [this] { cache_.clear(); });
    connect(&selection, &Selection::targetChanged, this, &ListingView::refresh);
    connect(&document.measurements(), &Measurements::choiceChanged, this, &ListingView::refresh);
    connect(&document.measurements(), &Measurements::figuresChanged, this, [this, concealed = false]() mutable {
        const bool now = document_.measurements().isConcealed();
        if (std::exchange(concealed, now) != now)
            sayNotes();
    });
    connect(&selection, &Selection::highlightChanged, this, &ListingView::highlight);
    connect(&document.activity(), &Activity::slowChanged, this, &ListingView::dimIfStale);
    connect(editor_, &CodeEditor::menuWanted, this, &ListingView::openMenu);
    connect(editor_, &CodeEditor::hovered, this, [this](int line) {
        const Listing::Line origin = lineAt(line);
        // In assembly, which loop a line is in cannot be read off its place.
        const bool showsLoop = origin.opensLoop || (selection_.target() == Target::assembly() && !origin.loop.empty());
        selection_.setHighlight(origin.statement >= 0 && !showsLoop
                                    ? Highlight{.statement = origin.statement}
                                    : Highlight::ofLoop(displayed_ ? &displayed_->program : nullptr, origin.loop));
    });
}

void ListingView::fetch(Worker& worker, const VariantPtr& variant, const std::function<void(const CodePtr&)>& done) {
    const CodeRequest request(document_, variant->program, selection_.target());
    const QString key = QString::number(variant->serial) + ' ' + request.key();
    if (const CodePtr* known = cache_.object(key)) {
        worker.cancel();
        done(CodePtr(*known));
        return;
    }
    worker.run(
        [this, request, variant](const std::stop_token& stop) {
            return std::make_shared<const Result<GeneratedCode>>(request.generate(variant->program, bench_, stop));
        },
        [this, key, done](const CodePtr& code) {
            // A compiler that failed may be there the next time.
            if (*code)
                cache_.insert(key, new CodePtr(code));
            done(code);
        });
}

void ListingView::present(VariantPtr variant, VariantPtr against) {
    if (variant != variant_ || against != against_ ||
        (variant && CodeRequest(document_, variant->program, selection_.target()).key() != requested_)) {
        variant_ = std::move(variant);
        against_ = std::move(against);
        refresh();
    }
    dimIfStale();
}

void ListingView::showEvent(QShowEvent* event) {
    View::showEvent(event);
    refresh();
}

void ListingView::refresh() {
    marker_.cancel();
    assembler_.cancel();
    if (variant_ == nullptr || !isVisible()) {
        generator_.cancel();
        display(nullptr);
        return;
    }
    requested_ = CodeRequest(document_, variant_->program, selection_.target()).key();
    // Addresses and registers change throughout, so differences in assembly are not marked.
    if (selection_.target() == Target::assembly()) {
        generator_.cancel();
        fetch(assembler_, variant_, [this](const CodePtr& code) { display(code); });
        if (assembler_.isBusy())
            note_->say(tr("Compiling…"));
        dimIfStale();
        return;
    }
    fetch(generator_, variant_, [this](const CodePtr& code) {
        display(code);
        if (against_ != nullptr && *code)
            fetch(marker_, against_, [this, code](const CodePtr& other) {
                if (*other)
                    editor_->setMarked(CodeEditor::Mark::Changed,
                                       changedLines((*other)->listing.text, (*code)->listing.text));
            });
    });
}

void ListingView::display(const CodePtr& code) {
    const auto startOf = [](const CodePtr& some) { return some && *some ? (*some)->firstLine : -1; };
    const bool moved = startOf(code) != startOf(code_);
    code_ = code;
    displayed_ = code ? variant_ : nullptr;
    // The outline is short, so it can afford to show the ends of its lines.
    editor_->setWrapMode(selection_.target() == Target::outline() ? QsciScintilla::WrapWhitespace
                                                                  : QsciScintilla::WrapNone);
    editor_->setContents(code && *code ? (*code)->listing.text : "");
    editor_->setMarked(CodeEditor::Mark::Changed, {});
    // In a long file the nest is what matters.
    constexpr int linesOfContext = 6;
    if (moved)
        editor_->setFirstVisibleLine(startOf(code) > 2 * linesOfContext ? startOf(code) - linesOfContext : 0);
    colorNames();
    highlight();
    dimIfStale();
    sayNotes();
}

void ListingView::sayNotes() {
    if (!code_) {
        note_->say({});
    } else if (!*code_) {
        note_->say(textOf(code_->failure().message), &Colors::error);
    } else {
        const Program& program = displayed_->program;
        QStringList notes{caveatSign(program) + caveatText(program)};
        // The original's note is the kernel's, which the Source view shows. A step's could answer a lesson's question.
        if (!program.steps.empty() && !document_.measurements().isConcealed())
            notes << textOf(program.note);
        for (const Message& note : (*code_)->notes)
            notes << textOf(note);
        const auto tone = notes[0].isEmpty() ? &Colors::accent : &Colors::warning;
        notes.removeAll({});
        note_->say(notes.join('\n'), tone);
    }
}

Listing::Line ListingView::lineAt(int line) const {
    const bool known = code_ && *code_ && line >= 0 && line < static_cast<int>((*code_)->listing.lines.size());
    return known ? (*code_)->listing.lines[line] : Listing::Line();
}

void ListingView::colorNames() {
    const bool isAssembly = code_ && *code_ && selection_.target() == Target::assembly();
    if (isAssembly) {
        showLoopMargin(*editor_, &displayed_->program, (*code_)->listing, (*code_)->spills);
        editor_->colorNames(nullptr, 0, 0, {});
        return;
    }
    showLoopMargin(*editor_, nullptr, {}, {});
    if (!code_ || !*code_)
        return;
    // What each loop's lines can see: its own counter, those around it, and those inside that were unrolled.
    using Counters = std::map<std::string, QColor, std::less<>>;
    const auto declare = [](Counters& counters, const Loop& loop) {
        std::string spelled = loop.name;
        std::ranges::replace(spelled, '@', '_');
        for (const std::string& word : {loop.name, counterOf(loop.name), spelled})
            counters[word] = colors().ofLoop(loop);
    };
    const std::vector<Placed> loops = loopsOf(displayed_->program.body);
    std::map<std::string, Counters> scopes;
    for (const Placed& placed : nodesOf(displayed_->program.body))
        if (placed.node->loop && placed.node->peeled)
            declare(scopes[""], *placed.node->loop);
    for (auto placed = loops.rbegin(); placed != loops.rend(); ++placed)
        declare(scopes[""], *placed->node->loop);
    for (const Placed& placed : loops) {
        Counters& scope = scopes[placed.node->loop->name] = scopes[""];
        for (const Loop* around : placed.around)
            declare(scope, *around);
        declare(scope, *placed.node->loop);
    }
    editor_->colorNames(displayed_->program.kernel.get(), (*code_)->firstLine, (*code_)->lastLine,
                        [&](std::string_view word, int line) {
                            const Counters& scope = scopes[lineAt(line).loop];
                            const auto found = scope.find(word);
                            return found == scope.end() ? QColor() : found->second;
                        });
}

void ListingView::highlight() {
    const Highlight& wanted = selection_.highlight();
    std::vector<int> opening;
    std::vector<int> inside;
    for (int line = 0; line < editor_->lines() && wanted != Highlight(); ++line) {
        const Listing::Line origin = lineAt(line);
        if (wanted.loops.contains(origin.loop))
            (origin.opensLoop ? opening : inside).push_back(line);
        else if (wanted.statement >= 0 && origin.statement == wanted.statement)
            opening.push_back(line);
    }
    // A loop that has become copies or lanes has no line of its own.
    editor_->setMarked(CodeEditor::Mark::Highlighted, opening.empty() ? inside : opening);
}

void ListingView::dimIfStale() {
    setDimmed(document_.isStale() || assembler_.isBusy() || (generator_.isBusy() && document_.activity().isSlow()));
}

void ListingView::restyle() {
    editor_->restyle();
    colorNames();
}

void ListingView::openMenu(int line, const QPoint& place) {
    auto* menu = new StepMenu(document_, displayed_ == document_.shownVariant() ? lineAt(line).loop : "", this);
    menu->addSeparator();
    menu->addAction(tr("Copy"), editor_, &QsciScintilla::copy)->setEnabled(editor_->hasSelectedText());
    menu->addActions(actions());
    menu->popup(place);
}

void ListingView::save() {
    if (!code_ || !*code_)
        return;
    TextFile file{(*code_)->listing.text};
    std::pair<QString, QString> kind{"loops.txt", tr("Text (*.txt)")};
    if (selection_.target().kind != Device::Kind::Cpu) {
        const ComputeApi& api = apiOf(selection_.target().kind);
        kind = {"scheduled" + toQt(api.suffix), textOf(api.fileKind) + " (*" + toQt(api.suffix) + ")"};
    } else if (selection_.target() == Target::assembly()) {
        kind.first = "assembly.txt";
    } else if (selection_.target() == Target::c()) {
        // It takes the place of the user's file.
        file.format = document_.files().format(Files::Part::Source);
        kind = displayed_->program.kernel->source.isCpp ? std::pair("scheduled.cpp", tr("C++ (*.cpp)"))
                                                        : std::pair("scheduled.c", tr("C (*.c)"));
    }
    saveAs(kind.first, {kind.second}, [&file](const QString& path) {
        const auto written = writeTextFile(QFile::encodeName(path).toStdString(), file);
        return written ? QString() : textOf(written.failure());
    });
}

} // namespace loopscope::views
