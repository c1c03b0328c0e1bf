// Kernels from .cl files on real devices: lifted ones against their own text, and others against one another.
#include "cli/programs.h"
#include "device/bench.h"
#include "ir/opencl_origin.h"
#include "support/gpu.h"
#include "support/programs.h"
#include "support/suite.h"

#include <QJsonArray>

using namespace loopscope;
using namespace loopscope::test;

namespace {

using KernelPtr = std::shared_ptr<const Kernel>;

KernelPtr read(const std::string& text, const std::vector<std::string>& defines = {}) {
    return *readKernel("kernel.cl", text, {.defines = defines});
}

/// All that a measurement says in words.
QString wordsOf(const Result<Measurement>& measured) {
    std::string text = measured ? measured->mismatch.text() : measured.failure().text();
    for (const Message& note : measured ? measured->notes : std::vector<Message>())
        text += " " + note.text();
    return QString::fromStdString(text);
}

/// Sums each run of 16 cells. With SKIP it loses one, and with BEYOND it writes past its array.
const std::string sums = R"(
    // loopscope: global = n; local = GROUP; A = n; S = n / 16; L = GROUP
    kernel void sums(global const float *A, global float *S, local float *L) {
      int t = get_local_id(0), i = get_global_id(0);
      L[t] = A[i];
      barrier(CLK_LOCAL_MEM_FENCE);
      if (t % 16 != 0) return;
      float sum = 0;
      for (int k = SKIP; k < 16; k++) sum += L[t + k];
      S[i / 16 + BEYOND] = sum;
    })";

} // namespace

class AsWrittenTest : public QObject {
    Q_OBJECT

    Bench bench;

    Result<Measurement> run(const KernelPtr& kernel, MeasureOptions options, const std::string& steps = {}) {
        options.budgetSeconds = 0;
        return bench.measure(*applySteps(programOf(kernel), *parseSchedule(steps)), options);
    }

private slots:
    void initTestCase() {
        if (!bench.device(deviceFor("pocl")))
            QSKIP("PoCL is not installed.");
    }

