#include "shell/file_menu.h"

#include "common/theme.h"
#include "common/view.h"
#include "document/advisor.h"
#include "document/document.h"
#include "document/measurements.h"
#include "document/text.h"
#include "frontend/onednn/examples.h"
#include "frontend/opencl_file.h"
#include "gallery/exhibit.h"
#include "lesson/file.h"
#include "onednn_log/log_dialog.h"
#include "saved/file.h"

#include <QCryptographicHash>
#include <QFileDialog>
#include <QMessageBox>
#include <QSettings>

namespace loopscope::views {
namespace {

using Part = Files::Part;

constexpr auto recentKey = "recentFiles";
constexpr qsizetype recentLimit = 10;

QString filterFor(Part part) {
    return part == Part::Source ? FileMenu::tr("C, C++ and OpenCL (*.c *.cpp *.cc *.cxx *.h *.cl)")
                                : FileMenu::tr("Steps (*.sched)");
}

QString timeText(const QDateTime& time) {
    return QLocale().toString(time, QLocale::ShortFormat);
}

bool holdsSteps(const QString& path) {
    return path.endsWith(".sched", Qt::CaseInsensitive);
}

/// Where the settings say how that file was last read.
QString readingKey(const QString& path, const char* part) {
    const QByteArray file = QFileInfo(path).absoluteFilePath().toUtf8();
    return "reading/" + QCryptographicHash::hash(file, QCryptographicHash::Sha1).toHex() + '/' + part;
}

void addGeneratedExamples(QMenu& menu, const std::function<void(const QString& name)>& open) {
    std::string operands;
    for (const onednn::Example& example : onednn::examples()) {
        if (std::exchange(operands, example.operands) != example.operands && !menu.isEmpty())
            menu.addSeparator();
        menu.addAction(FileMenu::tr("%1: %2").arg(toQt(example.name), textOf(example.title)), &menu,
                       [open, name = toQt(example.name)] { open(name); });
    }
}

} // namespace

FileMenu::FileMenu(Document& document, QSettings& settings, QWidget* window)
    : QMenu(tr("&File"), window), document_(document), files_(document.files()), settings_(settings),
      recovery_(new Recovery(document, this)) {
    addAction(tr("&New"), QKeySequence::New, this, [this] {
        if (mayDiscard())
            files_.openBlank();
    });
    addAction(tr("New OpenCL &Kernel"), this, [this] {
        if (mayDiscard())
            files_.openBlank("untitled.cl");
    });
    addAction(views::icon("open"), tr("&Open…"), QKeySequence::Open, this, [this] {
        ask(tr("Open"), tr("Documents, kernels and lessons (*.loopscope *.c *.cpp *.cc *.cxx *.h *.cl *.md)"),
            [this](const QString& path) { open({path}); });
    });
    recent_ = addMenu(tr("Open &Recent"));
    QMenu* examples = addMenu(tr("Open &Example"));
    examples->setObjectName("examples");
    auto* tuned = new QMenu(tr("With the &Best Steps Found"), examples);
    for (const Files::Example& example : Files::examples())
        (example.isTuned() ? tuned : examples)
            ->addAction(plainLabel(exampleTitle(example.name)), this, [this, name = example.name] {
                if (mayDiscard())
                    files_.openExample(name);
            });
    examples->addSeparator();
    examples->addMenu(tuned);
    for (const bool onAmx : {true, false}) {
        QMenu* menu = examples->addMenu(stepIcon(onAmx ? "amx" : "dot"),
                                        onAmx ? tr("bf16 and int8 on &AMX") : tr("bf16 and int8 with &Dot Products"));
        addGeneratedExamples(*menu, [this, onAmx](const QString& name) {
            if (mayDiscard())
                openGenerated(document_, name, onAmx);
        });
    }
    addAction(tr("Open S&teps…"), QKeySequence("Ctrl+Shift+O"), this, [this] {
        ask(tr("Open Steps"), filterFor(Part::Steps), [this](const QString& path) { files_.openSteps(path); });
    });
    addAction(tr("Open oneDNN &Log…"), this, [this, window] {
        // It keeps its table, so that one row after another can be opened.
        auto* dialog = window->findChild<LogDialog*>();
        (dialog != nullptr ? dialog : new LogDialog(document_, [this] { return mayDiscard(); }, window))->open();
    });
    leftovers_ = addMenu(tr("Restore &Unsaved Work"));
    leftovers_->setObjectName("leftovers");
    addSeparator();
    addAction(views::icon("save"), tr("&Save"), QKeySequence::Save, this, &FileMenu::saveChanges);
    addAction(tr("Save &As…"), QKeySequence("Ctrl+Shift+S"), this, [this] { saveDocument(true); });
    addAction(tr("Save Sour&ce As…"), this, [this] { save(Part::Source, true); });
    addAction(tr("Sa&ve Steps As…"), this, [this] { save(Part::Steps, true); });
    addSeparator();
    addAction(tr("&Quit"), QKeySequence("Ctrl+Q"), window, &QWidget::close)->setMenuRole(QAction::QuitRole);
    connect(this, &QMenu::aboutToShow, this, &FileMenu::listRecent);
    connect(this, &QMenu::aboutToShow, this, &FileMenu::listLeftovers);
    connect(&document, &Document::edited, this, &FileMenu::rememberReading);
}

void FileMenu::ask(const QString& title, const QString& filter, const std::function<void(const QString&)>& act) {
    const QString folder = QFileInfo(files_.suggestedPath(Part::Source)).path();
    const QString path =
        QFileDialog::getOpenFileName(parentWidget(), title, folder, filter + ";;" + tr("All files (*)"));
    if (!path.isEmpty())
        act(path);
}

bool FileMenu::open(const QStringList& paths, const ReadOptions& reading) {
    const auto source = std::ranges::find_if_not(paths, holdsSteps);
    const auto steps = std::ranges::find_if(paths, holdsSteps);
    if (source != paths.end() && lesson::isLessonPath(source->toStdString())) {
        remember(QFileInfo(*source).absoluteFilePath());
        emit lessonChosen(*source);
        return true;
    }
    if (source != paths.end()) {
        const bool isDocument = saved::isDocumentPath(source->toStdString());
        if (!mayDiscard() || !(isDocument ? files_.openDocument(*source, reading)
                                          : files_.openSource(*source, completed(reading, *source))))
            return false;
        remember(QFileInfo(*source).absoluteFilePath());
    }
    return (steps != paths.end() && files_.openSteps(*steps)) || source != paths.end();
}

bool FileMenu::save(Part part, bool askPath) {
    QString path = files_.path(part);
    if (askPath || path.isEmpty())
        path = askSavePath(
            parentWidget(), files_.suggestedPath(part),
            {part == Part::Source && isOpenClPath(files_.enginePath()) ? tr("OpenCL (*.cl)") : filterFor(part)});
    if (path.isEmpty() || !files_.save(part, path))
        return false;
    if (part == Part::Source)
        remember(QFileInfo(path).absoluteFilePath());
    return true;
}

bool FileMenu::saveDocument(bool askPath) {
    QString path = files_.documentPath();
    if (askPath || path.isEmpty())
        path = askSavePath(parentWidget(), files_.suggestedDocumentPath(), {tr("Loopscope document (*.loopscope)")});
    if (path.isEmpty())
        return false;
    // The dialog adds no ending to a name with a dot, and has not asked about replacing that file.
    if (!saved::isDocumentPath(path.toStdString()) && !QFile::exists(path + ".loopscope"))
        path += ".loopscope";
    // Under another ending it would be opened as C.
    if (!saved::isDocumentPath(path.toStdString())) {
        document_.advisor().announce(Notice{.title = tr("%1 was not saved.").arg(QFileInfo(path).fileName()),
                                            .text = tr("A document's name ends in .loopscope.")});
        return false;
    }
    if (!files_.saveDocument(path))
        return false;
    remember(files_.documentPath());
    return true;
}

bool FileMenu::saveChanges() {
    if (files_.needsDocument())
        return saveDocument(false);
    if (files_.isModified(Part::Source) && !save(Part::Source, false))
        return false;
    return !files_.isModified(Part::Steps) || save(Part::Steps, false);
}

bool FileMenu::mayDiscard() {
    if (!files_.isModified())
        return true;
    const QString question = files_.needsDocument() || !files_.isModified(Part::Steps)
                                 ? tr("Save the changes to %1?")
                                 : (files_.isModified(Part::Source) ? tr("Save the changes to %1 and its steps?")
                                                                    : tr("Save the steps for %1?"));
    QMessageBox box(QMessageBox::Question, tr("Unsaved Changes"), question.arg(files_.title()),
                    QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, parentWidget());
    box.setTextFormat(Qt::PlainText);
    box.setDefaultButton(QMessageBox::Save);
    const int answer = box.exec();
    return answer == QMessageBox::Discard || (answer == QMessageBox::Save && saveChanges());
}

void FileMenu::remember(const QString& path) {
    QStringList paths = settings_.value(recentKey).toStringList();
    paths.removeAll(path);
    paths.prepend(path);
    settings_.setValue(recentKey, paths.mid(0, recentLimit));
}

ReadOptions FileMenu::completed(ReadOptions reading, const QString& path) const {
    const auto kept = [&](const char* part) { return settings_.value(readingKey(path, part)); };
    // A launch size belongs to the kernel that it was given for.
    if (reading.launch == LaunchSize() &&
        (reading.function.empty() || toQt(reading.function) == kept("function").toString())) {
        const auto lengths = parseLengths(fromQt(kept("lengths").toStringList()));
        reading.launch = {kept("global").toString().toStdString(), kept("local").toString().toStdString(),
                          lengths ? *lengths : std::map<std::string, std::string>()};
    }
    if (reading.function.empty())
        reading.function = kept("function").toString().toStdString();
    if (reading.defines.empty())
        reading.defines = fromQt(kept("defines").toStringList());
    if (reading.includeFolders.empty())
        reading.includeFolders = fromQt(kept("folders").toStringList());
    // Files of one project share their headers. A macro would not carry over so harmlessly.
    if (reading.includeFolders.empty() && !files_.isDocument())
        reading.includeFolders = document_.draft().reading.includeFolders;
    return reading;
}

void FileMenu::rememberReading() {
    const QString path = files_.path(Part::Source);
    if (path.isEmpty())
        return;
    const auto keep = [&](const char* part, const auto& value) {
        const QString key = readingKey(path, part);
        if (value.isEmpty() && settings_.contains(key))
            settings_.remove(key);
        else if (!value.isEmpty() && settings_.value(key) != value)
            settings_.setValue(key, value);
    };
    const ReadOptions& reading = document_.draft().reading;
    keep("function", toQt(reading.function));
    keep("defines", toQt(reading.defines));
    keep("folders", toQt(reading.includeFolders));
    keep("global", toQt(reading.launch.global));
    keep("local", toQt(reading.launch.local));
    QStringList lengths;
    for (const auto& [name, length] : reading.launch.lengths)
        lengths << toQt(name) + '=' + toQt(length);
    keep("lengths", lengths);
}

void FileMenu::listRecent() {
    recent_->clear();
    for (const QString& path : settings_.value(recentKey).toStringList())
        recent_->addAction(plainLabel(path), this, [this, path] { open({path}); });
    recent_->setEnabled(!recent_->isEmpty());
    recent_->addSeparator();
    recent_->addAction(tr("Clear"), this, [this] { settings_.remove(recentKey); });
}

void FileMenu::listLeftovers() {
    leftovers_->clear();
    for (const Recovery::Leftover& leftover : Recovery::leftovers())
        leftovers_->addAction(plainLabel(tr("%1, from %2").arg(leftover.title, timeText(leftover.time))), this,
                              [this, leftover] { restore(leftover); });
    leftovers_->setEnabled(!leftovers_->isEmpty());
}

void FileMenu::offerLeftover() {
    const std::vector<Recovery::Leftover> all = Recovery::leftovers();
    if (all.empty())
        return;
    const Recovery::Leftover& newest = all.front();
    document_.advisor().announce(Notice{
        .tone = Notice::Tone::Info,
        .title = tr("There is unsaved work on %1, from %2.").arg(newest.title, timeText(newest.time)),
        .text = tr("Loopscope ended before it was saved. File ▸ Restore Unsaved Work keeps it until you choose."),
        .remedies = {{tr("Restore"), [this, newest] { restore(newest); }},
                     {tr("Discard"),
                      [this, newest] {
                          Recovery::discard(newest);
                          offerLeftover();
                      }}},
        .lasting = true});
}

void FileMenu::restore(const Recovery::Leftover& leftover) {
    if (mayDiscard())
        recovery_->restore(leftover);
}

} // namespace loopscope::views
