// oneDNN's line: which kernels get one, what is said about it, and why others get none.
#include "cli/programs.h"
#include "device/bench.h"
#include "device/library_line.h"
#include "frontend/onednn/examples.h"
#include "frontend/onednn/verbose_log.h"
#include "runner/jobs.h"
#include "runner/onednn/amx_use.h"
#include "support/programs.h"
#include "support/suite.h"

using namespace loopscope;
using namespace loopscope::test;

namespace {

/// `FOR(i, N)` counts from 0, and the sizes are constants.
std::string sourceOf(const QString& parameters, const QString& nest) {
    return "#include <math.h>\n#define FOR(x, end) for (int x = 0; x < end; x++)\n"
           "enum { M = 13, N = 37, K = 50, Q = 3 };\ntypedef unsigned char u8;\ntypedef signed char s8;\n"
           "void nest(" +
           parameters.toStdString() + ") {\n" + nest.toStdString() + "\n}\n";
}

const QString floats = "float A[M][K], float B[K][N], float C[M][N]";
const QString bytes = "u8 A[M][K], s8 B[K][N], int C[M][N]";
const QString product = "FOR(i, M) FOR(j, N) FOR(k, K) C[i][j] += A[i][k] * B[k][j];";

/// A product whose sum `s` of that type goes through `store`.
QString summed(const QString& type, const QString& store, const QString& term = "A[i][k] * B[k][j]") {
    return "FOR(i, M) FOR(j, N) {" + type + " s = 0; FOR(k, K) s += " + term + ";" + store + "}";
}

Program programOfRow(const std::string& primitive, const std::string& types, const std::string& layout,
                     const std::string& problem, const std::string& more = ",") {
    const std::string tail = "::blocked:" + layout + ":f0 ";
    const std::string line = "onednn_verbose,exec,cpu," + primitive + ",jit:any,forward_inference,src_" + types + tail +
                             "wei_" + (types == "u8" ? "s8" : types) + tail + "dst_" + types + tail + more + ",," +
                             problem + ",1\n";
    return programFrom(onednn::openRow(onednn::readVerboseLog(line)->rows.at(0))->kernel.source);
}

} // namespace

#define VERIFY_LINE(result, kind)                                                                                      \
    do {                                                                                                               \
        if (outcomeOf(result).contains("built without it"))                                                            \
            QSKIP("oneDNN is not installed.");                                                                         \
        QVERIFY2((result) && (result)->verified && (result)->library, qPrintable(outcomeOf(result)));                  \
        QVERIFY((result)->whyNoLibrary.empty());                                                                       \
        VERIFY_CONTAINS(QString::fromStdString("^" + (result)->library->operation), "^" + QString(kind));              \
    } while (false)

class LibraryLineTest : public QObject {
    Q_OBJECT

    Bench bench;

