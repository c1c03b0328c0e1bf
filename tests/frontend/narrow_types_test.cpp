// Kernels that declare __bf16, _Float16 or __fp16. The suite accepted_c holds programs/narrow.c against gcc's _Float16.
#include "cache/footprint.h"
#include "cli/programs.h"
#include "device/device_suite.h"
#include "device/jobs.h"
#include "device/npy.h"
#include "emit/emit.h"
#include "runner/narrow.h"
#include "runner/test_data.h"

#include <QStandardPaths>
#include <bit>
#include <cmath>
#include <cstring>

using namespace loopscope;
using namespace loopscope::test;

namespace {

const std::string programs = "tests/frontend/programs";

std::string nest(const std::string& parameters, const std::string& loops) {
    return "#include <string.h>\nvoid nest(" + parameters + ") {\n" + loops + "\n}\n";
}

std::string matmul(const std::string& inputs, const std::string& output) {
    return nest("int n, int m, int p, const " + inputs + " A[n][p], const " + inputs + " B[p][m], " + output +
                    " C[n][m]",
                "for (int i = 0; i < n; i++) for (int j = 0; j < m; j++) for (int k = 0; k < p; k++)"
                "C[i][j] += A[i][k] * B[k][j];");
}

std::string copy(const std::string& from, const std::string& to) {
    return nest("int n, " + from + " A[n], " + to + " B[n]", "for (int i = 0; i < n; i++) B[i] = A[i];");
}

std::string programWithBf16() {
    return QString::fromStdString(readTextFile(programs + "/narrow.c")->text)
        .replace("typedef _Float16", "typedef __bf16")
        .toStdString();
}

/// Those that main calls.
std::vector<std::string> kernelsIn(const std::string& path, const std::string& text) {
    std::vector<std::string> names;
    for (const NestCandidate& each : listNests(path, text))
        if (counterOf(each.function) != "main")
            names.push_back(each.function);
    return names;
}

struct Case {
    const char* name;
    std::string source;
    std::string steps;
    QString devices = "cpu oclgrind llvmpipe";
};

std::vector<Case> cases() {
    const std::string tile = "tile i=2 j=8; stage C at j_o; reorder k i_i j_i; unroll i_i; vectorize j_i 8;";
    const std::string scalars = nest("int n, __bf16 alpha, _Float16 beta, __fp16 *x, _Float16 *total",
                                     "for (int i = 0; i < n; i++) *total += alpha * x[i] + beta * 0.1f16;");
    const std::string casts = nest("int n, float A[n], float B[n]",
                                   "for (int i = 0; i < n; i++) B[i] = (__bf16)(A[i] * 3) * 0.3f + (_Float16)A[i];");
    const std::string flat =
        nest("int n, int m, int lda, const __bf16 *A, _Float16 *B",
             "for (int i = 0; i < n; i++) for (int j = 0; j < m; j++) B[i * lda + j] += A[i * lda + j] * 0.3f;");
    const QString all = "cpu oclgrind llvmpipe pocl";
    return {
        {"bf16 inputs", matmul("__bf16", "float"), "", all},
        {"f16 throughout", matmul("_Float16", "_Float16"), "", all},
        {"register tile", matmul("__fp16", "__bf16"), tile, all},
        {"layouts", matmul("_Float16", "__bf16"), "layout B 1 0; layout C 0 1 pad 3; prefetch A at k 2"},
        {"images", matmul("_Float16", "_Float16"), "storage B image; storage C image", "oclgrind llvmpipe pocl"},
        {"scalars", scalars, ""},
        {"reordered total", scalars, "allow reassociate; vectorize i 8", "cpu"},
        {"shared sums", matmul("_Float16", "_Float16"), "allow reassociate; reorder k i j; parallel k", "cpu"},
        {"casts", casts, "vectorize i 4", all},
        {"half to half", copy("_Float16", "_Float16"), "vectorize i 4"},
        {"half to bf16", copy("_Float16", "__bf16"), "vectorize i 4"},
        {"leading dimension", flat, "vectorize j 4", "cpu"},
        {"subscript",
         nest("int n, __bf16 X[n], float A[n], float B[n]", "for (int i = 0; i < n; i++) B[i] = A[(int)X[i]];"), "",
         "cpu"},
    };
}

} // namespace

class NarrowTypesTest : public DeviceSuite {
    Q_OBJECT

    static QString errorOf(const std::string& source) {
        const auto kernel = readKernel("kernel.c", source);
        return kernel ? "accepted" : QString::fromStdString(kernel.failure().text());
    }

