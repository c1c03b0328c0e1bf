// The simulator's short cuts against a recording, which takes none, on random kernels and schedules.
#include "cache/iteration_space.h"
#include "cache/recording.h"
#include "cache/small_instance.h"
#include "cache/strides.h"
#include "support/programs.h"
#include "support/suite.h"
#include "transform/random_cases.h"

using namespace loopscope;
using namespace loopscope::test;

class RandomMissesTest : public QObject {
    Q_OBJECT

private slots:
    void skippedIterationsChangeNoCount() {
        const QStringList seeds = qEnvironmentVariable("LOOPSCOPE_RANDOM", "0:40").split(':');
        const Values sizes{{"n", largestSize}, {"m", 14}};
        int compared = 0;
        for (unsigned seed = seeds.first().toUInt(); seed < seeds.first().toUInt() + seeds.last().toUInt(); ++seed) {
            RandomCase random(seed);
            const std::string source = random.kernel();
            Program program = programFrom(source);
            for (int tries = 0; tries < 8 && program.steps.size() < seed % 4; ++tries)
                if (Result<Program> next = applySteps(program, *parseSchedule(random.step(program)), Repairs::Skip))
                    program = *std::move(next);
            const QByteArray name = "seed " + QByteArray::number(seed);
            const CacheHierarchy caches = *parseCaches(seed % 2 == 0 ? "2K:4:64,8K:8:64" : "1K:8:32,4K:2:64");
            const auto counted =
                simulate(program, sizes, caches, {.mode = SimulationOptions::Mode::Exact, .vectorBytes = 0});
            QVERIFY2(counted, name + ": " + (counted ? "" : counted.failure().text().c_str()));
            const Recording recording = *record(program, sizes, caches[0]);
            Playback playback(recording);
            playback.seek(recording.events.size());
            const MissCounts& own = counted->levels[0].total;
            QVERIFY2(own.accesses == playback.total().accesses, name);
            QVERIFY2(own.cold == playback.total().cold, name);
            // What registers keep is not looked up, which saves misses where a set overflows within one iteration.
            compared += own.misses() == playback.total().misses() ? 1 : 0;

            QVERIFY2(stridesOf(program, sizes, 64), name);
            const SmallInstance instance = *smallInstanceOf(program.kernel, program.steps, sizes, {.side = 6});
            const auto space = iterationSpaceOf(instance.transformed, instance.sizes);
            const auto plain = iterationSpaceOf(instance.original, instance.sizes);
            QVERIFY2(space ? plain && space->iterations.size() == plain->iterations.size() : !plain, name);
        }
        qInfo("%d had just the same misses", compared);
        QVERIFY(20 * compared >= 17 * seeds.last().toInt());
    }
};

LOOPSCOPE_SUITE(RandomMissesTest)
#include "random_misses_test.moc"