    Result<Measurement> run(const Program& program, const std::string& isaCap = {}) {
        Values sizes;
        for (const Variable& variable : program.kernel->variables)
            if (variable.role == Variable::Role::Size)
                sizes.emplace(variable.name, 33 + 7 * std::ssize(sizes));
        return bench.measure(
            program,
            {.sizes = sizes, .compilerFlags = {"-O1"}, .budgetSeconds = 0, .library = true, .libraryIsa = isaCap});
    }

private slots:
    void operationsGetALine_data() {
        QTest::addColumn<QString>("operation");
        QTest::addColumn<QString>("parameters");
        QTest::addColumn<QString>("nest");
        const QString f32 = "matmul f32 × f32 → f32";
        QTest::newRow("linear") << f32 << "float A[M][K], float W[N][K], float b[N], float C[M][N]"
                                << summed("float", "C[i][j] = fmaxf(s + b[j], 0);", "A[i][k] * W[j][k]");
        QTest::newRow("addmm in place") << f32 << "float alpha, float beta, " + floats
                                        << summed("float", "C[i][j] = beta * C[i][j] + alpha * s;");
        QTest::newRow("gemm") << f32 << "float alpha, float beta, " + floats
                              << "FOR(i, M) { FOR(j, N) C[i][j] *= beta;"
                                 "FOR(k, K) { float a = alpha * A[i][k]; FOR(j, N) C[i][j] += a * B[k][j]; } }";
        QTest::newRow("addmm") << f32 << "float alpha, float beta, float D[M][N], " + floats
                               << summed("float", "C[i][j] = beta * D[i][j] + alpha * s;");
        QTest::newRow("a row of sums") << f32 << "float b[N], " + floats
                                       << "FOR(i, M) { float s[N]; FOR(x, N) s[x] = b[x];"
                                          "FOR(k, K) FOR(j, N) s[j] -= A[i][k] * B[k][j];"
                                          "FOR(y, N) { if (s[y] > 1) s[y] = 1; C[i][y] = s[y]; } }";
        QTest::newRow("part of an array") << f32 << "float A[M][K], float B[K][N], float C[M][N]"
                                          << "for (int i = 1; i < M; i += 2) for (int j = 2; j < N; j++)"
                                             "FOR(k, K - 3) C[i][j] += A[i][k + 1] * B[k][j];";
        QTest::newRow("one subscript") << f32 << "float A[M * K], float B[K * N], float C[M * N]"
                                       << "FOR(x, M * N) C[x] = 0;"
                                          "FOR(i, M) FOR(j, N) FOR(k, K) C[i * N + j] += A[i * K + k] * B[k * N + j];";
        QTest::newRow("matrix by vector") << f32 << "float A[M][K], float x[K], float y[M]"
                                          << "FOR(i, M) FOR(k, K) y[i] += A[i][k] * x[k];";
        QTest::newRow("bmm") << f32 << "float A[Q][M][K], float B[Q][K][N], float C[Q][M][N]"
                             << "FOR(q, Q)" + summed("float", "C[q][i][j] = s;", "A[q][i][k] * B[q][k][j]");
        QTest::newRow("baddbmm, broadcast")
            << f32 << "float beta, float D[M][N], float A[Q][M][K], float B[K][N], float C[Q][M][N]"
            << "FOR(q, Q)" + summed("float", "C[q][i][j] = s + beta * D[i][j];", "A[q][i][k] * B[k][j]");
        const QString batches = "float alpha, float beta, float A[Q][M][K], float B[Q][K][N], float C[M][N]";
        QTest::newRow("addbmm") << f32 << batches
                                << summed("float", "C[i][j] = alpha * s + beta * C[i][j];", "A[q][i][k] * B[q][k][j]")
                                       .replace("FOR(k", "FOR(q, Q) FOR(k");
        QTest::newRow("addbmm, batch outside")
            << f32 << batches << "FOR(q, Q)" + summed("float", "C[i][j] += alpha * s;", "A[q][i][k] * B[q][k][j]");
        QTest::newRow("int8") << "matmul u8 × s8 → s32" << bytes << product;
        QTest::newRow("dequantised") << "matmul s8 × s8 → f32"
                                     << "s8 A[M][K], s8 B[K][N], float scale[N], float b[N], float C[M][N]"
                                     << summed("int", "C[i][j] = s * scale[j] + b[j];");
        QTest::newRow("requantised") << "matmul u8 × s8 → s8"
                                     << "int za, int zc, u8 A[M][K], s8 B[K][N], int b[N], float scale[N], s8 C[M][N]"
                                     << summed("int",
                                               "s += b[j]; int q = (int)rintf(s * scale[j] / 1024) + zc;"
                                               "C[i][j] = q < -128 ? -128 : q > 127 ? 127 : q;",
                                               "(A[i][k] - za) * B[k][j]");
        QTest::newRow("sums in an argument")
            << "matmul u8 × s8 → u8" << bytes + ", u8 Y[M][N]"
            << "FOR(i, M) FOR(j, N) C[i][j] = 0;" + product +
                   "FOR(j, N) FOR(i, M) Y[i][j] = (u8)fminf(fmaxf(nearbyintf(C[i][j] * 0.001f), 0), 255);";
        QTest::newRow("filter") << "convolution f32" << "float x[K], float w[Q], float y[K - Q + 1]"
                                << "FOR(i, K - Q + 1) FOR(k, Q) y[i] += x[i + k] * w[k];";
        QTest::newRow("convolution into a scalar")
            << "convolution u8 × s8 → s8"
            << "int za, u8 X[2][9][8][8], s8 W[6][3][3][4], int b[6], float scale[6], s8 Y[2][5][8][6]"
            << "FOR(n, 2) FOR(y, 5) FOR(x, 8) FOR(g, 2) FOR(o, 3) { int s = b[3 * g + o];"
               "FOR(r, 3) FOR(t, 3) FOR(c, 4) { int v = 2 * y + r - 1, u = x + t - 1;"
               "if (v < 0 || v >= 9 || u < 0 || u >= 8) continue;"
               "s += W[3 * g + o][r][t][c] * (X[n][v][u][4 * g + c] - za); }"
               "float f = s * scale[3 * g + o] * 0.001f; if (f < 0) f = 0; if (f > 127) f = 127;"
               "Y[n][y][x][3 * g + o] = lrintf(f); }";
        QTest::newRow("groups by division, and a zero point")
            << "convolution u8 × s8 → s32" << "int za, u8 X[1][9][32], s8 W[32][16][3], int b[32], int Y[1][9][32]"
            << "FOR(x, 9) FOR(o, 32) { int s = b[o]; FOR(t, 3) FOR(c, 16) if (x + t > 0 && x + t < 10)"
               "s += (X[0][x + t - 1][o / 16 * 16 + c] - za) * W[o][c][t]; Y[0][x][o] = s; }";
        QTest::newRow("rows without taps")
            << "convolution f32" << "float X[2][4][5][9], float W[3][4][3], float Y[2][3][5][9]"
            << "FOR(n, 2) FOR(o, 3) FOR(y, 5) FOR(x, 9) FOR(c, 4) FOR(t, 3)"
               "Y[n][o][y][x] += (x + t >= 1 && x + t <= 9 ? X[n][c][y][x + t - 1] : 0) * W[o][c][t];";
    }
    void operationsGetALine() {
        QFETCH(QString, operation);
        QFETCH(QString, parameters);
        QFETCH(QString, nest);
        const auto result = run(programFrom(sourceOf(parameters, nest)));
        VERIFY_LINE(result, operation);
    }

