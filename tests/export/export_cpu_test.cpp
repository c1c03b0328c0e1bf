// Exports for the CPU, built and used outside Loopscope.
#include "device/size_limit_layer.h"
#include "export/exported_project.h"
#include "support/suite.h"

#include <QDir>
#include <QJsonArray>

using namespace loopscope::test;

namespace {

const QByteArray matmul = kernelPath("matmul").toUtf8();
const QStringList small{"--size", "n=20,m=40,p=24"};

const QByteArray scale = "void scale(int n, float A[n]) { for (int i = 0; i < n; i++) A[i] *= 3; }";

const QByteArray withSurroundings = R"(#include <stdlib.h>
typedef struct { float x, y; int hits; } Point;
typedef struct { int count; Point *points; } Cloud;
static const float gains[2] = {2, 4};
int calls;
static int twice(int x) { return 2 * x; }
float spread(Cloud *cloud, float by) {
    float total = 0, *scratch = malloc(sizeof *scratch);
    calls += twice(1);
    for (int i = 0; i < cloud->count; i++) {
        cloud->points[i].x += by * gains[0];
        cloud->points[i].hits++;
        total += cloud->points[i].y * gains[1];
    }
    free(scratch);
    return total / 2;
})";

} // namespace

class ExportCpuTest : public QObject {
    Q_OBJECT

    const FreshFolders folders;

private slots:
    void theProjectPassesItsOwnCheck_data() {
        QTest::addColumn<QByteArray>("source");
        QTest::addColumn<QStringList>("options");
        QTest::newRow("register tiles on threads")
            << matmul << small + QStringList{"-s", "resources/examples/matmul.tuned.sched", "-e", "parallel j_o"};
        QTest::newRow("converted and packed")
            << matmul << small + QStringList{"-e", "constant B; layout B 1 0; precision A bf16; precision C f16"};
        QTest::newRow("a local array that is larger than the usual stack") << QByteArray(R"(
            void mirror(int n, float A[n]) {
                float copy[n];
                for (int i = 0; i < n; i++) copy[i] = A[i];
                for (int i = 0; i < n; i++) A[i] += copy[n - 1 - i];
            })") << QStringList{"--size", "n=4000000"};
        QTest::newRow("amx") << kernelPath("matmul_int8").toUtf8()
                             << small + QStringList{"-e", "constant B; amx i j k", "--device", "amx"};
        QTest::newRow("row pointers, a condition on sizes and 16-bit numbers") << QByteArray(R"(#include <stdint.h>
            typedef _Float16 half;
            void rows(int n, int m, int lda, half gain, const int64_t *A, float **B, int unused) {
                for (int i = 0; i < n; i++) for (int j = 0; j < m; j++) B[i][j] += gain * (float)A[i * lda + j];
            })") << QStringList{"--size", "n=9,m=30,lda=32", "-e", "reorder j i"};
    }

    void theProjectPassesItsOwnCheck() {
        QFETCH(const QByteArray, source);
        QFETCH(const QStringList, options);
        ExportedProject project(source, options);
        VERIFY_SUCCESS(project.check());
        if (clangPath().isEmpty())
            QSKIP("There is no clang.");
        VERIFY_SUCCESS(project.check(clangPath()));
    }

    void theCheckFindsAWrongKernelAndTheBenchmarkThenGivesNoTime() {
        ExportedProject project(matmul, small + QStringList{"-e", "reorder i k j"});
        VERIFY_SUCCESS(project.build());
        const Outcome checked = project.run("matmul_check");
        QVERIFY2(checked.status == 0 && checked.out.count("the same as the original") >= 3, checked.out);
        VERIFY_CONTAINS(project.run("matmul_benchmark").out, "Ratio: ");

        const QByteArray right = project.read("matmul.c");
        VERIFY_CONTAINS(right, "// Schedule: reorder i k j\n");
        VERIFY_CONTAINS(right, "Distinct array parameters do not overlap.");
        for (const auto& [part, fault, complaint] :
             {std::tuple("k < p", "k < p - 1", "where the original gives"), std::tuple("j < m", "j <= m", "At ")}) {
            QVERIFY(right.contains(part));
            project.scratch.write("out/matmul.c", QByteArray(right).replace(part, fault));
            VERIFY_SUCCESS(project.build());
            for (const Outcome& wrong : {project.run("matmul_check"), project.run("matmul_benchmark")}) {
                VERIFY_STATUS(wrong, 1);
                VERIFY_CONTAINS(wrong.out, complaint);
                QVERIFY(!wrong.out.contains(" ms"));
            }
        }
    }

