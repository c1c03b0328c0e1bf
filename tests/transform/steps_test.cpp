#include "support/programs.h"
#include "support/suite.h"

using namespace loopscope;
using namespace loopscope::test;

namespace {

/// A kernel of the cases by its name, or the text itself.
std::string sourceOf(const QString& kernel) {
    return kernel.contains('(') ? kernel.toStdString() : caseKernel(kernel.toStdString());
}

const QString twoNests = "void f(int n, float A[n][n], float B[n][n]) { for (int i = 0; i < n; i++) for (int j = 0; j "
                         "< n; j++) { A[i][j] = 1; B[i][j] = 2; } }";
const QString scratchRow = "void f(int n, float A[n][n], float S[n]) { for (int i = 0; i < n; i++) for (int j = 0; j < "
                           "n; j++) { S[0] = A[i][j]; A[i][j] = S[0] * S[0]; } }";
const QString pipeline = "void f(int n, float A[n], float B[n]) { float T[n]; for (int i = 0; i < n; i++) { T[i] = "
                         "A[i]; if (i > 1) B[i] = T[i] + T[i - 2]; } }";
const QString filter =
    "void f(int n, float A[n], float B[n]) { for (int x = 0; x < n - 3; x++) { float s = 0; for (int "
    "d = 0; d < 3; d++) s += A[x + d]; B[x] = s; } }";
const QString substitution = "void f(int n, float L[n][n], float X[n]) { for (int i = 0; i < n; i++) { for (int k = 0; "
                             "k < i; k++) X[i] -= L[i][k] * X[k]; X[i] /= L[i][i]; } }";
const QString greatest =
    "void f(int n, float A[n], float M[1]) { for (int i = 0; i < n; i++) if (A[i] > M[0]) M[0] = A[i]; }";

} // namespace

class StepsTest : public QObject {
    Q_OBJECT

private slots:
    void acceptedStepsGiveTheseLoops_data() {
        QTest::addColumn<QString>("kernel");
        QTest::addColumn<QString>("steps");
        QTest::addColumn<QString>("loops");
        QTest::newRow("tile in another order") << "matmul" << "tile k=4 i=8" << "k_o i_o j k_i i_i";
        QTest::newRow("strip a second loop") << "lesson_fuse" << "strip i@2 4" << "i i_o@2 i_i@2";
        QTest::newRow("names are not reused") << "lesson_fuse" << "fuse i i@2; split i after S1" << "i i@3";
        QTest::newRow("fuse into the later loop") << "lesson_fuse" << "fuse i@2 i" << "i@2";
        QTest::newRow("split inner loops too") << twoNests << "split i after S0" << "i j i@2 j@2";
        QTest::newRow("peeled loops stay neighbours")
            << "lesson_fuse" << "peel i first 1; peel i last 1; fuse i i@2" << "i";
        QTest::newRow("peeled loops stay nested") << "matmul" << "peel j first 1; reorder j i" << "j i k";
        QTest::newRow("a sunk statement lets loops swap")
            << substitution << "sink S1 into k; reorder k i; split i" << "k i i@2";
        QTest::newRow("integer sums commute") << "matmul_int8" << "vectorize k 16" << "i j k";
        QTest::newRow("a reused cell blocks no order") << scratchRow << "reorder j i" << "j i";
        QTest::newRow("whole unroll once fixed") << "matmul" << "specialize p=4; unroll k" << "i j k";
    }

    void acceptedStepsGiveTheseLoops() {
        QFETCH(const QString, kernel);
        QFETCH(const QString, steps);
        QTEST(QString::fromStdString(loopNames(programFrom(sourceOf(kernel), steps.toStdString()))), "loops");
    }