    void rowsOfALogGetALine_data() {
        QTest::addColumn<QStringList>("row");
        const auto add = [](const QStringList& row) { QTest::newRow(qPrintable(row.join(' '))) << row; };
        add({"matmul", "s8", "ab", "1x30522:30522x768:1x768"});
        add({"convolution", "bf16", "acdb", "mb7_ic2oc1_ih224oh111kh3sh2dh1ph1_iw224ow111kw3sw2dw1pw1"});
        add({"matmul", "f16", "abdc", "3x1x5x7:1x2x7x4"});
        const QString fused = "bia_f32::blocked:a:f0,attr-post-ops:eltwise_relu";
        for (const QString primitive : {"convolution", "deconvolution"}) {
            const bool gathers = primitive == "convolution";
            const QString w = gathers ? "_iw10ow5kw3sw2dw0pw1" : "_iw5ow10kw3sw2dw0pw1";
            const QString h = gathers ? "_ih8oh4kh3sh1dh1ph0" : "_ih4oh8kh3sh1dh1ph0";
            add({primitive, "f32", "abc", "mb1_ic3oc5" + w});
            add({primitive, "s8", "acb", "mb2_g4ic4oc4" + w, fused});
            add({primitive, "u8", "abcd", "mb2_ic5oc3" + h + w, fused});
            add({primitive, "bf16", "acdeb", "mb2_g2ic4oc6_id3od3kd1sd1dd0pd0" + h + w, fused});
        }
    }
    void rowsOfALogGetALine() {
        QFETCH(QStringList, row);
        const auto field = [&](int at) { return row.value(at, ",").toStdString(); };
        const auto result = run(programOfRow(field(0), field(1), field(2), field(3), field(4)));
        VERIFY_LINE(result, row[0]);
        VERIFY_CONTAINS(QString::fromStdString(result->library->operation), row[1]);
    }

