// Installs and packs the finished build. packaging/check_install.sh goes further, in a clean root.
#include "cli/programs.h"
#include "ir/sanitizers.h"
#include "support/suite.h"

#include <QDir>
#include <QJsonArray>
#include <QStandardPaths>

using namespace loopscope::test;

class InstallTest : public QObject {
    Q_OBJECT

    Scratch folder;
    QString prefix;

    static QString buildFolder() { return QCoreApplication::applicationDirPath() + "/.."; }
    Outcome runInstalled(const QStringList& arguments) const { return runProgram(folder.path("link"), arguments); }
    QString pathOf(const QString& name) const { return runInstalled({"paths", name}).out.trimmed(); }

private slots:
    /// The prefix is moved, and the program is started through a link that stands elsewhere.
    void initTestCase() {
        const Outcome installed = runProgram("cmake", {"--install", buildFolder(), "--prefix", folder.path("first")});
        VERIFY_STATUS(installed, 0);
        QVERIFY(QDir().rename(folder.path("first"), folder.path("moved")));
        prefix = QFileInfo(folder.path("moved")).canonicalFilePath();
        QVERIFY(QFile::link(prefix + "/bin/loopscope-cli", folder.path("link")));
    }

    void theFilesAreFoundInTheMovedPrefix() {
        QVERIFY(QFile::exists(pathOf("manual") + "/steps.md"));
        QVERIFY(QFile::exists(pathOf("profiles") + "/mali-g52.profile"));
        QCOMPARE(pathOf("runner"), prefix + "/bin/loopscope-runner");
        for (const QString name : {"examples", "profiles", "lessons", "translations"})
            QCOMPARE(pathOf(name), prefix + "/share/loopscope/" + name);
        QVERIFY(QDir().mkpath(prefix + "/share/loopscope/lessons"));
        QVERIFY(runInstalled({"paths", "lessons", "--json"}).json().value("paths")[0]["exists"].toBool());
        VERIFY_STATUS(runInstalled({"paths", "pictures"}), 2);
    }

    void theBuildFolderHasThemToo() {
        QCOMPARE(contentsOf(runCli({"paths", "examples"}).out.trimmed() + "/matmul.c"),
                 contentsOf("resources/examples/matmul.c"));
        QVERIFY(QFile::exists(runCli({"paths", "manual"}).out.trimmed() + "/steps.md"));
    }

    void anInstalledExampleRuns() {
        const QString stem = pathOf("examples") + "/matmul";
        const Outcome run =
            runInstalled({"run", stem + ".c", "-s", stem + ".sched", "--size", "n=9,m=9,p=9", "--budget", "0.01"});
        VERIFY_STATUS(run, 0);
        VERIFY_CONTAINS(run.out, "verified against the original");
    }

    void theManualPageHasTheCommandsAndTheirOptions() {
        const QByteArray page = contentsOf(prefix + "/share/man/man1/loopscope-cli.1");
        for (const char* part :
             {".SS accesses\n", ".SS run\n", ".SS why\n", "\n.TP\n\\fB\\-\\-overwrite\\fR\n\\&Replace"})
            VERIFY_CONTAINS(page, part);
    }

    void theDebAsksForWhatIsOpenedAtRunTime() {
        if (QStandardPaths::findExecutable("dpkg-shlibdeps").isEmpty())
            QSKIP("Debian's packaging tools are not installed.");
        if (loopscope::hasSanitizer)
            QSKIP("Programs with a sanitizer take minutes to pack.");
        const Outcome packed =
            runProgram("cpack", {"--config", buildFolder() + "/CPackConfig.cmake", "-B", folder.path("deb"), "-D",
                                 "CPACK_DEBIAN_PACKAGE_MAINTAINER=A Tester <tester@localhost>"});
        VERIFY_STATUS(packed, 0);
        const QString deb = QDir(folder.path("deb")).entryInfoList({"loopscope_*.deb"}).value(0).filePath();
        const auto field = [&](const char* name) { return runProgram("dpkg-deb", {"--field", deb, name}).out; };
        for (const char* package : {"libclang1-", "libclang-common-", "libc6-dev", "libisl"})
            VERIFY_CONTAINS(field("Depends"), package);
        for (const char* package : {"c-compiler", "opencl-icd", "vulkan-icd"})
            QVERIFY2(field("Recommends").contains(package) && !field("Depends").contains(package), package);
        QCOMPARE(field("Maintainer"), "A Tester <tester@localhost>\n");
        VERIFY_CONTAINS(runProgram("dpkg-deb", {"--contents", deb}).out, "./usr/share/man/man1/loopscope-cli.1.gz");
    }
};

LOOPSCOPE_SUITE(InstallTest)
#include "install_test.moc"
