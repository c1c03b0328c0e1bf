// Each limit, on plans that are written out here, so that no device is needed.
#include "device/limits.h"
#include "ir/index.h"
#include "support/suite.h"

using namespace loopscope;

namespace {

struct Case {
    Case() {
        const Expr n = named("n");
        plan.launches.push_back(
            {.dispatch = Launch::Dispatch{.kernel = "nest",
                                          .groups = {floorQuotient(n + 15, 16), integer(1), integer(1)},
                                          .groupSize = {16, 16, 1}}});
        arguments = {{.name = "n", .role = Variable::Role::Size},
                     {.name = "m", .role = Variable::Role::Size},
                     {.name = "steps", .role = Variable::Role::Size},
                     {.name = "A", .extents = {n, named("m")}},
                     {.name = "B", .type = Type::F64, .extents = {n}}};
    }

    Launch::Dispatch& dispatch() { return *plan.launches[0].dispatch; }

    QString breaches(const DeviceLimits& limits) const {
        QStringList texts;
        for (const Failure& failure : device::brokenLimits({plan, arguments, sizes, allows}, limits, verbatim("it")))
            texts << (failure.cause == Failure::Cause::Limit ? QString::fromStdString(failure.text()) : "no limit");
        return texts.join('\n');
    }

    LaunchPlan plan;
    std::vector<runner::Argument> arguments;
    Values sizes{{"n", 1024}, {"m", 1024}, {"steps", 5000}};
    std::function<bool(const Values&)> allows;
};

} // namespace

class LimitsTest : public QObject {
    Q_OBJECT

private slots:
    void whatJustFitsPasses() {
        QCOMPARE(Case().breaches({}), "");
        QCOMPARE(Case().breaches({.groupSize = 256,
                                  .groupExtents = {16, 16, 1},
                                  .groupCounts = {64, 1, 1},
                                  .bufferBytes = 4 << 20,
                                  .memoryBytes = (4 << 20) + 8192,
                                  .features = std::set<Feature>()}),
                 "");
    }

    void offersAGroupThatFits() {
        QCOMPARE(Case().breaches({.groupSize = 128}),
                 "nest needs work-groups of 256 items, but it allows 128. Groups of 16 × 8 would fit.");
        QCOMPARE(Case().breaches({.groupExtents = {64, 4, 1}}),
                 "nest needs work-groups of 16 items along y, but it allows 4. Groups of 16 × 4 would fit.");
        Case row;
        row.dispatch().groupSize = {1000, 1, 1};
        QVERIFY(row.breaches({.groupSize = 384}).endsWith("Groups of 384 would fit."));
    }

    void offersTheLargestSizesAndKeepsThoseNotToBlame() {
        QCOMPARE(Case().breaches({.bufferBytes = 1 << 20}),
                 "A needs a buffer of 4 MiB, but it allows 1 MiB. It would fit at n=512, m=512, steps=5000.");
        QCOMPARE(Case().breaches({.groupCounts = {63, 1, 1}}),
                 "nest needs 64 work-groups along x, but it allows 63. It would fit at n=1008, m=1024, steps=5000.");
    }

    void offersOnlySizesThatTheKernelAllows() {
        Case blocks;
        blocks.allows = [](const Values& sizes) { return sizes.at("n") % 32 == 0; };
        QVERIFY(blocks.breaches({.groupCounts = {63, 1, 1}}).contains("n=992,"));
        blocks.allows = [](const Values& sizes) { return sizes.at("n") == 1024; };
        QVERIFY(blocks.breaches({.groupCounts = {63, 1, 1}}).endsWith("do not change that."));
    }

    void countsScratchAndImagesIntoMemory() {
        Case each;
        each.plan.scratch.push_back({"T", Type::F32, integer(1)});
        QVERIFY(each.breaches({.memoryBytes = (4 << 20) + 8192})
                    .startsWith("The arrays need 4202500 bytes in all, but it has 4202496 bytes."));
        each.plan.images.push_back({"A_image", Type::F32, floorQuotient(named("m") + 3, 4), named("n")});
        QVERIFY(each.breaches({.memoryBytes = 8 << 20}).startsWith("The arrays need 8.008 MiB"));
        QCOMPARE(
            each.breaches({.imageWidth = 200, .imageHeight = 1024}),
            "A_image needs an image of 256 × 1024 texels, but it allows 200 × 1024. It would fit at n=1024, m=800, "
            "steps=5000.");
    }

    void findsTheWidestLaunchOfAHostLoop() {
        Case wave;
        const Expr t = named("t");
        wave.dispatch().groups[0] = minimum(t * 2, named("steps") - t);
        wave.plan.launches = {{.loop = Launch::HostLoop{"t", integer(0), named("steps")}, .body = wave.plan.launches}};
        wave.sizes["steps"] = 3'000'000;
        QCOMPARE(wave.breaches({.groupCounts = {2'000'000, 1, 1}}), "");
        QVERIFY(wave.breaches({.groupCounts = {1'999'999, 1, 1}}).startsWith("nest needs 2000000 work-groups"));
    }

    void checksLocalMemoryBuffersAndFeatures() {
        using Kind = Launch::Parameter::Kind;
        Case each;
        each.dispatch().localBytes = 32 << 10;
        each.dispatch().parameters = {{.kind = Kind::Local, .localBytes = named("n") * 16},
                                      {.kind = Kind::Buffer},
                                      {.kind = Kind::Buffer},
                                      {.kind = Kind::Image}};
        QCOMPARE(
            each.breaches({.localBytes = 16 << 10}),
            "nest needs 48 KiB of local memory, but it has 16 KiB. Tiles with 1/4 of the cells (12 KiB) would fit.");
        QCOMPARE(each.breaches({.buffersPerDispatch = 2}), "");
        QVERIFY(each.breaches({.buffersPerDispatch = 1}).startsWith("nest needs 2 buffers, but it allows 1"));
        each.plan.needs = {Feature::Double, Feature::Images};
        QCOMPARE(each.breaches({}), "");
        const QString lacking = each.breaches({.features = std::set{Feature::Images}});
        QVERIFY(lacking.contains("fp64") && !lacking.contains("images"));
    }

    void hugeSizesDoNotOverflow() {
        Case huge;
        huge.sizes["n"] = huge.sizes["m"] = std::int64_t{1} << 40;
        QVERIFY(huge.breaches({.bufferBytes = 1 << 20}).contains("n=512, m=512"));
    }

    void theStricterOfTwoWins() {
        const DeviceLimits both =
            device::stricter({.groupSize = 64, .localBytes = 9, .features = std::set{Feature::Double, Feature::Images}},
                             {.groupSize = 32, .bufferBytes = 7, .features = std::set{Feature::Images}});
        QCOMPARE(both.groupSize, 32);
        QCOMPARE(both.localBytes, 9);
        QCOMPARE(both.bufferBytes, 7);
        QVERIFY(both.features == std::set{Feature::Images});
    }
};

LOOPSCOPE_SUITE(LimitsTest)
#include "limits_test.moc"