    void cppCallsItAndPackedWeightsAreNeverStale() {
        ExportedProject project(R"(void layer(int n, int class, const float new[n][class], float X[class], float Y[n]) {
            for (int i = 0; i < n; i++) for (int k = 0; k < class; k++) Y[i] += new[i][k] * X[k];
        })",
                                {"--size", "n=8,class=9", "-e", "constant new; layout new 1 0; reorder k i"});
        VERIFY_SUCCESS(project.use("user.cpp", R"(#include "layer.h"
            int main() {
                float W[2][3] = {{1, 2, 3}, {4, 5, 6}}, V[2][3] = {{1, 0, 0}, {0, 1, 0}}, X[3] = {1, 10, 100}, Y[2] = {};
                layer(2, 3, *W, X, Y);
                if (Y[0] != 321 || Y[1] != 654) return 1;
                layer_weights* packed = layer_pack(2, 3, *W);
                W[0][0] = 7; // The packed copy is what counts.
                layer_packed(packed, 2, 3, *W, X, Y);
                if (Y[0] != 642) return 2;
                layer_packed(packed, 2, 3, *V, X, Y);
                layer_free(packed);
                return Y[0] == 643 && Y[1] == 1318 ? 0 : 3;
            })",
                                   "layer"));
    }

    void aFunctionKeepsWhatItDoesAroundTheNest() {
        ExportedProject project(withSurroundings, {"-e", "unroll i 2"});
        VERIFY_SUCCESS(project.check());
        QVERIFY(!project.read("check/original_1.c").contains("scratch"));
        const QByteArray user = R"(#include "spread.h"
            int calls;
            int main(void) {
                Point points[3] = {{1, 2, 0}, {3, 4, 5}, {5, 6, 0}};
                Cloud cloud = {3, points};
                const float result = spread(&cloud, 0.5f);
                return !(result == 24 && calls == 2 && points[2].x == 6 && points[1].hits == 6 && points[1].y == 4);
            })";
        VERIFY_SUCCESS(project.use("user.c", user, "spread"));
        VERIFY_SUCCESS(project.use("user.cpp", user, "spread"));
    }

    void whereTheFunctionCannotComeAlongTheNestStillDoes() {
        ExportedProject project("static float A[50];\nvoid fill(int n) { for (int i = 0; i < n; i++) A[i] += i; }", {});
        VERIFY_CONTAINS(project.exported.errors, "because it uses A, which other files cannot reach. Call fill_nest");
        VERIFY_SUCCESS(project.check());
        VERIFY_CONTAINS(project.read("fill.h"), "void fill_nest(int n, float *A);");
    }

    void aFunctionKeepsThePrototypesMacrosAndPackingOfItsFile() {
        ExportedProject project(R"(#define _GNU_SOURCE
            #include <math.h>
            #pragma pack(push, 1)
            typedef struct { char tag; int n; float *x; } Row;
            #pragma pack(pop)
            float gain_for(float level);
            void amplify(Row *row, float level) {
                float gain = gain_for(exp10f(level));
                for (int i = 0; i < row->n; i++) row->x[i] *= gain;
            })",
                                {"--size", "row_n=9"});
        VERIFY_SUCCESS(project.use("user.c", R"(#include "amplify.h"
            float gain_for(float level) { return 3 * level; }
            int main(void) {
                float x[2] = {1, 2};
                Row row = {0, 2, x};
                amplify(&row, 0);
                return !(sizeof row == 5 + sizeof row.x && x[0] == 3 && x[1] == 6);
            })",
                                   "amplify"));
        VERIFY_CONTAINS(project.read("amplify.h"), "For row_x, pass row->x.");
    }

    void anArrayOfPackedStructsGoesOnlyIntoTheOwnFile() {
        const QByteArray source = "typedef struct __attribute__((packed)) { char id; float v; } Record;\n"
                                  "void twice(int n, Record *r) { for (int i = 0; i < n; i++) r[i].v *= 2; }";
        const ExportedProject project(source, {"--size", "n=9"});
        VERIFY_STATUS(project.exported, 2);
        VERIFY_CONTAINS(project.exported.errors, "The structs in r are packed");
        const Scratch scratch;
        const Outcome own = runCli({"export", scratch.write("twice.c", source), "--size", "n=9", "--what", "file"});
        VERIFY_CONTAINS(own.out, "r[i].v *= 2");
    }

    void aFunctionWithANameOfTheLibraryGetsAnother() {
        ExportedProject project(QByteArray(scale).replace("scale", "index"), {"--size", "n=9", "--device", "opencl"});
        VERIFY_CONTAINS(project.exported.errors, "is called index_tuned");
        VERIFY_SUCCESS(project.check());
    }

    void neitherAHeaderNorADocumentsSourceIsOverwritten() {
        const Scratch scratch;
        const QString header = scratch.write("gain.h", "#define GAIN 3\n");
        const QByteArray text = "#include \"gain.h\"\n" + QByteArray(scale).replace("3", "GAIN");
        const QString source = scratch.write("scale.c", text);
        const QString document = scratch.path("scale.loopscope");
        VERIFY_SUCCESS(runCli({"save", source, "--size", "n=9", "-o", document}));
        const QStringList common{"export", document, "--budget", "0.02", "--overwrite", "-o"};
        QCOMPARE(runCli(common + QStringList{scratch.path(), "--name", "gain"}).status, 2);
        QCOMPARE(runCli(common + QStringList{header, "--what", "kernel"}).status, 2);
        QCOMPARE(runCli(common + QStringList{source, "--what", "file"}).status, 2);
        QCOMPARE(runCli({"emit", document, "-o", source}).status, 2);
        QCOMPARE(contentsOf(header), "#define GAIN 3\n");
        QCOMPARE(contentsOf(source), text);
    }

    void aScheduleIsChosenByNameOrByMacro() {
        const QString processor = runCli({"devices", "--json"}).json()["devices"][0]["name"].toString();
        const QString odd = "*/ \"x\" ?"
                            "?/ ${y} @z@ <b>\\";
        ExportedProject project(matmul,
                                small + QStringList{"-e", "unroll k 2", "--for", odd + "=constant B; layout B 1 0",
                                                    "--for", processor.toLower() + "=unroll k 8"});
        QCOMPARE(project.exported.json()["device_schedules"][0]["for"].toString(), odd);
        const Outcome checked = project.check();
        VERIFY_SUCCESS(checked);
        for (const char* ran : {"Schedule 1 on", "Schedule 2 on", "0 tests failed out of 4"})
            VERIFY_CONTAINS(checked.out, ran);
#ifdef __x86_64__
        VERIFY_CONTAINS(project.run("matmul_check").out, "Schedule 3 on");
#endif
        VERIFY_SUCCESS(project.build({}, {"-DMATMUL_SCHEDULE=2"}));
        VERIFY_CONTAINS(project.run("matmul_benchmark").out, "Schedule 2 on");
        VERIFY_CONTAINS(project.build({}, {"-DMATMUL_SCHEDULE=PHONE"}).out, "has to be a number from 1 to 3");
    }

    void usersTextStaysText() {
        ExportedProject project(scale, {"--size", "n=9", "--cflags", "-O2 -DNOTE=$(touch;\"x\")"},
                                "a\n#error \"${b}\" *\\.c");
        VERIFY_CONTAINS(project.exported.errors, "is left out of CMakeLists.txt");
        VERIFY_SUCCESS(project.check());
        QVERIFY(!project.read("CMakeLists.txt").contains("touch"));
        for (const char* name : {"../up", "a b", "for", "x;y", "time", "read", "harness"}) {
            const ExportedProject refused(scale, {"--size", "n=9", "--name", name});
            VERIFY_STATUS(refused.exported, 2);
            QVERIFY(!QDir(refused.path()).exists());
        }
    }

    void whatFailsItsCheckIsNotExported_data() {
        QTest::addColumn<QStringList>("options");
        QTest::addColumn<int>("status");
        QTest::addColumn<QString>("reason");
        QTest::newRow("wrong") << QStringList{"--cflags", "-O2 -Dfloat=int"} << 1 << "has not passed its check";
        QTest::newRow("forced") << QStringList{"-e", "force reverse k"} << 3 << "a refused step was forced";
        QTest::newRow("forced elsewhere")
            << QStringList{"--for", "phone=force reverse k"} << 3 << "The schedule for phone";
        QTest::newRow("refused elsewhere")
            << QStringList{"--for", "phone=reverse k"} << 3 << "In the schedule for phone";
        QTest::newRow("twice") << QStringList{"--for", "a=", "--for", "A="} << 2 << "two schedules for A";
        QTest::newRow("no device") << QStringList{"--for", "unroll k 2"} << 2 << "--for takes DEVICE=STEPS";
    }

    void whatFailsItsCheckIsNotExported() {
        QFETCH(const QStringList, options);
        QFETCH(const int, status);
        QFETCH(const QString, reason);
        const ExportedProject project(matmul, small + options);
        VERIFY_STATUS(project.exported, status);
        VERIFY_CONTAINS(project.exported.errors, reason);
        QVERIFY(!QDir(project.path()).exists());
    }

    void nothingIsOverwrittenUnasked() {
        const Scratch scratch;
        const QString source = scratch.write("scale.c", scale);
        const QStringList common{"export", source, "--size", "n=9", "--budget", "0.02", "-o"};
        QDir(scratch.path()).mkdir("out");
        const QString own = scratch.write("out/README.md", "mine");
        const Outcome refused = runCli(common + QStringList{scratch.path("out")});
        VERIFY_STATUS(refused, 2);
        VERIFY_CONTAINS(refused.errors, "README.md. With --overwrite");
        QCOMPARE(QDir(scratch.path("out")).entryList(QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot),
                 {"README.md"});
        QCOMPARE(runCli(common + QStringList{own, "--what", "kernel"}).status, 2);
        QCOMPARE(contentsOf(own), "mine");
        VERIFY_SUCCESS(runCli(common + QStringList{scratch.path("out"), "--overwrite"}));
        QVERIFY(contentsOf(own).startsWith("# scale"));

        VERIFY_CONTAINS(runCli(common + QStringList{scratch.path(), "--overwrite"}).errors, "its own source");
        QCOMPARE(runCli(common + QStringList{source, "--what", "file", "--overwrite"}).status, 2);
        QCOMPARE(contentsOf(source), scale);

        // A file in the place of a folder stops it halfway.
        QDir(scratch.path()).mkdir("blocked");
        scratch.write("blocked/check", "mine");
        QCOMPARE(runCli(common + QStringList{scratch.path("blocked"), "--overwrite"}).status, 2);
        QCOMPARE(QDir(scratch.path("blocked")).entryList(QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot),
                 {"check"});
    }

    void theKernelAloneBuildsAndTheOwnFileKeepsItsForm() {
        const Scratch scratch;
        const Outcome alone =
            runCli(QStringList{"export", matmul, "--what", "kernel", "-e", "constant B; layout B 1 0"} + small);
        VERIFY_STATUS(alone, 0);
        VERIFY_SUCCESS(
            runProgram("cc", {"-Wall", "-Wextra", "-Werror", "-fsyntax-only", scratch.write("alone.c", alone.out)}));

        const QStringList own{kernelPath("saved_bom_crlf"), "-e", "unroll i 2", "-o"};
        VERIFY_SUCCESS(runCli(QStringList{"export", "--what", "file"} + own + QStringList{scratch.path("exported.c")}));
        VERIFY_SUCCESS(runCli(QStringList{"emit"} + own + QStringList{scratch.path("emitted.c")}));
        QCOMPARE(contentsOf(scratch.path("exported.c")), contentsOf(scratch.path("emitted.c")));
    }
};

LOOPSCOPE_SUITE(ExportCpuTest)
#include "export_cpu_test.moc"
