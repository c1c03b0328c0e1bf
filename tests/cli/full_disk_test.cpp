// A disk without room, as the command line meets it. /dev/full and a limit on the size of files stand in for one.
#include "cli/programs.h"
#include "ir/sanitizers.h"
#include "support/suite.h"

#include <QDir>

using namespace loopscope::test;

namespace {

/// `before` and `after` stand around the command in a shell.
Outcome runBetween(const QString& before, const QStringList& arguments, const QString& after = {}) {
    return runProgram("sh", QStringList{"-c", before + R"( exec "$0" "$@" )" + after,
                                        QCoreApplication::applicationDirPath() + "/loopscope-cli"} +
                                arguments);
}

QStringList onSmallProduct(const QString& command, const QStringList& more) {
    return QStringList{command, kernelPath("matmul"), "--size", "n=8,m=8,p=8"} + more;
}

QMap<QString, QByteArray> filesIn(const QString& folder) {
    QMap<QString, QByteArray> files;
    for (const QFileInfo& file : QDir(folder).entryInfoList(QDir::Files | QDir::Hidden))
        files[file.fileName()] = contentsOf(file.filePath());
    return files;
}

} // namespace

class FullDiskTest : public QObject {
    Q_OBJECT

private slots:
    void aLostAnswerIsReported_data() {
        QTest::addColumn<QStringList>("arguments");
        QTest::newRow("help") << QStringList{"run", "--help"};
        QTest::newRow("version") << QStringList{"--version"};
        QTest::newRow("long") << QStringList{"steps"};
        QTest::newRow("long JSON") << QStringList{"steps", "--json"};
    }
    void aLostAnswerIsReported() {
        QFETCH(const QStringList, arguments);
        const Outcome outcome = runBetween({}, arguments, "> /dev/full");
        VERIFY_STATUS(outcome, 2);
        QCOMPARE(outcome.errors, "loopscope-cli: error: The output cannot be written: No space left on device.\n");
    }

    void lostMessagesChangeNothing() {
        const Outcome swept = runBetween(
            {}, onSmallProduct("sweep", {"-e", "unroll k {1,2}", "--budget", "0.01", "--csv"}), "2> /dev/full");
        VERIFY_STATUS(swept, 0);
        QCOMPARE(swept.out.count('\n'), 3);
        const QString longName(20000, 'x');
        const Outcome refused = runBetween({}, {"show", longName, "--json"}, "> /dev/full 2>&1");
        VERIFY_STATUS(refused, 2);
    }

    void earlierFilesAreKept_data() {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QStringList>("arguments");
        QTest::newRow("save") << "k.loopscope" << onSmallProduct("save", {"--overwrite"});
        QTest::newRow("report") << "k.html" << onSmallProduct("report", {"--model-only", "--overwrite"});
        QTest::newRow("make-lesson") << "k.md" << onSmallProduct("make-lesson", {"--overwrite"});
    }
    void earlierFilesAreKept() {
        QFETCH(const QString, name);
        QFETCH(const QStringList, arguments);
        if (loopscope::hasThreadSanitizer)
            QSKIP("The thread sanitizer has to write a file as it starts.");
        const Scratch files;
        const Outcome outcome = runBetween("ulimit -f 0;", arguments + QStringList{"-o", files.write(name, "old")});
        VERIFY_STATUS(outcome, 2);
        VERIFY_CONTAINS(outcome.errors, "cannot be written: File too large");
        QCOMPARE(filesIn(files.path()), (QMap<QString, QByteArray>{{name, "old"}}));
    }

    void aDumpIsWholeOrLeftAsItWas() {
        const Scratch files;
        const QStringList dumping{"run", kernelPath("matmul"), "--budget", "0.01", "--dump", files.path(), "--size"};
        const Outcome first = runCli(dumping + QStringList{"n=2,m=2,p=2"});
        VERIFY_STATUS(first, 0);
        const auto before = filesIn(files.path());
        QCOMPARE(before.keys().join(' '), "A.in.npy A.out.npy B.in.npy B.out.npy C.in.npy C.out.npy");
        // The disk fills up at the last file.
        QVERIFY(QFile::link("/dev/full", files.path("C.out.npy.part")));
        const Outcome second = runCli(dumping + QStringList{"n=3,m=3,p=3"});
        VERIFY_STATUS(second, 2);
        VERIFY_CONTAINS(second.errors, "No space left on device");
        QCOMPARE(filesIn(files.path()), before);
    }

    void theLinkersReasonComesFirst() {
        const Scratch files;
        const QString compiler =
            files.write("cc", "#!/bin/sh\necho 'ld: final link failed: No space left on device' >&2\n"
                              "echo 'collect2: error: ld returned 1 exit status' >&2\nexit 1\n");
        QVERIFY(QFile::setPermissions(compiler, QFile::ReadOwner | QFile::ExeOwner));
        const Outcome outcome = runProgram(
            "env", QStringList{"LOOPSCOPE_CC=" + compiler, QCoreApplication::applicationDirPath() + "/loopscope-cli"} +
                       onSmallProduct("run", {}));
        VERIFY_STATUS(outcome, 1);
        VERIFY_CONTAINS(outcome.errors.section('\n', 0, 0), "No space left on device");
    }
};

LOOPSCOPE_SUITE(FullDiskTest)
#include "full_disk_test.moc"
