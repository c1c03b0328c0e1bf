#include "document/files.h"

#include "document/advisor.h"
#include "document/document.h"
#include "document/text.h"
#include "frontend/onednn/examples.h"

#include <QDir>
#include <QFileSystemWatcher>
#include <QTimer>
#include <QUndoStack>

namespace loopscope::views {
namespace {

std::string resourceText(const QString& path) {
    QFile resource(path);
    return resource.open(QIODevice::ReadOnly) ? resource.readAll().toStdString() : std::string();
}

QString stepsBeside(const QString& source) {
    const QFileInfo info(source);
    return info.dir().filePath(info.completeBaseName() + ".sched");
}

Notice fileNotice(const QString& title, const QString& path, const Failure& failure) {
    return {.title = title.arg(QFileInfo(path).fileName()), .text = textOf(failure)};
}

} // namespace

std::string nativePath(const QString& path) {
    return QFile::encodeName(path).toStdString();
}

Files::Files(Document& document) : document_(document), watcher_(new QFileSystemWatcher(this)) {
    // Editors save in several operations, so wait for the last.
    auto* quiet = new QTimer(this);
    quiet->setSingleShot(true);
    quiet->setInterval(150);
    connect(watcher_, &QFileSystemWatcher::fileChanged, quiet, qOverload<>(&QTimer::start));
    connect(watcher_, &QFileSystemWatcher::directoryChanged, quiet, [quiet] {
        if (!quiet->isActive())
            quiet->start();
    });
    connect(quiet, &QTimer::timeout, this, [this] {
        watch();
        lookForChange(Part::Source);
        lookForChange(Part::Steps);
        lookForDocumentChange();
    });
}

std::vector<Files::Example> Files::examples() {
    std::vector<Example> found;
    const QDir folder(":/examples");
    for (const QFileInfo& kernel : folder.entryInfoList({"*.c", "*.cl"})) {
        const QString name = kernel.completeBaseName();
        const QFileInfoList schedules = folder.entryInfoList({name + ".sched", name + ".*.sched"});
        if (schedules.isEmpty())
            found.push_back({name, kernel.fileName()});
        for (const QFileInfo& steps : schedules) {
            // The first line of its steps is a comment with the title.
            const QString first = toQt(resourceText(steps.filePath())).section('\n', 0, 0);
            found.push_back(
                {steps.completeBaseName(), first.startsWith('#') ? first.mid(1).trimmed() : steps.fileName()});
        }
    }
    return found;
}

void Files::openExample(const QString& name) {
    const std::vector<onednn::Example>& generated = onednn::examples();
    if (const auto found = std::ranges::find(generated, name.section('.', 0, 0).toStdString(), &onednn::Example::name);
        found != generated.end()) {
        const onednn::GeneratedKernel kernel = found->kernel();
        start({.onDisk = {kernel.source}},
              {.onDisk = {onednn::scheduleText(name.endsWith(".dot") ? kernel.dotSteps : kernel.steps)}},
              toQt(found->name) + ".c");
        return;
    }
    // The steps "a.b.sched" are for the kernel "a.c" or "a.cl".
    QString source = name.section('.', 0, 0) + ".c";
    if (QFile::exists(":/examples/" + source + 'l'))
        source += 'l';
    start({.onDisk = {resourceText(":/examples/" + source)}},
          {.onDisk = {resourceText(":/examples/" + name + ".sched")}}, source);
}

void Files::openBlank(const QString& name) {
    start({}, {}, name);
}

void Files::openLent(const QString& name, const Draft& draft) {
    start({}, {}, name);
    lent_ = true;
    replaceLent(name, draft);
    document_.undoStack().clear();
}

bool Files::isLent() const {
    return lent_ && !isDocument() && source_.path.isEmpty() && steps_.path.isEmpty();
}

void Files::replaceLent(const QString& editName, const Draft& draft) {
    source_.saved = draft.source;
    steps_.saved = draft.history.text();
    document_.edit(editName, [&](Draft& old) { old = draft; });
    emit changed();
}

bool Files::openSource(const QString& path, const ReadOptions& reading) {
    const QFileInfo info(path);
    const auto source = read(path);
    if (!source)
        return false;
    start({.path = info.absoluteFilePath(), .onDisk = *source}, {}, info.fileName(), reading);
    return true;
}

void Files::start(File source, const File& steps, const QString& name, const ReadOptions& reading) {
    keepMachineOptions();
    lent_ = false;
    whole_ = {};
    stored_.clear();
    source_ = std::move(source);
    source_.saved = source_.onDisk.text;
    steps_ = steps;
    name_ = unfiledPath_ = name;

    const QString beside = stepsBeside(source_.path);
    const auto parsed = attempt([&] {
        if (!source_.path.isEmpty() && QFileInfo::exists(beside))
            steps_ = {.path = beside, .onDisk = *readTextFile(nativePath(beside))};
        return parseHistory(steps_.onDisk.text);
    });
    Draft draft{.source = source_.onDisk.text, .reading = reading, .running = machineOptions_};
    if (parsed) {
        draft.history = parsed->history;
        steps_.unread = unreadLines(*parsed);
    }
    draft.viewedRow = static_cast<int>(draft.history.entries.size());
    steps_.saved = draft.history.text();
    document_.reset(std::move(draft));
    if (!parsed)
        document_.advisor().announce(fileNotice(tr("The steps in %1 cannot be read."), beside, parsed.failure()));
    announceUnread();
    watch();
    emit changed();
}

void Files::keepMachineOptions() {
    const RunOptions& running = document_.draft().running;
    if (!isDocument() && !lent_)
        machineOptions_ = {.threads = running.threads, .compilerFlags = running.compilerFlags};
}

bool Files::openSteps(const QString& path) {
    const auto contents = read(path);
    return contents && load(Part::Steps, QFileInfo(path).absoluteFilePath(), *contents);
}

std::optional<TextFile> Files::read(const QString& path) {
    const auto contents = readTextFile(nativePath(path));
    if (contents)
        return *contents;
    document_.advisor().announce(fileNotice(tr("%1 cannot be opened."), path, contents.failure()));
    return {};
}

bool Files::load(Part part, const QString& path, const TextFile& contents) {
    const QString name = tr("load %1").arg(QFileInfo(path).fileName());
    if (part == Part::Source) {
        document_.edit(name, [&](Draft& draft) { draft.source = contents.text; });
        source_ = {path, contents, textNow(part)};
    } else {
        const ParsedHistory parsed = parseHistory(contents.text);
        if (parsed.history.entries.empty() && !parsed.unread.empty()) {
            document_.advisor().announce(Notice{.title = tr("%1 holds no steps.").arg(QFileInfo(path).fileName()),
                                                .text = abridged(unreadLines(parsed))});
            return false;
        }
        document_.edit(name, [&](Draft& draft) {
            draft.history = parsed.history;
            draft.viewedRow = static_cast<int>(parsed.history.entries.size());
        });
        steps_ = {path, contents, textNow(part), unreadLines(parsed)};
        announceUnread();
        if (isDocument())
            steps_.path.clear();
    }
    watch();
    emit changed();
    return true;
}

QStringList Files::unreadLines(const ParsedHistory& parsed) {
    QStringList lines;
    for (const Failure& failure : parsed.unread)
        lines << tr("Line %1, “%2”: %3")
                     .arg(QString::number(failure.location.value_or(Location()).line), toQt(failure.step),
                          textOf(failure.message));
    return lines;
}

void Files::announceUnread() {
    if (!steps_.unread.isEmpty())
        document_.advisor().announce(Notice{.tone = Notice::Tone::Warning,
                                            .title = tr("Part of %1 is left out. Saving keeps that part as a comment.")
                                                         .arg(QFileInfo(steps_.path).fileName()),
                                            .text = abridged(steps_.unread)});
}

bool Files::save(Part part, const QString& path) {
    const TextFile contents{textNow(part), file(part).onDisk.format};
    if (const auto written = writeTextFile(nativePath(path), contents); !written) {
        Notice notice = fileNotice(tr("%1 was not saved."), path, written.failure());
        if (contents.format.encoding != TextFormat::Encoding::Utf8)
            notice.remedies.push_back({tr("Save as UTF-8"), [this, part, path] {
                                           file(part).onDisk.format.encoding = TextFormat::Encoding::Utf8;
                                           save(part, path);
                                       }});
        document_.advisor().announce(notice);
        return false;
    }
    if (isDocument())
        return true;
    const QFileInfo info(path);
    const bool moved = part == Part::Source && info.absoluteFilePath() != source_.path;
    file(part) = {info.absoluteFilePath(), contents, contents.text};
    if (moved) {
        name_ = info.fileName();
        document_.reread();
    }
    if (const auto& notice = document_.advisor().notice(); notice && notice->lasting)
        document_.advisor().announce({});
    watch();
    emit changed();
    return true;
}

QString Files::suggestedPath(Part part) const {
    if (!path(part).isEmpty())
        return path(part);
    const QDir folder = isDocument() ? QFileInfo(whole_.path).dir() : QDir::current();
    return part == Part::Source ? folder.filePath(name_) : stepsBeside(suggestedPath(Part::Source));
}

bool Files::isModified(Part part) const {
    return textNow(part) != file(part).saved;
}

bool Files::isModified() const {
    if (isDocument())
        return documentText(document_.draft()) != whole_.saved;
    return isModified(Part::Source) || isModified(Part::Steps) || !document_.draft().deviceSchedules.empty();
}

QString Files::title() const {
    return isDocument() ? QFileInfo(whole_.path).fileName() : name_;
}

std::string Files::enginePath() const {
    return nativePath(source_.path.isEmpty() ? unfiledPath_ : source_.path);
}

std::string Files::textNow(Part part) const {
    return part == Part::Source ? document_.draft().source : document_.draft().history.text();
}

void Files::watch() {
    if (const QStringList old = watcher_->files() + watcher_->directories(); !old.isEmpty())
        watcher_->removePaths(old);
    // A file that is replaced drops out of the watch, so its folder is watched too.
    for (const QString& watched : {source_.path, steps_.path, whole_.path})
        if (!watched.isEmpty())
            watcher_->addPaths({watched, QFileInfo(watched).path()});
}

void Files::lookForChange(Part part) {
    const QString watched = path(part);
    if (watched.isEmpty())
        return;
    const auto contents = readTextFile(nativePath(watched));
    if (!contents)
        return;
    if (std::exchange(file(part).onDisk, *contents).text == contents->text)
        return;
    if (isModified(part))
        offerReload(watched, [this, part] { load(part, path(part), file(part).onDisk); });
    else
        load(part, watched, *contents);
}

void Files::offerReload(const QString& path, const std::function<void()>& reload) {
    document_.advisor().announce(Notice{.tone = Notice::Tone::Warning,
                                        .title = tr("%1 has changed on disk.").arg(QFileInfo(path).fileName()),
                                        .text = tr("You have unsaved changes here. Reloading can be undone."),
                                        .remedies = {{tr("Reload"), reload}},
                                        .lasting = true});
}

} // namespace loopscope::views
