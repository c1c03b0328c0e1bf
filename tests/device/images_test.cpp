// `storage`: arrays in images give the original's result, and get the images that they should.
#include "device/device_suite.h"
#include "emit/emit.h"

using namespace loopscope;
using namespace loopscope::test;

namespace {

struct Case {
    const char* name;
    std::string source;
    std::string steps;
    /// For each image in the plan, "r" if a dispatch of the nest reads it and "w" if one writes it.
    QString images;
    QString note;
    bool onPocl = false;
};

std::string nest(const std::string& parameters, const std::string& loops) {
    return "void nest(" + parameters + ") {\n" + loops + "\n}\n";
}

std::vector<Case> cases() {
    const std::string matmul = caseKernel("matmul");
    const std::string rows = "for (int i = 0; i < n; i++) for (int j = 0; j < m; j++) ";
    const std::string scale = nest("int n, int m, float A[n][m], float B[n][m]", rows + "B[i][j] = 2 * A[i][j];");
    const std::string sweeps = nest("int p, int n, float U[n], float V[n]",
                                    "for (int t = 0; t < p; t++) {"
                                    "for (int x = 1; x < n - 1; x++) V[x] = 0.25f * (U[x - 1] + U[x] + U[x + 1]);"
                                    "for (int x = 1; x < n - 1; x++) U[x] = V[x]; }");
    const std::string local = "tile i=4 j=8; strip k 4; reorder k_o i_i j_i; bind i_o group.y; bind j_o group.x;"
                              "bind i_i item.y; bind j_i item.x; stage A at k_o; stage B at k_o;";
    return {
        {"read", matmul, "storage B image; unroll k 8", "r"},
        {"read and written", matmul, "storage A image; storage B image; storage C image", "r r r w", "a second", true},
        {"only written", scale, "storage B image", "w", "four neighbouring cells"},
        {"vectors", scale, "vectorize j 8; storage A image; storage B image", "r w"},
        {"register tile", matmul,
         "tile i=2 j=4; stage C at j_o; reorder k i_i j_i; unroll i_i; vectorize j_i 4; storage B image; storage C "
         "image",
         "r r w"},
        {"local tiles", matmul, local + "storage A image; storage B image", "r r"},
        {"shared texels", matmul, local + "storage C image", "", "C stays in a buffer"},
        {"layout", matmul, "layout B 1 0 block 1 4; layout C 1 0; storage B image; storage C image", "r r w"},
        {"halves", matmul, "precision B f16; precision C f16; storage B image; storage C image", "r r w", "", true},
        {"fixed sizes", matmul, "specialize m=6 p=3; storage B image; storage C image", "r r w"},
        {"transposed", nest("int n, int m, float A[n][m], float B[m][n]", rows + "B[j][i] = A[i][j];"),
         "storage A image; storage B image", "r w"},
        {"host loop", sweeps, "storage U image; storage V image", "r w r w", "counts as conversion", true},
        {"written in a buffer", sweeps, "vectorize x 4; storage V image", "r", "V is written in a buffer"},
        {"own rows before",
         nest("int n, int m, float A[n][m]",
              "for (int i = 1; i < n; i++) for (int j = 0; j < m; j++) A[i][j] += 0.5f * A[i - 1][j];"),
         "storage A image", "r w"},
        {"under a condition",
         nest("int n, int m, float A[n][m], float B[n][m]", rows + "if (A[i][j] > 0) B[i][j] = A[i][j];"),
         "storage B image", "r w"},
        {"temporary",
         nest("int n, float A[n], float B[n]", "float T[n]; for (int i = 0; i < n; i++) T[i] = 2 * A[i];"
                                               "for (int i = 0; i < n; i++) B[i] = T[n - 1 - i] + T[i];"),
         "storage T image", "rw"},
        {"four axes",
         nest("int n, int m, int p, float A[n][2][m][p], float B[n][m][p][3]",
              rows + "for (int k = 0; k < p; k++) for (int c = 0; c < 3; c++) B[i][j][k][c] = A[i][c % 2][j][k];"),
         "storage A image; storage B image", "r w"},
        {"integers",
         nest("int n, int m, signed char A[n][m], unsigned short S[m], int D[n], unsigned char B[n][m]",
              rows + "B[i][j] += A[i][j] * S[j] + D[i];"),
         "storage A image; storage S image; storage D image; storage B image", "r r w r r", "", true},
        {"indirect",
         nest("int n, int m, int R[n], float A[m][m], float B[n][m]", rows + "B[i][j] = A[R[i]][j] + A[j][R[i]];"),
         "storage A image; storage R image", "r r"},
        {"flat", nest("int n, int m, int ld, float *A, float *B", rows + "B[i * ld + j] = A[i * ld + j] + 1;"),
         "storage A image; storage B image", "r w"},
    };
}

QString imagesOf(const LaunchPlan& plan) {
    QStringList all;
    for (const ScratchImage& image : plan.images) {
        bool read = false;
        bool written = false;
        for (const Launch::Dispatch* dispatch : dispatchesOf(plan.launches))
            for (const Launch::Parameter& parameter : dispatch->parameters)
                if (!dispatch->converts && parameter.name == image.name)
                    (parameter.written ? written : read) = true;
        all << QString(read ? "r" : "") + (written ? "w" : "");
    }
    all.sort();
    return all.join(' ');
}

} // namespace

