#include "runner/jobs.h"
#include "support/suite.h"

using namespace loopscope;
using namespace loopscope::test;

class CheckingTest : public QObject {
    Q_OBJECT

    device::Connection connection;
    const std::string update = "C[i] += A[i] * B[i];";

    Result<Measurement> run(const runner::Job& job) { return measure(connection, job); }

    /// A sum in eight lanes, as `allow reassociate` would give it.
    static std::string laneSum(const std::string& term, const std::string& condition = "1") {
        return "T s[8] = {0};" + each("if (" + condition + ") s[i % 8] += " + term + ";") +
               "for (int l = 0; l < 8; l++) C[0] += s[l];";
    }

private slots:
    void aRightKernelIsVerifiedAndTimed() {
        const auto result = run(jobOf(each(update), "for (int i = n; i-- > 0;)" + update));
        QCOMPARE(outcomeOf(result), "verified");
        QVERIFY(result->timing->runs >= 3);
        QVERIFY(result->timing->min > 0 && result->timing->min <= result->timing->median);
        QCOMPARE(result->threads, 1);
        QCOMPARE(result->dispatches.at(0).bytes, 12000);
    }

    void aDroppedIterationIsCaughtAndNotTimed() {
        const auto result = run(jobOf(each(update), each("if (i != 5)" + update)));
        VERIFY_SAYS(result, "rejected: At n=7, C[5] is ");
        QVERIFY(!result->timing);
    }

    void aDroppedTermOfALongSumIsCaught_data() {
        QTest::addColumn<QString>("term");
        QTest::newRow("exact products") << "A[i] * B[i]";
        QTest::newRow("rounded products") << "0.1f * A[i] * B[i]";
        QTest::newRow("functions") << "0.1f * expf(A[i])";
        QTest::newRow("positive terms") << "0.1f * (1 + A[i] * A[i])";
    }
    void aDroppedTermOfALongSumIsCaught() {
        QFETCH(QString, term);
        const std::string sum = "C[0] += " + term.toStdString() + ";";
        runner::Job job = jobOf(each(sum), each(sum), 1'000'000);
        job.callsInexactMath = term.contains("exp");
        QCOMPARE(outcomeOf(run(job)), "verified");
        job.source = sourceOf(each("if (i != 765432)" + sum));
        VERIFY_SAYS(run(job), "rejected: At n=1000000, C[0]");
    }

    void aDroppedTermOfALongReorderedSumIsCaught() {
        runner::Job job = jobOf(each("C[0] += A[i] * B[i];"), laneSum("A[i] * B[i]"), 4'000'000);
        job.reassociates = true;
        QCOMPARE(outcomeOf(run(job)), "verified");
        job.source = sourceOf(laneSum("A[i] * B[i]", "i != 765432"));
        VERIFY_SAYS(run(job), "rejected: At n=4000000, C[0]");
    }