    static std::string widening(const std::string& helper, const std::string& statement = "y[i] = f(x[i]);") {
        return "float f(unsigned short h) {" + helper + "}\n" +
               nest("int n, unsigned short *x, float *y", "for (int i = 0; i < n; i++) " + statement);
    }

private slots:
    void bitsAgreeWithRounding() {
        for (const Type type : {Type::F16, Type::BF16}) {
            for (int bits = 0; bits <= 0xffff; ++bits) {
                const float value = runner::valueOfBits(type, bits);
                QVERIFY(std::isnan(value) ? std::isnan(runner::valueOfBits(type, runner::bitsOf(type, value)))
                                          : runner::bitsOf(type, value) == bits);
                // The tie with the next number, and its two neighbours.
                const float tie = value + (runner::valueOfBits(type, bits + 1) - value) / 2;
                for (const float near : {tie, std::nextafter(tie, 0.0F), std::nextafter(tie, 2 * tie)})
                    QVERIFY(!std::isfinite(near) ||
                            static_cast<double>(runner::valueOfBits(type, runner::bitsOf(type, near))) ==
                                runner::roundedTo(type, static_cast<double>(near)));
            }
        }
        QCOMPARE(runner::bitsOf(Type::F16, 1.0F), 0x3c00);
        QCOMPARE(runner::bitsOf(Type::F16, -65520.0F), 0xfc00);
        QCOMPARE(runner::bitsOf(Type::BF16, 1.0F), 0x3f80);
    }

    void resultsAreVerified_data() {
        QTest::addColumn<QString>("device");
        QTest::addColumn<int>("index");
        for (const QString device : {"cpu", "oclgrind", "llvmpipe", "pocl"})
            for (int index = -1; const Case& each : cases())
                if (++index; each.devices.contains(device))
                    QTest::addRow("%s %s", qPrintable(device), each.name) << device << index;
    }

    void resultsAreVerified() {
        QFETCH(const QString, device);
        QFETCH(const int, index);
        USE_DEVICE(device);
        const Case each = cases().at(index);
        const Program program = programFrom(each.source, each.steps);
        const auto result = run(program);
        VERIFY_SAYS(result, "verified");
        QVERIFY(!outcomeOf(result).contains("inexact"));
        QVERIFY(result->errors.empty());
    }

    void aStepCanNarrowFurtherArrays() {
        USE_DEVICE("cpu");
        const auto result = run(programFrom(matmul("_Float16", "float"), "precision C f16 arithmetic"));
        VERIFY_SAYS(result, "verified");
        VERIFY_SAYS(result, "The result is inexact");
        QVERIFY(result->errors.at(0).largest > 0);
        VERIFY_CONTAINS(tryProgram(matmul("__bf16", "float"), "precision A f16").failure().text().c_str(),
                        "A is declared in bf16");
        VERIFY_CONTAINS(tryProgram(matmul("__bf16", "float"), "storage A image").failure().text().c_str(),
                        "no image has bf16");
    }

    void wrongCodeIsCaught() {
        const auto tampered = [](const std::string& from, const std::string& to) {
            std::vector<Message> notes;
            runner::Job job = device::jobFor(programFrom(copy("float", "__bf16")), {.id = "cpu"},
                                             {.sizes = {{"n", 50}}, .budgetSeconds = 0}, notes);
            job.source.replace(job.source.rfind(from), from.size(), to);
            device::Connection connection;
            return measure(connection, job);
        };
        VERIFY_SAYS(tampered("+ 0x7fff + (bits >> 16 & 1)", ""), "rejected");
        const std::string call = "loopscope_kernel(n, ";
        const std::string cells = "((short *)loopscope_arguments[2])";
        VERIFY_SAYS(tampered(call, cells + "[n] = 0; " + call), "reached past the end of B");
        VERIFY_SAYS(tampered(call, cells + "[-1] = 0; " + call), "wrote outside B");
    }

    void aLostTermOfAReorderedSumIsCaught() {
        USE_DEVICE("cpu");
        Program program = programFrom(matmul("__bf16", "__bf16"), "allow reassociate");
        program.body[0].body[0].body[0].body[0].leaf.domain.push_back(compare(Op::Ne, named("k"), integer(2)));
        VERIFY_SAYS(run(program), "rejected");
    }

    void cellsCountAsTwoBytes() {
        const Program program = programFrom(copy("__bf16", "_Float16"));
        QCOMPARE(footprints(program, {{"n", 1024}}, *parseCaches("32K:8:64"))->front().whole.bytes, 4096);
        for (const char* device : {"cpu", "llvmpipe"}) {
            USE_DEVICE(device);
            const DispatchTime dispatch = run(program, {.sizes = {{"n", 1024}}})->dispatches.at(0);
            QCOMPARE(dispatch.bytes, 4096);
            QCOMPARE(dispatch.trafficBytes.value_or(4096), 4096);
        }
    }

    void filesOfHalvesAreRead() {
        USE_DEVICE("cpu");
        const std::array<std::uint16_t, 3> halves{0x3c01, 0x8001, 0x7bff};
        const auto* bytes = reinterpret_cast<const std::uint8_t*>(halves.data());
        device::writeNpy(file("A.npy"), Type::F16, {3}, {bytes, bytes + sizeof halves});
        VERIFY_SAYS(run(programFrom(copy("_Float16", "__bf16")),
                        {.sizes = {{"n", 3}}, .inputs = {{"A", file("A.npy")}}, .dumpFolder = file("dump")}),
                    "verified");
        const std::string dumped = runner::contentsOf(file("dump/A.in.npy"));
        QCOMPARE(dumped, runner::contentsOf(file("A.npy")));
        std::array<float, 3> got{};
        std::memcpy(got.data(), device::readNpy(file("dump/B.out.npy"), {}, {3}).data(), sizeof got);
        QVERIFY((got == std::array{1.0F, -0x1p-24F, 65536.0F}));
    }