    /// The device's own built-in functions are the judge of ours.
    void liftedKernelsMatchTheirOwnText_data() {
        QTest::addColumn<QString>("text");
        QTest::newRow("integers") << R"(
            #define LEAVE(i) if ((i) >= n) return;
            __constant uchar table[2][3] = {{1, 2}, 200, 4, 5};
            // loopscope: global = n; local = 8
            kernel void k(int n, global const int *A, global int *B, global uchar *C, int unused, global float *idle) {
              const uint i = get_global_id(0);
              LEAVE(i)
              int a = A[i], b = A[min((int)i + 1, n - 1)];
              B[i] = clamp(a, -3, 9) + max(a, b) + (int)abs(a) + mad24(a, b, 7) + hadd(a, b) + 3 * rhadd(a, b) +
                     select(a, b, a > 0) + (int)abs_diff(a, b) + table[i % 2][i % 3];
              C[i] = convert_uchar_sat(40 * a);
            })";
        QTest::newRow("shifts") << R"(
            #define ROTATE(x, n) ((x) << (n) | (x) >> (32 - (n)))
            uint down(uint x, int by) { return x>>by>>1; }
            // loopscope: global = n; local = 8
            kernel void k(int n, global const uint *A, global uint *B, global ulong *C) {
              int i = get_global_id(0);
              if (i >= n) return;
              uint a = ROTATE(A[i], 27);
              a <<= (i + 30);
              B[i] = (A[i] << 35) + ((a) >> i & 1) + down(a, 40 - i) + (1 << get_global_id(0));
              C[i] = (ulong)A[i] << 35 << (64 + i) + (1);
            })";
        QTest::newRow("reals") << R"(
            #define ROOT sqrt
            __constant float scale = 0.75f;
            float soft(float x) { return fmax(x, 0) + ROOT(fabs(x)); }
            // loopscope: global = n; local = 4
            kernel void k(global const float *restrict A, global float *B, global char *C) {
              int i = get_group_id(0) * 4 + get_local_id(0);
              A += i;
              float a = *A;
              #pragma unroll
              for (int r = 0; r < 2; r++)
                B[2 * i + r] = scale * soft(a) + clamp(a, -0.5f, 0.25f) + step(0.1f, a) + sign(a) + min(a, 0.3f) +
                               M_PI_F * get_num_groups(0) / get_global_size(0) + r;
              C[i] = convert_char_sat_rte(200 * a);
            })";
    }

    void liftedKernelsMatchTheirOwnText() {
        QFETCH(const QString, text);
        const KernelPtr kernel = read(text.toStdString());
        QVERIFY2(!isUnlifted(*kernel), kernel->openCl->obstacle.text().c_str());
        const auto written = run(kernel, {.device = deviceFor("pocl"), .sizes = {{"n", 45}}});
        QVERIFY2(written && written->verified, qPrintable(wordsOf(written)));
        QCOMPARE(written->dispatches.at(0).name, "k");
        VERIFY_CONTAINS(wordsOf(written), "are rounded up to 48");
        const auto generated = run(kernel, {.sizes = {{"n", 45}}});
        QVERIFY2(generated && generated->verified, qPrintable(wordsOf(generated)));
    }

    void stepsWorkOnLiftedKernels() {
        const KernelPtr kernel = read(readTextFile("resources/examples/blur.cl")->text);
        const auto measured =
            run(kernel, {.device = deviceFor("pocl"), .sizes = {{"w", 37}, {"h", 21}}}, "unroll c; jam y 2");
        QVERIFY2(measured && measured->verified, qPrintable(wordsOf(measured)));
        QVERIFY(!wordsOf(measured).contains("as it is written"));
        VERIFY_CONTAINS(wordsOf(run(kernel, {.sizes = {{"w", 4}, {"h", 4}}, .inputs = {{"weights", "w.npy"}}})),
                        "constant of the file");
    }

    void unguardedKernelsNeedWholeGroups() {
        const KernelPtr kernel = read("// loopscope: global = n; local = 16\n"
                                      "kernel void k(global float *A) { A[get_global_id(0)] *= 2; }");
        QCOMPARE(estimatedSizes(*kernel).at("n") % 16, 0);
        VERIFY_CONTAINS(wordsOf(run(kernel, {.device = deviceFor("pocl"), .sizes = {{"n", 40}}})),
                        "multiple of the local size 16");
    }

    void variantsAreComparedWithOneAnother() {
        const KernelPtr first = read(sums, {"GROUP=16", "SKIP=0", "BEYOND=0"});
        MeasureOptions options{.device = deviceFor("pocl"), .sizes = {{"n", 256}}};
        const Measurement alone = *run(first, options);
        QVERIFY(alone.standard == Measurement::Standard::None && !alone.verified && alone.mismatch.empty());
        QVERIFY(alone.timing && alone.code.binaryBytes);

        options.baseline = first;
        const Measurement wider = *run(read(sums, {"GROUP=64", "SKIP=0", "BEYOND=0"}), options);
        QVERIFY(wider.standard == Measurement::Standard::Variant && wider.verified && wider.timing);
        QCOMPARE(wider.dispatches.at(0).groupSize[0], 64);
        const auto wrong = run(read(sums, {"GROUP=16", "SKIP=1", "BEYOND=0"}), options);
        VERIFY_CONTAINS(wordsOf(wrong), "where the first variant gives");
        QVERIFY(!wrong->verified && !wrong->timing);
        const auto stray = run(read(sums, {"GROUP=16", "SKIP=0", "BEYOND=1"}), options);
        QVERIFY(!stray || !stray->timing);
        VERIFY_CONTAINS(wordsOf(stray), " S");

        options.device = "cpu";
        VERIFY_CONTAINS(wordsOf(run(first, options)), "It keeps “L” in local memory");
        QCOMPARE(applySteps(programOf(first), *parseSchedule("specialize n=16")).failure().kind,
                 Failure::Kind::Refused);
    }

    void aKernelThatChangesNothingProvesNothing() {
        const std::string idle = "// loopscope: global = 64; A = 64\n"
                                 "kernel void k(global float4 *A) { if (A[0].x > 9) A[get_global_id(0)] = 0; }";
        const auto measured = run(read(idle), {.device = deviceFor("pocl"), .baseline = read(idle)});
        VERIFY_CONTAINS(wordsOf(measured), "changes nothing");
        QVERIFY(!measured->verified && measured->standard == Measurement::Standard::None);
    }

    void resultsThatDoNotRepeatAreReported() {
        // Each run has its buffers somewhere else.
        const auto measured = run(read("// loopscope: global = 1; A = 4\n"
                                       "kernel void k(global ulong *A) { A[0] = (ulong)A; }"),
                                  {.device = deviceFor("pocl")});
        VERIFY_CONTAINS(wordsOf(measured), "change from run to run");
    }

    void imagesHalvesAndVectorsAreFilled() {
        const std::string text = R"(
            // loopscope: global = w, h; In = w, h; Out = w, h; Bias = w
            constant sampler_t nearest = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST;
            kernel void k(read_only image2d_t In, write_only image2d_t Out, global const half *Bias, float4 gain) {
              int2 at = (int2)(get_global_id(0), get_global_id(1));
              write_imagef(Out, at, gain * read_imagef(In, nearest, at + (int2)(0, DOWN)) + vload_half(at.x, Bias));
            })";
        const MeasureOptions options{
            .device = deviceFor("pocl"), .sizes = {{"w", 9}, {"h", 5}}, .baseline = read(text, {"DOWN=0"})};
        const auto same = run(read(text, {"DOWN=1-1"}), options);
        QVERIFY2(same && same->verified && same->conversionSeconds, qPrintable(wordsOf(same)));
        VERIFY_CONTAINS(wordsOf(run(read(text, {"DOWN=1"}), options)), "Out[0][0][");
    }

    void theCommandLineTakesLaunchSizes() {
        const Scratch folder;
        const QString path = folder.write("add.cl", "\xEF\xBB\xBFkernel void add(int n, global float2 *A) {\r\n"
                                                    "  int i = get_global_id(0);\r\n  if (i < n) A[i] += 1;\r\n}\r\n");
        const Outcome asked = runCli({"run", path});
        VERIFY_STATUS(asked, 2);
        VERIFY_CONTAINS(asked.errors, "guards suggest n");
        const Outcome timed = runCli({"run", path, "--global", "n", "--local", "8", "--length", "A=n", "--size", "n=64",
                                      "--budget", "0.01", "--device", deviceFor("pocl").c_str(), "--json"});
        VERIFY_STATUS(timed, 0);
        QCOMPARE(timed.json()["verified"].toBool(true), false);
        QVERIFY(timed.json()["seconds"].isObject());
        VERIFY_STATUS(runCli({"show", "resources/examples/matmul.c", "--global", "n"}), 2);
        VERIFY_CONTAINS(runCli({"nests", path}).out, "vector types");
    }
};

LOOPSCOPE_SUITE(AsWrittenTest)
#include "as_written_test.moc"
