// Damaged files, senseless numbers and unkind surroundings, as the command line meets them.
#include "cli/programs.h"
#include "ir/sanitizers.h"
#include "support/suite.h"

#include <QDir>
#include <QJsonArray>

#include <sys/stat.h>

#include <future>

using namespace loopscope::test;

namespace {

/// The script finds loopscope-cli in $0, and the arguments in $1 and on.
Outcome runScript(const QString& script, const QStringList& arguments) {
    return runProgram("sh",
                      QStringList{"-c", script, QCoreApplication::applicationDirPath() + "/loopscope-cli"} + arguments);
}

QStringList onSmallProduct(const QString& command, const QStringList& more = {}) {
    return QStringList{command, kernelPath("matmul"), "--size", "n=8,m=8,p=8"} + more;
}

QStringList briefRun() {
    return onSmallProduct("run", {"--budget", "0.01", "--json"});
}

} // namespace

#define VERIFY_BAD_INPUT(arguments)                                                                                    \
    do {                                                                                                               \
        const Outcome refused = runCli(arguments);                                                                     \
        QVERIFY2(refused.status == 2 && !refused.errors.isEmpty(),                                                     \
                 qPrintable((arguments).join(' ') + ": " + refused.errors));                                           \
    } while (false)

class BadInputTest : public QObject {
    Q_OBJECT

private slots:
    void noSizeIsNegative() {
        for (const char* command : {"cache", "show", "emit", "run"}) {
            const Outcome outcome = runCli({command, kernelPath("matmul"), "--size", "n=-4"});
            VERIFY_STATUS(outcome, 2);
            VERIFY_CONTAINS(outcome.errors, "cannot be negative");
        }
    }

    void anEmptyProblemIsNoWrongResult_data() {
        QTest::addColumn<QStringList>("command");
        for (const QString line :
             {"run", "run --device cpu,opencl", "sweep -e unroll~k~{1,2}", "why", "roofline", "profile --device opencl",
              "storage", "report -o OUT.html", "export -o OUT", "save --measure -o OUT.loopscope"})
            QTest::newRow(qPrintable(line))
                << line.split(' ').replaceInStrings("~", " ").replaceInStrings("OUT", scratch_.path("empty"));
    }
    void anEmptyProblemIsNoWrongResult() {
        QFETCH(const QStringList, command);
        const Outcome outcome = runCli(command + QStringList{kernelPath("matmul"), "--size", "n=0,m=8,p=8"});
        VERIFY_STATUS(outcome, 2);
        VERIFY_CONTAINS(outcome.errors + outcome.out, "At n=0, m=8, p=8, the original changes nothing");
    }

    void namesMayBeThoseOfOpenClMacros() {
        const Scratch files;
        const QString path = files.write("k.c", "void f(int n, float FLT_MAX[n], float as_float[n]) {\n"
                                                "    for (int i = 0; i < n; i++) FLT_MAX[i] = as_float[i];\n}\n");
        VERIFY_STATUS(runCli({"run", path, "--device", "opencl", "--size", "n=9", "--budget", "0.01"}), 0);
    }

    void damagedFilesAreBadInput_data() {
        QTest::addColumn<QStringList>("command");
        QTest::addColumn<QString>("suffix");
        QTest::addColumn<QByteArray>("truncated");
        QTest::newRow("kernel") << QStringList{"show"} << ".c" << contentsOf(kernelPath("matmul")).chopped(20);
        QTest::newRow("OpenCL") << QStringList{"show"} << ".cl" << QByteArray("kernel void f(global flo");
        QTest::newRow("document") << QStringList{"show"} << ".loopscope" << QByteArray("format = 1\nsource = '''vo");
        QTest::newRow("schedule") << onSmallProduct("show", {"-s"}) << ".sched" << QByteArray("tile i=");
        QTest::newRow("profile") << onSmallProduct("show", {"--profile"}) << ".profile" << QByteArray("group_si");
        QTest::newRow("lesson") << QStringList{"lessons"} << ".md" << QByteArray("```lesson\nform");
        QTest::newRow("log") << QStringList{"onednn-log"} << ".log" << QByteArray("onednn_verbose,exec,cp");
    }
    void damagedFilesAreBadInput() {
        QFETCH(const QStringList, command);
        QFETCH(const QString, suffix);
        QFETCH(const QByteArray, truncated);
        QVERIFY(QDir().mkpath(scratch_.path("folder" + suffix)));
        QStringList paths{scratch_.path("missing" + suffix), scratch_.path("folder" + suffix),
                          scratch_.write("truncated" + suffix, truncated),
                          scratch_.write("binary" + suffix, contentsOf("docs/screenshot.png").left(4000))};
        if (suffix != ".sched") // An empty schedule is the original.
            paths << scratch_.write("empty" + suffix, "");
        for (const QString& path : paths)
            VERIFY_BAD_INPUT(command + QStringList{path});
    }

    void aPipeWithoutAWriterIsNotWaitedFor() {
        const QString pipe = scratch_.path("silent");
        QCOMPARE(mkfifo(qPrintable(pipe), 0600), 0);
        for (const QStringList& arguments :
             {QStringList{"show", pipe}, onSmallProduct("run", {"--load", "A=" + pipe})}) {
            const Outcome outcome = runCli(arguments);
            VERIFY_STATUS(outcome, 2);
            VERIFY_CONTAINS(outcome.errors, "pipe");
        }
    }

