// What each command prints, and how the command line answers bad input.
#include "cli/programs.h"
#include "support/suite.h"

#include <QJsonArray>
#include <QRegularExpression>

using namespace loopscope::test;

namespace {

const QString matmul = kernelPath("matmul");

const char* const twoFunctions = "void scale(int n, float a, float X[n]) {\n"
                                 "  for (int i = 0; i < n; i++) X[i] *= a;\n"
                                 "}\n"
                                 "void clear(int n, float X[n]) {\n"
                                 "  for (int z = 0; z < n; z++) X[z] = 0;\n"
                                 "}\n";

/// The value at a path such as "loops/0/name".
QJsonValue at(const Outcome& outcome, const QString& path) {
    QJsonValue value = outcome.json();
    for (const QString& key : path.split('/'))
        value = value.isArray() ? value[key.toInt()] : value[key];
    return value;
}

QList<float> lastFloats(const QString& npy, qsizetype count) {
    QList<float> values(count);
    const QByteArray bytes = contentsOf(npy).right(count * qsizetype{sizeof(float)});
    std::memcpy(values.data(), bytes.data(), bytes.size());
    return values;
}

} // namespace

class CommandsTest : public QObject {
    Q_OBJECT

    const Scratch scratch;

private slots:
    void showListsLoopsAndAssumptions() {
        const Outcome shown = runCli({"show", matmul, "-e", "reorder i k j", "-e", "parallel i", "--json"});
        VERIFY_STATUS(shown, 0);
        QCOMPARE(at(shown, "loops/1/name"), "k");
        QCOMPARE(at(shown, "loops/2/depth"), 2);
        QCOMPARE(at(shown, "loops/0/marks/0"), "parallel");
        VERIFY_CONTAINS(runCli({"show", matmul}).out, "do not overlap");
    }

    void everyCommandNamesALoopThatIsLeftOut() {
        const QString kernel = scratch.write("layer.c", "void tell(int); void f(int n, float A[n][n], float y[n]) {\n"
                                                        "for (int i = 1; i < n; i++) {\n"
                                                        "  for (int j = 0; j < n; j++) y[j] += A[0][j];\n"
                                                        "  tell(i); } }\n");
        for (const QString command : {"show", "emit", "cache --size n=9", "run --size n=9 --budget 0.01"})
            for (const QStringList& steps : {QStringList(), QStringList{"-e", "unroll j 2"}}) {
                const Outcome outcome = runCli((command.split(' ') << kernel) + steps);
                VERIFY_STATUS(outcome, 0);
                QCOMPARE(outcome.errors.count("The loop i at line 2, column 1 is left out"), 1);
            }
    }

    void showTellsTheKindOfEachLoop() {
        const Outcome shown = runCli({"show", matmul, "--json"});
        QCOMPARE(at(shown, "loops/0/kind"), "parallel");
        QCOMPARE(at(shown, "loops/2/kind"), "reduction");
        VERIFY_CONTAINS(at(shown, "loops/2/reason").toString(), " C");
        VERIFY_CONTAINS(runCli({"show", kernelPath("reorder_sweeps")}).out, QRegularExpression("t +sequential .*U"));
    }

    void inexactProgramsAreMarked() {
        for (const char* command : {"show", "emit", "run"}) {
            const auto after = [&](const QString& steps) {
                return runCli({command, matmul, "--size", "n=3,m=3,p=3", "-e", steps, "--json"});
            };
            const Outcome allowed = after("allow reassociate");
            QVERIFY(at(allowed, "reassociates") == true && at(allowed, "forced") == false);
            const Outcome forced = after("force parallel k");
            QVERIFY(at(forced, "reassociates") == false && at(forced, "forced") == true);
            VERIFY_CONTAINS(forced.errors, "forced");
        }
    }

