// Emitted OpenCL under Oclgrind's checks of races, bounds and barriers.
#include "device/bench.h"
#include "runner/jobs.h"
#include "support/oclgrind.h"
#include "support/programs.h"
#include "support/suite.h"

using namespace loopscope;
using namespace loopscope::test;

class OclgrindTest : public QObject {
    Q_OBJECT

    const Oclgrind oclgrind{};

private slots:
    void initTestCase() {
        if (!oclgrind.enable())
            QSKIP("Oclgrind is not installed.");
    }

    void faultsThatLeaveTheResultRightAreLogged_data() {
        QTest::addColumn<QString>("fault");
        QTest::addColumn<QString>("words");
        QTest::newRow("race") << "L[0] = i; barrier(CLK_LOCAL_MEM_FENCE); x = L[0];" << "data race";
        QTest::newRow("bounds") << "x = L[8 + n];" << "Invalid read";
        QTest::newRow("barrier") << "if (i % 2) barrier(CLK_LOCAL_MEM_FENCE);" << "divergence";
    }

    void faultsThatLeaveTheResultRightAreLogged() {
        QFETCH(const QString, fault);
        QFETCH(const QString, words);
        runner::Job job = jobOf(each("C[i] = A[i];"), "", 8);
        job.device = "opencl:0";
        job.source = "kernel void f(int n, global float *A, global float *B, global float *C) {"
                     "volatile local int L[8]; volatile int x; int i = get_global_id(0); if (i < n) C[i] = A[i];" +
                     fault.toStdString() + "}";
        job.plan.launches = {over("f")};
        device::Connection connection;
        VERIFY_SAYS(measure(connection, job), "verified");
        const QString log = oclgrind.takeLog();
        QVERIFY2(log.contains(words), qPrintable(log));
    }

    void emittedCodeIsClean_data() {
        QTest::addColumn<QString>("kernel");
        QTest::addColumn<QString>("steps");
        QTest::newRow("automatic") << "matmul" << "tile i=8 j=8";
        QTest::newRow("vectors") << "matmul" << "reorder i k j; vectorize j 4";
        QTest::newRow("host loop") << "reorder_sweeps" << "strip x 4";
        QTest::newRow("two dispatches") << "lesson_split" << "split i after S1";
        QTest::newRow("layout") << "matmul" << "layout B 1 0";
        QTest::newRow("image") << "matmul" << "storage B image; unroll k 8";
        QTest::newRow("half") << "matmul" << "precision A f16; precision C f16";
        QTest::newRow("local tiles")
            << "matmul"
            << "tile i=4 j=4; strip k 4; reorder k_o i_i j_i; bind i_o group.y; bind j_o group.x;"
               "bind i_i item.y; bind j_i item.x; stage A at k_o; stage B at k_o";
        QTest::newRow("partial group") << "gpu_tail_group"
                                       << "strip i 8; strip q 8; reorder i_o q_o i_i q_i; bind i_o group.x;"
                                          "bind i_i item.x; stage X at q_o";
    }

    void emittedCodeIsClean() {
        QFETCH(const QString, kernel);
        QFETCH(const QString, steps);
        const Program program = programFrom(caseKernel(kernel.toStdString()), steps.toStdString());
        MeasureOptions options{.device = "opencl"};
        // No multiple of any tile or group.
        std::int64_t size = 9;
        for (const Variable& variable : program.kernel->variables)
            if (variable.role == Variable::Role::Size)
                options.sizes[variable.name] = std::exchange(size, size + 2);
        const auto result = Bench().measure(program, options);
        VERIFY_SAYS(result, "verified");
        QVERIFY(result->emulated && !result->timing && !result->stages);
        QCOMPARE(oclgrind.takeLog(), "");
    }
};

LOOPSCOPE_SUITE(OclgrindTest)
#include "oclgrind_test.moc"
