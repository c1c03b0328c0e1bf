// The emitted file of `amx` and `dot`, built as a user would: on the software model, on its fallback, on this
// machine's own instructions, and with the compiler's real tile instructions caught one by one.

#include "emit/drop_in.h"
#include "emit/emit.h"
#include "runner/amx_probe.h"
#include "runner/instruction_model.h"
#include "runner/processor.h"
#include "support/programs.h"
#include "support/suite.h"

#include <QStandardPaths>
#include <fmt/format.h>

using namespace loopscope;
using namespace loopscope::test;

namespace {

/// The arrays' rows are longer than the product's, and the weights are padded along k as a convolution's are.
constexpr const char* product = R"(
void kernel(int n, int m, int p, TA A[70][140], TB B[2][140][70], TC C[70][70]) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++)
      for (int t = 0; t < 2; t++)
        for (int k = 0; k < p; k++)
          if (i - t >= 0) C[i][j] += A[i - t][k] * B[t][k][j];
}
)";

/// Floats outside the product are NaN, and one weight that row 0 skips is infinite. Bytes are mostly at their limits.
constexpr const char* driver = R"(
static TA A[70][140]; static TB B[2][140][70]; static TC wanted[70][70], got[70][70];
static unsigned state = 1;
static float next(int used) {
  const int bits = (int)((state = state * 1103515245 + 12345) >> 16), limits[] = {-128, 127, -1, bits % 256 - 128};
  return (TA)0.5 == 0 ? (float)limits[bits >> 8 & 3] : used ? (float)(bits % 9 - 4) : __builtin_nanf("");
}
#define CELL(type, used) ((TA)0.5 == 0 ? (type)(int)next(used) : (type)next(used))
int main(void) {
  static const int sizes[][3] = {{1, 1, 1}, {16, 16, 32}, {17, 33, 3}, {31, 15, 67}, {33, 65, 129}, {64, 64, 128}};
  if (!(BEFORE)) return 2;
  for (int run = 0; run < 6; run++) {
    const int n = sizes[run][0], m = sizes[run][1], p = sizes[run][2];
    for (int x = 0; x < 70; x++) {
      for (int k = 0; k < 140; k++)
        A[x][k] = CELL(TA, x < n && k < p), B[0][k][x] = CELL(TB, x < m && k < p), B[1][k][x] = CELL(TB, x < m && k < p);
      for (int j = 0; j < 70; j++) wanted[x][j] = got[x][j] = CELL(TC, 1);
    }
    if ((TA)0.5 != 0) B[1][0][0] = (TB)(1e30f * (float)(run % 2) * 1e30f);
    original(n, m, p, A, B, wanted);
    kernel(n, m, p, A, B, got);
    for (int i = 0; i < 70; i++)
      for (int j = 0; j < 70; j++)
        if (got[i][j] != wanted[i][j] && !(__builtin_isnan((float)got[i][j]) && __builtin_isnan((float)wanted[i][j])))
          return __builtin_printf("C[%d][%d] differs in run %d\n", i, j, run);
  }
  return !(AFTER);
}
)";

const QStringList strictFlags{"-O2", "-Wall", "-Wextra", "-Wshadow", "-fopenmp"};

/// A whole program. `types` are those of A and B, such as "us", or "ff" for bf16.
std::string programFor(const QString& types, const std::string& step, const char* before = "1",
                       const char* after = "1") {
    const auto typeOf = [](QChar letter) {
        return letter == 'f' ? "float" : letter == 'u' ? "unsigned char" : "signed char";
    };
    const std::string source = fmt::format("typedef {} TA;\ntypedef {} TB;\ntypedef {} TC;\n{}", typeOf(types[0]),
                                           typeOf(types[1]), types == "ff" ? "float" : "int", product);
    const Program program = programFrom(source, (types == "ff" ? "precision A bf16; precision B bf16; " : "") + step);
    return fmt::format("{}#define kernel original\n{}#undef kernel\n#define BEFORE {}\n#define AFTER {}\n{}",
                       emitCpu(program)->file.text, product, before, after, driver);
}