    void showPrintsWhatItInfersForABareNest() {
        const QString kernel = scratch.write("bare.c", "for (i = 0; i < N; i++)\n  y[i] += x[i];\n");
        VERIFY_CONTAINS(runCli({"show", kernel}).out, "float y[N]");
        VERIFY_CONTAINS(at(runCli({"show", kernel, "--json"}), "inferred").toString(), "int N");
        QVERIFY(at(runCli({"show", matmul, "--json"}), "inferred").isNull());
    }

    void showListsPreconditions() {
        const QString kernel = scratch.write("lda.c", "void f(int n, int m, int lda, float *A) {\n"
                                                      "  for (int i = 0; i < n; i++)\n"
                                                      "    for (int j = 0; j < m; j++) A[i * lda + j] += 1;\n}\n");
        VERIFY_CONTAINS(at(runCli({"show", kernel, "--json"}), "preconditions/0").toString(), "lda");
    }

    void aStepThatChangesNothingSaysSo() {
        const Outcome shown = runCli({"show", matmul, "-e", "reorder i j; unroll k 2"});
        VERIFY_STATUS(shown, 0);
        VERIFY_CONTAINS(shown.errors, "nothing");
        VERIFY_CONTAINS(at(runCli({"show", matmul, "-e", "reorder i j", "--json"}), "notes/0").toString(), "nothing");
    }

    void aScheduleFileIsReadAsSaved() {
        const QByteArray expected = runCli({"emit", matmul, "-e", "reorder i k j; unroll j 2"}).out;
        const QString text = QString::fromUtf8("\uFEFF# 分块\r\nReorder i, k, j\r\n\r\nunroll j 2");
        const QByteArray utf16(reinterpret_cast<const char*>(text.utf16()), text.size() * 2);
        for (const QByteArray& saved : {"\xEF\xBB\xBF" + text.toUtf8(), "\xFF\xFE" + utf16}) {
            const Outcome emitted = runCli({"emit", matmul, "-s", scratch.write("a.sched", saved)});
            VERIFY_STATUS(emitted, 0);
            QCOMPARE(emitted.out, expected);
        }
    }

    void includeFoldersAndMacrosApply() {
        const Scratch headers;
        headers.write("width.h", "#define WIDTH (2 * HALF)\n");
        const QString kernel = scratch.write("macros.c", "#include <width.h>\nvoid f(float A[WIDTH]) {\n"
                                                         "  for (int i = 0; i < WIDTH; i++) A[i] = 0;\n}\n");
        const Outcome modelled = runCli({"cache", "-I", headers.path(), "-DHALF=24", kernel, "--json"});
        VERIFY_STATUS(modelled, 0);
        QCOMPARE(at(modelled, "loops/0/trips"), 48);
    }

    void emitPrintsUtf8ButSavesAsTheSourceIs() {
        const QByteArray comment = "矩阵乘法";
        for (const char* name : {"saved_bom_crlf", "saved_gbk", "saved_utf16"}) {
            const Outcome printed = runCli({"emit", kernelPath(name)});
            QVERIFY(printed.out.startsWith("// " + comment) && !printed.out.contains('\r'));
            const Outcome saved = runCli({"emit", kernelPath(name), "-o", scratch.path("out.c")});
            VERIFY_STATUS(saved, 0);
            const auto firstLine = [](const QString& path) { return contentsOf(path).split('\n')[0]; };
            QCOMPARE(firstLine(scratch.path("out.c")), firstLine(kernelPath(name)));
        }
    }

    void emitNeverOverwritesItsInput() {
        const QString kernel = scratch.write("mine.c", twoFunctions);
        QCOMPARE(runCli({"emit", kernel, "-o", scratch.path("./mine.c")}).status, 2);
        QCOMPARE(contentsOf(kernel), twoFunctions);
    }

    void emitWritesVectorsForAnotherCpu() {
        const QStringList command{"emit", matmul, "-e", "reorder i k j; vectorize j", "--vector-bits"};
        VERIFY_CONTAINS(runCli(command + QStringList{"512"}).out, "f32x16");
        QVERIFY(!runCli(command + QStringList{"128"}).out.contains("f32x8"));
        VERIFY_STATUS(runCli(command + QStringList{"100"}), 2);
    }

