// Builds C with a compiler and runs it, for tests that hold emitted code against the original without the runner.
#pragma once

#include <QFile>
#include <QProcess>
#include <QTemporaryDir>

namespace loopscope::test {

/// Empty if the sources build without a word, and the program exits with 0. Otherwise what went wrong.
inline std::string faultOfRunning(const std::vector<std::string>& sources, QStringList flags,
                                  const QString& compiler = "cc") {
    const QTemporaryDir folder;
    for (const std::string& source : sources) {
        QFile file(folder.filePath(QString("part%1.c").arg(flags.size())));
        if (!file.open(QIODevice::WriteOnly) || file.write(source.c_str()) < 0)
            return "A source cannot be written.";
        flags << file.fileName();
    }
    QProcess process;
    process.setProcessChannelMode(QProcess::MergedChannels);
    process.start(compiler, flags << "-lm" << "-o" << folder.filePath("program"));
    process.waitForFinished(-1);
    if (const QByteArray said = process.readAll(); process.exitCode() != 0 || !said.isEmpty())
        return "The compiler says: " + said.left(2000).toStdString();
    process.setEnvironment({"OMP_NUM_THREADS=3", "OMP_WAIT_POLICY=passive", "ASAN_OPTIONS=detect_leaks=0"});
    process.start(folder.filePath("program"), {});
    if (process.waitForFinished(300000) && process.exitStatus() == QProcess::NormalExit && process.exitCode() == 0)
        return {};
    return "The program fails: " + process.readAll().left(2000).toStdString();
}

} // namespace loopscope::test
