// Emitted OpenCL kernels on the two software devices: PoCL, and Oclgrind with its race and bounds checks.
#include "device/bench.h"
#include "device/kernels.h"
#include "runner/jobs.h"
#include "support/suite.h"
#include "transform/schedule.h"

#include <QFile>
#include <QTemporaryDir>
#include <fstream>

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

    void underOclgrind() {
        const QByteArray driver = "/usr/lib/oclgrind/liboclgrind-rt-icd.so";
        if (!QFile::exists(driver))
            QSKIP("Oclgrind is not installed.");
        const QTemporaryDir folder;
        const std::string log = folder.filePath("log").toStdString();
        std::ofstream(folder.filePath("oclgrind.icd").toStdString()) << driver.toStdString();
        qputenv("OCL_ICD_VENDORS", folder.path().toLocal8Bit());
        qputenv("OCLGRIND_DATA_RACES", "1");
        qputenv("OCLGRIND_LOG", log.c_str());
        Bench bench;
        // Oclgrind only logs what it finds, so first see that it does.
        device::Connection connection;
        runner::Job racy = jobOf(each("C[i] = A[i];"), "", 8);
        racy.device = "opencl:0";
        racy.source =
            "kernel void f(int n, global float *A, global float *B, global float *C) { C[0] = get_global_id(0); }";
        racy.plan.launches = {over("f")};
        VERIFY_SAYS(measure(connection, racy), "rejected");
        QVERIFY(runner::contentsOf(log).find("race") != std::string::npos);

        const auto verifyClean = [&](const Program& program, const Values& sizes) {
            QFile::remove(log.c_str());
            const auto result = bench.measure(program, {.device = "opencl", .sizes = sizes});
            VERIFY_SAYS(result, "verified");
            QVERIFY(result->emulated && !result->timing);
            QCOMPARE(runner::contentsOf(log), "");
        };
        verifyClean(scheduled(matmulKernel(), "tile i=8 j=8"), {{"n", 9}, {"m", 10}, {"p", 3}});
        verifyClean(programOf(sweepKernel()), {{"n", 30}, {"p", 3}});
    }
};

LOOPSCOPE_SUITE(EmittedOpenClTest)
#include "emitted_opencl_test.moc"
