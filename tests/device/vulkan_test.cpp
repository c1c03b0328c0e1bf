// The Vulkan back end on lavapipe, under the validation layer, and behind a loader that makes it misbehave.
#include "cli/programs.h"
#include "device/jobs.h"
#include "device/vulkan.h"
#include "emit/emit.h"
#include "runner/vulkan_commands.h"
#include "support/suite.h"

#include <QDirIterator>
#include <dlfcn.h>

using namespace loopscope;
using namespace loopscope::test;

class VulkanTest : public QObject {
    Q_OBJECT

    Scratch shim;

    static Program sweeps() {
        return nestOf("int p, int n, float U[n], float V[n]",
                      "for (int t = 0; t < p; t++) {"
                      "for (int x = 1; x < n - 1; x++) V[x] = U[x - 1] > U[x + 1] ? U[x] + t : U[x] - 1;"
                      "for (int x = 1; x < n - 1; x++) U[x] = V[x]; }");
    }

    static Result<Measurement> run(const Program& program, const MeasureOptions& options = {}) {
        return Bench().measure(program, onLavapipe(program, 37, options));
    }

    void useShim(const char* trait) {
        if (!QFile::exists(shim.path("libvulkan.so.1"))) {
            Dl_info real{};
            dladdr(dlsym(dlopen("libvulkan.so.1", RTLD_LAZY), "vkGetInstanceProcAddr"), &real);
            const Outcome built =
                runProgram("cc", {"-shared", "-fPIC", QString("-DREAL_LOADER=\"%1\"").arg(real.dli_fname),
                                  "tests/runner/vulkan_shim.c", "-o", shim.path("libvulkan.so.1")});
            QVERIFY2(built.status == 0, qPrintable(built.errors));
        }
        qputenv("LD_LIBRARY_PATH", shim.path("").toLocal8Bit());
        qputenv("SHIM_TRAIT", trait);
    }

    static std::ptrdiff_t vulkanDevices() {
        const std::vector<Device> devices = *Bench().devices();
        return std::ranges::count(devices, Device::Kind::Vulkan, &Device::kind);
    }

private slots:
    void initTestCase() {
        if (!Bench().device(deviceFor("llvmpipe")))
            QSKIP("lavapipe is not installed.");
    }

    void init() {
        validateVulkan(true);
        qputenv("LOOPSCOPE_PROGRAM_CACHE", "off");
        for (const char* name : {"LD_LIBRARY_PATH", "VK_ICD_FILENAMES"})
            qunsetenv(name);
    }

    void describesTheDevice() {
        const Device device = *Bench().device(deviceFor("llvmpipe"));
        QVERIFY(device.id.starts_with("vulkan:") && device.software != testsGpu() && !device.emulated);
        QVERIFY(testsGpu() || device.driver.starts_with("lavapipe Mesa "));
        // What Vulkan guarantees.
        QVERIFY(device.limits.groupSize >= 128 && device.limits.groupCounts[2] >= 65535);
        QVERIFY(device.limits.localBytes >= 16384 && device.limits.bufferBytes >= 1 << 27);
        QVERIFY(device.limits.features->contains(Feature::Storage8));
    }

    void verifiesSchedules_data() {
        QTest::addColumn<QString>("kernel");
        QTest::addColumn<QString>("steps");
        const auto example = [](const std::string& name) {
            return QString::fromStdString(readTextFile("resources/examples/" + name)->text);
        };
        for (const std::string name : {"gemv_4bit", "matmul_4bit"}) {
            QTest::newRow(name.c_str()) << example(name + ".c") << "";
            QTest::newRow((name + " scheduled").c_str()) << example(name + ".c") << example(name + ".sched");
        }
        const QString matmul = QString::fromStdString(caseKernel("matmul"));
        QTest::newRow("layout") << matmul << "layout B 1 0";
    }

    void verifiesSchedules() {
        QFETCH(const QString, kernel);
        QFETCH(const QString, steps);
        const auto result = run(programFrom(kernel.toStdString(), steps.toStdString()));
        VERIFY_SAYS(result, "verified");
        QVERIFY(result->timing->median > 0 && result->code.spirvWords > 100);
    }

    void foldsAGridThatIsTooLongForOneAxis() {
        const std::string nest = "for (int i = 0; i < n; i++) A[i] += i;";
        for (const auto& [steps, size] : {std::pair{"", 64 * 65535 + 70}, {"bind i group.x", 65535 + 2}})
            VERIFY_SAYS(run(nestOf("int n, int A[n]", nest, steps), {.sizes = {{"n", size}}}), "verified");
    }

