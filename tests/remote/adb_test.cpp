// Through a stand-in for adb: phones without a compiler, and runners and logins that misbehave.
#include "remote/remote.h"

#include "support/suite.h"

using namespace loopscope;
using namespace loopscope::test;

class AdbTest : public QObject {
    Q_OBJECT

    std::unique_ptr<FarSide> far_;

    /// Records what the runner is sent, in the file "sent".
    void saveTapped(RemoteMachine machine) const {
        machine.launcher = {far_->addProgram("tapped", R"(tee sent | "$@")").toStdString()};
        saveMachine(machine);
    }

    qint64 sentBytes() const { return QFileInfo(far_->path("sent")).size(); }

private slots:
    void init() {
        removeAllMachines();
        far_ = std::make_unique<FarSide>();
        saveMachine(FarSide::overAdb());
    }

    void cleanup() {
        QTRY_COMPARE_WITH_TIMEOUT(far_->processes(), QList<pid_t>(), 30'000);
        far_.reset();
    }

    void aPhoneIsAddedBySerialNumber() {
        const Outcome added = runCli({"devices", "add", "adb", FarSide::serial});
        VERIFY_STATUS(added, 0);
        VERIFY_CONTAINS(added.out, "Use it as in: --device standin01/cpu");
        VERIFY_CONTAINS(runCli({"devices", "add", "adb", "LOCKED"}).out, "allow USB debugging");
        VERIFY_CONTAINS(runCli({"devices", "add", "adb", "OTHER"}).out, "`adb devices` lists the serial numbers");
        qputenv("LOOPSCOPE_ADB", far_->setting("no-adb").toLocal8Bit());
        VERIFY_CONTAINS(storyOf(checkMachine(FarSide::overAdb())), "sudo apt install adb");
    }

    void aFailedTrialIsToldOnceWithItsCause() {
        const QString broken = far_->addProgram("broken-cc", R"(case "$*" in *-shared*) exit 1 ;; esac; exec cc "$@")");
        const Outcome added = runCli({"devices", "add", "adb", FarSide::serial, "--compiler", broken});
        VERIFY_STATUS(added, 1);
        QCOMPARE(added.out.count("Trial kernel"), 1);
        QCOMPARE(added.out.count("Check that the C compiler"), 1);
        QVERIFY2(!added.out.contains("Update the driver"), qPrintable(added.out));
        VERIFY_CONTAINS(added.out, "none of its devices works yet");
    }

    void aLauncherThatFailsIsSuspected() {
        RemoteMachine machine = FarSide::overAdb();
        machine.launcher = {"false"};
        const QString story = storyOf(checkMachine(machine));
        VERIFY_CONTAINS(story, "`false true` should end without an error");
        VERIFY_CONTAINS(story, "cmake --preset runner");
    }

    void withoutACompilerTheOriginalsOutputIsSentOnce() {
        far_->hideCompilers();
        saveTapped(FarSide::overAdb());
        MeasureOptions options = quicklyOn("phone/vulkan");
        options.sizes = {{"n", 400}, {"m", 400}, {"p", 8}};
        const Program plain = programFrom(caseKernel("matmul"));
        const auto first = Bench().measure(plain, options);
        VERIFY_SAYS(first, "verified");
        VERIFY_SAYS(first, "phone has no C compiler");
        QVERIFY(first->timing.has_value());
        const qint64 withOutputs = sentBytes();
        // Even a new runner has it.
        VERIFY_SAYS(Bench().measure(plain, options), "verified");
        QVERIFY2(sentBytes() < 32'000 && withOutputs > sentBytes() + 12'800,
                 qPrintable(QString("%1, then %2").arg(withOutputs).arg(sentBytes())));
    }

    void withoutACompilerWrongResultsAreStillCaught() {
        far_->hideCompilers();
        Bench bench;
        VERIFY_SAYS(bench.measure(smallMatmul(), quicklyOn("phone/cpu")), "There is no C compiler for phone");
        QCOMPARE_NE(bench.device("phone")->kind, Device::Kind::Cpu);
        const std::string sums = "void f(int n, float A[n]) { for (int i = 1; i < n; i++) A[i] += A[i - 1]; }";
        const MeasureOptions options{.device = "phone/opencl", .sizes = {{"n", 100}}, .budgetSeconds = 0.02};
        VERIFY_SAYS(bench.measure(programFrom(sums), options), "verified");
        VERIFY_SAYS(bench.measure(programFrom(sums, "force reverse i"), options), "rejected");
        // These need the other versions of the original, and its other directions of rounding.
        const auto narrowed = bench.measure(programFrom(caseKernel("matmul"), "precision A f16; precision C f16"),
                                            quicklyOn("phone/opencl"));
        VERIFY_SAYS(narrowed, "verified");
        QVERIFY(narrowed->errors.at(0).largest > 0);
        const auto race = bench.race({{std::make_shared<Program>(programFrom(sums))},
                                      {std::make_shared<Program>(programFrom(sums, "force reverse i"))}},
                                     options);
        VERIFY_SAYS(race->at(0), "verified");
        VERIFY_SAYS(race->at(1), "rejected");
    }

    void aNamedCompilerBuildsHereEvenIfBothShareOneLock() {
        far_->hideCompilers();
        RemoteMachine machine = FarSide::overAdb();
        machine.compiler = "cc";
        machine.launcher = {"env", "LOOPSCOPE_LOCK=" + qgetenv("LOOPSCOPE_LOCK").toStdString()};
        saveMachine(machine);
        MeasureOptions options = quicklyOn("phone/cpu");
        options.machineCode = true;
        const auto measured = Bench().measure(smallMatmul(), options);
        VERIFY_SAYS(measured, "verified Note: It was built on this machine for phone");
        QVERIFY(!outcomeOf(measured).contains("native"));
        QVERIFY(measured->timing && !measured->device.driver.empty() && !measured->code.machine->listing.empty());

        machine.compiler = "no-such-cc";
        VERIFY_CONTAINS(storyOf(checkMachine(machine)), "Drivers FAILED: The cross-compiler no-such-cc of phone");
    }

    void figuresSayWhoseTheyAre() {
        RemoteMachine machine = FarSide::overAdb();
        machine.compiler = "cc";
        saveMachine(machine);
        const QStringList small{kernelPath("matmul"), "--size", "n=20,m=20,p=20", "--device", "phone/cpu"};
        const QJsonObject model = runCli(QStringList{"cache", "--json"} + small).json();
        QCOMPARE(model["machine"].toString(), "phone");
        const CacheHierarchy caches = Bench().device("phone")->host.caches;
        QCOMPARE(model["caches"][0]["name"].toString().toStdString(), caches.empty() ? "" : caches[0].name);
        VERIFY_CONTAINS(runCli(QStringList{"sweep", "--csv", "--budget", "0.01"} + small).out, ",phone/cpu,warm");

        const Scratch scratch;
        VERIFY_STATUS(runCli(QStringList{"export", "--budget", "0.01", "-o", scratch.path("out")} + small), 0);
        QVERIFY(!contentsOf(scratch.path("out/CMakeLists.txt")).contains("native"));
    }

    void aSearchRemembersNothingUnderOtherSettings() {
        const auto remembered = [] {
            return runCli(
                       {"tune", kernelPath("matmul"), "--size", "n=20,m=20,p=20", "--device", "phone", "--budget", "1"})
                .errors.contains("(remembered)");
        };
        QVERIFY(!remembered());
        QVERIFY(remembered());
        RemoteMachine machine = FarSide::overAdb();
        machine.launcher = {"env"};
        saveMachine(machine);
        QVERIFY(!remembered());
    }

    void aMissingRunnerIsExplained() {
        far_->addProgram("uname", R"([ "$1" = -m ] && echo aarch64 || echo Linux)");
        const QString story = storyOf(checkMachine(FarSide::overAdb()));
        VERIFY_CONTAINS(story, "Runner FAILED: phone has no runner, and there is none here for linux aarch64.");
        VERIFY_CONTAINS(story, "aarch64-linux-gnu-gcc");
        // One that is installed there will do.
        QVERIFY(QFile::link(QString::fromStdString(device::runnerPath()), far_->path("bin/loopscope-runner")));
        VERIFY_SAYS(Bench().measure(smallMatmul(), quicklyOn("phone")), "verified");

        far_->addProgram("uname", "echo Darwin");
        VERIFY_CONTAINS(storyOf(checkMachine(FarSide::overAdb())), "needs Linux or Android");
    }

    void badStreamsAreNamed_data() {
        QTest::addColumn<QByteArray>("runner");
        QTest::addColumn<QString>("words");
        const QByteArray header = "loopscope " + QByteArray::number(runner::protocolVersion);
        const QByteArray thenWait = "; cat > /dev/null";
        QTest::newRow("version") << "echo loopscope 99 1" + thenWait << "Version FAILED: Versions 99 and";
        QTest::newRow("older") << QByteArray("echo 'loopscope-runner, protocol 4' >&2; exit 2")
                               << "Runner FAILED: The runner on phone is from another version";
        QTest::newRow("truncated") << "echo " + header + " 500; echo half" << "A reply from phone was cut short.";
        QTest::newRow("oversized") << "echo " + header + " 99999999999" + thenWait << "announces a reply of 93.13 GiB";
        QTest::newRow("text") << "printf 'Hello \\033[2J\\n'" + thenWait << "unexpected text: Hello ?[2J";
        QTest::newRow("garbage") << "echo " + header + " 4; echo abc" + thenWait << "stream is damaged";
        QTest::newRow("deep") << "echo " + header + R"( 900000; head -c 900000 /dev/zero | tr '\0' '\201')" + thenWait
                              << "stream is damaged";
        QTest::newRow("old library") << QByteArray("echo \"version 'GLIBC_2.34' not found\" >&2; exit 1")
                                     << "GLIBC_2.34' not found. Remedy: It may be built for another processor";
    }

    void badStreamsAreNamed() {
        QFETCH(QByteArray, runner);
        QFETCH(QString, words);
        RemoteMachine machine = FarSide::overAdb();
        machine.runnerThere = far_->addProgram("odd", runner).toStdString();
        VERIFY_CONTAINS(storyOf(checkMachine(machine)), words);
    }

    void loginsThatNeverEndAreNamed() {
        RemoteMachine machine = FarSide::overAdb();
        far_->setProfile("yes 'All work and no play'");
        VERIFY_CONTAINS(storyOf(checkMachine(machine)), "prints text without end");
        far_->setProfile("echo 'Accept the terms?'; read answer");
        machine.silenceSeconds = 2;
        VERIFY_CONTAINS(storyOf(checkMachine(machine)), "Its login prints text and then waits.");
    }

    void aCopyThatFailsLeavesNoRunner() {
        far_->addProgram("head", "echo part; echo 'head: No space left on device' >&2; exit 1");
        VERIFY_CONTAINS(storyOf(checkMachine(FarSide::overAdb())), "Make room in its cache folder");
        QCOMPARE(QDir(far_->path(".cache/loopscope/runners")).entryList(QDir::Files), QStringList());
    }

    void aHangOrCrashThereKeepsTheLink() {
        device::Connection connection(FarSide::overAdb());
        runner::Job hanging = jobOf(each("C[i] = A[i];"), "for (volatile int ever = 1; ever;) {}");
        hanging.patienceSeconds = 1;
        VERIFY_SAYS(measure(connection, hanging), "did not finish");
        const pid_t link = connection.process();
        VERIFY_SAYS(measure(connection, jobOf(each("C[i] = A[i];"), "abort();")), "SIGABRT");
        VERIFY_SAYS(measure(connection, jobOf(each("C[i] = A[i];"), each("C[i] = A[i];"))), "verified");
        QCOMPARE(connection.process(), link);
    }

    void anIdleRunnerLeavesByItself() {
        QProcess idle;
        idle.start(QString::fromStdString(device::runnerPath()), {"--idle", "0.2"});
        QVERIFY(idle.waitForFinished(60'000));
        QCOMPARE(idle.exitCode(), 0);
    }

    void aDocumentCannotAddAConnection() {
        removeAllMachines();
        const Scratch scratch;
        const QString path = scratch.path("k.loopscope");
        VERIFY_STATUS(runCli({"save", kernelPath("matmul"), "--for", "phone/cpu=unroll k 2", "-o", path}), 0);
        VERIFY_STATUS(runCli({"run", path, "--size", "n=9,m=9,p=9", "--budget", "0.01"}), 0);
        VERIFY_STATUS(runCli({"run", path, "--device", "STANDIN01/cpu"}), 2);
        scratch.write("k.loopscope", contentsOf(path) + "\n[[machines]]\nlink = \"adb\"\naddress = \"STANDIN01\"\n");
        const Outcome refused = runCli({"run", path});
        VERIFY_STATUS(refused, 2);
        VERIFY_CONTAINS(refused.errors, "no key machines");
        QVERIFY(machineNames().empty());
        QVERIFY(!QFile::exists(far_->setting("logins")));
    }
};

LOOPSCOPE_SUITE(AdbTest)
#include "adb_test.moc"