    void examplesGetALine_data() {
        QTest::addColumn<QString>("source");
        QTest::addColumn<QString>("type");
        for (const onednn::Example& example : onednn::examples())
            QTest::newRow(example.name.c_str())
                << example.kernel().source.c_str() << (example.operands == "int8" ? "u8 × s8" : "bf16");
    }
    void examplesGetALine() {
        QFETCH(QString, source);
        QFETCH(QString, type);
        const auto result = run(programFrom(source.toStdString()));
        VERIFY_LINE(result, "");
        VERIFY_CONTAINS(result->library->operation.c_str(), type);
    }

    void narrowTypesAreRunOrWidened() {
        const std::string source = sourceOf(floats, summed("float", "C[i][j] += s;"));
        const Program program = programFrom(source, "precision A bf16; precision B bf16; precision C bf16");
        const auto best = run(program);
        VERIFY_LINE(best, "matmul");
        const auto capped = run(program, "avx2");
        VERIFY_LINE(capped, "matmul f32 × f32 → f32 (for bf16)");
        VERIFY_SAYS(capped, "no fast matmul bf16 × bf16 → bf16");
    }

    void saturatedPairsAreToldOf() {
        const auto result = run(programFrom(sourceOf(bytes, product)), "avx2");
        VERIFY_LINE(result, "matmul u8");
        VERIFY_SAYS(result, "wrong on full-range data");
    }

    void eachJobHasItsOwnCap() {
        const Program program = programOfRow("convolution", "f32", "acb", "mb1_ic16oc16_iw8ow8kw3sw1dw0pw1");
        for (const std::string cap : {"sse41", "avx2"}) {
            const auto result = run(program, cap);
            VERIFY_LINE(result, "convolution");
            QCOMPARE(result->library->isaCap, cap);
            VERIFY_CONTAINS(result->library->implementation.c_str(), cap.c_str());
            QVERIFY(!result->library->usesAmx && !result->library->whyNoAmx.empty());
        }
        const auto unknown = run(program, "avx3");
        QCOMPARE(unknown.failure().kind, Failure::Kind::Input);
        VERIFY_SAYS(unknown, "no instruction set avx3. Its caps are: sse41, avx,");
    }

    void reorderingIsTimedApart() {
        const auto plain = run(programFrom(sourceOf(floats, product)));
        VERIFY_LINE(plain, "matmul");
        QVERIFY(!plain->library->reordering);
        Program program = programOfRow("convolution", "u8", "acb", "mb1_ic16oc16_iw8ow8kw3sw1dw0pw1");
        const auto packed = run(program);
        QVERIFY(packed->library.value().reordering.value().runs >= 3);
        VERIFY_SAYS(packed, "leaves out its reordering of weights");
        program.constants.insert("weights");
        QVERIFY(!outcomeOf(run(program)).contains("leaves out"));
    }

    void theAmxDeviceHasALineEvenIfEmulated() {
        const auto result = bench.measure(programFrom(sourceOf(bytes, product), "constant B; amx i j k"),
                                          {.device = "amx", .budgetSeconds = 0, .library = true});
        VERIFY_LINE(result, "matmul u8");
        QCOMPARE(result->timing.has_value(), !result->emulated);
        QVERIFY(result->library->timing.runs >= 3);
        QCOMPARE(result->products.size(), 1U);
        QVERIFY(!result->emulated || !result->library->usesAmx);
    }

