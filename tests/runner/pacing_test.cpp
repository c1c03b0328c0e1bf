// Drift, rests, sustained runs and cold caches.
#include "cli/programs.h"
#include "device/figure_words.h"
#include "runner/jobs.h"
#include "runner/timing.h"
#include "support/suite.h"

#include <QJsonArray>

#include <random>

using namespace loopscope;
using namespace loopscope::test;

class PacingTest : public QObject {
    Q_OBJECT

    static std::vector<double> noisySeries(std::uint64_t seed, const std::function<double(int)>& level) {
        std::mt19937_64 random(seed);
        std::normal_distribution noise(1.0, 0.03);
        std::vector<double> seconds(200);
        for (int run = 0; double& each : seconds)
            each = level(run++) * noise(random);
        return seconds;
    }

private slots:
    void throttlingIsFlaggedAndNoiseIsNot() {
        for (std::uint64_t seed = 0; seed < 50; ++seed) {
            const Timing throttled = runner::summarize(noisySeries(seed, [](int run) { return run < 30 ? 1 : 1.3; }));
            QVERIFY(throttled.drifts() && !throttled.steady);
            QVERIFY(std::abs(throttled.trend->burst - 1) < 0.04 && std::abs(throttled.trend->sustained - 1.3) < 0.04);
            QVERIFY(runner::summarize(noisySeries(seed, [](int run) { return 1 + run / 800.0; })).drifts());
            QVERIFY(!runner::summarize(noisySeries(seed, [](int) { return 1; })).drifts());
            QVERIFY(!runner::summarize(noisySeries(seed, [](int run) { return run < 30 ? 1.3 : 1; })).drifts());
            QVERIFY(!runner::summarize(noisySeries(seed, [](int run) { return run % 25 == 24 ? 3 : 1; })).drifts());
        }
        QVERIFY(!runner::summarize({1, 1, 2, 2, 3}).trend);
        QCOMPARE(trendText({.trend = Trend{0.001, 0.0015, true}}, {}).text(),
                 "burst 1.00 ms, sustained 1.50 ms (50 % slower)");
        QVERIFY(trendText({.trend = Trend{1, 1, false}}, {}).empty());
    }

    void aKernelThatSlowsDownIsFlagged() {
        // Each call at the timed size sleeps a millisecond longer than the last.
        runner::Job job = jobOf(each("C[i] = A[i];"),
                                "int usleep(unsigned); static unsigned calls; if (n == 1000) usleep(1000 * ++calls);" +
                                    each("C[i] = A[i];"));
        job.pacing = {.coolDownSeconds = 0.01, .sustainSeconds = 4};
        std::vector<Phase> phases;
        device::Connection connection;
        const auto measured = measure(connection, job, {.onPhase = [&](Phase phase) { phases.push_back(phase); }});
        VERIFY_SAYS(measured, "verified");
        QVERIFY(measured->timing->drifts());
        QCOMPARE(measured->pacing, job.pacing);
        QCOMPARE(std::vector(phases.end() - 2, phases.end()), (std::vector{Phase::Cooling, Phase::Timing}));
    }

    void aSustainedSeriesOutlastsItsSteadinessAndBudget() {
        const runner::Stopwatch whole;
        const auto nap = [] { return QTest::qSleep(1), 1.0; };
        QVERIFY(runner::timeInTurn({nap}, 0, true, 3, 0.2).front().steady);
        QVERIFY(whole.seconds() >= 0.2);
    }

    void coldTimesAreLabelledOnEveryDeviceAndInDocuments() {
        const QStringList small{"--size", "n=20,m=20,p=20", "--budget", "0.01"};
        const Outcome outcome = runCli(QStringList{"run", kernelPath("matmul"), "--device", "cpu,opencl,vulkan",
                                                   "--cache-state", "cold", "--library", "--json"} +
                                       small);
        VERIFY_STATUS(outcome, 0);
        for (const auto& run : outcome.json()["runs"].toArray())
            QCOMPARE(run.toObject()["cache_state"].toString(), "cold");
        VERIFY_CONTAINS(outcome.errors, "No driver promises");

        const Scratch scratch;
        const QString path = scratch.path("cold.loopscope");
        VERIFY_STATUS(
            runCli(QStringList{"save", kernelPath("matmul"), "-o", path, "--cache-state", "cold", "--measure"} + small),
            0);
        QCOMPARE(contentsOf(path).count("cold_caches = true"), 2);
        VERIFY_CONTAINS(runCli(QStringList{"run", path} + small).out, "cold caches");
        QVERIFY(!runCli(QStringList{"run", path, "--cache-state", "warm"} + small).out.contains("cold caches"));
        for (const char* bad : {"--cool-down=-1", "--sustain=1e9", "--sustain=nan"})
            VERIFY_STATUS(runCli({"run", path, bad}), 2);
    }
};

LOOPSCOPE_SUITE(PacingTest)
#include "pacing_test.moc"
