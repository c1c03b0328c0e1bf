// The figures of a launch plan, on a device whose clock is made up so that each has one right value.
#include "runner/attempt.h"
#include "runner/device_run.h"
#include "runner/jobs.h"
#include "support/suite.h"

#include <thread>

using namespace loopscope;
using namespace loopscope::runner;
using namespace loopscope::test;

namespace {

/// A copy takes a nanosecond a byte, and a call a microsecond a group. A gap of 10 ns comes before each.
class PaperRun final : public DeviceRun {
public:
    PaperRun(const Job& job, const Arrays& inputs, const Arrays& arrays, bool stampsCopies, std::int64_t bufferBytes)
        : DeviceRun(job.plan, job.timed.sizes, inputs, arrays, 1e-9, bufferBytes), stampsCopies_(stampsCopies) {
        setUp();
    }

    std::vector<Bytes> contents;
    std::size_t longestQueue = 0;
    std::chrono::milliseconds waitPerCall{}; ///< On the host's real clock.

private:
    Stamp pass(std::int64_t nanoseconds, bool onDevice) {
        std::int64_t& clock = onDevice ? deviceClock_ : hostClock_;
        clock += 10 + nanoseconds;
        return {clock - nanoseconds, clock, onDevice};
    }

    void allocate(const Memory& memory) override { contents.emplace_back(memory.paddedBytes); }
    Stamp write(std::size_t memory, std::size_t offset, std::span<const std::uint8_t> bytes) override {
        std::ranges::copy(bytes, &contents[memory][offset]);
        return pass(std::ssize(bytes), stampsCopies_);
    }
    Stamp read(std::size_t memory, std::size_t offset, std::span<std::uint8_t> bytes) override {
        std::copy_n(&contents[memory][offset], bytes.size(), bytes.begin());
        return pass(std::ssize(bytes), stampsCopies_);
    }
    void enqueue(const Call& call, bool stamped) override {
        if (stamped)
            stamps_.push_back(pass(1000 * call.groups[0], true));
        longestQueue = std::max(longestQueue, stamps_.size());
    }
    std::vector<Stamp> finish() override {
        std::this_thread::sleep_for(waitPerCall * stamps_.size());
        return std::exchange(stamps_, {});
    }

    bool stampsCopies_;
    std::int64_t deviceClock_ = std::int64_t{1} << 62;
    std::int64_t hostClock_ = 0;
    std::vector<Stamp> stamps_;
};

/// A conversion, and then `step` on t groups for each t below `steps`, with n = 100.
Job steppingJob(std::int64_t steps) {
    Job job = jobOf("", "", 100);
    job.plan.scratch = {{"S", Type::F16, named("n")}};
    Launch into = over("into", {buffer("S")}, 50);
    into.dispatch->converts = true;
    Launch step = over("step");
    step.dispatch->groups[0] = named("t");
    step.dispatch->parameters = {buffer("C"), buffer("S"), value("t")};
    step.dispatch->localBytes = 96;
    step.dispatch->trafficBytes = named("t") * 6;
    step.dispatch->strides = {{"C", true, named("n") * 4}, {"S", false, named("t")}, {"S", true, {}}};
    job.plan.launches = {into, {.loop = Launch::HostLoop{"t", integer(0), integer(steps)}, .body = {step}}};
    return job;
}

struct Desk {
    explicit Desk(Job planned, bool stampsCopies = true, std::int64_t bufferBytes = 0)
        : job(std::move(planned)), run(job, inputs, arrays, stampsCopies, bufferBytes) {}

    Job job;
    Arrays inputs = allocate(job, job.timed.sizes, Placement::Aligned);
    Arrays arrays = allocate(job, job.timed.sizes, Placement::Aligned);
    PaperRun run;
};

} // namespace

class DeviceRunTest : public QObject {
    Q_OBJECT

