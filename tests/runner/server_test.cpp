#include "runner/jobs.h"
#include "runner/store.h"
#include "runner/timing.h"
#include "support/suite.h"

#include <QDir>
#include <QScopeGuard>
#include <QTemporaryDir>
#include <csignal>
#include <sys/socket.h>
#include <thread>
#include <unistd.h>

using namespace loopscope;
using namespace loopscope::test;

namespace {

auto withVariable(const char* name, const QString& value) {
    const QByteArray old = qgetenv(name);
    qputenv(name, value.toLocal8Bit());
    return qScopeGuard([=] { old.isEmpty() ? qunsetenv(name) : qputenv(name, old); });
}

/// Neither gone nor a zombie.
bool isRunning(qint64 process) {
    const std::string status = runner::contentsOf("/proc/" + std::to_string(process) + "/stat");
    return !status.empty() && status.find(") Z") == std::string::npos;
}

std::vector<pid_t> childrenOf(pid_t parent) {
    std::vector<pid_t> children;
    for (const QString& id : QDir("/proc").entryList({"[0-9]*"}, QDir::Dirs)) {
        const auto status = QString::fromStdString(runner::contentsOf("/proc/" + id.toStdString() + "/stat"));
        if (status.section(") ", -1).section(' ', 1, 1).toInt() == parent)
            children.push_back(id.toInt());
    }
    return children;
}

} // namespace

class ServerTest : public QObject {
    Q_OBJECT

    device::Connection connection;
    const std::string plain = each("C[i] += A[i];");
    const std::string endless = "for (volatile int stay = 1; stay;) {}";

    Result<Measurement> run(const std::string& variant) { return measure(connection, jobOf(plain, variant)); }

    /// A kernel that writes its process id to a file and then never returns.
    runner::Job lingeringJob(const QString& path) const {
        return jobOf(plain, "int getpid(void); FILE *f = fopen(\"" + path.toStdString() +
                                "\", \"w\"); fprintf(f, \"%d\", getpid()); fclose(f);" + endless);
    }

private slots:
    void aCrashCostsOneMeasurement() {
        VERIFY_SAYS(run("abort();"), "failed: At n=1, the kernel crashed (SIGABRT");
        VERIFY_SAYS(run("exit(7);"), "ended the process with status 7");
        QCOMPARE(outcomeOf(run(plain)), "verified");
    }

    void aHangIsStopped() {
        runner::Job job = jobOf(plain, "if (n == 37)" + endless + plain);
        job.patienceSeconds = 3;
        VERIFY_SAYS(measure(connection, job), "failed: At n=37, the kernel did not finish within");
    }

    void aBuildErrorComesWithTheLog() {
        const auto result = run("no_such_name = 1;");
        VERIFY_SAYS(result, "failed: The C compiler cannot build the kernel");
        QVERIFY(result.failure().detail.find("no_such_name") != std::string::npos);
    }

    void whatKernelsPrintStaysOutOfTheProtocol() {
        QCOMPARE(outcomeOf(run("puts(\"loopscope 1 5\"); fflush(stdout); getchar();" + plain)), "verified");
    }

    void theOriginalsOutputOutlivesCrashesAndCancellations() {
        int references = 0;
        std::stop_source stop;
        const auto count = [&](Phase phase) { references += phase == Phase::Reference; };
        const auto jobWith = [&](const std::string& atTimedSize) {
            return jobOf(plain, "if (n == 4321) {" + atTimedSize + "}" + plain, 4321);
        };
        VERIFY_SAYS(measure(connection, jobWith("abort();"), {.onPhase = count}), "At n=4321, the kernel crashed");
        const auto canceled = measure(connection, jobWith(endless), {stop.get_token(), [&](Phase phase) {
                                                                         if (phase == Phase::Checking)
                                                                             stop.request_stop();
                                                                     }});
        QCOMPARE(canceled.failure().kind, Failure::Kind::Canceled);
        QCOMPARE(outcomeOf(measure(connection, jobWith(""), {.onPhase = count})), "verified");
        QCOMPARE(references, 1);
        measure(connection, jobOf(plain, plain, 4322), {.onPhase = count})->timing.value();
        QCOMPARE(references, 2);
    }