bool hardwareHas(const QString& step, const QString& types) {
    const DotSupport dots = runner::dotSupport();
    return step.startsWith("amx")     ? runner::probeAmx().works
           : step.endsWith("avx512")  ? (types == "ff" ? dots.avx512Bf16 : dots.avx512Vnni)
           : step.endsWith("avxvnni") ? dots.avxVnni
                                      : runner::widestVectorBytes() >= 32;
}

} // namespace

#define VERIFY_RUNS(...)                                                                                               \
    const std::string fault = faultOfRunning(__VA_ARGS__);                                                             \
    QVERIFY2(fault.empty(), fault.c_str())

class AmxCodeTest : public QObject {
    Q_OBJECT

    static void addAllProducts() {
        QTest::addColumn<QString>("step");
        QTest::addColumn<QString>("types");
        for (const QString step : {"amx i j k", "dot k with avx512", "dot k with avxvnni", "dot k with avx2"})
            for (const QString types : {"ss", "su", "us", "uu", "ff"})
                if (types != "ff" || !step.endsWith("vnni"))
                    QTest::newRow(qPrintable(step + " " + types)) << step << types;
    }

private slots:
    void onTheModel_data() { addAllProducts(); }
    void onTheModel() {
        QFETCH(QString, step);
        QFETCH(QString, types);
        VERIFY_RUNS(
            {runner::withInstructionModel(programFor(types, step.toStdString(), "1", "!loopscope_model_fault"))},
            {"-O1", "-w", "-fopenmp", "-fsanitize=address"});
    }

    void onTheHardware_data() { addAllProducts(); }
    void onTheHardware() {
        QFETCH(QString, step);
        QFETCH(QString, types);
        if (!hardwareHas(step, types))
            QSKIP("This processor lacks the instructions, so they have only run on the software model.");
        VERIFY_RUNS({programFor(types, step.toStdString())}, strictFlags);
    }

    void anyProcessorRunsIt_data() {
        QTest::addColumn<QString>("step");
        QTest::addColumn<QString>("types");
        QTest::addColumn<QString>("flag");
        QTest::newRow("as it is") << "amx i j k; parallel i" << "ss" << "-std=c11";
        QTest::newRow("as C++") << "dot k with avx512" << "ff" << "-xc++";
        QTest::newRow("VNNI") << "dot k with avx512" << "uu" << "-std=gnu99";
        QTest::newRow("AVX-VNNI") << "dot k with avxvnni" << "ss" << "-O3";
        QTest::newRow("no instructions") << "amx i j k" << "ff" << "-DLOOPSCOPE_X86=0";
        QTest::newRow("no vectors") << "dot k" << "us" << "-DLOOPSCOPE_X86=0";
    }
    void anyProcessorRunsIt() {
        QFETCH(QString, step);
        QFETCH(QString, types);
        QFETCH(QString, flag);
        if (runner::probeAmx().faults)
            QSKIP("This processor advertises AMX and faults on it.");
        VERIFY_RUNS({programFor(types, step.toStdString())}, strictFlags + QStringList(flag));
    }

    void realTileInstructionsAreRight_data() {
        QTest::addColumn<QString>("compiler");
        QTest::addColumn<QString>("step");
        QTest::addColumn<QString>("types");
        for (const QString compiler : {"gcc", "clang-19"}) {
            QTest::newRow(qPrintable(compiler + " bf16")) << compiler << "amx i j k" << "ff";
            QTest::newRow(qPrintable(compiler + " int8")) << compiler << "amx i j k block 1 3" << "us";
            QTest::newRow(qPrintable(compiler + " native")) << compiler << "tile i=32 j=32; amx i_i j_i k" << "su";
        }
    }
    void realTileInstructionsAreRight() {
        QFETCH(QString, compiler);
        QFETCH(QString, step);
        QFETCH(QString, types);
        if (QSysInfo::currentCpuArchitecture() != "x86_64" ||
            runner::probeAmx().whyNot.text() != "this processor has no AMX")
            QSKIP("Tile instructions fault only on an x86-64 processor without AMX.");
        if (QStandardPaths::findExecutable(compiler).isEmpty())
            QSKIP("The compiler is not installed.");
        const std::string claim = "#include <immintrin.h>\n#define LOOPSCOPE_X86 1\n"
                                  "#define LOOPSCOPE_TARGET(features) __attribute__((target(features)))\n"
                                  "#define loopscope_cpu_has(...) 1\n#define loopscope_request_tiles() 1\n"
                                  "extern long trapped_products; extern const char *loopscope_model_fault;\n"
                                  "int trap_tiles(void);\n";
        VERIFY_RUNS({claim + programFor(types, step.toStdString(), "trap_tiles()",
                                        "*(volatile long *)&trapped_products > 0 && !loopscope_model_fault"),
                     runner::withInstructionModel(readTextFile("tests/emit/amx_trap.c")->text)},
                    {types == "su" ? "-O3" : "-O2", "-w", "-D_GNU_SOURCE"}, compiler);
    }