    void theFirstObstacleToAmxIsNamed() {
        runner::onednn::AmxCircumstances facts{.implementation = "jit:avx2",
                                               .whyNotOnMachine = verbatim("there is none"),
                                               .isaCap = "avx2",
                                               .channelsFirst = true};
        const auto why = [&] { return QString::fromStdString(whyNoAmx(facts).text()); };
        QCOMPARE(why(), "there is none");
        facts.whyNotOnMachine = {};
        QCOMPARE(why(), "oneDNN is capped at avx2");
        facts.isaCap = "avx512_core_amx";
        VERIFY_CONTAINS(why(), "does not detect");
        facts.libraryMayUseAmx = true;
        QCOMPARE(why(), "AMX has no f32 instructions");
        facts.asked = Type::F16;
        QCOMPARE(why(), "oneDNN ran f32 in place of f16");
        facts.ran = Type::F16;
        VERIFY_CONTAINS(why(), "channels-first");
        facts.channelsFirst = false;
        VERIFY_CONTAINS(why(), "oneDNN chose jit:avx2");
        facts.implementation = "brg_matmul:avx10_1_512_amx";
        QVERIFY(whyNoAmx(facts).empty());
    }

    void otherKernelsAreToldWhy_data() {
        QTest::addColumn<QString>("parameters");
        QTest::addColumn<QString>("nest");
        const auto row = [](const char* why) -> QTestData& { return QTest::newRow(why); };
        const QString narrow = "u8 A[M][K], s8 B[K][N], s8 C[M][N]";
        row("neither a matrix product") << floats << "FOR(i, M) FOR(j, N) C[i][j] += A[i][j] * B[i][j];";
        row("more than one sum") << floats << product + product;
        row("f64 and f64") << QString(floats).replace("float", "double") << product;
        row("tanhf(s) is not a bias") << floats << summed("float", "C[i][j] = tanhf(s);");
        row("s * s is not a bias") << floats << summed("float", "C[i][j] = s * s;");
        row("is not a bias") << floats << summed("float", "C[i][j] = s > 0 ? s : 1;");
        row("cuts off fractions") << narrow << summed("int", "C[i][j] = fminf(s * 0.01f, 127);");
        row("wrap around") << narrow << summed("int", "C[i][j] = s;");
        row("leaves out terms") << floats << QString(product).replace("C[", "if (k <= j) C[");
        row("once for each cell") << floats << "FOR(i, M) FOR(j, N) if (i < j) C[i][j] = 0;" + product;
        row("one cell of the result") << floats << product + "FOR(i, M) FOR(j, N) C[i][j] += C[0][j];";
        row("zero point i") << bytes << summed("int", "C[i][j] = s;", "(A[i][k] - i) * B[k][j]");
    }
    void otherKernelsAreToldWhy() {
        QFETCH(QString, parameters);
        QFETCH(QString, nest);
        const auto found = device::findLibraryOperation(*programFrom(sourceOf(parameters, nest)).kernel, {});
        QVERIFY(!found);
        VERIFY_CONTAINS(found.failure().message.text().c_str(), QTest::currentDataTag());
    }

    void anEpilogueHasALimit() {
        const auto withPairs = [&](int count) {
            const QString pairs = QString("s = fminf(s, 90); s += 1;").repeated(count);
            return run(programFrom(sourceOf(floats, summed("float", pairs + "C[i][j] = s;"))));
        };
        const auto longest = withPairs(16);
        VERIFY_LINE(longest, "matmul");
        VERIFY_SAYS(withPairs(17), "fuses at most 32 operations");
    }

    void aLookalikeGetsNoTime() {
        // The limit is reached with parts of the sum, and oneDNN would apply it to the whole.
        const auto result = run(
            programFrom(sourceOf("float A[Q][M][K], float B[Q][K][N], float C[M][N]",
                                 "FOR(q, Q)" + summed("float", "C[i][j] += fmaxf(s, 0);", "A[q][i][k] * B[q][k][j]"))));
        QVERIFY(result->verified && !result->library);
        VERIFY_CONTAINS(result->whyNoLibrary.text().c_str(), "oneDNN was not timed");
        QCOMPARE(result->notes.back().text(), result->whyNoLibrary.text());
    }
};

LOOPSCOPE_SUITE(LibraryLineTest)
#include "library_line_test.moc"
