#include "device/bench.h"
#include "device/kernels.h"
#include "device/npy.h"
#include "runner/jobs.h"
#include "support/suite.h"

#include <QRegularExpression>
#include <QTemporaryDir>
#include <cstring>

using namespace loopscope;
using namespace loopscope::test;

class BenchTest : public QObject {
    Q_OBJECT

    Bench bench;
    const Values small{{"n", 37}, {"m", 70}, {"p", 67}};

    Result<Measurement> run(const std::shared_ptr<const Kernel>& kernel, MeasureOptions options) {
        options.budgetSeconds = 0.02;
        return bench.measure(programOf(kernel), options);
    }

    static std::vector<float> floatsIn(const QString& path, const std::vector<std::int64_t>& shape) {
        const runner::Bytes bytes = device::readNpy(path.toStdString(), {}, shape);
        std::vector<float> values(bytes.size() / sizeof(float));
        std::memcpy(values.data(), bytes.data(), bytes.size());
        return values;
    }

private slots:
    void devicesAreFoundByIdKindOrName() {
        const std::vector<Device> devices = *bench.devices();
        QCOMPARE(devices.at(0).id, "cpu");
        const auto result = run(matmulKernel(), {.device = devices[0].name, .sizes = small});
        QCOMPARE(outcomeOf(result), "verified");
        QCOMPARE(result->device.id, "cpu");
        QCOMPARE(result->flops, 2.0 * 37 * 70 * 67);
        VERIFY_SAYS(run(matmulKernel(), {.device = "abacus"}), "There is no device abacus. The devices are: cpu (");
    }