    void theModelEnforcesTheRules_data() {
        QTest::addColumn<std::string>("misuse");
        QTest::addColumn<std::string>("rule");
        const auto row = [](const std::string& misuse, const char* rule) {
            QTest::newRow(rule) << misuse << std::string(rule);
        };
        row("loopscope_model_permitted = 0; LOAD; _tile_zero(0);", "ask for permission");
        row("LOAD; _tile_release(); _tile_zero(0);", "load a configuration");
        row("c[48] = 17; LOAD;", "at most 16 rows");
        row("c[0] = 2; LOAD;", "palette");
        row("LOAD; _tile_zero(3);", "has to be configured");
        row("LOAD; _tile_dpbssd(0, 1, 1);", "three different tiles");
        row("c[49] = 8; LOAD; _tile_dpbssd(0, 1, 2);", "as many rows");
        row("c[20] = 32; LOAD; _tile_dpbusd(0, 1, 2);", "as many columns");
        row("c[50] = 8; LOAD; _tile_dpbf16ps(0, 1, 2);", "a row for each word");
    }
    void theModelEnforcesTheRules() {
        QFETCH(std::string, misuse);
        QFETCH(std::string, rule);
        VERIFY_RUNS({runner::withInstructionModel(
                        fmt::format("#define LOAD _tile_loadconfig(c)\nint main(void) {{ loopscope_request_tiles();\n"
                                    "unsigned char c[64] = {{1, [16] = 64, [18] = 64, [20] = 64, [48] = 16, 16, 16}};\n"
                                    "LOAD; _tile_dpbssd(0, 1, 2); if (loopscope_model_fault) return 2;\n"
                                    "{} return !__builtin_strstr(loopscope_model_fault, \"{}\"); }}",
                                    misuse, rule))},
                    {"-w"});
    }

    void theModelFlushesDenormals() {
        VERIFY_RUNS({runner::withInstructionModel(R"(int main(void) {
  unsigned char c[64] = {1, [16] = 4, [18] = 4, [20] = 4, [48] = 1, 1, 1};
  unsigned short a[] = {0x0040, 0x3fc0}, b[] = {0x7f00, 0xc000}; /* a denormal and 1.5; 2^127 and -2 */
  float sum;
  loopscope_request_tiles(), _tile_loadconfig(c), _tile_loadd(1, a, 4), _tile_loadd(2, b, 4);
  _tile_dpbf16ps(0, 1, 2), _tile_stored(0, &sum, 4);
  return sum != -3;
})")},
                    {"-w"});
    }

    /// One product is beyond the largest float, and one below the smallest, but both sums are in range.
    void theModelFusesItsProducts() {
        VERIFY_RUNS({runner::withInstructionModel(R"(int main(void) {
  unsigned char c[64] = {1, [16] = 4, [18] = 8, [20] = 4, [48] = 2, 2, 2};
  unsigned a[2][2] = {{0xff00, 0x7f00}, {0x0080, 0x0081}}, large[] = {0x3fc0, 0x4000}, small[] = {0x3f80, 0x3380};
  float sums[2][2];
  loopscope_request_tiles(), _tile_loadconfig(c), _tile_loadd(1, a, 8);
  _tile_loadd(2, large, 4), _tile_dpbf16ps(0, 1, 2), _tile_stored(0, sums[0], 4), _tile_zero(0);
  _tile_loadd(2, small, 4), _tile_dpbf16ps(0, 1, 2), _tile_stored(0, sums[1], 4);
  return (sums[0][0] != 0x1p126f) + 2 * (sums[1][1] != 0x1.000002p-126f);
})")},
                    {"-w", "-ffp-contract=off"});
    }