    static QString textOf(const Timeline& timeline) {
        QStringList parts;
        for (const auto& [kind, name, start, seconds] : timeline.events)
            parts << QString("%1 %2+%3").arg(name.c_str()).arg(qRound64(1e9 * start)).arg(qRound64(1e9 * seconds));
        return parts.join(", ");
    }

private slots:
    void dispatchesAddUpOverAHostLoop() {
        Desk desk(steppingJob(4));
        desk.run.once();
        QCOMPARE(desk.run.once(), 6e-6);
        QCOMPARE(*desk.run.conversionSeconds(), 2e-6);
        const std::vector<DispatchTime> times = desk.run.dispatches(0);
        QCOMPARE(times.size(), 2U);
        QVERIFY(times[0].converts && times[0].bytes == 1400 && !times[0].trafficBytes);
        const DispatchTime& step = times[1];
        QCOMPARE(step.calls, 3);
        QCOMPARE(step.groups, 3);
        QCOMPARE(step.bytes, 600);
        QVERIFY(step.trafficBytes == 36 && step.localBytes == 96);
        QVERIFY(step.strides[0].bytes == 400 && !step.strides[1].bytes && !step.strides[2].bytes);
    }

    void eachDispatchHasItsOwnMedian() {
        // The run with the middle total is the one in which the short dispatch was disturbed.
        const std::vector<DispatchTime> times = summarizeDispatches(
            {{{.seconds = 1}, {.seconds = 40}}, {{.seconds = 9}, {.seconds = 50}}, {{.seconds = 1}, {.seconds = 60}}});
        QVERIFY(times.at(0).seconds == 1 && times.at(1).seconds == 50);
        QCOMPARE(times[0].spread, 2.0);
        QCOMPARE(times[1].spread, 0.1);
    }

    void onlyResultsCountAsDownloads() {
        Desk desk(steppingJob(2));
        QVERIFY(desk.run.fetch() == nullptr);
        QCOMPARE(desk.run.transferTimes()->upload, 1200e-9);
        QCOMPARE(desk.run.transferTimes()->download, 400e-9);
    }

    void aWritePastAnArrayIsFound() {
        Desk desk(steppingJob(2));
        desk.run.contents[1][400] = 0;
        QCOMPARE(desk.run.fetch(), &desk.arrays[2]);
    }

    void noBufferIsLargerThanTheDeviceAllows() {
        for (const std::int64_t most : {400, 404}) {
            Desk desk(steppingJob(2), true, most);
            desk.run.chillCaches();
            desk.run.once();
            for (const Bytes& buffer : desk.run.contents)
                QVERIFY(std::ssize(buffer) <= most);
            QVERIFY(desk.run.fetch() == nullptr);
            desk.run.contents[1].back() = 0;
            QCOMPARE(desk.run.fetch() != nullptr, most > 400);
        }
    }

    void slowCallsDoNotPileUpForAWatchdog() {
        Desk desk(steppingJob(12));
        desk.run.waitPerCall = std::chrono::milliseconds(30);
        desk.run.once();
        desk.run.once();
        QVERIFY(desk.run.longestQueue <= 3);
    }

    void aTimelineKeepsItsGaps() {
        QCOMPARE(textOf(*Desk(steppingJob(2)).run.timeline(0, true)),
                 "A 0+400, B 410+400, C 820+400, into 1230+2000, step 3240+1000, C 4250+400");
        QCOMPARE(textOf(*Desk(steppingJob(2), false).run.timeline(0, true)),
                 "A 0+400, B 410+400, C 820+400, into 1220+2000, step 3230+1000, C 4230+400");
    }

    void aLongRunIsBounded() {
        Desk desk(steppingJob(12'000));
        const Timeline timeline = *desk.run.timeline(0, true);
        QVERIFY(timeline.omitted > 0 && timeline.events.back().kind == Timeline::Event::Kind::Download);
        QCOMPARE(std::ssize(timeline.events) + timeline.omitted, 3 + 12'000 + 1);
        QCOMPARE(desk.run.longestQueue, DeviceRun::mostQueued);
    }
};

LOOPSCOPE_SUITE(DeviceRunTest)
#include "device_run_test.moc"
