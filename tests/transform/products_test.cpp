// What `amx`, `dot` and `constant` make of a nest, and what they say when it does not qualify.

#include "emit/emit.h"
#include "support/programs.h"
#include "support/suite.h"

using namespace loopscope;
using namespace loopscope::test;

namespace {

std::string nestOf(const std::string& nest) {
    return "void f(int n, signed char A[n][n], signed char B[n][n], unsigned char U[n][n], short S[n][n], int C[n][n],"
           "float X[n][n], float Y[n][n], float Z[n][n], long L[n][n], int P[n], int wide) {\n" +
           nest + "\n}\n";
}

std::string around(const std::string& statement) {
    return nestOf("for (int i = 0; i < n; i++) for (int j = 0; j < n; j++) for (int k = 0; k < n; k++) " + statement);
}

constexpr const char* channelsFirst = R"(
void conv(unsigned char src[4][10][10], signed char w[8][4][3][3], int dst[8][8][8]) {
  for (int oc = 0; oc < 8; oc++) for (int oh = 0; oh < 8; oh++) for (int ow = 0; ow < 8; ow++)
    for (int ic = 0; ic < 4; ic++) for (int kh = 0; kh < 3; kh++) for (int kw = 0; kw < 3; kw++)
      dst[oc][oh][ow] += src[ic][oh + kh][ow + kw] * w[oc][ic][kh][kw];
})";

QString marksIn(const Program& program) {
    QStringList loops;
    for (const Placed& placed : loopsOf(program.body))
        for (const std::string& mark : marksOf(*placed.node->loop))
            loops << QString::fromStdString(placed.node->loop->name + ": " + mark);
    return loops.join(", ");
}

} // namespace

class ProductsTest : public QObject {
    Q_OBJECT

private slots:
    void loopsAreArranged() {
        const Program conv = programFrom(channelsFirst, "amx ow oc ic");
        QCOMPARE(loopNames(conv), "oh oc ow ic kh kw");
        QCOMPARE(marksIn(conv), "oc: amx columns, ow: amx rows, ic: amx depth");
        QCOMPARE(loopNames(programFrom(caseKernel("matmul_int8"), "reorder k i j; amx i j k")), "i j k");
    }

    void dotFindsRowsAndColumns() {
        QCOMPARE(marksIn(programFrom(caseKernel("matmul_int8"), "reorder j i; dot k")),
                 "j: dot columns, i: dot rows, k: dot depth");
        QCOMPARE(marksIn(programFrom(around("if (j == 0) C[0][i] += A[i][k] * B[0][k];"), "reorder j i; dot k")),
                 "i: dot columns, k: dot depth");
    }

