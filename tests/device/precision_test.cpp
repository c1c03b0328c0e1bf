// `precision`: every device rounds alike, the error is reported, and wrong code is still caught.
#include "cache/footprint.h"
#include "device/device_suite.h"
#include "device/jobs.h"
#include "device/npy.h"
#include "emit/emit.h"
#include "runner/narrow.h"

#include <QProcess>
#include <QStandardPaths>
#include <cmath>
#include <cstring>

using namespace loopscope;
using namespace loopscope::test;

namespace {

struct Case {
    const char* name;
    std::string source;
    std::string steps;
    QString devices = "cpu oclgrind llvmpipe";
};

std::string nest(const std::string& parameters, const std::string& loops) {
    return "#include <math.h>\nvoid nest(" + parameters + ") {\n" + loops + "\n}\n";
}

std::vector<Case> cases() {
    const std::string matmul = caseKernel("matmul");
    const std::string tile = "tile i=2 j=8; stage C at j_o; reorder k i_i j_i; unroll i_i; vectorize j_i 8;";
    const std::string temporaries =
        nest("int n, float A[n], float B[n]", "float T[n]; for (int i = 0; i < n; i++) T[i] = A[i] * 0.3f;"
                                              "for (int i = 0; i < n; i++) { float t = T[n - 1 - i] * 0.7f + T[i];"
                                              "B[i] = t > 0.1f ? t * A[i] : 1; }");
    const std::string sums = nest("int n, int m, float A[n][m], float S[m]",
                                  "for (int i = 0; i < n; i++) for (int j = 0; j < m; j++) S[j] += A[i][j];");
    const QString all = "cpu oclgrind llvmpipe pocl";
    return {
        {"read", matmul, "precision A f16; precision B bf16", all},
        {"written", matmul, "precision C f16"},
        {"register tile", matmul, tile + "precision B f16; precision C bf16", all},
        {"half tile", matmul, tile + "precision A bf16; precision C f16; layout C 0 1 pad 3"},
        {"temporaries", temporaries, "precision T f16; precision t bf16; vectorize i 4; vectorize i@2 4", all},
        {"jammed temporary", temporaries, "precision t f16; jam i@2 2"},
        {"double", nest("int n, double A[n], double B[n]", "for (int i = 0; i < n; i++) B[i] += A[i] * 0.3;"),
         "precision A f16; precision B bf16; vectorize i 4"},
        {"under a condition",
         nest("int n, float A[n], float B[n]", "for (int i = 0; i < n; i++) if (A[i] > 0) B[i] = A[i] * 0.3f;"),
         "precision B f16; vectorize i 4"},
        {"math", nest("int n, float A[n], float B[n]", "for (int i = 0; i < n; i++) B[i] = tanhf(A[i]);"),
         "precision B bf16", all},
        {"shared sums", sums, "allow reassociate; parallel i; precision S f16", "cpu"},
        {"bf16 arithmetic", matmul, tile + "precision A bf16 arithmetic"},
        {"f16 arithmetic", matmul, tile + "precision A f16 arithmetic; precision B f16; precision C f16 arithmetic",
         "cpu llvmpipe"},
        {"scalar f16 arithmetic", temporaries, "precision T f16 arithmetic; precision t f16 arithmetic",
         "cpu llvmpipe"},
    };
}

/// Where rounding is hardest: ties, denormals, the greatest half and what lies beyond.
constexpr std::array hardValues{
    1 + 0x1p-11F, 1 + 0x3p-11F, 1 + 0x1.002p-11F, 1 + 0x1p-8F, -1 - 0x3p-8F, 0x1p-25F, 0x1.002p-25F, 0x3p-25F,
    0x1.ffcp-15F, -0.0F,        65504.0F,         65519.0F,    -65520.0F,    1e9F,     0.1F,         -1e-6F,
    3.0F,         1e-30F,       0x1.ffep-3F,      2049.0F,     2051.0F,      0.3F,     7.7F};

} // namespace

class PrecisionTest : public DeviceSuite {
    Q_OBJECT

    static Program copy(const std::string& steps) {
        return programFrom(nest("int n, float A[n], float B[n]", "for (int i = 0; i < n; i++) B[i] = A[i];"), steps);
    }