    void defaultSizesFitADevicesBuffers() {
        const Device modest{.limits = {.bufferBytes = 40'000}};
        const Values sizes = *sizesOn(modest, *matmulKernel(), {{"p", 64}}, bench);
        QCOMPARE(sizes.at("p"), 64);
        QVERIFY(sizes.at("n") * sizes.at("m") <= 10'000 && sizes.at("n") * sizes.at("m") > 4'000);
        // What is given stays, and a measurement says why it does not fit.
        const Values given{{"n", 200}, {"m", 200}, {"p", 200}};
        QCOMPARE(*sizesOn(modest, *matmulKernel(), given, bench), given);
    }

    /// The window measures all devices at the same sizes.
    void noDefaultArrayIsLargerThanEveryDeviceTakes() {
        const auto kernel = kernelFrom("int n, float A[n][5]", "for (int i = 0; i < n; i++) A[i][0] += 1;");
        const std::int64_t bytes = 20 * estimatedSizes(*kernel).at("n");
        QVERIFY2(bytes <= 128 << 20 && bytes > 32 << 20, qPrintable(QString::number(bytes)));
    }

    void defaultSizesKeepWhatIsGiven() {
        const Values sizes = *bench.defaultSizes(*matmulKernel(), {{"p", 64}});
        QCOMPARE(sizes.at("p"), 64);
        QCOMPARE(sizes.at("n"), sizes.at("m"));
        QCOMPARE(sizes.at("n") % 10, 0);
        QCOMPARE(bench.defaultSizes(*matmulKernel(), {{"q", 1}}).failure().kind, Failure::Kind::Input);
    }

    void aWrongProgramIsNotVerified() {
        Program program = programOf(matmulKernel());
        program.body[0].body[0].body[0].body[0].leaf.domain.push_back(compare(Op::Lt, named("k"), integer(66)));
        program.forced = true;
        const auto result = bench.measure(program, {.sizes = small});
        VERIFY_SAYS(result, "rejected: At n=37, m=70, p=67, C[0][0] is ");
        VERIFY_SAYS(result, "A refused step was forced");
    }

    void dumpsShowOneCallOnTheUsersData() {
        const QTemporaryDir folder;
        const auto kernel =
            kernelFrom("int n, float a, float X[n], float Y[n]", "for (int i = 0; i < n; i++) Y[i] += a * X[i];");
        const std::array<float, 3> given{10, 20, 30};
        const auto* bytes = reinterpret_cast<const std::uint8_t*>(given.data());
        device::writeNpy(folder.filePath("x.npy").toStdString(), Type::F32, {3}, {bytes, bytes + sizeof given});
        MeasureOptions options{.sizes = {{"n", 3}},
                               .scalars = {{"a", 2}},
                               .inputs = {{"X", folder.filePath("x.npy").toStdString()}},
                               .dumpFolder = folder.filePath("new/dump").toStdString()};
        QCOMPARE(outcomeOf(run(kernel, options)), "verified");
        QCOMPARE(floatsIn(folder.filePath("new/dump/a.in.npy"), {}).at(0), 2.0F);
        QCOMPARE(floatsIn(folder.filePath("new/dump/X.out.npy"), {3}).at(1), 20.0F);
        QCOMPARE(floatsIn(folder.filePath("new/dump/Y.out.npy"), {3}).at(2),
                 floatsIn(folder.filePath("new/dump/Y.in.npy"), {3}).at(2) + 60);

        options.sizes["n"] = 4;
        VERIFY_SAYS(run(kernel, options), "has the shape (3,), but at these sizes X needs (4,)");
        options.scalars = {{"b", 1}};
        VERIFY_SAYS(run(kernel, options), "nest has no scalar b");
    }

    void testDataSuitsTheKernel_data() {
        QTest::addColumn<QString>("parameters");
        QTest::addColumn<QString>("nest");
        QTest::newRow("LU") << "int n, float A[n][n]"
                            << "for (int k = 0; k < n; k++) for (int i = k + 1; i < n; i++) { A[i][k] /= A[k][k];"
                               "for (int j = k + 1; j < n; j++) A[i][j] -= A[i][k] * A[k][j]; }";
        QTest::newRow("Cholesky") << "int n, double A[n][n]"
                                  << "for (int i = 0; i < n; i++) { for (int j = 0; j < i; j++) {"
                                     "for (int k = 0; k < j; k++) A[i][j] -= A[i][k] * A[j][k]; A[i][j] /= A[j][j]; }"
                                     "for (int k = 0; k < i; k++) A[i][i] -= A[i][k] * A[i][k];"
                                     "A[i][i] = sqrt(A[i][i]); }";
        QTest::newRow("triangular solve") << "int n, float L[n][n], float x[n]"
                                          << "for (int i = 0; i < n; i++) { for (int j = 0; j < i; j++)"
                                             "x[i] -= L[i][j] * x[j]; x[i] /= L[i][i]; }";
        QTest::newRow("unit triangular solve") << "int n, float L[n][n], float x[n]"
                                               << "for (int i = 0; i < n; i++) for (int j = 0; j < i; j++)"
                                                  "x[i] -= 4 * L[i][j] * x[j];";
        QTest::newRow("Durbin") << "int n, float r[n], float y[n]"
                                << "float z[n], alpha = -r[0], beta = 1; y[0] = -r[0];"
                                   "for (int k = 1; k < n; k++) { beta *= 1 - alpha * alpha; float sum = 0;"
                                   "for (int i = 0; i < k; i++) sum += r[k - i - 1] * y[i];"
                                   "alpha = -(r[k] + sum) / beta;"
                                   "for (int i = 0; i < k; i++) z[i] = y[i] + alpha * y[k - i - 1];"
                                   "for (int i = 0; i < k; i++) y[i] = z[i]; y[k] = alpha; }";
        QTest::newRow("softmax") << "int n, float X[n][n], float Y[n][n]"
                                 << "for (int i = 0; i < n; i++) { float sum = 0;"
                                    "for (int j = 0; j < n; j++) sum += expf(X[i][j]);"
                                    "for (int j = 0; j < n; j++) Y[i][j] = expf(X[i][j]) / sum; }";
        QTest::newRow("gather") << "int n, int P[n], int Q[n], float A[n], float B[n]"
                                << "for (int i = 0; i < n; i++) B[Q[P[i]]] += A[P[i]];";
        QTest::newRow("histogram") << "int n, float X[n], int H[16]"
                                   << "for (int i = 0; i < n; i++) H[(int)(X[i] * 16)] += 1;";
        QTest::newRow("table lookup in place") << "int n, unsigned char box[256], unsigned char K[n]"
                                               << "for (int i = 1; i < n; i++) K[i] ^= box[K[i - 1]];";
        QTest::newRow("integer division") << "int n, int A[n], short B[n]"
                                          << "for (int i = 0; i < n; i++) A[i] = A[i] / B[i] + i % B[i];";
    }
    void testDataSuitsTheKernel() {
        QFETCH(QString, parameters);
        QFETCH(QString, nest);
        const auto kernel = kernelFrom(parameters.toStdString(), nest.toStdString());
        QCOMPARE(outcomeOf(run(kernel, {.sizes = {{"n", 300}}})), "verified");
    }

    void unsuitableSmallShapesDoNotCostTheFastBuild() {
        const auto kernel = kernelFrom("int m, int n, double A[m][n], double Q[m][n]",
                                       "for (int k = 0; k < n; k++) { double norm = 0;"
                                       "for (int i = 0; i < m; i++) norm += A[i][k] * A[i][k];"
                                       "for (int i = 0; i < m; i++) Q[i][k] = A[i][k] / sqrt(norm);"
                                       "for (int j = k + 1; j < n; j++) { double r = 0;"
                                       "for (int i = 0; i < m; i++) r += Q[i][k] * A[i][j];"
                                       "for (int i = 0; i < m; i++) A[i][j] -= Q[i][k] * r; } }");
        QCOMPARE(outcomeOf(run(kernel, {.sizes = {{"m", 60}, {"n", 50}}})), "verified");
    }

    void rowPointersAreMeasuredWithANote() {
        const auto kernel = kernelFrom("int n, int m, float **A, float *x",
                                       "for (int i = 0; i < n; i++) for (int j = 0; j < m; j++) A[i][j] += x[j];");
        VERIFY_SAYS(run(kernel, {.sizes = {{"n", 9}, {"m", 20}}}),
                    QRegularExpression("^verified Note: .*rows.* in one block"));
    }

    void matrixProductsGetALibraryTime_data() {
        QTest::addColumn<QString>("arrays");
        QTest::addColumn<QString>("nest");
        const QString plain = "float A[n][p], float B[p][m], float C[n][m]";
        const QString i = "for (int i = 0; i < n; i++)";
        const QString j = "for (int j = 0; j <= m - 1; j++)";
        const QString k = "for (int k = 0; p > k; k++)";
        QTest::newRow("k j i") << plain << k + j + i + "C[i][j] = B[k][j] * A[i][k] + C[i][j];";
        QTest::newRow("cleared") << plain << i + j + "{ C[i][j] = 0;" + k + "C[i][j] += A[i][k] * B[k][j]; }";
        QTest::newRow("accumulator") << plain
                                     << i + j + "{ float s = 0;" + k + "s += A[i][k] * B[k][j]; C[i][j] = s; }";
        QTest::newRow("transposed") << "float A[p][n], float B[m][p], float C[m][n]"
                                    << i + j + k + "C[j][i] += A[k][i] * B[j][k];";
        QTest::newRow("flat") << "float *A, float *B, float *C"
                              << i + k + j + "C[i * m + j] += A[i * p + k] * B[k * m + j];";
    }
    void matrixProductsGetALibraryTime() {
        QFETCH(QString, arrays);
        QFETCH(QString, nest);
        const auto kernel = kernelFrom("int n, int m, int p, " + arrays.toStdString(), nest.toStdString());
        for (const Values& sizes : {small, Values{{"n", 1}, {"m", 5}, {"p", 1}}}) {
            const auto result = run(kernel, {.sizes = sizes, .library = true});
            if (outcomeOf(result).contains("built without it"))
                QSKIP("oneDNN is not installed.");
            QCOMPARE(outcomeOf(result), "verified");
            QVERIFY(result->library.value().implementation.starts_with("oneDNN "));
            QCOMPARE(result->library->timing.runs, result->timing->runs);
        }
    }

    void otherKernelsGetANote() {
        const auto kernel = kernelFrom("int n, float A[n][n], float B[n][n], float C[n][n]",
                                       "for (int i = 0; i < n; i++) for (int j = 0; j < n; j++)"
                                       "for (int k = 0; k < i; k++) C[i][j] += A[i][k] * B[k][j];");
        const auto result = run(kernel, {.sizes = {{"n", 20}}, .library = true});
        VERIFY_SAYS(result, "verified Note: oneDNN was not timed: the loop k does not count up between fixed bounds");
        QVERIFY(!result->library);
    }
};

LOOPSCOPE_SUITE(BenchTest)
#include "bench_test.moc"
