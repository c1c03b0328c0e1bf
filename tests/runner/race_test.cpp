#include "device/device_profile.h"
#include "device/kernels.h"
#include "runner/jobs.h"
#include "runner/timing.h"
#include "support/suite.h"
#include "transform/schedule.h"

using namespace loopscope;
using namespace loopscope::test;

class RaceTest : public QObject {
    Q_OBJECT

    device::Connection connection;
    Bench bench;
    const std::string plain = each("C[i] += A[i];");
    const std::shared_ptr<const Kernel> matmul = matmulKernel();
    const MeasureOptions small{.sizes = {{"n", 37}, {"m", 70}, {"p", 67}}, .budgetSeconds = 0.02};

    std::vector<Result<Measurement>> race(const std::vector<runner::Job>& jobs) {
        std::vector<Result<Measurement>> results;
        for (const runner::Outcome& outcome : connection.perform(runner::Race{{jobs.begin(), jobs.end()}})) {
            const auto* report = std::get_if<runner::Report>(&outcome);
            results.push_back(report != nullptr ? Result(report->measurement) : std::get<Failure>(outcome));
        }
        return results;
    }

    /// From its third call at the timed size on, which only the timing makes, it does this too.
    std::string later(const std::string& misdeed) const {
        return plain + "static int calls; if (n == 1000 && ++calls >= 3) {" + misdeed + "}";
    }

    Contestant contestant(const std::string& steps) const {
        return {std::make_shared<Program>(*applySteps(programOf(matmul), *parseSchedule(steps)))};
    }

private slots:
    void aBadContestantDropsOutAlone_data() {
        QTest::addColumn<QString>("source");
        QTest::addColumn<QString>("outcome");
        const auto row = [](const char* name, const std::string& source, const char* outcome) {
            QTest::newRow(name) << QString::fromStdString(source) << outcome;
        };
        row("wrong", plain + "C[0] += 1;", "rejected: At n=1, C[0] is");
        row("no build", "no_such_name = 1;", "failed: The C compiler cannot build the kernel");
        row("crash", "abort();", "failed: At n=1, the kernel crashed");
        row("slow", "for (volatile int stay = n == 1000; stay;) {}" + plain, "as too slow to win");
        row("wrong later", later("C[5] += 1;"), "rejected: At n=1000, after repeated runs, C[5] is");
        row("crash later", later("abort();"), "failed: At n=1000, the kernel crashed");
        row("damages the inputs", later("A[5] = 7;"), "after repeated runs, the kernel changed A");
    }

    void aBadContestantDropsOutAlone() {
        QFETCH(QString, source);
        QFETCH(QString, outcome);
        runner::Job bad = jobOf(plain, source.toStdString());
        bad.abandonSeconds = outcome.contains("slow") ? 0.1 : 0;
        const auto results = race({jobOf(plain, plain), bad, jobOf(plain, plain + ";")});
        VERIFY_SAYS(results.at(1), outcome);
        QVERIFY(!results[1] || !results[1]->timing);
        for (const int good : {0, 2}) {
            QCOMPARE(outcomeOf(results.at(good)), "verified");
            QVERIFY(results[good]->timing->runs >= 3);
        }
    }

    void longRunsAreFewAndChecked() {
        const std::string sleep = "int usleep(unsigned); if (n == 1000) usleep(210000);";
        std::vector jobs{jobOf(plain, sleep + plain), jobOf(plain, sleep + later("C[5] += 1;"))};
        for (runner::Job& job : jobs)
            job.brief = true;
        const auto results = race(jobs);
        QCOMPARE(results.at(0)->timing->runs, 2);
        VERIFY_SAYS(results.at(1), "after repeated runs, C[5] is");
    }

    void shortRunsTakeTurnsBetweenLongOnes() {
        std::string order;
        const auto paced = [&](char name, double seconds) {
            return runner::Paced{[&order, name, seconds] { return order += name, seconds; }, seconds};
        };
        const auto timings = runner::timeAtAnyPace({paced('a', 1e-3), paced('L', 5), paced('b', 2e-3)}, 0, 2);
        QCOMPARE(order, "LabLab");
        QCOMPARE(timings.at(1).median, 5);
        QCOMPARE(timings.at(2).median, 2e-3);
    }

