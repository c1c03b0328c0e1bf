// Exports for OpenCL and Vulkan, built and used outside Loopscope. Vulkan's run under the validation layer.
#include "device/size_limit_layer.h"
#include "device/vulkan.h"
#include "export/exported_project.h"
#include "support/suite.h"

using namespace loopscope::test;

namespace {

const QByteArray matmul = kernelPath("matmul").toUtf8();
const QStringList small{"--size", "n=20,m=40,p=24"};

/// More values than push constants hold, of every width.
QByteArray manyScalars() {
    QByteArray parameters;
    QByteArray sum;
    for (int each = 0; each < 18; ++each) {
        parameters += "double s" + QByteArray::number(each) + ", ";
        sum += " + s" + QByteArray::number(each) + " * " + QByteArray::number(each + 1);
    }
    return "void many(int n, " + parameters +
           "short t, _Float16 h, double **A) {\n"
           "  for (int i = 0; i < n; i++) for (int j = 0; j < 3; j++) A[i][j] += t * h" +
           sum + ";\n}";
}

void addDevices() {
    QTest::addColumn<QString>("device");
    for (const char* device : {"opencl", "vulkan"})
        QTest::newRow(device) << device;
}

} // namespace

class ExportDevicesTest : public QObject {
    Q_OBJECT

    const FreshFolders folders;

private slots:
    void initTestCase() { validateVulkan(true); }

    void theProjectPassesItsOwnCheck_data() {
        QTest::addColumn<QByteArray>("source");
        QTest::addColumn<QStringList>("options");
        QTest::addColumn<QString>("compiler");
        for (const char* device : {"opencl", "vulkan"}) {
            const QStringList on{"--device", device};
            QTest::addRow("%s: packed images", device)
                << matmul << on + small + QStringList{"-e", "constant B; storage B image; precision B f16"}
                << clangPath();
            QTest::addRow("%s: a long loop on the host", device)
                << QByteArray("resources/examples/heat2d.c") << on + QStringList{"--size", "steps=150,h=9,w=10"} << "";
            QTest::addRow("%s: many scalars and row pointers", device)
                << manyScalars() << on + QStringList{"--size", "n=50"} << "";
        }
        QTest::newRow("an OpenCL file with a table")
            << QByteArray("resources/examples/blur.cl") << QStringList{"--size", "w=32,h=16", "-e", "unroll c"} << "";
    }

    void theProjectPassesItsOwnCheck() {
        QFETCH(const QByteArray, source);
        QFETCH(const QStringList, options);
        QFETCH(const QString, compiler);
        ExportedProject project(source, options);
        const Outcome checked = project.check(compiler);
        VERIFY_SUCCESS(checked);
        QVERIFY2(!checked.out.contains("Validation"), checked.out);
    }

    void onlyTheCellsThatTheCallerHasAreCopied_data() { addDevices(); }
    void onlyTheCellsThatTheCallerHasAreCopied() {
        QFETCH(const QString, device);
        ExportedProject project(R"(void lower(int n, int lda, float *A) {
            for (int i = 0; i < n; i++) for (int j = 0; j <= i; j++) A[i * lda + j] += 1;
        })",
                                {"--device", device, "--size", "n=9,lda=12"});
        VERIFY_CONTAINS(project.read(device == "opencl" ? "lower.cl" : "lower.comp"), "groups of ");
        VERIFY_SUCCESS(project.use("user.cpp", R"(#include "lower.h"
            #include <sys/mman.h>
            #include <unistd.h>
            int main() {
                const long page = sysconf(_SC_PAGESIZE);
                char* pages = (char*)mmap(0, 2 * page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
                mprotect(pages + page, page, PROT_NONE);
                float* A = (float*)(pages + page) - (2 * 50 + 3);
                lower(3, 50, A);
                lower(0, 50, A + 103);
                if (A[0] != 1 || A[1] != 0 || A[51] != 1 || A[102] != 1) return 1;
                lower(3, 1, A); // Rows overlap, so the plain nest runs.
                return A[0] == 2 && A[2] == 2 ? 0 : 2;
            })",
                                   "lower"));
    }

    void weightsArePackedOnceAndErrorsAreTold_data() { addDevices(); }
    void weightsArePackedOnceAndErrorsAreTold() {
        QFETCH(const QString, device);
        ExportedProject project(R"(void gain(int h, const float W[h][4], float device[h][4]) {
            for (int i = 0; i < h; i++) for (int j = 0; j < 4; j++) device[i][j] += W[i][j];
        })",
                                {"--device", device, "--size", "h=30", "-e", "constant W; layout W 1 0"});
        VERIFY_SUCCESS(project.use("user.c", R"(#include "gain.h"
            #include <string.h>
            int main(void) {
                float W[2][4] = {{0}, {0, 0, 5}}, V[2][4] = {{0}, {0, 0, 100}}, Y[2][4] = {{0}};
                gain_device *none = gain_open("no such thing", 0), *some = gain_open(0, 1);
                if (!gain_run(none, 2, W, Y) || !strstr(gain_error(none), "named no such thing")) return 1;
                if (gain_pack(some, 2, W)) return 2;
                W[1][2] = 7; // The packed copy is what counts.
                if (gain_run(some, 2, W, Y) || Y[1][2] != 5 || !(gain_seconds(some) > 0)) return 3;
                if (gain_run(some, 2, V, Y) || gain_run(some, 2, W, Y) || Y[1][2] != 112) return 4;
                gain_close(none);
                gain_close(some);
                return 0;
            })",
                                   "gain"));
    }

    void eachDeviceGetsItsOwnSchedule() {
        const QString name = runCli(QStringList{"run", matmul, "--device", "opencl", "--json"} + small)
                                 .json()["device"]
                                 .toObject()["name"]
                                 .toString();
        ExportedProject project(matmul, small + QStringList{"--device", "opencl", "-e", "unroll k 2", "--for",
                                                            name.chopped(1) + "=unroll k 64", "--for",
                                                            name.toUpper() + "=unroll k 8"});
        VERIFY_SUCCESS(project.build());
        VERIFY_CONTAINS(project.read("matmul_2.cl"), "// Schedule: unroll k 64\n");

        // This driver cannot build the second.
        const SizeLimitLayer limit(project.read("matmul_2.cl").size() - 1);
        const Outcome chosen = project.run("matmul_check");
        VERIFY_SUCCESS(chosen);
        VERIFY_CONTAINS(chosen.out, "Schedule 3 on");
        const Outcome foreign = project.run("matmul_check_2");
        VERIFY_STATUS(foreign, 77);
        VERIFY_CONTAINS(foreign.out, "CL_OUT_OF_HOST_MEMORY");
    }

    void whatCannotBeCheckedOrCopiedIsRefused() {
        const ExportedProject gather("void gather(int n, const int *I, const float *A, float *B) {\n"
                                     "  for (int i = 0; i < n; i++) B[i] = A[I[i]];\n}",
                                     {"--device", "opencl", "--size", "n=9"});
        VERIFY_STATUS(gather.exported, 2);
        VERIFY_CONTAINS(gather.exported.errors, "Declare its extent, as in A[n]");
        const ExportedProject unlifted("resources/examples/tiled_matmul.cl", {});
        VERIFY_STATUS(unlifted.exported, 2);
        VERIFY_CONTAINS(unlifted.exported.errors, "Without an original");
    }
};

LOOPSCOPE_SUITE(ExportDevicesTest)
#include "export_devices_test.moc"