    void signedBytesReachTheirWholeRange() {
        const runner::Job job{.arguments = {{.name = "A", .type = Type::I8, .extents = {integer(10000)}}}};
        const runner::Arrays inputs = runner::makeInputs(job, {}, runner::DataKind::Coarse, false);
        QCOMPARE(std::ranges::min(inputs[0].as<std::int8_t>()), -128);
        QCOMPARE(std::ranges::max(inputs[0].as<std::int8_t>()), 127);
    }

    void bf16KernelsRunVerified() {
        USE_DEVICE("cpu");
        const std::string path = programs + "/narrow.c";
        const std::string text = programWithBf16();
        QCOMPARE(kernelsIn(path, text).size(), 10);
        for (const std::string& name : kernelsIn(path, text))
            VERIFY_SAYS(run(programOf(*readKernel(path, text, {.function = name})), {.compilerFlags = {"-O0"}}),
                        "verified");
    }

    void emittedCodeMatchesARealBf16() {
        if (QStandardPaths::findExecutable("clang-19").isEmpty())
            QSKIP("clang is not installed.");
        const auto outputOf = [](const std::string& text) {
            // gcc 12's run-time library lacks what clang calls to round.
            const char* rounding =
                "__bf16 __truncsfbf2(float x) { union { float x; unsigned bits; __bf16 half[2]; } u = {x};"
                "u.bits += 0x7fff + (u.bits >> 16 & 1); return u.half[1]; }";
            const Scratch scratch;
            const Outcome built =
                runProgram("clang-19",
                           {"-O0", "-ffp-contract=off", "-I", programs.c_str(), scratch.write("narrow.c", text.c_str()),
                            scratch.write("rounding.c", rounding), "-o", scratch.path("program")});
            return built.status == 0 ? runProgram(scratch.path("program"), {}).out : built.errors.toUtf8();
        };
        const std::string path = programs + "/narrow.c";
        std::string text = programWithBf16();
        const QByteArray expected = outputOf(text);
        QVERIFY2(expected.contains("bits_in_integers(n, m, (void*)bytes[0]"), expected);
        for (const std::string& name : kernelsIn(path, text))
            text = emitCpu(programOf(*readKernel(path, text, {.function = name})))->file.text;
        QCOMPARE(outputOf(text).split('\n'), expected.split('\n'));
    }

    void helpersAreKnownByWhatTheyDo() {
        for (const char* helper : {"unsigned u = h << 16; return *(float *)&u;",
                                   "union { float f; unsigned u; } v; v.u = (unsigned)h << 16; return v.f;",
                                   "union { float f; unsigned u; } v = {.u = h << 16}; return v.f;"})
            QCOMPARE((*readKernel("kernel.c", widening(helper)))->find("x")->storedAs, Type::BF16);
        for (const char* helper :
             {"unsigned u = h << 15; return *(float *)&u;", "unsigned u = h << 16; u ^= 1; return *(float *)&u;",
              "unsigned short u = h << 16; return *(float *)&u;",
              "union { float f; unsigned u; } v = {h << 16}; return v.f;"})
            VERIFY_CONTAINS(errorOf(widening(helper)), "declare them as __bf16");
        QVERIFY(!(*readKernel("kernel.c", widening("return h << 16;")))->find("x")->storedAs);
        for (const char* statement : {"y[i] = f(x[i]) + x[i];", "{ y[i] = f(x[i]); x[i] = 0; }",
                                      "{ y[i] = f(x[i]); memset(x, 0, sizeof *x); }"})
            VERIFY_CONTAINS(errorOf(widening("unsigned u = h << 16; return *(float *)&u;", statement)),
                            "x holds the bits of bf16");
    }

    void whatCannotBeFollowedIsNamed() {
        const auto inLoop = [](const std::string& statement) {
            return nest("int n, __bf16 *x, _Float16 *y, float *z", "for (int i = 0; i < n; i++) " + statement);
        };
        VERIFY_CONTAINS(errorOf(inLoop("z[i] = ((_Float16 *)x)[i];")), "converted to another type");
        VERIFY_CONTAINS(errorOf(inLoop("memcpy(y + i, x + i, sizeof *x);")), "rows of one type");
        VERIFY_CONTAINS(errorOf(inLoop("memset(x + i, 0, 2);")), "with sizeof");
        VERIFY_CONTAINS((*readKernel("kernel.c", inLoop("y[i] = z[i] * 0.3;")))->note.text().c_str(),
                        "a double is rounded to float");
        QVERIFY((*readKernel("kernel.c", inLoop("y[i] = 0.3;")))->note.empty());
    }
};

LOOPSCOPE_SUITE(NarrowTypesTest)
#include "narrow_types_test.moc"
