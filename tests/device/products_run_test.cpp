// `amx`, `dot` and `constant` through the runner: what ran, and the figures that come with it.

#include "device/bench.h"
#include "device/kernels.h"
#include "device/work.h"
#include "runner/amx_probe.h"
#include "runner/product_report.h"
#include "support/programs.h"
#include "support/suite.h"

using namespace loopscope;
using namespace loopscope::test;

namespace {

using Ran = ProductUse::Ran;

constexpr const char* quantised = R"(
#include <math.h>
void linear(int n, int m, int p, const unsigned char X[n][p], const signed char W[m][p], const int bias[m],
            const float scale[m], int zeroIn, int zeroOut, signed char Y[n][m]) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++) {
      int sum = bias[j];
      for (int k = 0; k < p; k++) sum += (X[i][k] - zeroIn) * W[j][k];
      const float y = rintf(fmaxf(sum * scale[j] / 512, 0)) + zeroOut;
      Y[i][j] = (signed char)fminf(fmaxf(y, -128), 127);
    }
})";

constexpr const char* gated = R"(
void gate(int n, int m, int p, signed char X[n][p], signed char G[p][m], signed char U[p][m], int Y[n][m]) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++) {
      int g = 0, u = 0;
      for (int k = 0; k < p; k++) g += X[i][k] * G[k][j];
      for (int k = 0; k < p; k++) u += X[i][k] * U[k][j];
      Y[i][j] = g > 0 ? u : 0;
    }
})";

constexpr const char* layers = R"(
void layers(int n, int m, int p, signed char X[n][p], signed char V[p][m], signed char W[m][p], signed char H[n][m],
            int Y[n][p]) {
  for (int round = 0; round < 2; round++) {
    for (int i = 0; i < n; i++)
      for (int j = 0; j < m; j++) {
        int h = round;
        for (int k = 0; k < p; k++) h += X[i][k] * V[k][j];
        H[i][j] = h & 127;
      }
    for (int i = 0; i < n; i++)
      for (int j = 0; j < p; j++)
        for (int k = 0; k < m; k++) Y[i][j] += H[i][k] * W[k][j];
  }
})";

} // namespace

class ProductsRunTest : public QObject {
    Q_OBJECT

    Bench bench_;

    Measurement measure(const std::string& source, const std::string& steps, const std::string& device) {
        const Measurement result = *bench_.measure(
            programFrom(source, steps),
            {.device = device, .sizes = {{"n", 37}, {"m", 70}, {"p", 67}}, .threads = 2, .budgetSeconds = 0.02});
        if (!result.verified)
            fail(Failure::Kind::Device, result.mismatch);
        return result;
    }

private slots:
    void theAmxDeviceVerifies_data() {
        QTest::addColumn<std::string>("source");
        QTest::addColumn<std::string>("steps");
        const auto row = [](const char* name, const std::string& source, const std::string& steps) {
            QTest::newRow(name) << source << steps;
        };
        row("an epilogue", quantised, "constant W; amx i j k");
        row("threads", caseKernel("matmul_int8"), "amx i j k; parallel i");
        row("rounded floats", caseKernel("matmul"), "precision A bf16; precision B bf16; constant B; amx i j k");
        row("two sums", gated, "amx i j k; amx i j k@2");
        row("two layers", layers, "amx i j k; amx i@2 j@2 k@2; parallel i@2");
    }
    void theAmxDeviceVerifies() {
        QFETCH(std::string, source);
        QFETCH(std::string, steps);
        const Measurement result = measure(source, steps, "amx");
        const bool real = runner::probeAmx().works;
        QCOMPARE(result.products.at(0).ran, real ? Ran::Hardware : Ran::Model);
        QCOMPARE(result.emulated, !real);
        QCOMPARE(result.timing.has_value(), real);
        QCOMPARE(result.peak.has_value(), real);
    }

    void tilesRunOnTheHardware() {
        if (!runner::probeAmx().works)
            QSKIP(("AMX has only run on the software model, because " + runner::probeAmx().whyNot.text()).c_str());
        const Measurement result = measure(caseKernel("matmul_int8"), "amx i j k", "cpu");
        QCOMPARE(result.products.at(0).ran, Ran::Hardware);
        QCOMPARE(result.peak.value().peakPerCycle, 2048);
    }

    void theCpuSaysThatItFellBack() {
        if (runner::probeAmx().works)
            QSKIP("This processor has AMX.");
        const Measurement result = measure(quantised, "amx i j k", "cpu");
        QCOMPARE(result.products.at(0).ran, Ran::Fallback);
        QCOMPARE(result.products.at(0).whyNot.text(), runner::probeAmx().whyNot.text());
        QVERIFY(result.timing && !result.peak);
    }

    void dotReportsItsPeakAndPacking() {
        if (hostVectorBytes() < 32)
            QSKIP("This processor has no AVX2.");
        const Measurement result = measure(quantised, "constant W; dot k", "cpu");
        QCOMPARE(result.products.at(0).ran, Ran::Hardware);
        QCOMPARE(result.peak.value().operations, 2.0 * 37 * 70 * 67);
        QVERIFY(result.packing.value().timing.runs >= 3);
        QVERIFY(!measure(quantised, "dot k", "cpu").packing);
    }

    void aConstantIsConvertedOnce() {
        const Measurement result = measure(caseKernel("matmul"), "layout B 1 0; constant B", "cpu");
        QVERIFY(result.packing && !result.conversionSeconds);
    }

    void computeDevicesRunThePlainLoops() {
        if (!bench_.device("opencl"))
            QSKIP("There is no OpenCL device.");
        QVERIFY(measure(caseKernel("matmul"), "precision A bf16; precision B bf16; constant B; amx i j k", "opencl")
                    .products.empty());
    }

    void breakingEven() {
        const Packing packing = runner::packingOf({.median = 10}, 1, 3);
        QCOMPARE(packing.callsToBreakEven, 6);
        QCOMPARE(packing.callsToFade, 190);
        QVERIFY(!runner::packingOf({.median = 10}, 3, 3).callsToBreakEven);
    }

    void aPaddedConvolutionIsCounted() {
        const auto kernel =
            kernelFrom("int n, float X[n][n][n], float Y[n][n][n]",
                       "for (int d = 0; d < n; d++) for (int h = 0; h < n; h++) for (int w = 0; w < n; w++)"
                       "for (int a = -1; a < 2; a++) for (int b = -1; b < 2; b++)"
                       "if (d + a >= 0 && d + a < n && w + b >= 0 && w + b < n && h <= d)"
                       "Y[d][h][w] += X[d + a][h][w + b];");
        // Along w, all but two of 3n taps are inside. Plane d has d + 1 rows, and the outer planes lose a tap.
        QCOMPARE(device::countRuns(*kernel, kernel->statements[0], {{"n", 100}}), 298.0 * (3 * 5050 - 1 - 100));
    }
};

LOOPSCOPE_SUITE(ProductsRunTest)
#include "products_run_test.moc"
