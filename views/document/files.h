// The document's files: one .loopscope file with everything, or two with the C source and its steps. Opening, saving in
// the format they came in, and following changes that other programs make. What goes wrong becomes a notice.
#pragma once

#include "document/draft.h"
#include "frontend/text_file.h"

#include <QObject>
#include <QStringList>

class QFileSystemWatcher;

namespace loopscope::views {

class Document;

/// As the engine takes it.
std::string nativePath(const QString& path);

class Files : public QObject {
    Q_OBJECT
public:
    enum class Part { Source, Steps };

    explicit Files(Document& document);

    /// Starts a new document, with the steps of the .sched file of the same name if there is one.
    bool openSource(const QString& path, const ReadOptions& reading = {});
    /// Starts a new document with no text. The name tells its language.
    void openBlank(const QString& name = "untitled.c");
    /// Replaces the steps, as an edit that can be undone.
    bool openSteps(const QString& path);
    /// `name` is one of `examples()`, or of `onednn::examples()`; those take ".dot" for their other steps.
    void openExample(const QString& name);
    /// Starts a new document that has no files, and whose options do not go on to the next.
    void openLent(const QString& name, const Draft& draft);
    /// Whether the document came from `openLent`, and has not been saved since.
    bool isLent() const;
    /// Puts another draft in the place of a lent one, as an edit. It counts as unchanged.
    void replaceLent(const QString& editName, const Draft& draft);
    /// Beside a .loopscope file, it only writes a copy of that part.
    bool save(Part part, const QString& path);

    /// Starts a new document from a .loopscope file. `reading` overrides what that has.
    bool openDocument(const QString& path, const ReadOptions& reading = {});
    /// From then on that file is the document's only one.
    bool saveDocument(const QString& path);
    bool isDocument() const { return !whole_.path.isEmpty(); }
    /// Empty if there is none, or if something that cannot be read has taken its place and must not be saved over.
    QString documentPath() const { return documentIsForeign_ ? QString() : whole_.path; }
    QString suggestedDocumentPath() const;
    /// There is no C file to save to, or the draft has work that only a .loopscope file can hold.
    bool needsDocument() const;
    /// The draft, with the measurements that are stored already.
    saved::Document contents() const;
    /// The measurements in the .loopscope file.
    const std::vector<saved::StoredMeasurement>& stored() const { return stored_; }

    /// The paths behind a draft. Any but the last may be empty.
    struct Origin {
        QString document;
        QString source;
        QString steps;
        QString standsFor; ///< See `enginePath`.
    };
    Origin origin() const;
    /// Opens those files as far as they can still be read, and makes `contents` the draft, as an edit.
    void restore(const saved::Document& contents, const Origin& origin);

    /// Empty for what has no file yet.
    QString path(Part part) const { return file(part).path; }
    /// Its path, or a good one to offer.
    QString suggestedPath(Part part) const;
    bool isModified(Part part) const;
    /// Whether there is unsaved work. New measurements are none.
    bool isModified() const;
    TextFormat format(Part part) const { return file(part).onDisk.format; }
    /// What was left out of the file of steps and why, a line each. Empty once the steps have been saved.
    QStringList unreadSteps() const { return steps_.unread; }
    /// "matmul.c"
    QString name() const { return name_; }
    /// That, or the name of the .loopscope file.
    QString title() const;
    /// The file that the engine takes the source for.
    std::string enginePath() const;

    struct Example {
        QString name;
        QString title;

        /// Its steps are the best that a search found.
        bool isTuned() const { return name.endsWith(".best"); }
    };
    static std::vector<Example> examples();

signals:
    /// A path, or what is saved there, has changed.
    void changed();

private:
    struct File {
        QString path;
        TextFile onDisk;
        std::string saved; ///< What `textNow` gave when it matched the file.
        QStringList unread;
    };
    File& file(Part part) { return part == Part::Source ? source_ : steps_; }
    const File& file(Part part) const { return part == Part::Source ? source_ : steps_; }
    std::string textNow(Part part) const;
    std::optional<TextFile> read(const QString& path);
    bool load(Part part, const QString& path, const TextFile& contents);
    void start(File source, const File& steps, const QString& name, const ReadOptions& reading = {});
    void announceUnread();
    void watch();
    void lookForChange(Part part);
    void offerReload(const QString& path, const std::function<void()>& reload);
    static QStringList unreadLines(const ParsedHistory& parsed);
    void keepMachineOptions();

    /// Takes these as what the .loopscope file holds, and gives their draft.
    Draft adopt(const saved::Document& contents);
    std::string documentText(const Draft& draft) const;
    void announceOmissions(const QString& title, const QStringList& omissions);
    void lookForDocumentChange();

    Document& document_;
    File source_;
    File steps_;
    File whole_; ///< The .loopscope file. With it, the other two have no paths.
    bool documentIsForeign_ = false;
    bool lent_ = false;
    std::vector<saved::StoredMeasurement> stored_;
    QString name_;
    QString unfiledPath_; ///< What the source stands for while it has no file of its own.
    /// The threads and flags that the user chose, which go on to the next C file. A document's stay with it.
    RunOptions machineOptions_;
    QFileSystemWatcher* watcher_;
};

} // namespace loopscope::views