    void emitWritesOpenCl() {
        VERIFY_CONTAINS(runCli({"emit", matmul, "--target", "OpenCL"}).out, "kernel");
        QCOMPARE(at(runCli({"emit", matmul, "--device", "opencl", "--json"}), "target"), "opencl");
    }

    void runReportsTimeCodeAndLibrary() {
        const Outcome ran = runCli({"run", matmul, "-e", "parallel i", "--size", "n=40, m=48", "--size", "p=8",
                                    "--threads", "1", "--budget", "0.05", "--library", "--json"});
        VERIFY_STATUS(ran, 0);
        QCOMPARE(at(ran, "verified"), true);
        QCOMPARE(at(ran, "emulated"), false);
        QCOMPARE(at(ran, "threads"), 1);
        QCOMPARE(at(ran, "flops"), 2 * 40 * 48 * 8);
        QCOMPARE_LE(at(ran, "seconds/min").toDouble(), at(ran, "seconds/median").toDouble());
        for (const char* figure : {"seconds/min", "code/source_bytes", "code/binary_bytes", "code/build_seconds",
                                   "dispatches/0/calls", "library/seconds"})
            QVERIFY2(at(ran, figure).toDouble() > 0, figure);
        QVERIFY(!at(ran, "library/implementation").toString().isEmpty());
    }

    void runTakesScalarsAndArrays() {
        const QString kernel = scratch.write("two.c", twoFunctions);
        const Scratch first;
        const Scratch second;
        const QStringList scale{"run", kernel, "--function", "scale", "--size", "n=3", "--budget", "0.01", "--dump"};
        VERIFY_CONTAINS(runCli({"run", kernel, "--function", "scale", "--size", "a=2"}).errors, "takes it with --set");
        const Outcome doubled = runCli(scale + QStringList{first.path(), "--set", "a=2"});
        VERIFY_STATUS(doubled, 0);
        VERIFY_CONTAINS(doubled.out, "verified against the original");
        const Outcome again =
            runCli(scale + QStringList{second.path(), "--set", "a=-4.0f", "--load", "X=" + first.path("X.out.npy")});
        VERIFY_STATUS(again, 0);
        QList<float> expected = lastFloats(first.path("X.in.npy"), 3);
        for (float& value : expected)
            value *= -8;
        QCOMPARE(lastFloats(second.path("X.out.npy"), 3), expected);
    }

    void loadedArraysSetTheSizes() {
        const QString kernel = scratch.write(
            "filter.c", "void f(int n, int k, float X[n + k - 1], float Z[k], float Y[n]) {\n"
                        "  for (int i = 0; i < n; i++) for (int j = 0; j < k; j++) Y[i] += X[i + j] * Z[j];\n}\n");
        const Scratch dump;
        QCOMPARE(runCli({"run", kernel, "--size", "n=11,k=4", "--budget", "0.01", "--dump", dump.path()}).status, 0);
        const Outcome ran = runCli({"run", kernel, "--budget", "0.01", "--load", "X=" + dump.path("X.in.npy"), "--load",
                                    "Z=" + dump.path("Z.in.npy"), "--json"});
        VERIFY_STATUS(ran, 0);
        QCOMPARE(at(ran, "sizes"), QJsonObject({{"n", 11}, {"k", 4}}));
    }

    void conversionIsReportedApart() {
        for (const char* device : {"cpu", "opencl"}) {
            const Outcome ran = runCli({"run", matmul, "-e", "layout B 1 0; layout C 1 0", "--size", "n=9,m=20,p=7",
                                        "--budget", "0.01", "--device", device, "--json"});
            VERIFY_STATUS(ran, 0);
            QVERIFY(at(ran, "conversion_seconds").toDouble() > 0);
        }
        const QStringList plain{"run", matmul, "--size", "n=9,m=20,p=7", "--budget", "0.01"};
        VERIFY_CONTAINS(runCli(plain + QStringList{"-e", "layout B 1 0"}).out, "Conversion");
        QVERIFY(at(runCli(plain + QStringList{"--json"}), "conversion_seconds").isNull());
    }

