#include "document/recovery.h"

#include "device/user_folders.h"
#include "document/advisor.h"
#include "document/document.h"
#include "document/files.h"
#include "document/text.h"
#include "saved/file.h"

#include <QDir>
#include <QLockFile>
#include <QTimer>
#include <QUuid>

namespace loopscope::views {
namespace {

// A copy is a document whose first line, a comment, tells where the work came from.
constexpr QByteArrayView originMark = "# Unsaved work on: ";

std::string lineOf(const Files::Origin& origin) {
    QByteArrayList paths;
    for (const QString& path : {origin.document, origin.source, origin.steps, origin.standsFor})
        paths << path.toUtf8().toPercentEncoding("/");
    return (originMark.toByteArray() + paths.join(',') + '\n').toStdString();
}

Files::Origin originOf(const QString& copy) {
    QFile file(copy);
    const QByteArray line = file.open(QIODevice::ReadOnly) ? file.readLine().trimmed() : QByteArray();
    const QByteArrayList paths =
        line.startsWith(originMark) ? line.mid(originMark.size()).split(',') : QByteArrayList();
    const auto part = [&](int index) { return QString::fromUtf8(QByteArray::fromPercentEncoding(paths.value(index))); };
    return {part(0), part(1), part(2), part(3)};
}

/// Null if a running window has it.
std::unique_ptr<QLockFile> lockOf(const QString& copy) {
    auto lock = std::make_unique<QLockFile>(copy + ".lock");
    // Only the end of its process frees a lock, however old that is.
    lock->setStaleLockTime(0);
    return lock->tryLock(0) ? std::move(lock) : nullptr;
}

/// Qt tells no reason for a folder or a lock that it cannot make.
QString obstacleIn(const QString& folder) {
    const QString trial = QDir(folder).filePath("trial");
    const auto written = writeTextFile(nativePath(trial), {"\n"});
    QFile::remove(trial);
    return written ? QString() : ' ' + textOf(written.failure().message);
}

} // namespace

Recovery::Recovery(Document& document, QObject* parent) : QObject(parent), document_(document), writer_(std::in_place) {
    // It is not restarted, so that steady typing is kept too.
    auto* pause = new QTimer(this);
    pause->setSingleShot(true);
    pause->setInterval(500);
    const auto soon = [pause] {
        if (!pause->isActive())
            pause->start();
    };
    connect(&document, &Document::edited, this, soon);
    connect(&document.files(), &Files::changed, this, soon);
    connect(pause, &QTimer::timeout, this, &Recovery::update);
}

Recovery::~Recovery() {
    deleteCopy();
}

QString Recovery::folder() {
    return QFile::decodeName(device::userFolder("XDG_STATE_HOME", ".local/state", "unsaved").c_str());
}

std::vector<Recovery::Leftover> Recovery::leftovers() {
    std::vector<Leftover> found;
    if (folder().isEmpty())
        return found;
    for (const QFileInfo& copy : QDir(folder()).entryInfoList({"*.loopscope"}, QDir::Files, QDir::Time)) {
        if (!lockOf(copy.filePath()))
            continue;
        const Files::Origin origin = originOf(copy.filePath());
        const QString title = QFileInfo(origin.document.isEmpty() ? origin.standsFor : origin.document).fileName();
        found.push_back({copy.filePath(), title.isEmpty() ? copy.fileName() : title, copy.lastModified()});
    }
    return found;
}

bool Recovery::restore(const Leftover& leftover) {
    const auto refuse = [&](const QString& why) {
        document_.advisor().announce(
            Notice{.title = tr("The work on %1 cannot be restored.").arg(leftover.title), .text = why});
        return false;
    };
    std::unique_ptr<QLockFile> lock = lockOf(leftover.path);
    if (!lock || !QFile::exists(leftover.path))
        return refuse(tr("Another window has restored or discarded it."));
    const std::string path = nativePath(leftover.path);
    const auto opened = attempt([&] { return *saved::parseDocument(readTextFile(path)->text, path); });
    if (!opened)
        return refuse(textOf(opened.failure()));
    // The leftover becomes this window's copy, so the work is on disk at every moment.
    deleteCopy();
    path_ = leftover.path;
    lock_ = std::move(lock);
    document_.files().restore(opened->document, originOf(path_));
    if (!opened->omissions.empty())
        document_.advisor().announce(Notice{.tone = Notice::Tone::Warning,
                                            .title = tr("Part of the work on %1 is left out.").arg(leftover.title),
                                            .text = textsOf(opened->omissions).join('\n'),
                                            .lasting = true});
    return true;
}

void Recovery::discard(const Leftover& leftover) {
    if (const auto lock = lockOf(leftover.path))
        QFile::remove(leftover.path);
}

void Recovery::update() {
    const Files& files = document_.files();
    if (!files.isModified()) {
        deleteCopy();
        return;
    }
    if (!lock_ && !folder().isEmpty() && QDir().mkpath(folder())) {
        // Others have no business reading what is not even saved.
        QFile::setPermissions(folder(), QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
        path_ = QDir(folder()).filePath(QUuid::createUuid().toString(QUuid::WithoutBraces) + ".loopscope");
        lock_ = lockOf(path_);
    }
    if (!lock_) {
        complain(folder().isEmpty() ? tr("There is no folder for it: set HOME or XDG_STATE_HOME.")
                                    : tr("The folder %1 cannot be written to.").arg(folder()) + obstacleIn(folder()));
        return;
    }
    const std::string path = nativePath(path_);
    writer_->run([path, file = TextFile{lineOf(files.origin()) + saved::textOf(files.contents(), path)}](
                     const std::stop_token&) { return writeTextFile(path, file); },
                 [this](const Result<std::size_t>& written) {
                     if (written)
                         complained_ = false;
                     else
                         complain(textOf(written.failure()));
                 });
}

void Recovery::deleteCopy() {
    if (!lock_)
        return;
    // This waits for a write in hand, which would bring the file back.
    writer_.emplace();
    QFile::remove(path_);
    lock_.reset();
}

void Recovery::complain(const QString& why) {
    // A notice that is on show, such as a refusal, matters more; the next edit comes here again.
    if (!document_.advisor().notice() && !std::exchange(complained_, true))
        document_.advisor().announce(Notice{.tone = Notice::Tone::Warning,
                                            .title = tr("Unsaved work would not survive a crash."),
                                            .text = why,
                                            .lasting = true});
}

} // namespace loopscope::views