    void refusalsExplainAndRepair_data() {
        QTest::addColumn<QString>("kernel");
        QTest::addColumn<QString>("steps");
        QTest::addColumn<QString>("said");
        QTest::addColumn<QString>("repair");
        QTest::newRow("skew") << "tile_skew" << "tile r=4 c=4"
                              << "\"tile r=4 c=4\" would change the result: A[1][3] is read at r=0, c=4 and "
                                 "overwritten at r=1, c=3; this order would overwrite it first."
                              << "skew c r 1; tile r=4 c=4";
        QTest::newRow("wavefront") << "tile_skew" << "parallel r" << "the threads of r"
                                   << "skew c r 2; reorder c r; parallel r";
        QTest::newRow("shift") << "fuse_shift" << "fuse i j"
                               << "T[2] is written by S0 at i=2 and read by S1 at j=0; this order would read it first"
                               << "shift j 2; fuse i j";
        QTest::newRow("expand") << "fission_temp" << "split i" << "t is read by S1 at i=3 and overwritten by S0 at i=5"
                                << "expand t i; split i";
        QTest::newRow("split") << "typed_accumulator" << "reorder k j" << "split j first"
                               << "expand sum j; split j; reorder k j@2";
        QTest::newRow("reassociate") << "vector_row_sum" << "vectorize c 8" << "the lanes of c"
                                     << "allow reassociate; vectorize c 8";
        QTest::newRow("peel") << "void f(int n, float A[n]) { for (int i = 0; i < n; i++) A[i] *= A[0]; }"
                              << "parallel i" << "A[0] is written at i=0 and read at i=1"
                              << "peel i first 1; parallel i";
        QTest::newRow("sunk too early") << substitution << "sink S1 into k first" << "would change the result" << "";
        QTest::newRow("nothing to sink") << substitution << "sink S0 into k"
                                         << "no statement S0 stands beside the loop k" << "";
        QTest::newRow("unproven") << "reorder_indirect" << "reorder c r"
                                  << "cannot be proven to keep the result: P[r] is not known" << "";
        QTest::newRow("no repair") << "fuse_one_cell" << "fuse i j" << "G[0]" << "";
        QTest::newRow("last value") << scratchRow << "reverse j" << "S[0]" << "peel j last 1; reverse j";
        QTest::newRow("outer vector") << "matmul" << "vectorize j 8" << "only an innermost loop"
                                      << "reorder k j; vectorize j 8";
        QTest::newRow("unroll for vectors") << filter << "vectorize x 8" << "only an innermost loop"
                                            << "unroll d; vectorize x 8";
        QTest::newRow("lanes go through unrolled loops together")
            << "void f(int n, float A[n]) { for (int x = 0; x < n - 3; x++) for (int d = 0; d < 3; d++) A[x + d] = x; }"
            << "unroll d; vectorize x 8" << "would change the result" << "";
        QTest::newRow("float maximum") << greatest << "vectorize i 8" << "M[0]" << "allow reassociate; vectorize i 8";
        QTest::newRow("time tiles") << "void f(int p, int n, float A[n], float B[n]) { for (int t = 0; t < p; t++) {"
                                       "for (int i = 1; i < n - 1; i++) B[i] = A[i - 1] + A[i + 1]; for (int j = 1; j "
                                       "< n - 1; j++) A[j] = B[j]; } }"
                                    << "tile t=4 i=8" << "perfectly nested"
                                    << "shift j 1; fuse i j; skew i t 2; tile t=4 i=8";
        QTest::newRow("vector moved out")
            << "lesson_reorder" << "vectorize i 8; reorder i j" << "only an innermost loop" << "";
        QTest::newRow("unbounded") << "matmul" << "unroll k" << "no constant bounds the trip count of k" << "";
        QTest::newRow("too much code") << "matmul" << "unroll k 4096; unroll j 4096" << "copies of statements" << "";
        QTest::newRow("not neighbours") << "matmul" << "fuse i j" << "do not stand side by side" << "";
        QTest::newRow("indirect stage") << "reorder_indirect" << "stage A at r" << "cannot be proven which cells of A"
                                        << "";
        QTest::newRow("indirect block") << "reorder_indirect" << "layout A 0 1 block 0 4" << "cannot be blocked" << "";
        QTest::newRow("contracted") << pipeline << "contract T; split i" << "T[" << "";
    }