    void aSlowWriterIsWaitedForAndItsPipeIsReadOnce() {
        const QString pipe = scratch_.path("slow");
        QCOMPARE(mkfifo(qPrintable(pipe), 0600), 0);
        const Outcome outcome = runScript("(sleep 4; echo 'unroll q 2') > \"$1\" & exec \"$0\" show \"$2\" -s \"$1\"",
                                          {pipe, kernelPath("matmul")});
        VERIFY_STATUS(outcome, 2);
        VERIFY_CONTAINS(outcome.errors, "no loop q");
    }

    void senselessNumbersInOptionsAreBadInput() {
        const QList<QStringList> commands{onSmallProduct("run", {"--threads"}),
                                          onSmallProduct("run", {"--budget"}),
                                          onSmallProduct("tune", {"--budget"}),
                                          onSmallProduct("cache", {"--cache"}),
                                          onSmallProduct("accesses", {"--side"}),
                                          {"lessons", "1", "--page"},
                                          {"lessons", "1", "--budget"}};
        for (const QStringList& command : commands)
            for (const char* number : {"0", "-1", "2147483647", "1e300", "nan"})
                VERIFY_BAD_INPUT(command + QStringList{number});
    }

    void senselessNumbersInStepsAreBadInput() {
        for (const char* step : {"unroll k %1", "jam i %1", "strip i %1", "tile i=%1 j=8", "vectorize k %1"})
            for (const char* number : {"0", "-1", "4294967298", "99999999999999999999"})
                VERIFY_BAD_INPUT(onSmallProduct("show", {"-e", QString(step).arg(number)}));
    }

    void pathsMayHaveSpacesAndChinese() {
        QVERIFY(QDir().mkpath(scratch_.path("我的 内核")));
        const QString kernel = scratch_.write("我的 内核/矩阵 乘.c", contentsOf(kernelPath("matmul")));
        const QString document = scratch_.path("我的 内核/文 档.loopscope");
        const Outcome saved = runCli({"save", kernel, "-s", scratch_.write("我的 内核/步 骤", "reorder i k j"),
                                      "--size", "n=8,m=8,p=8", "-o", document});
        VERIFY_STATUS(saved, 0);
        const Outcome ran = runScript("TMPDIR=$1 XDG_CACHE_HOME=$1 exec \"$0\" run \"$2\" --budget 0.01 --json",
                                      {scratch_.path("我的 内核"), document});
        VERIFY_STATUS(ran, 0);
        QCOMPARE(ran.json()["steps"].toArray(), QJsonArray{"reorder i k j"});
    }

    void numbersKeepTheirPointInAnyLocale() {
        if (runProgram("localedef", {"-i", "de_DE", "-f", "ISO-8859-1", scratch_.path("de_DE")}).status != 0)
            QSKIP("localedef cannot make a German locale.");
        const QString inGerman = "export LOCPATH=\"$1\" LC_ALL=de_DE; shift; ";
        QCOMPARE(runScript(inGerman + "locale decimal_point", {scratch_.path()}).out, ",\n");
        const QString kernel = scratch_.write(
            "scale.c", "void f(int n, float a, float x[n]) { for (int i = 0; i < n; i++) x[i] = a * x[i] + 0.25f; }");
        const Outcome outcome =
            runScript(inGerman + "exec \"$0\" run \"$1\" --size n=64 --set a=0.5 --budget 0.01 --cool-down 0.25 --json",
                      {scratch_.path(), kernel});
        VERIFY_STATUS(outcome, 0);
        QVERIFY(outcome.json()["verified"].toBool());
        QCOMPARE(outcome.json()["cool_down_seconds"].toDouble(), 0.25);
    }

    void aCacheFolderThatCannotBeMadeStopsNothing() {
        const QString file = scratch_.write("no folder", "");
        for (const QStringList& arguments :
             {briefRun(),
              onSmallProduct("tune", {"-e", "unroll k {1,2}", "--only-ranges", "--budget", "1", "--json"})}) {
            const Outcome outcome =
                runScript("export XDG_CACHE_HOME=\"$1\"; shift; exec \"$0\" \"$@\"", QStringList{file} + arguments);
            VERIFY_STATUS(outcome, 0);
            QVERIFY(outcome.json()["verified"].toBool());
        }
    }

    void aFileThatCannotGrowIsReportedAndKept() {
        if (loopscope::hasThreadSanitizer)
            QSKIP("The thread sanitizer has to write a file as it starts.");
        const QString output = scratch_.write("kept.c", "old");
        const Outcome outcome =
            runScript("ulimit -f 0; exec \"$0\" emit \"$1\" -o \"$2\"", {kernelPath("matmul"), output});
        VERIFY_STATUS(outcome, 2);
        VERIFY_CONTAINS(outcome.errors, "cannot be written");
        QCOMPARE(contentsOf(output), "old");
    }

    void twoInstancesShareTheCacheFolder() {
        auto other = std::async(std::launch::async, [] { return runCli(briefRun()); });
        for (const Outcome& outcome : {runCli(briefRun()), other.get()}) {
            VERIFY_STATUS(outcome, 0);
            QVERIFY(outcome.json()["verified"].toBool());
        }
    }

private:
    Scratch scratch_;
};

LOOPSCOPE_SUITE(BadInputTest)
#include "bad_input_test.moc"