    MeasureOptions withHardValues() const {
        const auto* bytes = reinterpret_cast<const std::uint8_t*>(hardValues.data());
        device::writeNpy(file("A.npy"), Type::F32, {hardValues.size()}, {bytes, bytes + sizeof hardValues});
        return {.sizes = {{"n", hardValues.size()}}, .inputs = {{"A", file("A.npy")}}, .dumpFolder = file("dump")};
    }

private slots:
    void cleanup() { qunsetenv("LOOPSCOPE_CC"); }

    void roundingIsToNearestEven() {
        using runner::roundedTo;
        QCOMPARE(roundedTo(Type::F16, 2049), 2048.0);
        QCOMPARE(roundedTo(Type::F16, 2051), 2052.0);
        QCOMPARE(roundedTo(Type::F16, 65519), 65504.0);
        QVERIFY(std::isinf(roundedTo(Type::F16, 65520)));
        QVERIFY(roundedTo(Type::F16, 0x1p-25) == 0 && roundedTo(Type::F16, 0x3p-25) == 0x1p-23);
        QCOMPARE(roundedTo(Type::BF16, 257), 256.0);
        QCOMPARE(roundedTo(Type::BF16, 259), 260.0);
    }

    void resultsMatchTheRoundedOriginal_data() {
        QTest::addColumn<QString>("device");
        QTest::addColumn<int>("index");
        for (const QString device : {"cpu", "oclgrind", "llvmpipe", "pocl"})
            for (int index = -1; const Case& each : cases())
                if (++index; each.devices.contains(device))
                    QTest::addRow("%s %s", qPrintable(device), each.name) << device << index;
    }

    void resultsMatchTheRoundedOriginal() {
        QFETCH(const QString, device);
        QFETCH(const int, index);
        USE_DEVICE(device);
        const Case each = cases().at(index);
        const auto result = run(programFrom(each.source, each.steps));
        VERIFY_SAYS(result, "verified");
        VERIFY_SAYS(result, "The result is inexact");
        QCOMPARE(result->errors.size(), 1);
        const PrecisionError& error = result->errors.front();
        QVERIFY2(error.rootMeanSquare > 1e-5 * error.magnitude && error.rootMeanSquare < 0.05 * error.magnitude,
                 qPrintable(QString::number(error.rootMeanSquare / error.magnitude)));
    }

    void hardValuesAreRoundedAlike_data() {
        QTest::addColumn<QString>("device");
        QTest::addColumn<QString>("compiler");
        QTest::addColumn<QString>("flags");
        for (const char* compiler : {"gcc", "clang-19"})
            for (const char* flags : {"-O2", "-O2 -march=native"})
                QTest::addRow("%s %s", compiler, flags) << "cpu" << compiler << flags;
        for (const char* device : {"pocl", "llvmpipe"})
            QTest::newRow(device) << device << "" << "";
    }

    void hardValuesAreRoundedAlike() {
        QFETCH(const QString, device);
        QFETCH(const QString, compiler);
        QFETCH(const QString, flags);
        if (!compiler.isEmpty() && QStandardPaths::findExecutable(compiler).isEmpty())
            QSKIP("The compiler is not installed.");
        MeasureOptions options = withHardValues();
        if (!compiler.isEmpty()) {
            qputenv("LOOPSCOPE_CC", compiler.toUtf8());
            options.compilerFlags = {"-Wall", "-Werror"};
            for (const QString& flag : flags.split(' '))
                options.compilerFlags.push_back(flag.toStdString());
        }
        restart();
        USE_DEVICE(device);
        for (const std::string step : {"precision A f16", "precision B f16 arithmetic", "precision B bf16"}) {
            if (device == "pocl" && step.ends_with("arithmetic"))
                continue;
            const Type type = step.ends_with("bf16") ? Type::BF16 : Type::F16;
            const auto result = run(copy("vectorize i 16;" + step), options);
            VERIFY_SAYS(result, "verified");
            const runner::Bytes bytes = device::readNpy(file("dump/B.out.npy"), {}, {hardValues.size()});
            auto got = hardValues;
            std::memcpy(got.data(), bytes.data(), sizeof got);
            for (std::size_t at = 0; at < got.size(); ++at)
                QVERIFY2(static_cast<double>(got[at]) == runner::roundedTo(type, static_cast<double>(hardValues[at])),
                         qPrintable(QString::number(at)));
            QCOMPARE(std::isinf(result->errors.at(0).largest), type == Type::F16);
            QCOMPARE(outcomeOf(result).contains("2 of the cells of B overflow to infinity"), type == Type::F16);
        }
    }