    void refusalsExplainAndRepair() {
        QFETCH(const QString, kernel);
        QFETCH(const QString, steps);
        QFETCH(const QString, said);
        const Result<Program> program = tryProgram(sourceOf(kernel), steps.toStdString());
        QVERIFY(!program);
        const Failure& failure = program.failure();
        QCOMPARE(failure.kind, Failure::Kind::Refused);
        QVERIFY2(QString::fromStdString(failure.message.text()).contains(said), failure.message.text().c_str());
        QTEST(QString::fromStdString(failure.repair), "repair");
    }

    void contractKeepsTheCellsThatAreLiveAfterFusion() {
        const auto cells = [](const std::string& consumer, const std::string& steps) {
            const std::string source = "void f(int n, float A[n], float B[n]) { float T[n];" + consumer + "}";
            return evaluate(programFrom(source, steps).find("T")->extents.at(0), {{"n", 100}});
        };
        const std::string twoLoops =
            "for (int i = 0; i < n; i++) T[i] = A[i]; for (int j = 2; j < n; j++) B[j] = T[j] + T[j - 2];";
        QCOMPARE(cells(twoLoops, "fuse i j; contract T"), 3);
        QCOMPARE(cells(twoLoops, "specialize n=8; contract T"), 100);
        QCOMPARE(cells("T[0] = 0; for (int i = 1; i < n; i++)"
                       "if (A[i] > 0) { T[i] = A[i]; B[i] = T[i - 1]; } else T[i] = 1;",
                       "contract T"),
                 2);
    }

    void wrongNamesGetSuggestions() {
        const auto said = [](const char* steps) {
            return tryProgram(caseKernel("matmul"), steps).failure().message.text();
        };
        QCOMPARE(said("unroll q 4"), "There is no loop q. Choose from i, j, k.");
        QCOMPARE(said("strip i 4; unroll io 4"), "There is no loop io. Did you mean i_o?");
        QCOMPARE(said("strip i 4; unroll i 4"), "An earlier step replaced the loop i. Choose from i_o, i_i, j, k.");
        QCOMPARE(said("layout B 1 1"), "The order must name each dimension of B once; they are numbered from 0 to 1.");
        QCOMPARE(said("interchange i j"), "There is no step \"interchange\". Did you mean reorder?");
        QCOMPARE(said("stage b at j"), "There is no array or temporary b. Did you mean B?");
    }

    void aStepThatChangesNothingSaysSo() {
        for (const std::string step : {"reorder i j", "unroll k 1", "split k", "shift j 0", "layout A 0 1"})
            QCOMPARE(programFrom(caseKernel("matmul"), step).note.text(), "\"" + step + "\" changes nothing.");
        QVERIFY(programFrom(caseKernel("matmul"), "unroll k 1; unroll k 2").note.empty());
    }

    void onlyARefusedStepLeavesTheProgramForced() {
        QVERIFY(programFrom(caseKernel("tile_skew"), "force tile r=4 c=4; unroll c_i").forced);
        QVERIFY(!programFrom(caseKernel("matmul"), "force tile i=4 j=4").forced);
    }

    void contractKeepsTheLiveCells() {
        QCOMPARE(programFrom(pipeline.toStdString(), "contract T").find("T")->extents, std::vector{integer(3)});
        QVERIFY(programFrom(caseKernel("fission_temp"), "expand t i; contract t").find("t")->extents.empty());
    }

    void menusOfferStepsThatParseBack() {
        const Program program = programFrom(caseKernel("typed_accumulator"));
        const std::vector<Step> offers = stepsFor(program, "j");
        QVERIFY(offers.size() > 10);
        for (const Step& step : offers) {
            QCOMPARE(parseSchedule(step.text())->front().arguments, step.arguments);
            const Result<Program> next = applyStep(program, step, Repairs::Skip);
            QVERIFY2(next || next.failure().kind == Failure::Kind::Refused, step.text().c_str());
        }
    }
};

LOOPSCOPE_SUITE(StepsTest)
#include "steps_test.moc"
