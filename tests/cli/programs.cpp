#include "cli/programs.h"

#include <QCoreApplication>
#include <QDir>
#include <QJsonDocument>
#include <QProcess>

#include <stdexcept>

namespace loopscope::test {

QJsonObject Outcome::json() const {
    return QJsonDocument::fromJson(out).object();
}

Outcome runProgram(const QString& program, const QStringList& arguments) {
    constexpr int patienceMilliseconds = 180'000;
    QProcess process;
    process.start(program, arguments, QProcess::ReadOnly);
    const bool ended = process.waitForFinished(patienceMilliseconds) && process.exitStatus() == QProcess::NormalExit;
    return {.status = ended ? process.exitCode() : -1,
            .out = process.readAllStandardOutput(),
            .errors = QString::fromUtf8(process.readAllStandardError()) + (ended ? "" : process.errorString())};
}

Outcome runCli(const QStringList& arguments) {
    return runProgram(QCoreApplication::applicationDirPath() + "/loopscope-cli", arguments);
}

QString kernelPath(const QString& name) {
    return "tests/cases/kernels/" + name + ".c";
}

QByteArray contentsOf(const QString& path) {
    QFile file(path);
    if (!file.open(QFile::ReadOnly))
        throw std::runtime_error("cannot read " + path.toStdString());
    return file.readAll();
}

Scratch::Scratch() : folder_(QDir::tempPath() + "/user's files XXXXXX") {}

QString Scratch::write(const QString& name, const QByteArray& contents) const {
    QFile file(path(name));
    if (!file.open(QFile::WriteOnly) || file.write(contents) != contents.size())
        throw std::runtime_error("cannot write " + path(name).toStdString());
    return path(name);
}

} // namespace loopscope::test
