#include "device/bench.h"
#include "device/data_needs.h"
#include "device/jobs.h"
#include "device/kernels.h"
#include "device/sizes.h"
#include "device/work.h"
#include "support/suite.h"

#include <algorithm>

using namespace loopscope;
using namespace loopscope::device;
using namespace loopscope::test;

class SizesTest : public QObject {
    Q_OBJECT

    static std::vector<Rung> checksOf(const Program& program) {
        return checkSizes(program, SizeRules(*program.kernel), estimatedSizes(*program.kernel, program.fixedSizes));
    }

    static std::set<std::int64_t> valuesOf(const std::vector<Rung>& checks, const std::string& size) {
        std::set<std::int64_t> values;
        for (const Rung& check : checks)
            values.insert(check.sizes.at(size));
        return values;
    }

    static QString objectionTo(const Kernel& kernel, const Values& sizes) {
        const auto result = attempt([&] { return requireRunnableSizes(kernel, SizeRules(kernel), sizes), true; });
        return result ? "" : result.failure().kind == Failure::Kind::Input ? result.failure().text().c_str() : "?";
    }

private slots:
    void estimatesAreRound() {
        QCOMPARE(estimatedSizes(*matmulKernel()), (Values{{"n", 500}, {"m", 500}, {"p", 500}}));
        const Values thin = estimatedSizes(*matmulKernel(), {{"p", 7}});
        QCOMPARE(thin.at("p"), 7);
        QVERIFY(thin.at("n") >= 2500 && thin.at("n") <= 5000);
    }

    void memoryBoundsTheEstimate() {
        const auto kernel = kernelFrom("int n, double A[n], double B[n]", "for (int i = 0; i < n; i++) A[i] += B[i];");
        const double bytes = bytesOfArrays(*kernel, estimatedSizes(*kernel));
        QVERIFY(bytes > 5e7 && bytes < 2.2e8);
    }

    void timeStepsStayFew() {
        const auto kernel = kernelFrom("int steps, int n, float F[steps], float U[n][n]",
                                       "for (int t = 0; t < steps; t++) for (int y = 1; y < n; y++)"
                                       "for (int x = 0; x < n; x++) U[y][x] = 0.5f * U[y - 1][x] + F[t];");
        const Values sizes = estimatedSizes(*kernel);
        QCOMPARE(sizes.at("steps"), 20);
        QVERIFY(sizes.at("n") >= 1500);
        QVERIFY(estimatedSizes(*kernel, {{"n", 100}}).at("steps") >= 5000);
    }

    void filtersStayNarrow() {
        const auto kernel = kernelFrom("int n, int k, float X[n], float W[k], float Y[n]",
                                       "for (int i = 0; i < n - k + 1; i++) for (int j = 0; j < k; j++)"
                                       "Y[i] += X[i + j] * W[j];");
        QCOMPARE(estimatedSizes(*kernel).at("k"), 3);
        const auto padded =
            kernelFrom("int n, int k, float X[n + k - 1], float W[k], float Y[n]",
                       "for (int i = 0; i < n; i++) for (int j = 0; j < k; j++) Y[i] += X[i + j] * W[j];");
        QCOMPARE(estimatedSizes(*padded).at("k"), 3);
    }

    void guardedWorkRuns_data() {
        QTest::addColumn<QString>("stride");
        QTest::addColumn<QString>("update");
        const QString inside = "v >= 0 && v < H && u >= 0 && u < W";
        const QString product = "in[v * W + u] * w[i * K + j]";
        for (const char* stride : {"1", "2", "stride"}) {
            QTest::addRow("if, %s", stride) << stride << "if (" + inside + ") s += " + product;
            QTest::addRow("choice, %s", stride) << stride << "s += " + inside + " ? " + product + " : 0";
            QTest::addRow("continue, %s", stride)
                << stride << "if (v < 0 || v >= H || u < 0 || u >= W) continue; s += " + product;
        }
    }

