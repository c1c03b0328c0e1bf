// What the C looks like, and that compilers take it. The `random` and `cases` suites check what it computes.

#include "cli/programs.h"
#include "device/bench.h"
#include "emit/drop_in.h"
#include "emit/emit.h"
#include "support/programs.h"
#include "support/suite.h"

#include <QStandardPaths>

using namespace loopscope;
using namespace loopscope::test;

namespace {

constexpr const char* tuned = "strip k 256; strip j 64; strip i 6; reorder k_o j_o i_o k_i i_i j_i; stage B at j_o;"
                              "stage C at i_o; unroll i_i; vectorize j_i 16; unroll j_i";

constexpr const char* quantised = R"(
void gemv(int n, int groups, const unsigned char W[n][32 * groups], const float S[n][groups], float X[32 * groups],
          float Y[n]) {
  for (int r = 0; r < n; r++)
    for (int k = 0; k < 32 * groups; k++)
      Y[r] += (W[r][k] & 15) * S[r][k / 32] * X[k];
})";

QString codeFor(const std::string& source, const std::string& steps, int vectorBytes = 32) {
    return QString::fromStdString(emitCpu(programFrom(source, steps), {vectorBytes})->file.text);
}

} // namespace

class CpuCodeTest : public QObject {
    Q_OBJECT

private slots:
    void aSumStaysInLanesBesideOtherCellsOfItsArray() {
        const auto codeUpTo = [](const std::string& end) {
            return codeFor("void f(int n, int L[n][n], int X[n]) { for (int i = 0; i < n; i++) for (int k = 0; k < " +
                               end + "; k++) X[i] -= L[i][k] * X[k]; }",
                           "vectorize k 8");
        };
        QVERIFY2(codeUpTo("i").contains("X_lanes") && !codeUpTo("i").contains("lane++"), qPrintable(codeUpTo("i")));
    }

    void aTileOfAnExpandedScalarNeedsNoHeap() {
        const QString code =
            codeFor("void f(int n, float A[n][n], float Y[n]) { for (int j = 0; j < n; j++) { float s = 0; "
                    "for (int k = 0; k < n; k++) s += A[k][j]; Y[j] = s; } }",
                    "strip j 16; expand s j_i; split j_i; reorder k j_i@2");
        QVERIFY2(!code.contains("malloc") && code.count("// full tile") == 1, qPrintable(code));
    }

    void fullTilesHaveConstantBounds() {
        QCOMPARE(codeFor(caseKernel("matmul"), "tile i=8 j=4"), R"(#define MIN(a, b) ((a) < (b) ? (a) : (b))

void matmul(int n, int m, int p, float A[n][p], float B[p][m], float C[n][m]) {
  // Schedule: tile i=8 j=4
  for (int i_o = 0; i_o < (n + 7) / 8; i_o++) {
    for (int j_o = 0; j_o < (m + 3) / 4; j_o++) {
      if (8 * i_o + 7 < n && 4 * j_o + 3 < m) { // full tile
        for (int i_i = 0; i_i < 8; i_i++)
          for (int j_i = 0; j_i < 4; j_i++)
            for (int k = 0; k < p; k++)
              C[8 * i_o + i_i][4 * j_o + j_i] += A[8 * i_o + i_i][k] * B[k][4 * j_o + j_i];
      } else { // partial tile
        for (int i_i = 0; i_i < MIN(8, n - 8 * i_o); i_i++)
          for (int j_i = 0; j_i < MIN(4, m - 4 * j_o); j_i++)
            for (int k = 0; k < p; k++)
              C[8 * i_o + i_i][4 * j_o + j_i] += A[8 * i_o + i_i][k] * B[k][4 * j_o + j_i];
      }
    }
  }
}
)");
    }

