#include "analysis/loop_kinds.h"
#include "support/programs.h"
#include "support/suite.h"

using namespace loopscope;
using namespace loopscope::test;

class LoopKindsTest : public QObject {
    Q_OBJECT

    /// A letter for each loop: parallel, reduction or sequential.
    static std::string kinds(const std::string& source, const std::string& steps = {}) {
        std::string letters;
        for (const LoopKind& each : *classifyLoops(programFrom(source, steps)))
            letters += std::string_view("PRS").at(static_cast<std::size_t>(each.kind));
        return letters;
    }

private slots:
    void tellsTheThreeKindsApart() {
        QCOMPARE(kinds(caseKernel("matmul")), "PPR");
        QCOMPARE(kinds(caseKernel("matmul"), "reorder i k j; jam i 4"), "PRP");
        QCOMPARE(kinds(caseKernel("matmul"), "reorder k i j; stage C at i"), "RPP");
        QCOMPARE(kinds(caseKernel("matmul_int8")), "PPR");
        QCOMPARE(kinds(caseKernel("typed_accumulator")), "PPR");
        QCOMPARE(kinds(caseKernel("parallel_scratch")), "PPP");
        QCOMPARE(kinds(caseKernel("tile_skew")), "SS");
        QCOMPARE(kinds(caseKernel("tile_skew"), "skew c r 2; reorder c r"), "SP");
    }

    void aRunningSumIsNoReduction() {
        QCOMPARE(
            kinds(
                "void f(int n, float A[n], float S[1]) { for (int i = 0; i < n; i++) { S[0] += A[i]; A[i] = S[0]; } }"),
            "S");
    }

    void aLastValueReadAfterTheLoopKeepsItsOrder() {
        QCOMPARE(kinds("void f(int n, float A[n], float S[2]) { for (int i = 0; i < n; i++) S[0] = A[i];"
                       "for (int j = 0; j < 1; j++) { S[1] = S[0]; S[0] = 0; } }"),
                 "SP");
    }

    void theReasonNamesTwoIterations() {
        QCOMPARE(classifyLoops(programFrom(caseKernel("reorder_sweeps")))->back().reason.text(),
                 "Its iterations must keep their order: U[1] is written at t=0, x=1 and read at t=0, x=2.");
    }
};

LOOPSCOPE_SUITE(LoopKindsTest)
#include "loop_kinds_test.moc"
