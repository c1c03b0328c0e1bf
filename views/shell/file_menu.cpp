#include "shell/file_menu.h"

#include "common/theme.h"
#include "common/view.h"
#include "document/document.h"
#include "document/measurements.h"
#include "document/text.h"
#include "frontend/onednn/examples.h"
#include "frontend/opencl_file.h"
#include "onednn_log/log_dialog.h"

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
    : QMenu(tr("&File"), window), document_(document), files_(document.files()), settings_(settings) {
    addAction(tr("&New"), QKeySequence::New, this, [this] {
        if (mayDiscard())
            files_.openBlank();
    });
    addAction(tr("New OpenCL &Kernel"), this, [this] {
        if (mayDiscard())
            files_.openBlank("untitled.cl");
    });
    addAction(views::icon("open"), tr("&Open…"), QKeySequence::Open, this,
              [this] { ask(tr("Open"), filterFor(Part::Source), [this](const QString& path) { open({path}); }); });
    recent_ = addMenu(tr("Open &Recent"));
    QMenu* examples = addMenu(tr("Open &Example"));
    examples->setObjectName("examples");
    auto* tuned = new QMenu(tr("With the &Best Steps Found"), examples);
    for (const Files::Example& example : Files::examples())
        (example.isTuned() ? tuned : examples)->addAction(plainLabel(example.title), this, [this, name = example.name] {
            if (mayDiscard())
                files_.openExample(name);
        });
    examples->addSeparator();
    examples->addMenu(tuned);
    for (const bool onAmx : {true, false}) {
        QMenu* menu = examples->addMenu(stepIcon(onAmx ? "amx" : "dot"),
                                        onAmx ? tr("bf16 and int8 on &AMX") : tr("bf16 and int8 with &Dot Products"));
        addGeneratedExamples(*menu, [this, onAmx](const QString& name) {
            if (!mayDiscard())
                return;
            files_.openExample(onAmx ? name : name + ".dot");
            // Compute devices ignore these steps.
            Measurements& measurements = document_.measurements();
            for (const Device& device : measurements.devices())
                measurements.choose(device, device.id == "cpu");
            measurements.choose({.id = "amx"}, onAmx);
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
    addSeparator();
    addAction(views::icon("save"), tr("&Save"), QKeySequence::Save, this, &FileMenu::saveChanges);
    addAction(tr("Save Source &As…"), QKeySequence("Ctrl+Shift+S"), this, [this] { save(Part::Source, true); });
    addAction(tr("Sa&ve Steps As…"), this, [this] { save(Part::Steps, true); });
    addSeparator();
    addAction(tr("&Quit"), QKeySequence("Ctrl+Q"), window, &QWidget::close)->setMenuRole(QAction::QuitRole);
    connect(this, &QMenu::aboutToShow, this, &FileMenu::listRecent);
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
    if (source != paths.end()) {
        if (!mayDiscard() || !files_.openSource(*source, completed(reading, *source)))
            return false;
        remember(files_.path(Part::Source));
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
        remember(files_.path(part));
    return true;
}

bool FileMenu::saveChanges() {
    // An example has no file yet, and its steps are of no use without it.
    const bool example = files_.path(Part::Source).isEmpty();
    if ((example || files_.isModified(Part::Source)) && !save(Part::Source, false))
        return false;
    return !(files_.isModified(Part::Steps) || (example && files_.hasSteps())) || save(Part::Steps, false);
}

bool FileMenu::mayDiscard() {
    const bool source = files_.isModified(Part::Source);
    const bool steps = files_.isModified(Part::Steps);
    if (!source && !steps)
        return true;
    const QString question =
        !steps ? tr("Save the changes to %1?")
               : (source ? tr("Save the changes to %1 and its steps?") : tr("Save the steps for %1?"));
    QMessageBox box(QMessageBox::Question, tr("Unsaved Changes"), question.arg(files_.name()),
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
    if (reading.includeFolders.empty())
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

} // namespace loopscope::views