    /// `vdpbf16ps` rounds and flushes each term as the tiles do, so it can judge the model's arithmetic.
    void theModelRoundsAsTheHardware() {
        if (!runner::dotSupport().avx512Bf16)
            QSKIP("This processor has no bf16 instructions.");
        const std::string dot =
            "(void *sums, const __m512i *a, const __m512i *b) {\n"
            "  typedef float floats __attribute__((vector_size(64), may_alias));\n"
            "  *(floats *)sums = _mm512_dpbf16_ps(*(floats *)sums, (__m512bh)*a, (__m512bh)*b);\n}\n";
        VERIFY_RUNS({runner::withInstructionModel("void modelled" + dot),
                     "#include <immintrin.h>\n__attribute__((target(\"avx512bf16\"))) void real" + dot + R"(
void modelled(void *, const __m512i *, const __m512i *);
int main(void) {
  union { __m512i all; unsigned bits[16]; float value[16]; } a, b, wanted, got;
  for (int round = 0; round < 100000; round++) {
    for (int at = 0; at < 16; at++)
      a.bits[at] = mrand48(), b.bits[at] = mrand48(), wanted.bits[at] = got.bits[at] = mrand48();
    real(&wanted, &a.all, &b.all), modelled(&got, &a.all, &b.all);
    for (int at = 0; at < 16; at++)
      if (got.bits[at] != wanted.bits[at] && !(__builtin_isnan(got.value[at]) && __builtin_isnan(wanted.value[at])))
        return __builtin_printf("%x and %x give %a, not %a\n", a.bits[at], b.bits[at], got.value[at], wanted.value[at]);
  }
})"},
                    {"-O1", "-w", "-D_GNU_SOURCE"});
    }

    /// A virtual machine can hide either type's instructions.
    void noTileIsUsedUnconfigured() {
        const Program program = programFrom(R"(
void both(int n, const float A[n][n], const float B[n][n], float C[n][n], const signed char P[n][n],
          const signed char Q[n][n], int R[n][n]) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++) {
      for (int k = 0; k < n; k++) C[i][j] += A[i][k] * B[k][j];
      for (int l = 0; l < n; l++) R[i][j] += P[i][l] * Q[l][j];
    }
})",
                                            "precision A bf16; precision B bf16; amx i j k; amx i j l");
        VERIFY_RUNS({runner::withInstructionModel(
                        "#undef loopscope_cpu_has\n#define loopscope_cpu_has(leaf, sub, at, bits, state) "
                        "!((bits) & 1u << 22)\n" +
                        emitCpu(program)->file.text + R"(
int main(void) {
  float a[1][1] = {3}, c[1][1] = {0}; signed char p[1][1] = {2}; int r[1][1] = {0};
  both(1, a, a, c, p, p, r);
  return loopscope_model_fault || **c != 9 || **r != 4;
})")},
                    {"-w"});
    }

    /// Changing the weights behind the kernel's back tells when they are packed.
    void constantsArePackedOnce() {
        const Program program = programFrom(caseKernel("matmul_int8"), "constant B; dot k");
        VERIFY_RUNS({emitCpu(program)->file.text + R"(
static signed char A[4] = {1, 1, 1, 1}, B[4] = {2, 2, 2, 2}, other[4] = {7};
static int first(int n, int p, signed char *weights) {
  int C[4] = {0};
  matmul_int8(n, 1, p, (void *)A, (void *)weights, (void *)C);
  return C[0];
}
int main(void) {
  if (first(0, 1, B) != 0 || first(1, 1, B) != 2) return 1;
  B[0] = 5;
  if (first(1, 1, B) != 2 || first(3, 1, B) != 2) return 2;
  return first(1, 2, B) != 7 || first(1, 1, other) != 7 || first(1, 1, B) != 5;
})"},
                    strictFlags);
    }
};

LOOPSCOPE_SUITE(AmxCodeTest)
#include "amx_code_test.moc"
