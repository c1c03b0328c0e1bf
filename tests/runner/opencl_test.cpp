#include "ir/sanitizers.h"
#include "runner/jobs.h"
#include "runner/program_cache.h"
#include "support/gpu.h"
#include "support/suite.h"

#include <QCborValue>
#include <QDir>
#include <QTemporaryDir>
#include <algorithm>
#include <fstream>

using namespace loopscope;
using namespace loopscope::test;

class OpenClTest : public QObject {
    Q_OBJECT

    device::Connection connection;
    Device device_;
    const std::string update = "C[i] += A[i] * B[i];";

    static std::string entry(const std::string& name, const std::string& body, const std::string& more = {}) {
        return "kernel void " + name + "(int n, global float *A, global float *B, global float *C" + more +
               ") { int i = get_global_id(0); " + body + " }\n";
    }

    runner::Job jobWith(const std::string& original, const std::string& body) const {
        runner::Job job = jobOf(each(original), "");
        job.device = device_.id;
        job.source = entry("first", body);
        job.plan.launches = {over("first")};
        return job;
    }

private slots:
    void initTestCase() {
        const std::vector<Device> devices = connection.list({});
        const auto found = std::ranges::find_if(devices, [](const Device& each) {
            return testsGpu() ? each.kind == Device::Kind::OpenCl && !each.software : each.driver.starts_with("PoCL");
        });
        if (found == devices.end())
            QSKIP("PoCL is not installed.");
        device_ = *found;
        QVERIFY(device_.software != testsGpu() && !device_.emulated && device_.limits.groupSize > 0);
    }

    void hostLoopsAndScratchBuffersRun() {
        runner::Job job = jobWith("for (int t = 5; t > 0; t -= 2) C[i] = C[i] / 3 + (t * A[i]) * 0.1f;", "");
        job.source = entry("first", "if (i < n) S[i] = t * A[i];", ", global float *S, int t") +
                     entry("second", "if (i < n) C[i] = C[i] / 3 + S[i] * 0.1f;", ", global float *S, int t");
        job.plan.scratch = {{"S", Type::F32, named("n")}};
        job.plan.launches = {
            {.loop = Launch::HostLoop{"t", integer(5), integer(0), -2},
             .body = {over("first", {buffer("S"), value("t")}), over("second", {buffer("S"), value("t")})}}};
        const auto result = measure(connection, job);
        VERIFY_SAYS(result, "verified Note: The time is the sum of 6 dispatches");
        QCOMPARE(result->dispatches.size(), 2U);
        QVERIFY(!result->conversionSeconds);
        QCOMPARE(result->dispatches[1].name, "second");
        QCOMPARE(result->dispatches[1].calls, 3);
        QVERIFY(result->timing->min > 0);
        QVERIFY(result->code.binaryBytes > 0);
    }

    void conversionsAreNoPartOfTheKernel() {
        runner::Job job = jobWith("C[i] *= 0.5f;", "");
        job.source = entry("into", "if (i < n) R[n - 1 - i] = C[i];", ", global float *R") +
                     entry("halve", "if (i < n) R[i] *= 0.5f;", ", global float *R") +
                     entry("back", "if (i < n) C[i] = R[n - 1 - i];", ", global float *R");
        job.plan.scratch = {{"R", Type::F32, named("n")}};
        job.plan.launches = {over("into", {buffer("R")}), over("halve", {buffer("R")}), over("back", {buffer("R")})};
        job.plan.launches.front().dispatch->converts = job.plan.launches.back().dispatch->converts = true;
        const auto result = measure(connection, job);
        VERIFY_SAYS(result, "verified");
        QVERIFY(result->conversionSeconds > 0);
        QCOMPARE(result->dispatches.size(), 3U);
        QCOMPARE(result->dispatches[1].name, "halve");
        QVERIFY(result->dispatches[0].converts && !result->dispatches[1].converts && result->dispatches[2].converts);
        QVERIFY(result->dispatches[1].seconds >= result->timing->min);
    }

