#include "source/launch_panel.h"

#include "common/theme.h"
#include "document/document.h"
#include "document/files.h"
#include "document/text.h"
#include "ir/opencl_origin.h"

#include <QGridLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QRegularExpression>
#include <QToolButton>

namespace loopscope::views {
namespace {

std::string lengthIn(const LaunchSize& launch, const std::string& name) {
    const auto found = launch.lengths.find(name);
    return found == launch.lengths.end() ? "" : found->second;
}

QGridLayout* newGrid(QWidget* owner = nullptr) {
    auto* grid = new QGridLayout(owner);
    grid->setContentsMargins({});
    grid->setSpacing(4);
    grid->setColumnStretch(1, 1);
    grid->setColumnStretch(3, 1);
    return grid;
}

} // namespace

std::string sourceKeyOf(const Document& document) {
    const Draft& draft = document.draft();
    std::string key = document.files().enginePath() + draft.source;
    for (const auto& words : {draft.reading.includeFolders, draft.reading.defines})
        for (const std::string& word : words)
            key += '\n' + word;
    return key;
}

LaunchPanel::LaunchPanel(Document& document)
    : document_(document), showLengths_(new QToolButton), suggest_(new QPushButton),
      keep_(new QPushButton(tr("Write into the Source"))), finder_(&document.activity()) {
    setAccessibleName(tr("Launch size"));
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(6, 6, 6, 6);
    column->setSpacing(4);
    QGridLayout* sizes = newGrid();
    column->addLayout(sizes);
    global_ = addField(*sizes, 0, tr("Global size"), "globalSize");
    local_ = addField(*sizes, 1, tr("Local size"), "localSize");
    global_->setToolTip(tr("The work-items along x, y and z: numbers, or C expressions of the kernel's integer "
                           "parameters and macros"));
    local_->setToolTip(tr("The work-items of one group along x, y and z: numbers or macros"));

    auto* buttons = new QHBoxLayout;
    column->addLayout(buttons);
    buttons->addWidget(showLengths_);
    buttons->addStretch();
    buttons->addWidget(suggest_);
    buttons->addWidget(keep_);
    showLengths_->setObjectName("showLengths");
    showLengths_->setText(tr("Lengths"));
    showLengths_->setToolTip(tr("Say how many elements lie behind each pointer, in place of what its loops tell"));
    showLengths_->setCheckable(true);
    showLengths_->setAutoRaise(true);
    showLengths_->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    suggest_->setObjectName("useSuggestion");
    suggest_->setToolTip(tr("What the kernel's guards and local arrays suggest"));
    keep_->setObjectName("keepLaunch");
    keep_->setToolTip(tr("Put the launch size in a comment above the kernel, so that it travels with the file"));
    hide();

    connect(showLengths_, &QToolButton::toggled, this, &LaunchPanel::fill);
    connect(suggest_, &QPushButton::clicked, this, [this] { change(withSuggestions()); });
    connect(keep_, &QPushButton::clicked, this, &LaunchPanel::writeIntoSource);
    connect(&document, &Document::wasReset, this, [this] {
        finder_.cancel();
        form_.reset();
        formKey_.clear();
        showLengths_->setChecked(false);
        fill();
    });
    connect(&document, &Document::shown, this, [this] {
        findForm();
        fill();
    });
}

QLineEdit* LaunchPanel::addField(QGridLayout& grid, int place, const QString& label, const QString& name) {
    auto* field = new QLineEdit;
    field->setObjectName(name);
    field->setFont(codeFont());
    field->setMinimumWidth(50);
    auto* caption = new QLabel(label);
    caption->setTextFormat(Qt::PlainText);
    caption->setBuddy(field);
    grid.addWidget(caption, place / 2, 2 * (place % 2), Qt::AlignRight);
    grid.addWidget(field, place / 2, (2 * (place % 2)) + 1);
    connect(field, &QLineEdit::editingFinished, this, &LaunchPanel::sendFields);
    return field;
}

void LaunchPanel::findForm() {
    const std::string path = document_.files().enginePath();
    const Draft& draft = document_.draft();
    if (!isOpenClPath(path)) {
        form_.reset();
        return;
    }
    const std::string key = sourceKeyOf(document_) + '\n' + draft.reading.function;
    if (document_.isReplaying() || std::exchange(formKey_, key) == key)
        return;
    finder_.run([path, source = draft.source,
                 options = draft.reading](const std::stop_token&) { return launchFormOf(path, source, options); },
                [this](const Result<LaunchForm>& found) {
                    // While the source has an error, the form stays as it was.
                    if (!found)
                        return;
                    const auto declaration = &LaunchForm::Memory::declaration;
                    const bool isSame =
                        form_ && std::ranges::equal(form_->memories, found->memories, {}, declaration, declaration);
                    form_ = *found;
                    if (!isSame)
                        makeLengths();
                    fill();
                });
}

void LaunchPanel::makeLengths() {
    for (const auto& [name, field] : std::exchange(lengths_, {}))
        field->disconnect(this);
    delete lengthRows_;
    lengthRows_ = new QWidget;
    static_cast<QVBoxLayout*>(layout())->insertWidget(1, lengthRows_);
    QGridLayout* grid = newGrid(lengthRows_);
    QWidget* previous = local_;
    for (const LaunchForm::Memory& memory : form_->memories) {
        const QString name = toQt(memory.name);
        QLineEdit* field =
            addField(*grid, static_cast<int>(lengths_.size()),
                     (memory.isImage ? tr("Size of %1") : tr("Length of %1")).arg(name), "length " + name);
        field->setToolTip(plainTip(
            (memory.isImage ? tr("The width and height of %1, in texels") : tr("The number of elements behind %1"))
                .arg(toQt(memory.declaration))));
        setTabOrder(std::exchange(previous, field), field);
        lengths_[memory.name] = field;
    }
}

void LaunchPanel::fill() {
    setVisible(form_.has_value());
    if (!form_)
        return;
    const LaunchSize launch = inForce();
    const auto show = [](QLineEdit* field, const std::string& text, const QString& hint) {
        // What is being typed stays.
        if (!field->isModified() && field->text() != toQt(text))
            field->setText(toQt(text));
        field->setPlaceholderText(hint);
    };
    const auto needed = [&](const std::string& suggested, const QStringList& usual) {
        return tr("needed, as in %1").arg(suggested.empty() ? usual.mid(0, form_->axes).join(", ") : toQt(suggested));
    };
    show(global_, launch.global, needed(form_->suggested.global, {"1024", "1024", "4"}));
    show(local_, launch.local, form_->needsLocal ? needed(form_->suggested.local, {"16", "16", "1"}) : tr("any"));
    const auto& failure = document_.sourceFailure();
    const bool needsLengths = form_->needsLengths || (failure ? !failure->array.empty()
                                                              : document_.kernel() && isUnlifted(*document_.kernel()));
    for (const LaunchForm::Memory& memory : form_->memories)
        show(lengths_.at(memory.name), lengthIn(launch, memory.name),
             memory.isImage ? tr("needed: w, h")
             : needsLengths ? tr("needed")
                            : tr("inferred"));
    const bool isOptional = !needsLengths && launch.lengths.empty();
    showLengths_->setVisible(isOptional && !lengths_.empty());
    showLengths_->setArrowType(showLengths_->isChecked() ? Qt::DownArrow : Qt::RightArrow);
    lengthRows_->setVisible(!isOptional || showLengths_->isChecked());

    const LaunchSize suggested = withSuggestions();
    suggest_->setVisible(suggested != launch);
    suggest_->setText(plainLabel(suggested.global != launch.global
                                     ? tr("Use Global Size %1").arg(toQt(suggested.global))
                                     : tr("Use Local Size %1").arg(toQt(suggested.local))));
    keep_->setVisible(!failure && launch != form_->inFile);
}

LaunchSize LaunchPanel::inForce() const {
    return completed(document_.draft().reading.launch, form_->inFile);
}

LaunchSize LaunchPanel::withSuggestions() const {
    LaunchSize launch = inForce();
    if (launch.global.empty() && !form_->suggested.global.empty())
        launch.global = form_->suggested.global;
    else if (launch.local.empty() && form_->needsLocal)
        launch.local = form_->suggested.local;
    return launch;
}

/// Only what differs from the file is kept, so that an edit of its comment takes effect.
void LaunchPanel::change(const LaunchSize& launch) {
    const LaunchSize& inFile = form_->inFile;
    LaunchSize own{launch.global == inFile.global ? "" : launch.global,
                   launch.local == inFile.local ? "" : launch.local};
    for (const auto& [name, length] : launch.lengths)
        if (!length.empty() && length != lengthIn(inFile, name))
            own.lengths[name] = length;
    if (own != document_.draft().reading.launch)
        document_.edit(tr("change launch size"), [&](Draft& draft) { draft.reading.launch = own; });
    fill();
}

void LaunchPanel::sendFields() {
    bool isTyped = false;
    const auto take = [&](QLineEdit* field) {
        isTyped = isTyped || field->isModified();
        field->setModified(false);
        return field->text().simplified().toStdString();
    };
    LaunchSize launch{take(global_), take(local_)};
    for (const auto& [name, field] : lengths_)
        launch.lengths[name] = take(field);
    if (isTyped && form_)
        change(launch);
}

void LaunchPanel::writeIntoSource() {
    static const QRegularExpression earlier(R"(^\s*//+\s*loopscope\s*:)", QRegularExpression::CaseInsensitiveOption);
    QStringList lines = toQt(document_.draft().source).split('\n');
    qsizetype place = std::clamp<qsizetype>(form_->line - 1, 0, lines.size());
    while (place > 0 && lines[place - 1].contains(earlier))
        lines.removeAt(--place);
    lines.insert(place, toQt(launchComment(inForce())));
    document_.edit(tr("write launch size"), [&](Draft& draft) {
        draft.source = lines.join('\n').toStdString();
        draft.reading.launch = {};
    });
}

} // namespace loopscope::views
