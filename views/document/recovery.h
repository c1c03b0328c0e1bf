// Keeps a copy of unsaved work on disk, which outlasts the program only if that is killed or crashes. A window locks
// its copy, so a copy without a live lock is a leftover, and no window can take the work of another that is running.
#pragma once

#include "document/worker.h"

#include <QDateTime>

#include <optional>

class QLockFile;

namespace loopscope::views {

class Document;

class Recovery : public QObject {
    Q_OBJECT
public:
    Recovery(Document& document, QObject* parent);
    /// Deletes this window's copy.
    ~Recovery() override;

    struct Leftover {
        QString path;
        QString title; ///< The name of the file that the work was on.
        QDateTime time;
    };
    /// The newest first.
    static std::vector<Leftover> leftovers();
    /// Opens the file that the work was on, and brings the work back as one edit. What goes wrong becomes a notice.
    bool restore(const Leftover& leftover);
    static void discard(const Leftover& leftover);

    /// loopscope/unsaved in the XDG state folder. Empty if there is no home.
    static QString folder();

private:
    void update();
    void deleteCopy();
    void complain(const QString& why);

    Document& document_;
    QString path_;
    std::unique_ptr<QLockFile> lock_; ///< Null while there is no copy.
    bool complained_ = false;
    std::optional<Worker> writer_;
};

} // namespace loopscope::views