    void threadsAreThereWhoeverLoadsOpenMpFirst() {
        const std::string declared = "int omp_get_num_threads(void); int team = 0;\n";
        std::vector jobs{jobOf(plain, declared + "if (omp_get_num_threads() == 1)" + plain),
                         jobOf(plain, declared +
                                          "#pragma omp parallel\n#pragma omp single\nteam = omp_get_num_threads();\n"
                                          "if (team == 2)" +
                                          plain)};
        for (runner::Job& job : jobs)
            job.team = 2;
        const auto results = race(jobs);
        for (const int at : {0, 1}) {
            VERIFY_SAYS(results.at(at), "verified");
            QCOMPARE(results[at]->threads, at + 1);
        }
    }

    void eachHasItsOwnFlagsAndCompiler() {
        std::vector contestants(4, contestant(""));
        contestants[1].compilerFlags = {"-O0"};
        contestants[2].compiler = "no-such-compiler";
        contestants[3] = contestant("specialize n=5");
        const auto results = *bench.race(contestants, small);
        QCOMPARE(outcomeOf(results.at(0)), "verified");
        QCOMPARE(outcomeOf(results.at(1)), "verified");
        QCOMPARE(results[0]->flops, 2.0 * 37 * 70 * 67);
        QVERIFY(results[0]->code.binaryBytes.value() != results[1]->code.binaryBytes.value());
        VERIFY_SAYS(results.at(2), "The C compiler no-such-compiler cannot be started");
        VERIFY_SAYS(results.at(3), "specialized it to 5");
    }

    void theLibraryIsReportedWithEach() {
        MeasureOptions options = small;
        options.library = true;
        options.threads = 2;
        const auto results = *bench.race({contestant(""), contestant("parallel i")}, options);
        VERIFY_SAYS(results.at(1), "verified");
        if (!bench.measure(programOf(matmul), options)->library)
            QSKIP("oneDNN is not installed.");
        QCOMPARE(results[0]->library.value().timing.median, results[1]->library.value().timing.median);
        VERIFY_SAYS(results[0], "oneDNN had 2 threads");
    }

    void devicesRaceToo_data() {
        QTest::addColumn<QString>("device");
        QTest::newRow("OpenCL") << "opencl";
        QTest::newRow("Vulkan") << "vulkan";
    }

    void devicesRaceToo() {
        QFETCH(QString, device);
        MeasureOptions options = small;
        options.device = device.toStdString();
        if (!bench.device(options.device))
            QSKIP("The device is not installed.");
        auto profile = std::make_shared<DeviceProfile>();
        profile->kind = bench.device(options.device)->kind;
        profile->budget[SizeMeasure::SourceBytes] = 5000;
        options.profile = profile;
        const auto results = *bench.race(
            {contestant(""), contestant("unroll k 128"), contestant("bind i group.x; bind j item.x; unroll k 2")},
            options);
        QVERIFY(!results.at(1));
        QCOMPARE(results[1].failure().cause, Failure::Cause::CodeSize);
        for (const int good : {0, 2}) {
            VERIFY_SAYS(results.at(good), "verified");
            QCOMPARE(results[good]->stages.value().kernel, results[good]->timing.value().median);
        }
    }

    void contestantsMustBeComparable() {
        const auto other = kernelFrom("int n, float A[n]", "for (int i = 0; i < n; i++) A[i] = 1;");
        QVERIFY(bench.race({contestant(""), {std::make_shared<Program>(programOf(other))}}, small)
                    .failure()
                    .text()
                    .ends_with("come from the same loop nest."));
        const auto mixed =
            bench.race({contestant("specialize n=5"), contestant("specialize n=6")}, {.sizes = {{"m", 3}, {"p", 4}}});
        QVERIFY(mixed.failure().text().ends_with("one has n=5, m=3, p=4 and another n=6, m=3, p=4."));
        QVERIFY(bench.race({}, small)->empty());
    }
};

LOOPSCOPE_SUITE(RaceTest)
#include "race_test.moc"