    void imagesCarryValuesBetweenDispatches() {
        runner::Job job = jobWith("C[i] = A[i];", "");
        job.source = entry("into", "if (i < n) write_imagef(I, (int2)(i, 1), (float4)(0, 0, A[i], 0));",
                           ", write_only image2d_t I") +
                     entry("back", "if (i < n) C[i] = read_imagef(I, (int2)(i, 1)).z;", ", read_only image2d_t I");
        job.plan.images = {{"I", Type::F32, named("n"), integer(2)}};
        const Launch::Parameter image{Launch::Parameter::Kind::Image, "I"};
        job.plan.launches = {over("into", {image}), over("back", {image})};
        const auto result = measure(connection, job);
        VERIFY_SAYS(result, "verified");
        QCOMPARE(result->dispatches[1].bytes, 3 * 4000 + 2 * 16'000);
    }

    void parametersGoByName() {
        runner::Job job = jobWith("C[i] = B[i];", "");
        job.source = "kernel void first(global float *to, local float *L, global float *from) {"
                     "L[get_local_id(0)] = from[get_global_id(0)];"
                     "to[get_global_id(0)] = L[get_local_id(0)] * get_work_dim(); }";
        Launch::Dispatch& dispatch = *job.plan.launches[0].dispatch;
        dispatch.groups = {named("n")};
        dispatch.groupSize = {0, 0, 0};
        dispatch.parameters = {
            buffer("C"), {.kind = Launch::Parameter::Kind::Local, .localBytes = named("n") * 4}, buffer("B")};
        const auto result = measure(connection, job);
        VERIFY_SAYS(result, "verified");
        QCOMPARE(result->dispatches[0].groups, 0);
        // A driver may need a few bytes of its own.
        QVERIFY(result->dispatches[0].localBytes >= 4000 && result->dispatches[0].localBytes <= 4016);
        QCOMPARE(result->dispatches[0].bytes, 8000);
        dispatch.parameters[1].localBytes = integer(3 * device_.limits.localBytes);
        VERIFY_SAYS(measure(connection, job), "Local arrays of 1/3 the size would fit");
    }

    void stagesTimelineAndStartUpAreMeasured() {
        runner::Job job = jobWith(update, "if (i < n)" + update);
        job.wantsTimeline = job.wantsStartUp = true;
        const auto result = measure(connection, job);
        VERIFY_SAYS(result, "verified");
        const StageTimes& stages = result->stages.value();
        QVERIFY(stages.allocation > 0 && stages.upload > 0 && stages.download > 0 && stages.conversion == 0);
        QVERIFY(stages.build == result->code.buildSeconds && stages.kernel == result->timing->median);
        std::string order;
        double end = 0;
        for (const Timeline::Event& event : result->timeline.value().events) {
            order += event.name + " ";
            QVERIFY(event.start >= end - 1e-9);
            end = event.start + event.seconds;
        }
        QCOMPARE(order, "A B C first C ");
        QVERIFY(result->timeline->unprofiled.runs >= 3);
        const StartUp& start = result->startUp.value();
        QVERIFY(start.cold.runs >= 3 && start.cached && start.cached->runs == start.cold.runs && start.cacheBytes > 0);
    }

    void aSecondMeasurementUsesTheCacheAndADamagedEntryIsRebuilt() {
        QDir folder(runner::ProgramCache::ofUser().folder().c_str());
        folder.removeRecursively();
        runner::Job job = jobWith("C[i] = A[i];", "if (i < n) C[i] = A[i];");
        const CodeSize fresh = measure(connection, job)->code;
        const auto again = measure(connection, job);
        VERIFY_SAYS(again, "verified");
        QVERIFY(!fresh.cached && again->code.cached);
        QVERIFY(again->code.binaryBytes == fresh.binaryBytes && again->code.buildSeconds == fresh.buildSeconds);

        QFile entry(folder.filePath(folder.entryList(QDir::Files).at(0)));
        QVERIFY(entry.resize(entry.size() / 2));
        const auto rebuilt = measure(connection, job);
        VERIFY_SAYS(rebuilt, "verified");
        QVERIFY(!rebuilt->code.cached && measure(connection, job)->code.cached);

        // A sound checksum on a binary that the driver cannot use. PoCL crashes on the longer one.
        const runner::ProgramCache cache = runner::ProgramCache::ofUser();
        for (const std::size_t share : {2, 10'000}) {
            if (hasSanitizer && share == 2)
                continue; // It would report PoCL's read past the end.
            const std::string file = runner::contentsOf(entry.fileName().toStdString());
            const QCborValue contents = QCborValue::fromCbor(QByteArray::fromStdString(file).mid(16));
            const std::string key = contents["key"].toByteArray().toStdString();
            runner::CachedProgram program = cache.find(key).value();
            program.binary.resize(program.binary.size() / share);
            cache.keep(key, program);
            const auto mended = measure(connection, job);
            VERIFY_SAYS(mended, "verified");
            QVERIFY(!mended->code.cached);
        }

        job.goal = runner::Job::Goal::Build;
        const auto built = measure(connection, job);
        QVERIFY(!built->code.cached && built->code.binaryBytes > 0 && !built->timing);
    }

    void aChangedHeaderIsNotHiddenByTheCache() {
        const QTemporaryDir folder;
        const std::string header = folder.filePath("from.h").toStdString();
        runner::Job job = jobWith("C[i] = A[i];", "if (i < n) C[i] = FROM[i];");
        job.source = "#include \"" + header + "\"\n" + job.source;
        std::ofstream(header) << "#define FROM A\n";
        VERIFY_SAYS(measure(connection, job), "verified");
        std::ofstream(header) << "#define FROM B\n";
        VERIFY_SAYS(measure(connection, job), "rejected");
    }

    void tooMuchPrivateMemoryIsSuggestedAsTheCause() {
        const std::string body = "volatile float P[1 << 25]; for (int k = (1 << 25) - 1; k >= 0; k--) P[k] = k;"
                                 "if (i < n) C[i] = P[i];";
        VERIFY_SAYS(measure(connection, jobWith("C[i] = i;", body)),
                    testsGpu() ? "CL_OUT_OF_RESOURCES" : "too much private memory");
    }

    void aDroppedItemIsCaught() {
        VERIFY_SAYS(measure(connection, jobWith(update, "if (i < n && i != 777)" + update)), "At n=1000, C[777]");
    }

    void aMissingTailGuardIsCaught() {
        VERIFY_SAYS(measure(connection, jobWith(update, update)),
                    testsGpu() ? "At n=1, the kernel wrote outside C" : "At n=1, the kernel reached past the end of");
        VERIFY_SAYS(measure(connection, jobWith(update, "if (i < n) " + update + "if (i == 999) C[n] = 1;")),
                    "At n=1000, the kernel wrote outside C");
    }

    void buildErrorsComeByNameWithTheLog() {
        const auto result = measure(connection, jobWith(update, "no_such_name = 1;"));
        VERIFY_SAYS(result, "clBuildProgram failed with CL_BUILD_PROGRAM_FAILURE");
        QVERIFY(result.failure().detail.find("no_such_name") != std::string::npos);
    }

    void limitsAreCheckedBeforeLaunch() {
        runner::Job job = jobWith(update, update);
        job.plan.launches = {over("first", {}, 2 * device_.limits.groupSize)};
        const auto crowded = measure(connection, job);
        VERIFY_SAYS(crowded, QString("Groups of %1 × 1 × 1 would fit").arg(device_.limits.groupSize));
        QCOMPARE(crowded.failure().cause, Failure::Cause::Limit);
        job = jobWith(update, "local float L[1 << 26]; L[i] = A[i]; barrier(CLK_LOCAL_MEM_FENCE); C[i] = L[n - i];");
        VERIFY_SAYS(measure(connection, job), "needs 256 MiB of local memory");
    }
};

LOOPSCOPE_SUITE(OpenClTest)
#include "opencl_test.moc"
