// What a search asks of a measurement: to be cheap, to check no less, and to give up on slow kernels.
#include "runner/jobs.h"
#include "support/suite.h"

#include <QTemporaryDir>

using namespace loopscope;
using namespace loopscope::test;

class BriefTest : public QObject {
    Q_OBJECT

    device::Connection connection;
    const std::string plain = each("C[i] += A[i];");
    const std::string endless = "for (volatile int stay = 1; stay;) {}";

    static runner::Job briefJob(const std::string& original, const std::string& variant, std::int64_t n = 1000) {
        runner::Job job = jobOf(original, variant, n);
        job.brief = true;
        return job;
    }

    std::vector<Phase> phasesOf(const runner::Job& job) {
        std::vector<Phase> phases;
        connection.perform(job, {.onPhase = [&](Phase phase) { phases.push_back(phase); }});
        return phases;
    }

private slots:
    void codeIsSizedButNotCounted() {
        const auto brief = measure(connection, briefJob(plain, plain));
        const auto full = measure(connection, jobOf(plain, plain));
        QCOMPARE(outcomeOf(brief), "verified");
        QCOMPARE(brief->code.binaryBytes.value(), full->code.binaryBytes.value());
        QVERIFY(!brief->code.machine && full->code.machine);
    }

    void aLongRunIsTimedOnce() {
        const std::string slow = "int usleep(unsigned); if (n == 1000) usleep(30000);" + plain;
        const auto brief = measure(connection, briefJob(plain, slow));
        QCOMPARE(outcomeOf(brief), "verified");
        QCOMPARE(brief->timing->runs, 1);
        QCOMPARE(brief->dispatches.at(0).seconds, brief->timing->median);
        QCOMPARE(measure(connection, jobOf(plain, slow))->timing->runs, 3);
    }

    void wrongKernelsAreStillFound() {
        VERIFY_SAYS(measure(connection, briefJob(plain, plain + "if (n == 7) C[3] += 1;")), "rejected: At n=7, C[3]");
        VERIFY_SAYS(measure(connection, briefJob(plain, plain + "if (n == 1000) A[3] = 9;")), "the kernel changed A");
    }

    void anApprovedOutputSparesOnlyItsEquals() {
        // Off by one place in the last bit unless it is built strictly, as a fused kernel may be. It logs strict runs.
        const QTemporaryDir folder;
        const std::string log = folder.filePath("log").toStdString();
        const auto variant = [&](const std::string& strictly, const std::string& cell) {
            return plain + "if (n == 1000) {\n#ifdef __ROUNDING_MATH__\nFILE *f = fopen(\"" + log +
                   "\", \"a\"); fputc('s', f); fclose(f);" + strictly + "\n#else\n" + cell + " = nextafterf(" + cell +
                   ", 9);\n#endif\n}";
        };
        QCOMPARE(outcomeOf(measure(connection, briefJob(plain, variant("", "C[0]")))), "verified");
        if (runner::contentsOf(log).empty())
            QSKIP("This compiler has no macro that tells the strict build.");
        QCOMPARE(outcomeOf(measure(connection, briefJob(plain, variant(";", "C[0]")))), "verified");
        QCOMPARE(runner::contentsOf(log), "s");

        // What passed only to rounding approves nothing for a job that has to be exact.
        runner::Job wrong = briefJob(plain, variant("C[1] = nextafterf(C[1], 9);", "C[1]"));
        wrong.reassociates = true;
        QCOMPARE(outcomeOf(measure(connection, wrong)), "verified");
        wrong.reassociates = false;
        VERIFY_SAYS(measure(connection, wrong), "rejected: At n=1000, C[1]");
    }

    void aSlowRunIsAbandoned() {
        runner::Job job = briefJob(plain, "if (n == 1000)" + endless + plain);
        job.abandonSeconds = 0.1;
        VERIFY_SAYS(measure(connection, job), "At n=1000, the kernel was stopped after 0.15 s, as too slow to win.");
        job = briefJob(plain, plain);
        job.abandonSeconds = 1000;
        QCOMPARE(outcomeOf(measure(connection, job)), "verified");
    }

    void everyRunOfTheOriginalIsAnnouncedAndEnded() {
        runner::Job job = briefJob(plain, plain, 1234);
        const std::vector<Phase> phases = phasesOf(job);
        QCOMPARE(std::ranges::count(phases, Phase::Reference), 4 * std::ssize(job.checks) + 1);
        for (std::size_t at = 0; at < phases.size(); ++at)
            if (phases[at] == Phase::Reference)
                QCOMPARE(phases.at(at + 1), Phase::Checking);
        job.goal = runner::Job::Goal::TimeOriginal;
        QCOMPARE(phasesOf(job), std::vector({Phase::Building, Phase::Reference, Phase::Checking}));
    }

    void noiseIsMeasuredOnlyAsFarAsItIsNeeded() {
        const auto runsOfOriginal = [&](const std::string& change) {
            runner::Job job = jobOf(plain, plain + "if (n == 2345) C[0] = " + change + ";", 2345);
            job.reassociates = true;
            return std::ranges::count(phasesOf(job), Phase::Reference);
        };
        QCOMPARE(runsOfOriginal("nextafterf(C[0], 9)"), 1);
        QCOMPARE(runsOfOriginal("9"), 3);
        QCOMPARE(runsOfOriginal("8"), 0);
    }
};

LOOPSCOPE_SUITE(BriefTest)
#include "brief_test.moc"