    void dotPrefersChannelsToTaps() {
        const Program scatter = programFrom(R"(void f(signed char X[40][16], signed char W[4][16][16], int Y[84][16]) {
  for (int x = 0; x < 40; x++) for (int o = 0; o < 16; o++) for (int t = 0; t < 4; t++) for (int c = 0; c < 16; c++)
    Y[2 * x + t][o] += X[x][c] * W[t][c][o];
})",
                                            "dot c");
        QCOMPARE(loopNames(scatter), "t x o c");
        QCOMPARE(marksIn(scatter), "x: dot rows, o: dot columns, c: dot depth");
    }

    void theMenuOffersTheContraction() {
        QStringList offers;
        for (const Step& step : stepsFor(programFrom(channelsFirst), "oh"))
            offers << QString::fromStdString(step.text());
        QVERIFY2(offers.contains("amx oc ow ic") && offers.contains("dot ic"), qPrintable(offers.join("; ")));
    }

    void refusalsNameWhatIsMissing_data() {
        QTest::addColumn<std::string>("source");
        QTest::addColumn<std::string>("steps");
        QTest::addColumn<QString>("words");
        const auto row = [](const std::string& statement, const std::string& steps, const char* words) {
            QTest::newRow(words) << around(statement) << steps << words;
        };
        const std::string plain = "C[i][j] += A[i][k] * B[k][j];";
        row(plain, "amx i j k block 3 2", "a block of 3×2 needs 11 of 8 tiles");
        row(plain, "dot k block 6 4 with avx2", "needs 30 of 16 vector registers");
        row(plain, "amx i k j", "changes with both i and k");
        row(plain, "unroll k 2; amx i j k", "and have the mark \"unroll 2\"");
        row("{ int a = A[i][k]; P[k] = a; C[i][j] += a * B[k][j]; }", "amx i j k", "k does more than add one term");
        row("if (P[k]) " + plain, "amx i j k", "depends on data, or on a product of counters and sizes");
        row(plain, "amx i j k; reorder k j", "k stands between the rows and the columns");
        row(plain, "amx i j k; strip j 8", "j_o stands between the rows and the columns");
        row(plain, "strip i 8; amx i_i j k; jam i_o 2", "i_o is jammed");
        row("Z[i][j] += X[i][k] * Y[k][j];", "amx i j k", "\"precision X bf16; precision Y bf16\" would round them");
        row("Z[i][j] += X[i][k] * Y[k][j];", "precision X bf16; precision Y bf16; precision Z bf16; amx i j k",
            "Z is rounded to bf16 after every term");
        row("Z[i][j] += X[i][k] * Y[k][j];", "precision X bf16; precision Y bf16; dot k with avxvnni",
            "AVX-VNNI has no instructions for bf16");
        row("C[i][j] += A[i][k] * S[k][j];", "amx i j k", "A is signed char and S is short");
        row("L[i][j] += A[i][k] * B[k][j];", "amx i j k", "L is long long");
        row("Z[i][j] += A[i][k] * B[k][j];", "amx i j k", "Z is float");
        row("C[i][j] += A[i][k] + B[k][j];", "amx i j k", "which is no such sum");
        row("C[i][j] += (signed char)(A[i][k] * B[k][j]);", "amx i j k", "is refused");
        row("C[i][j] += (unsigned char)A[i][k] * B[k][j];", "dot k", "no such sum");
        row("C[i][j] += P[k] * A[i][k] * B[k][j];", "amx i j k", "P[k] changes with k");
        row("C[i][j] += C[0][0] * A[i][k] * B[k][j];", "amx i j k", "the terms depend on the sum C");
        row("C[i][j] += A[P[i]][k] * B[k][j];", "amx i j k", "a subscript of A depends on data");
        row("C[i][j] += A[i][k] * (U[k][j] - 3);", "amx i j k", "U has a zero point");
        row("if (k < i + j) " + plain, "amx i j k", "depends on the row, the column and the summed loops together");
        row("if (k < i) C[i][j] += (U[i][k] - wide) * B[k][j];", "amx i j k", "wide has to be one value of the type");
        row(plain, "constant C", "the nest writes C");
    }

    void refusalsNameWhatIsMissing() {
        QFETCH(std::string, source);
        QFETCH(std::string, steps);
        QFETCH(QString, words);
        const Result<Program> outcome = tryProgram(source, steps);
        QVERIFY(!outcome);
        QVERIFY2(QString::fromStdString(outcome.failure().text()).contains(words), outcome.failure().text().c_str());
        QCOMPARE(outcome.failure().kind, Failure::Kind::Refused);
    }

    void theChecklistHasEveryMiss() {
        const Failure failure =
            tryProgram(around("Z[i][j] += X[i][k] * Y[k][j];"), "unroll k 2; amx i j k block 4 4").failure();
        QCOMPARE(failure.array, "X");
        QCOMPARE(std::ranges::count(failure.checklist, false, &Requirement::met), 3);
        QCOMPARE(std::ranges::count(failure.checklist, true, &Requirement::met), 5);
    }

    void anImperfectNestGetsARepair() {
        const std::string gemm = nestOf("for (int i = 0; i < n; i++) { for (int j = 0; j < n; j++) C[i][j] *= 2;"
                                        "for (int k = 0; k < n; k++) for (int j = 0; j < n; j++) C[i][j] += A[i][k] * "
                                        "B[k][j]; }");
        QCOMPARE(tryProgram(gemm, "amx i j@2 k").failure().repair, "split i; amx i@2 j@2 k");
    }

    void cellsThatDependOnEachOtherAreRefused() {
        const std::string scan = nestOf("for (int i = 0; i < n; i++) for (int j = 1; j < n; j++) { int s = C[i][j - 1];"
                                        "for (int k = 0; k < n; k++) s += A[i][k] * B[k][j]; C[i][j] = s; }");
        const Failure failure = tryProgram(scan, "amx i j k").failure();
        QCOMPARE(failure.array, "C");
        QVERIFY2(failure.text().ends_with("the blocks of j could run the two in either order."),
                 failure.text().c_str());
    }

    void onlyFloatsAreMarkedInexact() {
        QVERIFY(!programFrom(caseKernel("matmul_int8"), "amx i j k").reordersSums());
        const Program halves = programFrom(caseKernel("matmul"), "precision A bf16; precision B bf16; amx i j k");
        QVERIFY(halves.reordersSums() && !halves.reassociates);
    }

    void blocksSuitTheProcessorAndTheSizes() {
        const auto choice = [](const std::string& steps, const CpuTarget& target) {
            const BlockProduct product = blockProductsOf(programFrom(caseKernel("matmul_int8"), steps), target)->at(0);
            return QString("%1 %2x%3 in %4 at %5")
                .arg(product.instruction().c_str())
                .arg(product.rows())
                .arg(product.columns())
                .arg(product.registersUsed())
                .arg(product.peakPerCycle());
        };
        QCOMPARE(choice("amx i j k", {}), "tdpbssd 32x32 in 8 at 2048");
        QCOMPARE(choice("specialize n=1; amx i j k", {}), "tdpbssd 16x32 in 5 at 2048");
        QCOMPARE(choice("dot k", {64, {.avx512Vnni = true}}), "vpdpbusd 6x64 in 29 at 256");
        QCOMPARE(choice("dot k", {32, {.avx512Vnni = true, .avxVnni = true}}), "vpdpbusd 6x16 in 15 at 128");
        QCOMPARE(choice("dot k", {64, {}}), "vpmaddwd 6x16 in 16 at 64");
    }
};

LOOPSCOPE_SUITE(ProductsTest)
#include "products_test.moc"
