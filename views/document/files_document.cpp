// The part of Files that keeps everything in one .loopscope file.
#include "document/advisor.h"
#include "document/document.h"
#include "document/files.h"
#include "document/saved_form.h"
#include "document/text.h"
#include "saved/file.h"
#include "saved/measurements.h"
#include "saved/options.h"

#include <QDir>

namespace loopscope::views {
namespace {

/// With the line, but without the path, which the title has.
QString reasonOf(const Failure& failure) {
    const int line = failure.location.value_or(Location()).line;
    return line > 0 ? Files::tr("Line %1: %2").arg(line).arg(textOf(failure.message)) : textOf(failure.message);
}

} // namespace

bool Files::openDocument(const QString& path, const ReadOptions& reading) {
    const auto contents = read(path);
    if (!contents)
        return false;
    const QFileInfo info(path);
    const auto opened = saved::parseDocument(contents->text, nativePath(info.absoluteFilePath()));
    if (!opened) {
        document_.advisor().announce(
            Notice{.title = tr("%1 cannot be opened.").arg(info.fileName()), .text = reasonOf(opened.failure())});
        return false;
    }
    keepMachineOptions();
    source_ = steps_ = {};
    whole_ = {.path = info.absoluteFilePath(), .onDisk = *contents};
    Draft draft = adopt(opened->document);
    draft.reading = saved::overridden(draft.reading, reading);
    document_.reset(std::move(draft));
    announceOmissions(tr("Part of %1 is left out."), textsOf(opened->omissions) + steps_.unread);
    watch();
    emit changed();
    return true;
}

Draft Files::adopt(const saved::Document& contents) {
    Draft draft = draftOf(contents);
    unfiledPath_ = QFile::decodeName(contents.sourcePath.c_str());
    name_ = QFileInfo(unfiledPath_).fileName();
    stored_ = contents.measurements;
    steps_.unread = unreadLines(parseHistory(contents.steps));
    whole_.saved = documentText(draft);
    documentIsForeign_ = false;
    return draft;
}

void Files::announceOmissions(const QString& title, const QStringList& omissions) {
    if (!omissions.isEmpty())
        document_.advisor().announce(Notice{.tone = Notice::Tone::Warning,
                                            .title = title.arg(this->title()),
                                            .text = omissions.join('\n'),
                                            .lasting = true});
}

bool Files::saveDocument(const QString& path) {
    const QFileInfo info(path);
    saved::Document all = contents();
    saved::updateMeasurements(all, presentMeasurements(document_));
    const std::vector<Message> omissions = saved::dropUnsafe(all);
    const auto written = saved::writeDocument(all, nativePath(info.absoluteFilePath()), whole_.onDisk.format);
    if (!written) {
        document_.advisor().announce(Notice{.title = tr("%1 was not saved.").arg(info.fileName()),
                                            .text = tr("%1 Your work is still here, and Save As can put it elsewhere.")
                                                        .arg(textOf(written.failure().message))});
        return false;
    }
    keepMachineOptions();
    unfiledPath_ = QFile::decodeName(enginePath().c_str());
    source_ = {.onDisk = {.format = source_.onDisk.format}};
    steps_ = {};
    whole_ = {.path = info.absoluteFilePath(), .onDisk = *written};
    whole_.saved = documentText(document_.draft());
    documentIsForeign_ = false;
    stored_ = all.measurements;
    // Such as that an earlier save failed.
    if (const auto& notice = document_.advisor().notice(); notice && (notice->lasting || notice->remedies.empty()))
        document_.advisor().announce({});
    announceOmissions(tr("%1 was saved without some options."), textsOf(omissions));
    watch();
    emit changed();
    return true;
}

saved::Document Files::contents() const {
    saved::Document all = savedForm(document_.draft(), enginePath());
    all.measurements = stored_;
    return all;
}

std::string Files::documentText(const Draft& draft) const {
    return saved::textOf(savedForm(draft, enginePath()), nativePath(whole_.path));
}

QString Files::suggestedDocumentPath() const {
    const QFileInfo source(suggestedPath(Part::Source));
    return isDocument() ? whole_.path : source.dir().filePath(source.completeBaseName() + ".loopscope");
}

bool Files::needsDocument() const {
    return source_.path.isEmpty() || !document_.draft().deviceSchedules.empty();
}

void Files::restore(const saved::Document& contents, const Origin& origin) {
    const bool opened = origin.document.isEmpty() ? !origin.source.isEmpty() && openSource(origin.source)
                                                  : openDocument(origin.document);
    if (!opened)
        openBlank(QFileInfo(origin.standsFor).fileName());
    else if (!origin.steps.isEmpty() && origin.steps != steps_.path)
        openSteps(origin.steps);
    unfiledPath_ = origin.standsFor;
    stored_ = contents.measurements;
    document_.edit(tr("restore unsaved work"), [&](Draft& draft) { draft = draftOf(contents); });
    emit changed();
}

Files::Origin Files::origin() const {
    return {whole_.path, source_.path, steps_.path, QFile::decodeName(enginePath().c_str())};
}

void Files::lookForDocumentChange() {
    if (!isDocument())
        return;
    const auto contents = readTextFile(nativePath(whole_.path));
    if (!contents || std::exchange(whole_.onDisk, *contents).text == contents->text)
        return;
    const auto opened = saved::parseDocument(contents->text, nativePath(whole_.path));
    documentIsForeign_ = !opened;
    if (!opened) {
        document_.advisor().announce(Notice{.tone = Notice::Tone::Warning,
                                            .title = tr("%1 has changed on disk, and cannot be read.").arg(title()),
                                            .text = reasonOf(opened.failure()),
                                            .lasting = true});
        return;
    }
    const auto reload = [this, other = *opened] {
        const Draft loaded = adopt(other.document);
        document_.advisor().announce({});
        document_.edit(tr("load %1").arg(title()), [&](Draft& draft) { draft = loaded; });
        announceOmissions(tr("Part of %1 is left out."), textsOf(other.omissions) + steps_.unread);
        emit changed();
    };
    if (isModified())
        offerReload(whole_.path, reload);
    else
        reload();
}

} // namespace loopscope::views