    void theStoreDropsWhatHasBeenIdleLongest() {
        runner::Store store(250);
        for (const char* key : {"a", "b", "c"})
            store.keep(key, runner::memoryFile(runner::Bytes(100)));
        store.find("a");
        store.collect();
        QVERIFY(store.find("a") >= 0);
        QCOMPARE(store.find("b"), -1);
        QVERIFY(store.find("c") >= 0);
    }

    void aKilledRunnerIsStartedAgain() {
        QCOMPARE(outcomeOf(run(plain)), "verified");
        kill(connection.process(), SIGKILL);
        QTRY_VERIFY(!isRunning(connection.process()));
        QCOMPARE(outcomeOf(run(plain)), "verified");
    }

    void aRequestOutlivesItsRunner() {
        int kills = 1;
        const auto killRunner = [&](Phase phase) {
            if (phase == Phase::Checking && kills > 0 && kill(connection.process(), SIGKILL) == 0)
                --kills;
        };
        runner::Job slow = jobOf(plain, plain);
        slow.pacing.coolDownSeconds = 2;
        QCOMPARE(outcomeOf(measure(connection, slow, {.onPhase = killRunner})), "verified");
        QCOMPARE(kills, 0);
        kills = 100;
        VERIFY_SAYS(measure(connection, jobOf(plain, endless), {.onPhase = killRunner}), "ended unexpectedly");
        QCOMPARE(kills, 97);
    }

    void aKilledWorkerCostsNoDevices() {
        const std::size_t devices = connection.list({}).size();
        const std::vector<pid_t> lasting = childrenOf(connection.process());
        bool killed = false;
        std::jthread killer([&, server = connection.process()](const std::stop_token& stop) {
            while (!killed && !stop.stop_requested())
                for (const pid_t child : childrenOf(server))
                    killed = killed ||
                             (std::ranges::count(lasting, child) == 0 && isRunning(child) && kill(child, SIGKILL) == 0);
        });
        const auto listed = attempt([&] { return connection.list({}); });
        killer = {};
        if (!killed)
            QSKIP("The worker was too quick to be killed.");
        QCOMPARE(listed ? "" : listed.failure().text(), "");
        QCOMPARE(listed->size(), devices);
    }

