// Emitted OpenCL kernels on PoCL.
#include "cli/programs.h"
#include "device/bench.h"
#include "device/kernels.h"
#include "device/size_limit_layer.h"
#include "runner/jobs.h"
#include "support/gpu.h"
#include "support/suite.h"
#include "transform/schedule.h"

using namespace loopscope;
using namespace loopscope::test;

class EmittedOpenClTest : public QObject {
    Q_OBJECT

    static Program scheduled(const std::shared_ptr<const Kernel>& kernel, const std::string& steps) {
        return *applySteps(programOf(kernel), *parseSchedule(steps));
    }

    static std::shared_ptr<const Kernel> sweepKernel() {
        return kernelFrom("int p, int n, float U[n], float V[n]",
                          "for (int t = 0; t < p; t++) {"
                          "for (int x = 1; x < n - 1; x++) V[x] = 0.3f * (U[x - 1] + U[x] + U[x + 1]);"
                          "for (int x = 1; x < n - 1; x++) U[x] = V[x] / 3; }");
    }

private slots:
    void onPocl() {
        Bench bench;
        if (!bench.device(deviceFor("pocl")))
            QSKIP("PoCL is not installed.");
        MeasureOptions options{
            .device = deviceFor("pocl"), .sizes = {{"n", 37}, {"m", 70}, {"p", 9}}, .budgetSeconds = 0.02};
        const auto result = bench.measure(scheduled(matmulKernel(), "tile i=8 j=8"), options);
        VERIFY_SAYS(result, "verified");
        QVERIFY(result->device.software != testsGpu() && result->timing);
        options.sizes.erase("m");
        VERIFY_SAYS(bench.measure(programOf(sweepKernel()), options), "verified");
    }

    /// PoCL 3.1 crashes on this right kernel.
    void aFaultOfPoclIsNotBlamedOnTheKernelAlone() {
        Bench bench;
        if (!bench.device("pocl"))
            QSKIP("PoCL is not installed.");
        const auto result = bench.measure(
            scheduled(matmulKernel(), "tile i=64 j=64; strip k 16; tile i_i=4 j_i=4; "
                                      "reorder k_o i_i_o j_i_o k_i i_i_i j_i_i; bind i_i_o item.y; bind j_i_o item.x; "
                                      "vectorize j_i_i 4; stage C at j_o; stage B at k_o"),
            {.device = "pocl", .sizes = {{"n", 9}, {"m", 9}, {"p", 9}}, .budgetSeconds = 0});
        if (result && result->verified)
            QSKIP("This PoCL builds it rightly.");
        VERIFY_SAYS(result, "PoCL 3.1 optimises some kernels with barriers wrongly");
    }

    void onAStricterDriver() {
        if (!Bench().device(deviceFor("pocl")))
            QSKIP("PoCL is not installed.");
        const Scratch folder;
        const Outcome built = runProgram("cc", {"-shared", "-fPIC", "tests/runner/opencl_shim.c", "-Wl,--no-as-needed",
                                                "-lOpenCL", "-o", folder.path("shim.so")});
        QVERIFY2(built.status == 0, qPrintable(built.errors));
        FreshFolders environment;
        environment.set("LOOPSCOPE_OPENCL_LIBRARY", folder.path("shim.so").toLocal8Bit());
        Bench bench;
        const auto sum = kernelFrom("int n, float A[n], float B[n], float C[n]", each("C[i] = A[i] + B[i];"));
        MeasureOptions options{.device = deviceFor("pocl"), .sizes = {{"n", 1024}}, .budgetSeconds = 0.02};
        VERIFY_SAYS(bench.measure(programOf(sum), options), "verified");
        options.sizes["n"] = 64;
        const auto crowded = bench.measure(scheduled(sum, "storage A image; storage B image"), options);
        VERIFY_SAYS(crowded, "reads 2 images, but the device allows 1");
        QCOMPARE(crowded.failure().cause, Failure::Cause::Limit);

        const Program wide = scheduled(sum, "strip i 300; bind i_o group.x; bind i_i item.x");
        VERIFY_SAYS(bench.measure(wide, options), "needs work-groups of 300 items, but the device allows it 256");
        environment.set("SHIM_NVIDIA", "1");
        VERIFY_SAYS(Bench().measure(wide, options), "verified");
    }
};

LOOPSCOPE_SUITE(EmittedOpenClTest)
#include "emitted_opencl_test.moc"
