// Runs loopscope-cli and other programs as a user would.
#pragma once

#include <QJsonObject>
#include <QStringList>
#include <QTemporaryDir>

namespace loopscope::test {

struct Outcome {
    int status = -1; ///< -1 after a crash, or if it did not start or end.
    QByteArray out;
    QString errors;

    /// Empty unless the whole of standard output is one object.
    QJsonObject json() const;
};

Outcome runProgram(const QString& program, const QStringList& arguments);
Outcome runCli(const QStringList& arguments);

/// The path of tests/cases/kernels/NAME.c.
QString kernelPath(const QString& name);

QByteArray contentsOf(const QString& path);

/// A temporary folder, with a space and a quote in its name.
class Scratch {
public:
    Scratch();

    QString path(const QString& name = {}) const { return folder_.filePath(name); }
    /// Gives the file's path.
    QString write(const QString& name, const QByteArray& contents) const;

private:
    QTemporaryDir folder_;
};

} // namespace loopscope::test

/// Compares the exit status, and shows what the program said if it is another.
#define VERIFY_STATUS(outcome, expected)                                                                               \
    QVERIFY2((outcome).status == (expected),                                                                           \
             qPrintable(QString("exit status %1: %2").arg((outcome).status).arg((outcome).errors)))

#define VERIFY_CONTAINS(text, part) QVERIFY2(QString(text).contains(part), qPrintable(QString(text)))
