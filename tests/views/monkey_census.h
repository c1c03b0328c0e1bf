// What the test's process holds at one moment, to be compared with a like moment.
#pragma once

#include <QMap>
#include <QObjectList>
#include <QString>

namespace loopscope::test {

struct Census {
    qint64 heapBytes = 0; ///< Without the pixels of windows.
    qsizetype threads = 0;
    qsizetype descriptors = 0;
    qsizetype processes = 0;
    /// By class. A hidden dialog that is kept for its next use counts as one, whatever it holds.
    QMap<QString, int> objects;

    /// Counts the objects of the application, of its windows, and under `roots`.
    static Census take(QObjectList roots = {});
    QString text() const;
    /// What has grown by more than work that is done once can explain; empty if nothing has.
    QString growthSince(const Census& earlier) const;
};

} // namespace loopscope::test