    void loadsARepeatedCellOnce() {
        const Program program =
            nestOf("int n, float A[n][4], float X[n]",
                   "for (int i = 0; i < n; i++) for (int j = 0; j < 4; j++) A[i][j] += X[i];", "unroll j");
        QCOMPARE(QString::fromStdString(emitGlsl(program)->source.text).count("X[i]"), 1);
        VERIFY_SAYS(run(program), "verified");
    }

    void runsLongHostLoops() {
        const auto result = run(sweeps(), {.sizes = {{"p", 700}}, .timeline = true});
        VERIFY_SAYS(result, "verified");
        QCOMPARE(result->dispatches.size(), 2U);
        QCOMPARE(result->dispatches[1].calls, 700);
        QVERIFY(std::ranges::is_sorted(result->timeline->events, {}, &Timeline::Event::start));
    }

    void copiesArraysLargerThanTheStagingBuffer() {
        const Program program = nestOf("int n, int64_t A[n]", each("A[i] += i;"));
        VERIFY_SAYS(run(program, {.sizes = {{"n", 2'200'001}}}), "verified");
    }

    void passesMoreValuesThanPushConstantsHold() {
        std::string parameters = "int p, int n, double U[n], double V[n]";
        std::string sum = "t";
        for (int at = 0; at < 25; ++at) {
            const std::string name = "s" + std::to_string(at);
            parameters += std::array{", double ", ", signed char ", ", float ", ", int64_t "}[at % 4] + name;
            sum += " + " + std::to_string(at + 1) + " * " + name;
        }
        const Program program =
            nestOf(parameters, "for (int t = 0; t < p; t++) {" + each("V[i] = U[n - 1 - i] + " + sum + ";") +
                                   each("U[i] = V[i];") + "}");
        QVERIFY(emitGlsl(program)->source.text.find("ls_MoreValues") != std::string::npos);
        VERIFY_SAYS(run(program, {.sizes = {{"p", 3}}}), "verified");
    }

    void catchesWrongShaders() {
        const Program program = nestOf("int n, float A[n], float C[n]", each("C[i] = A[i] + 1;"));
        std::vector<Message> notes;
        const runner::Job right =
            device::jobFor(program, *Bench().device(deviceFor("llvmpipe")), onLavapipe(program), notes);
        device::Connection connection;
        const auto with = [&](const std::string& from, const std::string& to) {
            runner::Job job = right;
            job.source.replace(job.source.find(from), from.size(), to);
            return measure(connection, job);
        };
        VERIFY_SAYS(with("+ 1.0", "+ 1.001"), "where the original gives");
        VERIFY_SAYS(with("C[i] =", "C[n] = C[i] ="), "wrote outside C");
        VERIFY_SAYS(with("C[i] =", "D[i] ="), "'D' : undeclared identifier");
    }