    void reorderingNeedsPermission() {
        runner::Job job = jobOf(each("C[0] += 0.1f * A[i];"), laneSum("0.1f * A[i]"), 10'000);
        VERIFY_SAYS(run(job), "rejected");
        job.reassociates = true;
        QCOMPARE(outcomeOf(run(job)), "verified");
    }

    void aSumThatOutgrowsItsTypeIsCheckedOnSparseData() {
        runner::Job job = jobOf(each("C[0] += A[i] * A[i];"), laneSum("A[i] * A[i]"), 8'000'000);
        job.reassociates = true;
        VERIFY_SAYS(run(job), "verified Note: At the timed size, the test data had to be mostly zeros");
    }

    void theToleranceFollowsTheType() {
        for (const Type type : {Type::F32, Type::F64}) {
            runner::Job job = jobOf(each(update), each("C[i] += (float)(A[i] * B[i]);"), 1000, type);
            job.reassociates = true;
            QCOMPARE(run(job)->verified, type == Type::F32);
        }
    }

    void integersAreExact() {
        runner::Job job =
            jobOf(each("C[i] = 1000000 * A[i];"), each("C[i] = 1000000 * A[i] + (i == 900);"), 1000, Type::I64);
        job.reassociates = true;
        VERIFY_SAYS(run(job), "rejected: At n=1000, C[900]");
    }

    void fusingRaisesNoFalseAlarm_data() {
        QTest::addColumn<QString>("body");
        QTest::newRow("cancellation") << "T x = A[i] / 3; C[i] = x * 3 - A[i] + 1e-6f * B[i];";
        QTest::newRow("condition") << "T x = A[i] / 3; if (x * 3 - A[i] > 0) C[i] = 5; else C[i] = -B[i];";
        QTest::newRow("chaos") << "T x = 0.9f * fabsf(A[i]) / (1 + fabsf(A[i]));"
                                  "for (int t = 0; t < 60; t++) x = 3.9f * (x - x * x); C[i] = x;";
        QTest::newRow("functions") << "C[i] = sinf(A[i]) * 0.3f - cosf(B[i]) * 0.3f;";
    }
    void fusingRaisesNoFalseAlarm() {
        QFETCH(QString, body);
        const auto result = run(jobOf(each(body.toStdString()), each(body.toStdString())));
        QVERIFY2(result && result->verified, qPrintable(outcomeOf(result)));
    }

    void rareBranchesAreReached() {
        VERIFY_SAYS(run(jobOf(each("C[i] = A[i] > 100 ? 1 : B[i];"), each("C[i] = B[i];"))), "rejected");
    }

    void nothingIsVerifiedByNothing() {
        VERIFY_SAYS(run(jobOf("", "")), "failed: At n=1000, the original changes nothing");
        const std::string nan = each("C[i] = sqrtf(-1 - fabsf(A[i]));");
        VERIFY_SAYS(run(jobOf(nan, nan)), "rejected: At n=1000, the original gives infinities or NaNs");
    }

    void someInfinitiesAreComparedToo() {
        const std::string mask = each("C[i] = i % 2 ? -INFINITY : A[i];");
        VERIFY_SAYS(run(jobOf(mask, mask)), "verified Note: Some results are infinite");
        VERIFY_SAYS(run(jobOf(mask, each("C[i] = i % 2 ? NAN : A[i];"))), "rejected");
    }

    void guardPagesCatchBothEnds() {
        VERIFY_SAYS(run(jobOf(each(update), each(update) + "(void)((volatile T *)B)[n];")),
                    "failed: At n=1, the kernel reached past the end of B and crashed (SIGSEGV");
        VERIFY_SAYS(run(jobOf(each(update), each(update) + "if (n == 7) (void)((volatile T *)A)[-1];")),
                    "failed: At n=7, the kernel reached before the start of A and crashed (SIGSEGV");
    }

    void strayWritesAreCaught() {
        VERIFY_SAYS(run(jobOf(each(update), each(update) + "A[0] = 9;")), "changed A, which the original only reads");
        VERIFY_SAYS(run(jobOf(each(update), each(update) + "if (n > 99) C[n] = 9;")), "the kernel wrote outside C");
    }

    void stateBetweenCallsIsCaught() {
        runner::Job job = jobOf(each(update), each(update) + "static int calls; if (n > 99 && calls++) C[3] += 1;");
        VERIFY_SAYS(run(job), "after repeated runs, C[3]");
    }

    void aPassingFaultIsNotTakenForRounding() {
        // Like a race, it shows in one run, and not in the strict build.
        runner::Job job =
            jobOf(each(update), each(update) + "\n#ifdef __FAST_MATH__\nstatic int calls; C[0] += !calls++;\n#endif");
        job.compilerFlags.emplace_back("-ffast-math");
        VERIFY_SAYS(run(job), "results change from run to run");
    }

    void sizesThatTheOriginalCannotTakeAreSkipped() {
        const std::string body = each("C[i] += A[5];");
        QCOMPARE(outcomeOf(run(jobOf(body, body))), "verified");
        VERIFY_SAYS(run(jobOf(body, body, 0)), "failed: At n=0, the original changes nothing");
    }

    void conversionsSurroundEachCallAndAreTimedApart() {
        runner::Job job = jobOf(each("C[i] *= 0.5f;"), "");
        QVERIFY(!run(jobOf(each(update), each(update)))->conversionSeconds);
        // The conversions reverse the array. One waits, which the kernel never does.
        const std::string converting =
            "#include <stdlib.h>\n#include <unistd.h>\nstatic float R[1000]; static int n, state;\n"
            "void loopscope_convert_in(void **a) { if (state++ != 0) abort(); n = *(int *)a[0];" +
            each("R[n - 1 - i] = ((float *)a[3])[i];") +
            "}\nvoid loopscope_entry(void **a) { if (state++ != 1) abort();" + each("R[i] *= 0.5f;") + "}\n";
        job.source = converting + "void loopscope_convert_out(void **a) { if (state != 2) abort(); state = 0;" +
                     each("((float *)a[3])[i] = R[n - 1 - i];") + "if (n == 1000) usleep(20000); }\n";
        const auto result = run(job);
        VERIFY_SAYS(result, "verified");
        QVERIFY(result->conversionSeconds >= 0.02);
        QVERIFY(result->timing->min < 0.02);
        job.source = converting;
        VERIFY_SAYS(run(job), "lacks the function loopscope_convert_out");
    }

    void timedArraysAreAlignedAndRestored() {
        // Each call must find the inputs that the first one found.
        const std::string watchful = "static T first; if (n == 101) { if (first == 0) first = C[0];"
                                     "if (first != C[0] || ((size_t)A | (size_t)B | (size_t)C) % 64) abort(); }";
        QCOMPARE(outcomeOf(run(jobOf(each("C[i] *= 0.5f;"), watchful + each("C[i] *= 0.5f;"), 101))), "verified");
    }
};

LOOPSCOPE_SUITE(CheckingTest)
#include "checking_test.moc"