    void nothingIsLeftBehind_data() {
        QTest::addColumn<bool>("killed");
        QTest::addColumn<bool>("withChildren");
        QTest::newRow("the runner is killed") << true << false;
        QTest::newRow("all of its name are killed, and the rest asked to end") << true << true;
        QTest::newRow("its client goes") << false << false;
    }
    void nothingIsLeftBehind() {
        QFETCH(bool, killed);
        QFETCH(bool, withChildren);
        const QTemporaryDir scratch;
        const QTemporaryDir other;
        const auto restore = withVariable("TMPDIR", scratch.path());
        auto [near, far] = runner::socketPair(SOCK_STREAM);
        const pid_t server = runner::spawn({device::runnerPath()}, far.get(), far.get(), STDERR_FILENO);
        QVERIFY(server > 0);
        QVERIFY(runner::sendRequest(near.get(), lingeringJob(other.filePath("pid"))));
        const auto worker = [&] { return std::atol(runner::contentsOf(other.filePath("pid").toStdString()).c_str()); };
        QTRY_VERIFY_WITH_TIMEOUT(worker() > 0, 60'000);
        QVERIFY(!QDir(scratch.path()).isEmpty());
        const auto nameOf = [](pid_t process) {
            return runner::contentsOf("/proc/" + std::to_string(process) + "/comm");
        };
        for (const pid_t child : withChildren ? childrenOf(server) : std::vector<pid_t>()) {
            kill(server, SIGSTOP); // Or it would tidy up after its worker.
            kill(child, nameOf(child) == nameOf(server) ? SIGKILL : SIGTERM);
        }
        if (killed)
            kill(server, SIGKILL);
        else
            near = {};
        runner::waitFor(server);
        QTRY_VERIFY(!isRunning(worker()));
        QTRY_VERIFY(QDir(scratch.path()).isEmpty());
    }

    void foreignStreamsAreNamed_data() {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("complaint");
        QTest::newRow("version") << "loopscope 9999 1\nx" << "Versions 9999 and";
        QTest::newRow("banner") << "Welcome!\n" << "unexpected text: Welcome!";
        QTest::newRow("damage") << QString("loopscope %1 3\nabc").arg(runner::protocolVersion) << "damaged";
    }
    void foreignStreamsAreNamed() {
        QFETCH(QString, text);
        QFETCH(QString, complaint);
        const auto [near, far] = runner::socketPair(SOCK_STREAM);
        QVERIFY(runner::writeAll(far.get(), runner::asBytes(text.toStdString())));
        runner::FrameReader reader(near.get());
        QVERIFY(reader.fill());
        const auto reply = attempt([&] { return reader.nextReply(); });
        QVERIFY(!reply);
        QVERIFY2(QString::fromStdString(reply.failure().text()).contains(complaint), reply.failure().text().c_str());
    }

    void missingProgramsAreNamed() {
        const QTemporaryDir empty;
        {
            const auto restore = withVariable("PATH", empty.path());
            const auto unchosen = withVariable("LOOPSCOPE_CC", "");
            device::Connection fresh;
            VERIFY_SAYS(measure(fresh, jobOf(plain, plain)), "No C compiler was found. Install gcc or clang");
        }
        const auto restore = withVariable("LOOPSCOPE_RUNNER", empty.filePath("runner"));
        device::Connection fresh;
        VERIFY_SAYS(measure(fresh, jobOf(plain, plain)), "runner cannot be started");
    }

    void withoutDriversOnlyTheCpuIsListed() {
        const QTemporaryDir empty;
        const auto restore = withVariable("OCL_ICD_VENDORS", empty.path());
        const auto restoreVulkan = withVariable("VK_ICD_FILENAMES", empty.filePath("none.json"));
        const std::vector<Device> devices = device::Connection().list({});
        QCOMPARE(devices.size(), 2U);
        QCOMPARE(devices[0].id, "cpu");
        QCOMPARE(devices[1].id, "amx");
    }

    void threadsAreCountedAndPinned() {
        const std::string parallel = R"(
            int omp_get_num_threads(void), sched_getaffinity(int, size_t, void *);
            #pragma omp parallel for
            for (int i = 0; i < n; i++) {
                unsigned long long mask[16] = {0};
                int allowed = 0;
                sched_getaffinity(0, sizeof mask, mask);
                for (int word = 0; word < 16; word++) allowed += __builtin_popcountll(mask[word]);
                if (omp_get_num_threads() != 3 || allowed != 1) abort();
                C[i] += A[i];
            })";
        runner::Job job = jobOf(plain, parallel, 50);
        job.threads = 3;
        const auto result = measure(connection, job);
        VERIFY_SAYS(result, "verified");
        QCOMPARE(result->threads, 3);
        job.source = sourceOf(plain);
        QCOMPARE(measure(connection, job)->threads, 1);
    }

    void codeSizeCountsTheKernelAndItsOutlinedParts() {
        const auto bytesWith = [&](const std::string& body, const std::string& beside = {}) {
            runner::Job job = jobOf(plain, body);
            job.source += beside;
            return measure(connection, job)->code.binaryBytes.value();
        };
        const std::string padding = "__asm__(\".rept 3000; nop; .endr\");";
        const std::int64_t small = bytesWith(plain);
        QVERIFY(small > 0 && small < 1000);
        QCOMPARE(bytesWith(plain, "void unrelated(void) {" + padding + "}"), small);
        QVERIFY(bytesWith("\n#pragma omp parallel for\n" + each("C[i] += A[i];" + padding)) > 3000);
    }

    void timingsAreSummarized() {
        const Timing noisy = runner::summarize({5, 1, 3, 2, 4});
        QCOMPARE(noisy.median, 3.0);
        QCOMPARE(noisy.min, 1.0);
        QCOMPARE(noisy.spread, 1.0 / 3);
        QVERIFY(!noisy.steady);
        QVERIFY(runner::summarize({1, 1.001, 1, 9, 1.002, 1}).steady);
        QVERIFY(!runner::summarize({1, 1, 1}).steady);
        std::vector<double> drifting(50, 1.0);
        drifting.resize(100, 1.05);
        QVERIFY(!runner::summarize(drifting).steady);
    }

    void contestantsTakeTurns() {
        std::string order;
        const auto timings =
            runner::timeInTurn({[&] { return order += 'a', 1.0; }, [&] { return order += 'b', 2.0; }}, 0);
        QCOMPARE(order, "abababab");
        QCOMPARE(timings.at(1).median, 2.0);
        QCOMPARE(timings.at(1).runs, 3);
    }
};

LOOPSCOPE_SUITE(ServerTest)
#include "server_test.moc"