    void guardedWorkRuns() {
        QFETCH(const QString, stride);
        QFETCH(const QString, update);
        const auto kernel =
            kernelFrom("int H, int W, int K, int pad, int stride, int OH, int OW, float *in, float *w, float *out",
                       QString("for (int y = 0; y < OH; y++) for (int x = 0; x < OW; x++) { float s = 0;"
                               "for (int i = 0; i < K; i++) for (int j = 0; j < K; j++) {"
                               "int v = y * %1 + i - pad, u = x * %1 + j - pad; %2; } out[y * OW + x] = s; }")
                           .arg(stride, update)
                           .toStdString());
        for (const Values& given : {Values{}, Values{{"OH", 50}, {"OW", 70}}}) {
            const Values sizes = estimatedSizes(*kernel, given);
            const std::int64_t step = stride == "2" ? 2 : 1;
            QCOMPARE(sizes.at("pad"), 1);
            QCOMPARE(sizes.at("K"), 3);
            QCOMPARE(sizes.at("H"), step * (sizes.at("OH") - 1) + 2);
            QCOMPARE(sizes.at("W"), step * (sizes.at("OW") - 1) + 2);
        }
    }

    void leadingDimensionsFollowTheRows() {
        const auto kernel = kernelFrom("int n, int m, int lda, float *A",
                                       "for (int i = 0; i < n; i++) for (int j = 0; j < m; j++) A[i * lda + j] += 1;");
        const Values sizes = estimatedSizes(*kernel);
        QCOMPARE(sizes.at("lda"), sizes.at("m"));
        const std::vector<Rung> checks = checksOf(programOf(kernel));
        const auto padding = [](const Rung& check) { return check.sizes.at("lda") - check.sizes.at("m"); };
        QCOMPARE(padding(std::ranges::min(checks, {}, padding)), 0);
        QCOMPARE(padding(std::ranges::max(checks, {}, padding)), 3);
        QVERIFY(objectionTo(*kernel, {{"n", 4}, {"m", 9}, {"lda", 8}}).contains("lda"));
    }

    void fixedExtentsBoundTheSizes() {
        const auto kernel = kernelFrom("int n, float A[20]", "for (int i = 0; i < n; i++) A[i + 2] += A[n / 2];");
        QVERIFY(estimatedSizes(*kernel).at("n") <= 18);
        QCOMPARE(*valuesOf(checksOf(programOf(kernel)), "n").rbegin(), 18);
        QCOMPARE(objectionTo(*kernel, {{"n", 18}}), "");
        QVERIFY(objectionTo(*kernel, {{"n", 19}}).contains("i + 2 would leave the extent 20 of A"));
    }

    void theFilesOwnSizesGiveWayToTheTime() {
        const auto estimateFor = [](double rows, double depth) {
            Kernel kernel = *matmulKernel();
            for (Variable& variable : kernel.variables)
                variable.suggestedValue = variable.name == "p" ? depth : rows;
            return estimatedSizes(kernel);
        };
        QCOMPARE(estimateFor(4000, 5000), (Values{{"n", 500}, {"m", 500}, {"p", 500}}));
        QCOMPARE(estimateFor(8, 8), (Values{{"n", 500}, {"m", 500}, {"p", 500}}));
        QCOMPARE(estimateFor(64, 3).at("p"), 3);
        QVERIFY(estimateFor(64, 3).at("n") >= 2500);
    }

    void largeFixedArraysStillGetSmallSizes() {
        const auto kernel = kernelFrom("int n, double A[2000][2000]",
                                       "for (int i = 0; i < n; i++) for (int j = 0; j < n; j++) A[i][j] += 1;");
        QCOMPARE(estimatedSizes(*kernel).at("n"), 2000);
        QCOMPARE(valuesOf(checksOf(programOf(kernel)), "n"), (std::set<std::int64_t>{1, 7, 37}));
    }