    void aLostTermIsCaught_data() {
        QTest::addColumn<QString>("device");
        QTest::addColumn<QString>("steps");
        for (const char* device : {"cpu", "llvmpipe"})
            for (const char* steps : {"precision B bf16", "precision C bf16", "precision A f16 arithmetic"})
                QTest::addRow("%s %s", device, steps) << device << steps;
    }

    /// One of 300, and only at the timed size.
    void aLostTermIsCaught() {
        QFETCH(const QString, device);
        QFETCH(const QString, steps);
        USE_DEVICE(device);
        Program program = programFrom(caseKernel("matmul"), steps.toStdString());
        program.body[0].body[0].body[0].body[0].leaf.domain.push_back(compare(Op::Lt, named("k"), integer(299)));
        VERIFY_SAYS(run(program, {.sizes = {{"n", 9}, {"m", 9}, {"p", 300}}}), "rejected: At n=9, m=9, p=300, C[");
    }

    void wrongRoundingAndAWrongStandInAreCaught() {
        const auto tampered = [](std::string runner::Job::* source, const std::string& from, const std::string& to) {
            std::vector<Message> notes;
            runner::Job job = device::jobFor(copy("precision B bf16"), {.id = "cpu"},
                                             {.sizes = {{"n", 50}}, .budgetSeconds = 0}, notes);
            (job.*source).replace((job.*source).find(from), from.size(), to);
            device::Connection connection;
            return measure(connection, job);
        };
        VERIFY_SAYS(tampered(&runner::Job::source, "+ 0x7fff + (bits >> 16 & 1)", ""), "rejected");
        VERIFY_SAYS(tampered(&runner::Job::roundedSource, "(A[i])", "(-A[i])"), "stands in for the original differs");
    }

    void halfArithmeticNeedsTheDevice() {
        USE_DEVICE("pocl");
        const auto result = run(copy("precision A f16 arithmetic"));
        if (result)
            QSKIP("This PoCL has cl_khr_fp16.");
        QCOMPARE(result.failure().cause, Failure::Cause::Limit);
    }

    /// No OpenCL device here can run it.
    void openClHalfArithmeticCompiles() {
        if (QStandardPaths::findExecutable("clang-19").isEmpty())
            QSKIP("clang is not installed.");
        for (const Case& each : cases()) {
            if (each.steps.find(" f16 arithmetic") == std::string::npos)
                continue;
            std::ofstream(file("half.cl")) << emitOpenCl(programFrom(each.source, each.steps))->source.text;
            QCOMPARE(QProcess::execute("clang-19", {"-target", "spir64", "-cl-std=CL1.2", "-fsyntax-only", "-Werror",
                                                    QString::fromStdString(file("half.cl"))}),
                     0);
        }
    }

    void narrowArraysTakeHalfTheCache() {
        const auto bytes = [](const std::string& steps) {
            return footprints(copy(steps), {{"n", 1024}}, *parseCaches("32K:8:64"))->front().whole.bytes;
        };
        QCOMPARE(bytes("") - bytes("precision A f16"), 2048);
    }

    void whatCannotBeRoundedIsRefused() {
        const std::string source = nest("int n, int K[n], float X[n], float A[n], float B[n]",
                                        "for (int i = 0; i < n; i++) B[i] = A[(int)X[i]] + K[i];");
        const auto refusal = [&](const std::string& steps) {
            return QString::fromStdString(tryProgram(source, steps).failure().text());
        };
        QVERIFY(refusal("precision K f16").contains("K holds integers"));
        QVERIFY(refusal("precision X f16").contains("X is used in a subscript"));
        QVERIFY(refusal("precision A f16 arithmetic; precision B bf16 arithmetic").contains("already in f16"));
    }
};

LOOPSCOPE_SUITE(PrecisionTest)
#include "precision_test.moc"
