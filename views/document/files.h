// The document's two files, the C source and its steps: opening, saving in the format they came in, and following
// changes that other programs make. What goes wrong becomes a notice.
#pragma once

#include "frontend/frontend.h"
#include "frontend/text_file.h"

#include <QObject>
#include <QStringList>

class QFileSystemWatcher;

namespace loopscope::views {

class Document;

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
    bool save(Part part, const QString& path);

    /// Empty for what has no file yet.
    QString path(Part part) const { return file(part).path; }
    /// Its path, or a good one to offer.
    QString suggestedPath(Part part) const;
    bool isModified(Part part) const;
    bool hasSteps() const { return !textNow(Part::Steps).empty(); }
    TextFormat format(Part part) const { return file(part).onDisk.format; }
    /// What was left out of the file of steps and why, a line each. Empty once the steps have been saved.
    QStringList unreadSteps() const { return steps_.unread; }
    /// "matmul.c"
    QString name() const { return name_; }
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

    Document& document_;
    File source_;
    File steps_;
    QString name_;
    QFileSystemWatcher* watcher_;
};

} // namespace loopscope::views
