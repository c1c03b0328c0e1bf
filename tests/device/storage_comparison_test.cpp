// What follows from a comparison's figures, and what it measures.
#include "device/storage_comparison.h"
#include "device/vulkan.h"
#include "support/suite.h"

using namespace loopscope;
using namespace loopscope::test;

class StorageComparisonTest : public QObject {
    Q_OBJECT

    /// In milliseconds, each ±2 %.
    static Result<Measurement> figures(double kernel, double conversion, double cold, double cached) {
        const auto timing = [](double median) { return Timing{.median = median / 1e3, .spread = 0.02}; };
        return Measurement{.verified = true,
                           .timing = timing(kernel),
                           .conversionSeconds = conversion / 1e3,
                           .startUp = StartUp{timing(cold), timing(cached)}};
    }

    static StorageVerdict verdictOn(const Result<Measurement>& buffers, const Result<Measurement>& images) {
        return StorageComparison{.buffers = {.result = buffers}, .images = {.result = images}}.verdict();
    }

    static QString textOf(const StorageVerdict& verdict) {
        QStringList sentences;
        for (const Message& sentence : verdict.sentences)
            sentences << QString::fromStdString(sentence.text());
        return sentences.join(' ');
    }

private slots:
    void figuresWithinNoiseAreATie() {
        const StorageVerdict verdict = verdictOn(figures(10, 0, 500, 20), figures(10.1, 0.1, 800, 20.5));
        QVERIFY(verdict.tie && !verdict.winner);
        QVERIFY(textOf(verdict).contains("Without a cache, buffers start 300 ms sooner"));
    }

    void wideNoiseIsNoTie() {
        Result<Measurement> unsteady = figures(12, 0, 500, 20);
        unsteady->timing->spread = 0.6;
        const StorageVerdict verdict = verdictOn(figures(10, 0, 500, 60), unsteady);
        QVERIFY(!verdict.tie && !verdict.winner);
        QVERIFY(textOf(verdict).contains("too noisy"));
    }

    void theStartDecidesBetweenEqualCalls() {
        QCOMPARE(verdictOn(figures(10, 0, 500, 60), figures(10, 0.1, 500, 20)).winner, Storage::Image);
    }

    void aSlowerStartIsMadeUpFor() {
        const StorageVerdict verdict = verdictOn(figures(10, 0, 500, 61), figures(10, 2, 500, 20));
        QCOMPARE(verdict.winner, Storage::Buffer);
        QCOMPARE(verdict.breakEvenCalls, 21);
        QVERIFY(textOf(verdict).contains("Use buffers for 21 calls or more"));
        QVERIFY(textOf(verdict).contains("The kernels are a tie; the difference is the conversion."));
    }

    void conversionCanOutweighAFasterKernel() {
        const StorageVerdict verdict = verdictOn(figures(10, 0, 500, 20), figures(8, 5, 500, 20));
        QCOMPARE(verdict.winner, Storage::Buffer);
        QVERIFY(!verdict.breakEvenCalls);
        QVERIFY(textOf(verdict).contains("The kernel alone is 2 ms faster with images"));
    }

    void aWrongOrFailedModeNeverWins() {
        Result<Measurement> wrong = figures(1, 0, 1, 1);
        wrong->verified = false;
        QCOMPARE(verdictOn(figures(10, 0, 500, 20), wrong).winner, Storage::Buffer);
        const StorageVerdict neither = verdictOn(Failure{.message = verbatim("no memory")}, wrong);
        QVERIFY(!neither.winner && !neither.tie);
        QVERIFY(textOf(neither).contains("With buffers: no memory"));
    }

    void bothModesAreMeasured() {
        Bench bench;
        if (!bench.device(deviceFor("llvmpipe")))
            QSKIP("lavapipe is not installed.");
        const Program program =
            nestOf("int n, float A[n], long L[n], float B[n]", "for (int i = 0; i < n; i++) B[i] = A[i] + (int)L[i];");
        const StorageComparison comparison = *compareStorage(bench, program, {}, onLavapipe(program));
        QCOMPARE(comparison.arrays, (std::vector<std::string>{"A", "B"}));
        QCOMPARE(comparison.notes.size(), 1);
        QCOMPARE(comparison.images.steps.at(1), "storage B image");
        QVERIFY(comparison.compares(StorageCost::Kernel) && comparison.compares(StorageCost::ColdStart));
        QVERIFY(!comparison.buffers.result->conversionSeconds && comparison.images.result->conversionSeconds);

        QCOMPARE(compareStorage(bench, program, {"L"}, onLavapipe(program)).failure().kind, Failure::Kind::Refused);
        QVERIFY(compareStorage(bench, program, {}, {}).failure().text().starts_with("The CPU has no images"));
        const Program scan = nestOf("int n, float A[n]", "for (int i = 1; i < n; i++) A[i] += A[i - 1];");
        QVERIFY(compareStorage(bench, scan, {}, onLavapipe(scan)).failure().text().starts_with("There is nothing to"));
    }
};

LOOPSCOPE_SUITE(StorageComparisonTest)
#include "storage_comparison_test.moc"
