// `tune` on the CPU, at small sizes. Which schedule wins is left open.
#include "cli/programs.h"
#include "device/size_limit_layer.h"
#include "support/suite.h"

#include <QJsonArray>
#include <QProcess>

#include <csignal>
#include <unistd.h>

using namespace loopscope::test;

namespace {

const QString matmul = kernelPath("matmul");
const QStringList common{"tune", matmul, "--size", "n=40,m=48,p=56", "--threads", "1"};
/// It ends when the range is used up, long before the budget.
const QStringList ranged{"-e", "reorder i k j; unroll j {1,2}", "--only-ranges", "--budget", "300"};

QStringList column(const Outcome& outcome, const QString& list, const QString& field) {
    QStringList values;
    for (const auto& each : outcome.json()[list].toArray())
        values << each.toObject()[field].toVariant().toString();
    return values;
}

/// The steps of a schedule file as `-s` reads them.
QString stepsIn(const QString& file) {
    const Outcome shown = runCli({"show", matmul, "-s", file, "--json"});
    return shown.status == 0 ? shown.json()["steps"].toVariant().toStringList().join("; ") : shown.errors;
}

} // namespace

class TuneCommandTest : public QObject {
    Q_OBJECT

    const Scratch scratch;
    const FreshFolders folders;

private slots:
    void theWinnerIsARunResultAndItsFileReadsBack() {
        const QString file = scratch.path("best.sched");
        const Outcome tuned = runCli(common + QStringList{"--budget", "2", "--fresh", "-o", file, "--json"});
        VERIFY_STATUS(tuned, 0);
        const QJsonValue json = tuned.json();
        QVERIFY(json["verified"].toBool() && json["finished"].toBool());
        QVERIFY(json["seconds"]["median"].toDouble() > 0);
        QCOMPARE(json["seconds"], json["finalists"][0]["seconds"]);
        QCOMPARE(json["compiler_flags"], json["finalists"][0]["compiler_flags"]);
        QVERIFY(column(tuned, "finalists", "candidate").contains(""));
        QCOMPARE(column(tuned, "candidates", "status").value(json["pareto"][0].toInt(-1)), "measured");
        QCOMPARE(stepsIn(file), json["schedule"].toString());
        VERIFY_CONTAINS(contentsOf(file), "# At m=48, n=40, p=56\n");
        VERIFY_CONTAINS(tuned.errors, " best ");
    }

    void aSecondSearchRemembersUnlessItIsFresh() {
        const Outcome first = runCli(common + ranged);
        VERIFY_STATUS(first, 0);
        VERIFY_CONTAINS(first.out, "the original at -O3");
        VERIFY_CONTAINS(first.out, "Pareto front");
        QVERIFY(!first.errors.contains("remembered"));
        const Outcome second = runCli(common + ranged + QStringList{"--json"});
        QStringList schedules = column(second, "candidates", "schedule");
        schedules.sort();
        QCOMPARE(schedules.join('|'), "reorder i k j; unroll j 1|reorder i k j; unroll j 2");
        QCOMPARE(column(second, "candidates", "remembered").join(' '), "true true");
        VERIFY_CONTAINS(second.errors, "(remembered)");
        const Outcome fresh = runCli(common + ranged + QStringList{"--json", "--fresh"});
        QCOMPARE(column(fresh, "candidates", "remembered").join(' '), "false false");
    }

    void theOriginalWinsWhereNothingElseFits() {
        const QString file = scratch.path("none.sched");
        const Outcome tuned = runCli(common + QStringList{"-e", "unroll k {200,256}", "--only-ranges", "--max-code",
                                                          "4K", "--cflags", "-O0", "-o", file});
        VERIFY_STATUS(tuned, 0);
        VERIFY_CONTAINS(tuned.out, "No candidate could be used. The first: Its code has");
        VERIFY_CONTAINS(tuned.out, "Build it with -O3\nThe schedule is empty.");
        QCOMPARE(stepsIn(file), "");
    }

    void aLimitThatNothingMeetsLeavesTheFileAlone() {
        const QString file = scratch.write("kept.sched", "unroll k 2\n");
        const Outcome tuned = runCli(common + ranged + QStringList{"--max-code", "8", "-o", file});
        VERIFY_STATUS(tuned, 1);
        VERIFY_CONTAINS(tuned.errors, "fits in 8 bytes");
        QCOMPARE(contentsOf(file), "unroll k 2\n");
    }

    void controlCKeepsTheBest() {
        const QString file = scratch.path("stopped.sched");
        QProcess process;
        process.setChildProcessModifier([] { setpgid(0, 0); });
        process.start(QCoreApplication::applicationDirPath() + "/loopscope-cli",
                      common + QStringList{"--budget", "600", "--fresh", "-o", file, "--json"});
        process.setReadChannel(QProcess::StandardError);
        for (QByteArray said; !said.contains(" best "); said += process.readAll())
            QVERIFY(process.waitForReadyRead(120'000));
        // To the runner too, as from a terminal, and twice at once, as from `timeout`.
        for (int sent = 0; sent < 2; ++sent) {
            kill(-static_cast<pid_t>(process.processId()), SIGINT);
            QTest::qSleep(1);
        }
        QVERIFY(process.waitForFinished(120'000));
        const Outcome stopped{process.exitCode(), process.readAllStandardOutput()};
        VERIFY_STATUS(stopped, 130);
        const QJsonValue json = stopped.json();
        QVERIFY(json["verified"].toBool() && !json["finished"].toBool(true));
        QCOMPARE(stepsIn(file), json["schedule"].toString());
        VERIFY_CONTAINS(contentsOf(file), "not confirmed");
        QVERIFY(!stopped.out.contains("ended unexpectedly"));
    }

    void badInputIsNamedBeforeTheSearch_data() {
        QTest::addColumn<QStringList>("arguments");
        QTest::addColumn<QString>("cause");
        const QString start = scratch.write("start.sched", "unroll k 2\n");
        QTest::newRow("no folder") << QStringList{"-o", scratch.path("no/such.sched")} << "cannot be written";
        QTest::newRow("a folder") << QStringList{"-o", scratch.path()} << "cannot be written";
        QTest::newRow("an input") << QStringList{"-s", start, "-o", start} << "would overwrite";
        QTest::newRow("budget") << QStringList{"--budget", "0"} << "--budget must";
        QTest::newRow("limit") << QStringList{"--max-code", "much"} << "--max-code is 'much'";
        QTest::newRow("seed") << QStringList{"--seed", "1.5"} << "--seed is '1.5'";
        QTest::newRow("no range") << QStringList{"--only-ranges"} << "needs a step with a range";
        QTest::newRow("no loop") << QStringList{"-e", "unroll nowhere {1,2}"} << "nowhere";
        QTest::newRow("two sizes") << QStringList{"-e", "specialize n=8"} << "has fixed it at 8";
    }
    void badInputIsNamedBeforeTheSearch() {
        QFETCH(QStringList, arguments);
        QFETCH(QString, cause);
        const Outcome refused = runCli(common + arguments);
        VERIFY_STATUS(refused, 2);
        VERIFY_CONTAINS(refused.errors, cause);
        QVERIFY(!refused.errors.contains("#1"));
    }
};

LOOPSCOPE_SUITE(TuneCommandTest)
#include "tune_command_test.moc"