    void namesLavapipesLimitOnLoops() {
        const Program program = nestOf("int n, unsigned A[n], unsigned s[1]", each("s[0] = s[0] * 3 + A[i];"));
        VERIFY_SAYS(run(program, {.sizes = {{"n", 60'000}}}), "verified");
        const auto result = run(program, {.sizes = {{"n", 70'000}}});
        if (result->verified)
            QSKIP("This lavapipe has no such limit.");
        VERIFY_SAYS(result, "65,535 iterations");
        VERIFY_SAYS(result, "try smaller sizes");

        const Program slow = nestOf("int n, unsigned A[n], unsigned s[1]",
                                    each("for (int j = 0; j < 5000; j++) s[0] = s[0] * 3 + A[i] + j;"));
        VERIFY_SAYS(run(slow, {.sizes = {{"n", 2}}}), "These sizes are a check's own");
    }

    void keepsPipelinesAndRebuildsDamagedOnes() {
        const Scratch cache;
        qputenv("LOOPSCOPE_PROGRAM_CACHE", cache.path("").toLocal8Bit());
        const auto cold = run(sweeps());
        const auto warm = run(sweeps());
        VERIFY_SAYS(warm, "verified");
        QVERIFY(!cold->code.cached && warm->code.cached);
        QCOMPARE(warm->code.spirvWords, cold->code.spirvWords);
        for (QDirIterator entries(cache.path(""), QDir::Files); entries.hasNext();)
            QVERIFY(QFile::resize(entries.next(), 2000));
        const auto rebuilt = run(sweeps(), {.startUp = true});
        VERIFY_SAYS(rebuilt, "verified");
        QVERIFY(!rebuilt->code.cached);
        QVERIFY(rebuilt->startUp->cached && rebuilt->startUp->cacheBytes > 4 * *cold->code.spirvWords);
    }

    void validationFindsMissingBarriers() {
        if (!hasValidationLayer())
            QSKIP("The validation layer is not installed.");
        useShim("none");
        VERIFY_SAYS(run(sweeps()), "verified");
        useShim("no barriers");
        VERIFY_SAYS(run(sweeps()), "SYNC-HAZARD");
    }

    void namesTheDriversErrors() {
        useShim("small compiler");
        const auto large = run(sweeps());
        VERIFY_SAYS(large,
                    "vkCreateComputePipelines failed with VK_ERROR_OUT_OF_HOST_MEMORY. The code may be too large");
        QCOMPARE(large.failure().cause, Failure::Cause::CodeSize);
        useShim("small memory");
        const auto full = run(sweeps());
        VERIFY_SAYS(full, "try smaller sizes");
        QCOMPARE(full.failure().cause, Failure::Cause::Other);
        useShim("device loss");
        VERIFY_SAYS(run(sweeps()), "VK_ERROR_DEVICE_LOST. The driver has reset the device");
    }

    void saysWhenItUsesTheHostsClock() {
        useShim("no stamps");
        const auto result = run(sweeps());
        VERIFY_SAYS(result, "timed on the host's clock");
        QVERIFY(result->timing->median > 0);
    }

    void warnsOfAGpusIdleClock() {
        useShim("a GPU");
        VERIFY_SAYS(run(sweeps()), "idle clock");
        const auto sustained = run(sweeps(), {.pacing = {.sustainSeconds = 0.1}});
        VERIFY_SAYS(sustained, "verified");
        QVERIFY(!outcomeOf(sustained).contains("idle clock"));
    }

    void showsRegistersOnlyWhereReported() {
        QVERIFY(testsGpu() || !run(sweeps())->dispatches.at(0).registers);
        validateVulkan(false);
        useShim("statistics");
        QCOMPARE(run(sweeps())->dispatches.at(0).registers, 24);
        useShim("statistics, no executables");
        QVERIFY(!run(sweeps())->dispatches.at(0).registers);
    }

    void anArrayMayFillTheLargestAllocation() {
        useShim("small allocations");
        const Program program = nestOf("int n, float A[n]", each("A[i] += 1;"));
        VERIFY_SAYS(run(program, {.sizes = {{"n", 1024}}}), "verified");
        VERIFY_SAYS(run(program, {.sizes = {{"n", 1025}}}), "A needs a buffer of");
    }

    void narrowCellsNeedNoNarrowArithmetic() {
        useShim("32-bit arithmetic");
        const std::string parameters = "int n, int8_t A[n], uint8_t B[n], int16_t C[n], uint16_t D[n], float X[n]";
        const std::string nest = each("A[i] = B[i] + 1; B[i] = 3; C[i] = D[i]; D[i] = A[i]; X[i] *= 2;");
        for (const char* steps : {"", "vectorize i", "precision X f16"})
            VERIFY_SAYS(run(nestOf(parameters, nest, steps)), "verified");
    }

    void followsAClockThatWraps() {
        runner::TickClock clock(36, 2.5);
        const std::uint64_t turn = std::uint64_t{1} << 36;
        const runner::Stamp first = clock.stampOf(turn - 10, 5 * turn + 30);
        const runner::Stamp second = clock.stampOf(34, 38);
        const runner::Stamp early = clock.stampOf(37, 39);
        QCOMPARE(std::vector({first.start, first.end, second.start, second.end, early.start, early.end}),
                 std::vector<std::int64_t>({0, 100, 110, 120, 120, 125}));
    }

    void aMissingDriverOrLoaderOnlyRemovesTheDevice() {
        const std::int64_t words = *run(sweeps())->code.spirvWords;
        qunsetenv("VK_DRIVER_FILES"); // It would take precedence.
        qputenv("VK_ICD_FILENAMES", "/nonexistent.json");
        QCOMPARE(vulkanDevices(), 0);
        QVERIFY(!run(sweeps()));
        const DeviceSource code = *emitGlsl(sweeps());
        const runner::Job sizing{
            .goal = runner::Job::Goal::Build, .device = "spirv", .source = code.source.text, .plan = code.plan};
        QCOMPARE(device::Connection().perform(sizing).measurement.code.spirvWords, words);

        qunsetenv("VK_ICD_FILENAMES");
        const Scratch folder;
        folder.write("libvulkan.so.1", "not a library");
        folder.write("libvulkan.so", "not a library");
        qputenv("LD_LIBRARY_PATH", folder.path("").toLocal8Bit());
        QCOMPARE(vulkanDevices(), 0);
    }
};

LOOPSCOPE_SUITE(VulkanTest)
#include "vulkan_test.moc"