    void aWrongResultHasNoTime() {
        const Outcome ran = runCli(
            {"run", kernelPath("reorder_sweeps"), "-e", "force reorder x t", "--size", "steps=5,n=20", "--json"});
        VERIFY_STATUS(ran, 1);
        QCOMPARE(at(ran, "verified"), false);
        QCOMPARE(at(ran, "forced"), true);
        QVERIFY(at(ran, "seconds").isNull());
        VERIFY_CONTAINS(ran.errors, "U[");
    }

    void aCompilerErrorIsPassedOn() {
        const Outcome ran = runCli({"run", matmul, "--size", "n=4,m=4,p=4", "--cflags", "-O1 -fno-such-flag"});
        VERIFY_STATUS(ran, 1);
        VERIFY_CONTAINS(ran.errors, "-fno-such-flag");
    }

    void cacheGivesWholeLoopsAndIterations() {
        const QStringList command{"cache", matmul, "--size", "n=512,m=512,p=512", "--cache", "32K:8:64,2M:16:64"};
        const Outcome modelled = runCli(command + QStringList{"--json"});
        QCOMPARE(at(modelled, "loops/0/footprint_bytes"), 3 << 20);
        QCOMPARE(at(modelled, "loops/0/fits"), "memory");
        QCOMPARE(at(modelled, "loops/0/iteration/fits"), "L2");
        QCOMPARE(at(modelled, "loops/2/arrays/1/bytes"), 512 * 64);
        QCOMPARE(at(modelled, "loops/2/iteration/footprint_bytes"), 3 * 64);
        VERIFY_CONTAINS(runCli(command).out, QRegularExpression("modelled[\\s\\S]*3.00 MiB +memory"));
    }

    void cacheSaysWhichSizesItChose() {
        const Outcome modelled = runCli({"cache", matmul, "--size", "m=5", "--json"});
        QCOMPARE(at(modelled, "estimated_sizes"), QJsonArray({"n", "p"}));
        QCOMPARE(at(modelled, "loops/0/trips"), at(modelled, "sizes/n"));
        QCOMPARE(at(modelled, "loops/1/trips"), 5);
    }

    void devicesStartWithTheCpu() {
        const Outcome listed = runCli({"devices", "--json"});
        QCOMPARE(at(listed, "devices/0/id"), "cpu");
        QCOMPARE(at(listed, "devices/1/kind"), "opencl");
        QCOMPARE(runCli({"devices"}).out.contains("software device"), listed.out.contains("\"software\": true"));
    }

    void nestsAreListedAndOffered() {
        const QString kernel = scratch.write("two.c", twoFunctions);
        QCOMPARE(at(runCli({"nests", kernel, "--json"}), "nests/1/function"), "clear");
        QCOMPARE(at(runCli({"show", kernel, "--function", "clear", "--json"}), "loops/0/name"), "z");
        const Outcome wrong = runCli({"show", kernel, "--function", "claer"});
        VERIFY_STATUS(wrong, 2);
        VERIFY_CONTAINS(wrong.errors, "scale, clear");
    }

    void stepsAreDescribed() {
        VERIFY_CONTAINS(runCli({"steps"}).out, "\nvectorize LOOP");
        const Outcome one = runCli({"steps", "Tile", "--json"});
        QCOMPARE(at(one, "steps").toArray().size(), 1);
        QCOMPARE(at(one, "steps/0/name"), "tile");
    }

