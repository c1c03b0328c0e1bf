// Emitted OpenCL kernels on PoCL.
#include "device/bench.h"
#include "device/kernels.h"
#include "runner/jobs.h"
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
        if (!bench.device("pocl"))
            QSKIP("PoCL is not installed.");
        MeasureOptions options{.device = "pocl", .sizes = {{"n", 37}, {"m", 70}, {"p", 9}}, .budgetSeconds = 0.02};
        const auto result = bench.measure(scheduled(matmulKernel(), "tile i=8 j=8"), options);
        VERIFY_SAYS(result, "verified");
        QVERIFY(result->device.software && result->timing);
        options.sizes.erase("m");
        VERIFY_SAYS(bench.measure(programOf(sweepKernel()), options), "verified");
    }
};

LOOPSCOPE_SUITE(EmittedOpenClTest)
#include "emitted_opencl_test.moc"