class ImagesTest : public DeviceSuite {
    Q_OBJECT

private slots:
    void arraysGetTheirImages_data() {
        QTest::addColumn<int>("index");
        for (int index = 0; const Case& each : cases())
            QTest::newRow(each.name) << index++;
    }

    void arraysGetTheirImages() {
        QFETCH(const int, index);
        const Case each = cases().at(index);
        const DeviceSource code = *emitOpenCl(programFrom(each.source, each.steps));
        QStringList expected = each.images.split(' ');
        expected.sort();
        QCOMPARE(imagesOf(code.plan), expected.join(' '));
        QString notes;
        for (const Message& note : code.notes)
            notes += QString::fromStdString(note.text());
        QVERIFY2(notes.contains(each.note), qPrintable(notes));
    }

    void resultsAreKept_data() {
        QTest::addColumn<QString>("device");
        QTest::addColumn<int>("index");
        for (const QString device : {"oclgrind", "llvmpipe", "pocl"})
            for (int index = -1; const Case& each : cases())
                if (++index; each.onPocl || device != "pocl")
                    QTest::addRow("%s %s", qPrintable(device), each.name) << device << index;
    }

    void resultsAreKept() {
        QFETCH(const QString, device);
        QFETCH(const int, index);
        USE_DEVICE(device);
        const Case each = cases().at(index);
        const Program program = programFrom(each.source, each.steps);
        const auto result = run(program);
        VERIFY_SAYS(result, "verified");
        if (!result->emulated && !each.images.isEmpty() && program.kernel->find("T") == nullptr)
            QVERIFY(result->conversionSeconds);
    }

    void longAndTallArraysAreFolded_data() {
        QTest::addColumn<QString>("device");
        QTest::newRow("pocl") << "pocl";
        QTest::newRow("llvmpipe") << "llvmpipe";
    }

    void longAndTallArraysAreFolded() {
        QFETCH(const QString, device);
        USE_DEVICE(device);
        const Program program =
            programFrom(nest("int n, int m, float A[n][m], float V[n]",
                             "for (int i = 0; i < n; i++) for (int j = 0; j < m; j++) V[i] += A[i][j];"),
                        "storage A image; storage V image");
        const Values sizes{{"n", 70001}, {"m", 6}};
        const DeviceSource code = *emitOpenCl(program);
        QCOMPARE(code.plan.images.size(), 3);
        for (const ScratchImage& image : code.plan.images)
            QVERIFY(evaluate(image.width, sizes) <= 4096 && evaluate(image.height, sizes) <= 4096);
        VERIFY_SAYS(run(program, {.sizes = sizes}), "verified");
    }

    void alignedNeighboursShareOneRead() {
        const QString code = QString::fromStdString(
            emitOpenCl(programFrom(nest("int n, float A[n][64], float V[n]",
                                        "for (int i = 0; i < n; i++) for (int j = 0; j < 64; j++) V[i] += A[i][j];"),
                                   "unroll j 8; storage A image"))
                ->source.text);
        QCOMPARE(code.count("read_imagef("), 2);
    }

    void aTargetCanPreferImages() {
        const DeviceTarget target{.prefersImages = true};
        QCOMPARE(imagesOf(emitOpenCl(programFrom(caseKernel("matmul")))->plan), "");
        QCOMPARE(imagesOf(emitOpenCl(programFrom(caseKernel("matmul")), target)->plan), "r r");
        QCOMPARE(imagesOf(emitOpenCl(programFrom(caseKernel("matmul"), "storage A buffer"), target)->plan), "r");
    }

    void theCpuIgnoresIt() {
        USE_DEVICE("cpu");
        const auto result = run(programFrom(caseKernel("matmul"), "storage B image; precision B f16"));
        VERIFY_SAYS(result, "verified Note: The CPU has no images, so B stays");
    }

    void whatNoImageHoldsIsRefused() {
        const std::string source = nest("int n, double D[n], long L[n], float F[n], float *s",
                                        "for (int i = 0; i < n; i++) *s += D[i] + L[i] + F[i];");
        const auto refusal = [&](const std::string& steps) {
            const Result<Program> result = tryProgram(source, steps);
            return result ? QString() : QString::fromStdString(result.failure().text());
        };
        QVERIFY(refusal("storage D image").contains("no image has channels of 64 bits"));
        QVERIFY(refusal("storage L image").contains("no image has channels of 64 bits"));
        QVERIFY(refusal("precision F bf16; storage F image").contains("no image has bf16 channels"));
        QVERIFY(refusal("storage F image; precision F bf16").contains("no image has bf16 channels"));
        QCOMPARE(refusal("precision D f16; storage D IMAGE; storage L buffer"), "");
    }
};

LOOPSCOPE_SUITE(ImagesTest)
#include "images_test.moc"