    void aRefusalNamesStepArrayAndRepair() {
        const QString kernel = kernelPath("tile_skew");
        const Outcome refused = runCli({"show", kernel, "-e", "tile r=4 c=4", "--json"});
        VERIFY_STATUS(refused, 3);
        QCOMPARE(at(refused, "refusal/step"), "tile r=4 c=4");
        QCOMPARE(at(refused, "refusal/array"), "A");
        const QString repair = at(refused, "refusal/repair").toString();
        VERIFY_CONTAINS(repair, "tile");
        VERIFY_CONTAINS(refused.errors, repair);
        QCOMPARE(runCli({"show", kernel, "-e", repair}).status, 0);
    }

    void anErrorPointsIntoTheSource() {
        const QString kernel = scratch.write("bad.c", "void f(int n, float A[n]) {\n"
                                                      "\tfor (int i = 0; i < n; i++) /* 加 */ A[i] = oops;\n}\n");
        const Outcome shown = runCli({"show", kernel, "--json"});
        VERIFY_STATUS(shown, 2);
        VERIFY_CONTAINS(shown.errors, kernel + ":2:");
        VERIFY_CONTAINS(shown.errors, "A[i] = oops;\n      | \t" + QString(44, ' ') + "^\n");
        QCOMPARE(at(shown, "error/location/line"), 2);
    }

    void anErrorPointsIntoTheSteps() {
        const Outcome shown = runCli({"show", matmul, "-e", "unroll k 2", "-e", "strip i 4；tlie j=4"});
        VERIFY_STATUS(shown, 2);
        VERIFY_CONTAINS(shown.errors, "    2 | strip i 4；tlie j=4\n      |            ^\n");
    }

    void badInputIsNamed_data() {
        QTest::addColumn<QString>("cause");
        QTest::newRow("frobnicate") << "no command frobnicate";
        QTest::newRow("show") << "KERNEL";
        QTest::newRow("show missing.c") << "missing.c";
        QTest::newRow("show tests") << "tests";
        QTest::newRow("show @ --fast") << "--fast";
        QTest::newRow("show @ -s missing.sched") << "missing.sched";
        QTest::newRow("show @ --device abacus") << "abacus";
        QTest::newRow("emit @ --target cobol") << "cobol";
        QTest::newRow("emit @ -o missing/out.c") << "missing/out.c";
        QTest::newRow("cache @ --size n") << "NAME=VALUE";
        QTest::newRow("cache @ --size q=4") << "n, m, p";
        QTest::newRow("cache @ --size n=1.5") << "whole number";
        QTest::newRow("cache @ --size n=3000000000") << "fits its type";
        QTest::newRow("cache @ --size n=4,n=5") << "twice";
        QTest::newRow("cache @ --cache 32K") << "size:ways:line";
        QTest::newRow("run @ --threads 0") << "--threads";
        QTest::newRow("run @ --budget nan") << "--budget";
        QTest::newRow("run @ --set n=4") << "cannot set n, which is a size. Use --size";
        QTest::newRow("run @ --size A=4") << "--load";
        QTest::newRow("run @ --size n=4,m=4,p=4 --load A=missing.npy") << "missing.npy";
        QTest::newRow("steps fold") << "no step fold";
    }

    void badInputIsNamed() {
        QFETCH(QString, cause);
        const Outcome outcome =
            runCli(QString(QTest::currentDataTag()).split(' ').replaceInStrings("@", matmul) << "--json");
        VERIFY_STATUS(outcome, 2);
        VERIFY_CONTAINS(outcome.errors, cause);
        QCOMPARE(at(outcome, "error/kind"), "input");
    }

    void aFullDiskIsReported() {
        const Outcome outcome = runProgram("sh", {"-c", R"("$0" emit "$1" > /dev/full)",
                                                  QCoreApplication::applicationDirPath() + "/loopscope-cli", matmul});
        VERIFY_STATUS(outcome, 2);
        VERIFY_CONTAINS(outcome.errors, "cannot be written");
    }
};

LOOPSCOPE_SUITE(CommandsTest)
#include "commands_test.moc"