    void noSizeGrowsByEmptyingAnotherLoop() {
        const auto kernel = kernelFrom("int steps, int n, float A[2000]",
                                       "for (int t = 0; t < steps; t++) for (int i = 1; i < n; i++) A[i] += A[i - 1];");
        const Values sizes = estimatedSizes(*kernel);
        QCOMPARE(sizes.at("n"), 2000);
        QVERIFY(sizes.at("steps") >= 20'000);
    }

    void shortestPathsGetPositiveLengths() {
        const auto isPositive = [](const std::string& update) {
            const auto kernel = kernelFrom(
                "int n, int D[n][n]",
                "for (int k = 0; k < n; k++) for (int i = 0; i < n; i++) for (int j = 0; j < n; j++)" + update);
            return jobForOriginal(*kernel, {{"n", 4}}).arguments.at(1).positive;
        };
        QVERIFY(isPositive("if (D[i][k] + D[k][j] < D[i][j]) D[i][j] = D[i][k] + D[k][j];"));
        QVERIFY(!isPositive("D[i][j] += k;"));
    }

    void guardedAccessesRuleNothingOut() {
        const auto kernel =
            kernelFrom("int n, float A[n], float B[n]", "for (int i = 0; i < n; i++) B[i] = i > 0 ? A[i - 1] : 0;");
        QCOMPARE(objectionTo(*kernel, {{"n", 5}}), "");
    }

    void checksCrossTheTiles() {
        Program program = programOf(matmulKernel());
        program.body[0].loop->unroll = 100;
        program.body[0].body[0].loop->blockSize = 256;
        program.fixedSizes = {{"p", 9}};
        const std::vector<Rung> checks = checksOf(program);
        QVERIFY(std::ranges::includes(valuesOf(checks, "n"), std::set<std::int64_t>{1, 7, 99, 100, 101, 251}));
        QVERIFY(std::ranges::includes(valuesOf(checks, "m"), std::set<std::int64_t>{1, 5, 255, 256, 257, 641}));
        QCOMPARE(valuesOf(checks, "p"), std::set<std::int64_t>{9});
    }

    void badSizesAreNamed() {
        const auto kernel = matmulKernel();
        const auto with = [&](const std::string& name, std::int64_t value) {
            Values sizes{{"n", 8}, {"m", 2'000'000}, {"p", 8}};
            sizes[name] = value;
            return objectionTo(*kernel, sizes);
        };
        QVERIFY(with("q", 1).contains("no size q. Its sizes are: n, m, p."));
        QVERIFY(with("n", -1).contains("cannot be negative"));
        QVERIFY(with("n", 3'000'000'000).contains("its type int cannot hold"));
        QVERIFY(with("n", 2'000'000'000).contains("of memory"));
        QVERIFY(objectionTo(*kernel, {{"n", 1}}).contains("m has no value"));
    }

    void flopsAreExactOrLeftOut() {
        QCOMPARE(countFlops(*matmulKernel(), {{"n", 1001}, {"m", 1100}, {"p", 1203}}), 2.0 * 1001 * 1100 * 1203);
        const auto flopsOf = [](const std::string& body) {
            return countFlops(*kernelFrom("int n, float A[n][n]",
                                          "for (int i = 0; i < n; i++) for (int j = 0; j <= i; j += 2) " + body),
                              {{"n", 10}});
        };
        QCOMPARE(flopsOf("A[i][j] = 2 * A[i][j] + 1;"), 60.0);
        QCOMPARE(flopsOf("if (j > 0) A[i][j] += 1;"), 20.0);
        QVERIFY(!flopsOf("if (A[i][j] > 0) A[i][j] += 1;"));
        QVERIFY(!flopsOf("A[i][j] += expf(A[i][j]);"));
    }

    void subscriptsFromDataStayInRange() {
        const auto rangeOf = [](const std::string& body) {
            const auto kernel =
                kernelFrom("int n, int m, int P[n], float A[m]", "for (int i = 0; i < n; i++) {" + body + "}");
            const runner::Interval range = rangesOfData(*kernel, {{"n", 10}, {"m", 50}}).at("P");
            return QString("%1..%2").arg(range.low).arg(range.high);
        };
        QCOMPARE(rangeOf("A[P[i]] += 1;"), "0..49");
        QCOMPARE(rangeOf("A[P[i] - 1] += 1;"), "1..50");
        QCOMPARE(rangeOf("A[i + 2 * P[i]] += 1;"), "0..20");
        QCOMPARE(rangeOf("int at = P[i] + 1; A[at] += 1;"), "0..48");
    }

    void closeTimesAreATie() {
        QVERIFY(isTie({.median = 1, .spread = 0.05}, {.median = 1.08, .spread = 0.05}));
        QVERIFY(!isTie({.median = 1, .spread = 0.01}, {.median = 1.08, .spread = 0.01}));
    }
};

LOOPSCOPE_SUITE(SizesTest)
#include "sizes_test.moc"