    void theEndsOfFusedLoopsArePlainStatements() {
        QCOMPARE(codeFor(caseKernel("lesson_fuse"), "fuse i i@2"),
                 R"(void lesson_fuse(int n, float A[n], float B[n], float C[n], float D[n]) {
  // Schedule: fuse i i@2
  if (0 < n) {
    A[0] = A[0] + B[0];
    C[0] = 2.0f * A[0];
  }
  for (int i = 1; i < n - 1; i++) {
    A[i] = A[i] + B[i];
    C[i] = 2.0f * A[i];
    D[i] = C[i] + A[i];
  }
  if (1 < n) {
    A[n - 1] = A[n - 1] + B[n - 1];
    C[n - 1] = 2.0f * A[n - 1];
  }
}
)");
    }

    void theTileTestLeavesLoopsThatDoNotAffectIt() {
        const QString code = codeFor(caseKernel("matmul"), "strip j 8; reorder k j_i").simplified();
        VERIFY_CONTAINS(code, "// full tile for (int k = 0; k < p; k++) for (int j_i = 0; j_i < 8; j_i++)");
    }

    void partialTilesOfBuffersStayInVectors() {
        for (const QString& line : codeFor(caseKernel("matmul"), tuned, 64).split('\n'))
            QVERIFY2(!line.contains("+= A[") || line.contains("*(f32x16 *)&B_tile"), qPrintable(line));
    }

    void lanesBeyondTheMachinesWidthBecomeSeveralVectors() {
        const std::string steps = "reorder i k j; vectorize j 16";
        VERIFY_CONTAINS(codeFor(caseKernel("matmul"), steps, 64), "*(f32x16 *)&C[i][j] +=");
        const QString narrow = codeFor(caseKernel("matmul"), steps, 32);
        VERIFY_CONTAINS(narrow, "*(f32x8 *)&C[i][j + 8] +=");
        QVERIFY(!narrow.contains("f32x16"));
    }

    void strippingMakesAQuotientUniform() { VERIFY_CONTAINS(codeFor(quantised, "strip k 32"), "S[r][k_o]"); }

    void partialSumsStayInLanesAcrossOuterLoops() {
        const QString code = codeFor(quantised, "allow reassociate; strip k 32; vectorize k_i 8");
        QCOMPARE(code.count("f32x8 Y_lanes"), 1);
        QVERIFY2(code.indexOf("f32x8 Y_lanes") < code.indexOf("for (int k_o"), qPrintable(code));
    }

    void peelingTheBordersRemovesClamps() {
        VERIFY_CONTAINS(codeFor("void f(int n, float A[n], float B[n]) { for (int i = 0; i < n; i++)"
                                "B[i] = A[i > 0 ? i - 1 : 0] + (i + 1 < n ? A[i + 1] : 0); }",
                                "peel i first 1; peel i last 1"),
                        "B[i] = A[i - 1] + A[i + 1];");
        VERIFY_CONTAINS(codeFor("void f(int n, float A[n], double W[n]) { for (int i = 0; i < n; i++)"
                                "W[i] = (i > 0 ? A[i] : W[i]) * A[i]; }",
                                "peel i first 1"),
                        "W[i] = (double)A[i] * A[i];");
    }

    void scatteredCellsDoNotBlowTheCodeUp() {
        const std::string source = R"(
void f(int n, int m, float A[64][64], float V[64]) {
  for (int i = 1; i < (n < m ? n : m); i += 2)
    for (int k = n - 1; k >= i; k -= 2)
      V[i] += A[i + 8][k + 8] + A[2 * i][i / 2] + A[i % 3][40 - k] + A[40 - i][i] + A[8][k];
})";
        for (const char* steps : {"stage A at top", "prefetch A at k 4; jam k 12"}) {
            const Scratch scratch;
            const Outcome expanded = runProgram("cc", {"-E", scratch.write("code.c", codeFor(source, steps).toUtf8())});
            VERIFY_STATUS(expanded, 0);
            QVERIFY2(expanded.out.size() < 200'000, steps);
        }
    }

    void threadsCountInBinsOfTheirOwn() {
        const QString code = codeFor(
            "void f(int n, unsigned char X[n], int H[256]) { for (int i = 0; i < n; i++) H[X[i]]++; }", "parallel i");
        VERIFY_CONTAINS(code, "reduction(+ : H_part)");
        QVERIFY(!code.contains("atomic"));
    }

    void reductionsAreVerified_data() {
        QTest::addColumn<QString>("type");
        QTest::addColumn<QString>("update");
        QTest::newRow("fmax") << "float" << "M[0] = fmaxf(M[0], X[i] - 9);";
        QTest::newRow("fmin on floats") << "float" << "M[0] = fmin(X[i], M[0]);";
        QTest::newRow("if") << "double" << "if (fabs(X[i]) > M[0]) M[0] = fabs(X[i]);";
        QTest::newRow("fma") << "double" << "M[0] = fma(X[i], X[i], M[0]);";
        QTest::newRow("short minimum") << "short" << "M[0] = M[0] < X[i] ? M[0] : X[i];";
        QTest::newRow("long maximum") << "long long" << "M[i % 2] = X[i] > M[i % 2] ? X[i] : M[i % 2];";
    }

    void reductionsAreVerified() {
        QFETCH(const QString, type);
        QFETCH(const QString, update);
        const QString source =
            QString("#include <math.h>\nvoid f(int n, %1 X[n], %1 M[2]) { for (int i = 0; i < n; i++) %2 }")
                .arg(type, update);
        const Program program =
            programFrom(source.toStdString(), "allow reassociate; strip i 64; parallel i_o; vectorize i_i 8");
        const Measurement result = *Bench().measure(program, {.sizes = {{"n", 1003}}, .budgetSeconds = 0.01});
        QVERIFY2(result.verified, result.mismatch.text().c_str());
    }

    void roundingInVectorsIsExact_data() {
        QTest::addColumn<int>("lanes");
        QTest::addColumn<QString>("flag");
        for (const int lanes : {2, 4, 8, 16})
            for (const char* flag : {"-O1", "-march=native"})
                QTest::addRow("%d %s", lanes, flag) << lanes << flag;
    }

    void roundingInVectorsIsExact() {
        QFETCH(const int, lanes);
        QFETCH(QString, flag);
        const std::string source = R"(#include <math.h>
void f(const float X[16], float Y[10][16]) {
  for (int i = 0; i < 16; i++) {
    Y[0][i] = rintf(X[i]), Y[1][i] = floorf(X[i]), Y[2][i] = ceilf(X[i]), Y[3][i] = truncf(X[i]);
    Y[4][i] = roundf(X[i]), Y[5][i] = nearbyintf(X[i]), Y[9][i] = sqrtf(X[i] * X[i]);
    Y[6][i] = fmaxf(X[i], 1), Y[7][i] = fminf(2.0f, X[i]), Y[8][i] = fmaxf(X[i], X[15 - i]);
  }
}
)";
        const QString code = codeFor(source, "vectorize i " + std::to_string(lanes), 64);
        QVERIFY(!code.section("// Schedule", 1).contains(QRegularExpression("rintf|roundf|fmaxf|sqrtf")));
        QCOMPARE(faultOfRunning({code.toStdString() + "#define f original\n" + source + R"(#undef f
float X[] = {-0.0f, 0.5f, -0.5f, 1.5f, 2.5f, -2.5f, 0.49999997f, -0.25f, 8388607.5f, 3e9f, -1e-40f, 7, NAN, INFINITY, -INFINITY, -1.75f};
float a[10][16], b[10][16];
int main(void) { original(X, a), f(X, b); return __builtin_memcmp(a, b, sizeof a) != 0; })"},
                                {"-w", flag}),
                 "");
    }

    void compilersHaveNoComplaint_data() {
        QTest::addColumn<QStringList>("command");
        QTest::newRow("gcc") << QStringList{"gcc", "-std=c11", "-fopenmp"};
        QTest::newRow("g++") << QStringList{"g++", "-xc++", "-fopenmp"};
        QTest::newRow("clang") << QStringList{"clang-19", "-std=c11", "-Wno-unknown-pragmas"};
    }

    void compilersHaveNoComplaint() {
        QFETCH(QStringList, command);
        const QString compiler = command.takeFirst();
        if (QStandardPaths::findExecutable(compiler).isEmpty())
            QSKIP("This compiler is not installed.");
        const std::string source = R"(
void f(int n, float A[64][64], signed char B[64][64], unsigned U[64], double W[64]) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++) {
      if (A[i][j] > 0) A[i][j] = B[i][j] * (i > 2 ? A[i][j] : B[j][i]);
      U[j] += B[i][j];
      W[i] += U[j];
    }
})";
        for (const char* steps : {"tile i=4 j=8; unroll i_i", "allow reassociate; vectorize j 8; stage B at i",
                                  "layout B 1 0 block 0 4; split j; parallel j; prefetch A at i 2"}) {
            const Scratch scratch;
            const QString file = scratch.write("code.c", codeFor(source, steps).toUtf8());
            const Outcome built = runProgram(
                compiler, command + QStringList{"-O2", "-Wall", "-Wextra", "-Werror", "-c", file, "-o", file + ".o"});
            VERIFY_STATUS(built, 0);
        }
    }

    void layoutsAreVerifiedAndTheirConversionIsTimedApart_data() {
        QTest::addColumn<QString>("device");
        QTest::addColumn<QString>("kernel");
        QTest::newRow("cpu") << "cpu" << "matmul";
        QTest::newRow("flat pointers") << "cpu" << "typed_pointers";
        QTest::newRow("row pointers") << "cpu" << "typed_rows";
        QTest::newRow("opencl") << "opencl" << "matmul";
    }

    void layoutsAreVerifiedAndTheirConversionIsTimedApart() {
        QFETCH(const QString, device);
        QFETCH(const QString, kernel);
        Bench bench;
        if (!bench.device(device.toStdString()))
            QSKIP("There is no such device.");
        const Program program = programFrom(caseKernel(kernel.toStdString()),
                                            "layout B 1 0 block 1 4; layout C 1 0 pad 3; strip j 4; stage B at j_o");
        const Result<Measurement> result = bench.measure(
            program, {.device = device.toStdString(), .sizes = {{"n", 9}, {"m", 14}, {"p", 7}}, .budgetSeconds = 0.01});
        QVERIFY2(result, result ? "" : result.failure().text().c_str());
        QVERIFY2(result->verified, result->mismatch.text().c_str());
        QVERIFY(result->conversionSeconds.value_or(0) > 0);
    }
};

LOOPSCOPE_SUITE(CpuCodeTest)
#include "cpu_code_test.moc"
