// Against a real sshd on the loopback address.
#include "remote/remote.h"

#include "support/suite.h"

#include <QJsonArray>

#include <csignal>
#include <thread>

using namespace loopscope;
using namespace loopscope::test;

class SshTest : public QObject {
    Q_OBJECT

    std::unique_ptr<FarSide> far_;

    static QStringList smallRun(const QString& command, const QString& device) {
        return {command, kernelPath("matmul"), "--size", "n=33,m=40,p=29", "--device", device, "--json"};
    }

private slots:
    void initTestCase() {
        if (!FarSide::hasSsh())
            QSKIP("There is no sshd. On Debian, install openssh-server.");
    }

    void init() {
        removeAllMachines();
        far_ = std::make_unique<FarSide>();
        far_->serveSsh();
        saveMachine(FarSide::overSsh());
    }

    /// Whatever a test has done to the link.
    void cleanup() {
        QTRY_COMPARE_WITH_TIMEOUT(far_->processes(), QList<pid_t>(), 30'000);
        QCOMPARE(QDir(far_->path("tmp")).entryList(QDir::AllEntries | QDir::NoDotAndDotDot), QStringList());
        far_.reset();
    }

    void addingTestsEachStageAndCopiesTheRunnerOnce() {
        removeAllMachines();
        far_->setProfile("echo 'Last login: never'; printf 'no line end'");
        const Outcome added = runCli({"devices", "add", "ssh", "loopback", "--name", "Far", "--json"});
        VERIFY_STATUS(added, 0);
        QStringList stages;
        for (const auto& stage : added.json()["stages"].toArray())
            stages << stage.toObject()["stage"].toString();
        QCOMPARE(stages, (QStringList{"reach", "runner", "version", "drivers", "trial"}));
        VERIFY_CONTAINS(added.out, "Last login: never");
        VERIFY_CONTAINS(added.out, "were copied to");
        VERIFY_CONTAINS(added.out, "far/cpu gives the right result");

        const Outcome tested = runCli({"devices", "test", "far"});
        VERIFY_STATUS(tested, 0);
        VERIFY_CONTAINS(tested.out, "is there.");
        VERIFY_CONTAINS(runCli({"devices"}).out, "far/cpu");
        QVERIFY(!runCli({"devices", "--local"}).out.contains("far/cpu"));
        VERIFY_STATUS(runCli({"devices", "add", "ssh", "other", "--name", "far", "--no-test"}), 2);
        QCOMPARE(loadMachine("far")->address, "loopback");
        VERIFY_STATUS(runCli({"devices", "remove", "far"}), 0);
        QVERIFY(machineNames().empty());
    }

    void everyKindOfDeviceVerifiesAndTimes() {
        const Outcome outcome = runCli(smallRun("run", "far/all") << "--budget" << "0.02");
        VERIFY_STATUS(outcome, 0);
        QSet<QString> kinds;
        for (const auto& each : outcome.json()["runs"].toArray()) {
            const QJsonObject run = each.toObject();
            QVERIFY(run["verified"].toBool());
            QCOMPARE(run["device"]["machine"].toString(), "far");
            QCOMPARE(run["seconds"].isObject(), !run["emulated"].toBool());
            kinds << run["device"]["kind"].toString();
        }
        QVERIFY(kinds.contains(QSet<QString>{"cpu", "opencl", "vulkan"}));
        const Outcome profiled = runCli(smallRun("profile", "far/vulkan") << "--budget" << "0.02");
        VERIFY_STATUS(profiled, 0);
        VERIFY_CONTAINS(profiled.out, "far/vulkan:0");
    }

    void aWrongResultIsCaughtThere() {
        Bench bench;
        const Program forced = programFrom(
            "void f(int n, float A[n]) { for (int i = 1; i < n; i++) A[i] += A[i - 1]; }", "force reverse i");
        VERIFY_SAYS(bench.measure(forced, {.device = "far", .sizes = {{"n", 100}}}), "rejected");
    }

    void aJobMovesKilobytes() {
        RemoteMachine machine = FarSide::overSsh();
        machine.launcher = {far_->addProgram("tapped", R"(tee sent | "$@" | tee received)").toStdString()};
        saveMachine(machine);
        MeasureOptions options = quicklyOn("far/cpu");
        options.sizes = {{"n", 600}, {"m", 600}, {"p", 600}};
        VERIFY_SAYS(Bench().measure(smallMatmul(), options), "verified");
        for (const char* way : {"sent", "received"}) {
            const qint64 bytes = QFileInfo(far_->path(way)).size();
            QVERIFY2(bytes > 500 && bytes < 32'000, qPrintable(QString::number(bytes)));
        }
    }

    void sweepsAndSearchesTakeSeveralMachines() {
        const Outcome swept =
            runCli(smallRun("sweep", "cpu,far/cpu") << "-e" << "unroll k {1,2}" << "--budget" << "0.02");
        VERIFY_STATUS(swept, 0);
        QCOMPARE(swept.json()["variants"].toArray().size(), 4);

        const Scratch scratch;
        const Outcome tuned = runCli(smallRun("tune", "cpu,far/cpu")
                                     << "--budget" << "1" << "--fresh" << "-o" << scratch.path("best.sched"));
        VERIFY_STATUS(tuned, 0);
        QCOMPARE(tuned.json()["searches"][1]["device"]["id"].toString(), "far/cpu");
        QVERIFY(tuned.json()["searches"][1]["verified"].toBool());
        VERIFY_CONTAINS(contentsOf(scratch.path("best.cpu.sched")), "Tuned on cpu");
        VERIFY_CONTAINS(contentsOf(scratch.path("best.far-cpu.sched")), "Tuned on far/cpu");
    }

    void twoNamesForOneMachineTakeTurns() {
        RemoteMachine twin = FarSide::overSsh();
        twin.name = "twin";
        saveMachine(twin);
        Bench bench;
        QVERIFY(bool(bench.device("twin/cpu")));
        std::stop_source stopHolder;
        std::optional<Result<Measurement>> second;
        std::jthread waiter;
        bool waited = false;
        MeasureOptions endless = quicklyOn("far/cpu");
        endless.pacing.sustainSeconds = 600;
        const auto letItIn = [&](Phase phase) {
            waited = waited || phase == Phase::Waiting;
            stopHolder.request_stop();
        };
        const auto startSecond = [&](Phase phase) {
            if (phase == Phase::Timing)
                waiter = std::jthread(
                    [&] { second = bench.measure(smallMatmul(), quicklyOn("twin/cpu"), {.onPhase = letItIn}); });
        };
        const auto first = bench.measure(smallMatmul(), endless, {stopHolder.get_token(), startSecond});
        waiter.join();
        QCOMPARE(first.failure().kind, Failure::Kind::Canceled);
        QVERIFY(waited);
        VERIFY_SAYS(*second, "verified");
    }

    void aKilledRunnerCostsOneJob() {
        Bench bench;
        const auto lost = disturbed(bench, "far/cpu", [&] { kill(far_->runner(), SIGKILL); });
        VERIFY_SAYS(lost, "The runner on far has ended, or the link has broken.");
        QCOMPARE(lost.failure().cause, Failure::Cause::Link);
        VERIFY_SAYS(bench.measure(smallMatmul(), quicklyOn("far/cpu")), "verified");
    }

    void aSilentLinkIsGivenUp() {
        RemoteMachine machine = FarSide::overSsh();
        machine.silenceSeconds = 6;
        saveMachine(machine);
        Bench bench;
        pid_t frozen = -1;
        VERIFY_SAYS(disturbed(bench, "far/cpu", [&] { kill(frozen = far_->runner(), SIGSTOP); }),
                    "far has not answered for 6 s.");
        // The frozen runner still holds the machine's lock.
        VERIFY_SAYS(bench.measure(smallMatmul(), quicklyOn("far/cpu")), "verified");
        kill(frozen, SIGCONT);
    }

    void aMachineThatIsAwayIsTriedEverLessOften() {
        Bench bench;
        const auto dropAll = [&] {
            far_->stopSsh();
            kill(far_->runner(), SIGKILL);
        };
        QVERIFY(!disturbed(bench, "far/cpu", dropAll));
        int tries = 0;
        const Progress counting{.onPhase = [&](Phase phase) { tries += phase == Phase::Connecting ? 1 : 0; }};
        for (int job = 0; job < 3; ++job)
            VERIFY_SAYS(bench.measure(smallMatmul(), quicklyOn("far/cpu"), counting), "Start the SSH server there");
        QVERIFY(tries < 3);
        far_->serveSsh();
        QTRY_VERIFY_WITH_TIMEOUT(bool(bench.measure(smallMatmul(), quicklyOn("far/cpu"))), 60'000);
    }

    void aKilledClientLeavesNothingThere() {
        QProcess client;
        client.start(QCoreApplication::applicationDirPath() + "/loopscope-cli", smallRun("run", "far")
                                                                                    << "--sustain" << "600");
        // The server, its janitor and a worker. Workers come and go, and QTRY_VERIFY would look once more.
        QVERIFY(QTest::qWaitFor([this] { return far_->runner() > 0 && far_->processes().size() >= 3; }, 60'000));
        client.kill();
        QVERIFY(client.waitForFinished());
    }

    void failedLoginsComeWithTheirRemedy() {
        QVERIFY(QFile::resize(far_->setting("authorized_keys"), 0));
        VERIFY_CONTAINS(storyOf(checkMachine(FarSide::overSsh())), "Put your key there with `ssh-copy-id loopback`");
        QVERIFY(QFile::resize(far_->setting("known_hosts"), 0));
        VERIFY_CONTAINS(storyOf(checkMachine(FarSide::overSsh())), "ssh does not know this host yet");

        const Outcome added = runCli({"devices", "add", "ssh", "unknown"});
        VERIFY_STATUS(added, 1);
        VERIFY_CONTAINS(added.out, "unknown was not added");
        QCOMPARE(machineNames(), std::vector<std::string>{"far"});
        const Outcome listed = runCli({"devices", "--json"});
        VERIFY_STATUS(listed, 0);
        VERIFY_CONTAINS(listed.json()["machines"][0]["error"].toString(), "far cannot be reached");
        VERIFY_STATUS(runCli(smallRun("run", "far/cpu")), 1);
    }

    void pathsAndWordsStayText() {
        const QString odd = "a b'c\"d $(touch hit) `touch hit`; touch hit \\ é";
        QVERIFY(QFile::link(QString::fromStdString(device::runnerPath()), far_->path(odd)));
        RemoteMachine machine = FarSide::overSsh();
        machine.runnerThere = "~/" + odd.toStdString();
        far_->addProgram("noting", R"(printf %s "$1" > word; shift; exec "$@")");
        machine.launcher = {"noting", odd.toStdString()};
        saveMachine(machine);
        VERIFY_SAYS(Bench().measure(smallMatmul(), quicklyOn("far")), "verified");
        QCOMPARE(QString(contentsOf(far_->path("word"))), odd);
        QVERIFY(!QFile::exists(far_->path("hit")));
        QVERIFY(!QFile::exists(far_->path(".cache/loopscope/runners")));
    }
};

LOOPSCOPE_SUITE(SshTest)
#include "ssh_test.moc"
