// Random kernels under random schedules. Whatever is accepted must match the original bit for bit when the C compiler
// builds both, and every counterexample must be real when the iterations are enumerated.
//
// LOOPSCOPE_RANDOM=FIRST:COUNT picks other seeds, for a long run.

#include "device/bench.h"
#include "emit/emit.h"
#include "support/programs.h"
#include "support/suite.h"
#include "transform/random_cases.h"
#include "transform/trial.h"

#include <QFile>
#include <QProcess>
#include <QTemporaryDir>
#include <fmt/format.h>

#include <algorithm>

using namespace loopscope;
using namespace loopscope::test;

namespace {

constexpr const char* driver = R"(
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
struct Data { float A[64][64], B[64][64], V[64]; double W[64]; unsigned U[64]; unsigned char H[64]; int P[64]; };
typedef void Kernel(int, int, float[64][64], float[64][64], float *, double *, unsigned *, unsigned char *, int *);
static struct Data start, a, b;
static int differs(int seed, Kernel *original, Kernel *transformed) {
  static const int sizes[][2] = {{0, 3}, {3, 0}, {-2, -9}, {1, 1}, {2, 5}, {4, 4}, {9, 7}, {8, 16}, {17, 3}, {19, 18}};
  for (int i = 0; i < 64; i++) {
    for (int j = 0; j < 64; j++) start.A[i][j] = drand48() - 0.5, start.B[i][j] = drand48() - 0.5;
    start.V[i] = drand48() - 0.5, start.W[i] = drand48() - 0.5;
    start.U[i] = lrand48() | 1, start.H[i] = lrand48() | 1, start.P[i] = 5 + lrand48() % 9;
  }
  printf("seed %d\n", seed), fflush(stdout);
  for (int run = 0; run < 10; run++) {
    a = b = start;
    original(sizes[run][0], sizes[run][1], a.A, a.B, a.V, a.W, a.U, a.H, a.P);
    transformed(sizes[run][0], sizes[run][1], b.A, b.B, b.V, b.W, b.U, b.H, b.P);
    if (memcmp(&a, &b, sizeof a)) return printf("differs at n=%d m=%d\n", sizes[run][0], sizes[run][1]);
  }
  return 0;
}
)";

/// The source's counters at that iteration, if the statement runs there.
std::optional<Values> sourcePoint(const Kernel& kernel, const Violation::Iteration& iteration, Values values) {
    const Statement& statement = kernel.statements[iteration.statement];
    for (std::size_t depth = 0; depth < statement.loops.size(); ++depth) {
        const SourceLoop& loop = kernel.loops[statement.loops[depth]];
        std::int64_t& counter = values[loop.name] = evaluate(loop.begin, values);
        while (evaluate(loop.condition, values) != 0 && counter != iteration.counters[depth])
            counter += loop.step;
        if (evaluate(loop.condition, values) == 0)
            return std::nullopt;
    }
    return evaluate(allOf(statement.conditions), values) != 0 ? std::optional(values) : std::nullopt;
}

std::set<std::vector<std::int64_t>> cellsAt(const Kernel& kernel, const Violation& violation,
                                            const Violation::Iteration& iteration) {
    std::set<std::vector<std::int64_t>> cells;
    const std::optional<Values> point = sourcePoint(kernel, iteration, violation.sizes);
    for (const Access& access : accessesOf(kernel.statements[iteration.statement].body)) {
        if (!point || access.array() != violation.array || access.isWrite != iteration.writes || !access.isExact())
            continue;
        std::vector<std::int64_t> cell;
        for (const Expr& subscript : access.element->operands)
            cell.push_back(evaluate(subscript, *point));
        cells.insert(cell);
    }
    return cells;
}

bool comesFirstInSource(const Kernel& kernel, const Violation::Iteration& a, const Violation::Iteration& b) {
    const std::vector<int>& first = kernel.statements[a.statement].loops;
    const std::vector<int>& second = kernel.statements[b.statement].loops;
    for (std::size_t depth = 0; depth < std::min(first.size(), second.size()) && first[depth] == second[depth]; ++depth)
        if (a.counters[depth] != b.counters[depth])
            return (a.counters[depth] < b.counters[depth]) == (kernel.loops[first[depth]].step > 0);
    return a.statement < b.statement;
}

/// Whether the forced program runs the second first, or runs the two in one group of threads, lanes or copies.
bool isOutOfOrder(const Program& forced, const Violation& violation) {
    const std::vector<Placed> leaves = leavesOf(forced.body);
    const auto leafAt = [&](const Violation::Iteration& iteration) {
        Values values = iteration.loops;
        values.insert(violation.sizes.begin(), violation.sizes.end());
        return std::ranges::find_if(leaves, [&](const Placed& placed) {
            const Leaf& leaf = placed.node->leaf;
            return leaf.statement == iteration.statement && placed.around.size() == iteration.loops.size() &&
                   std::ranges::all_of(placed.around, [&](const Loop* loop) { return values.contains(loop->name); }) &&
                   evaluate(allOf(leaf.domain), values) != 0 &&
                   std::ranges::equal(leaf.counters, iteration.counters, [&](const Expr& counter, std::int64_t value) {
                       return evaluate(counter, values) == value;
                   });
        });
    };
    const auto first = leafAt(violation.first);
    const auto second = leafAt(violation.second);
    if (first == leaves.end() || second == leaves.end())
        return false;
    for (std::size_t depth = 0;
         depth < std::min(first->around.size(), second->around.size()) && first->around[depth] == second->around[depth];
         ++depth) {
        const Loop& loop = *first->around[depth];
        const std::int64_t lead =
            (violation.second.loops.at(loop.name) - violation.first.loops.at(loop.name)) / loop.step;
        if (lead != 0)
            return lead < 0 || loop.parallel || lead < loop.jam ||
                   lead < (loop.lanes == Loop::deviceWidth ? 64 : loop.lanes);
    }
    return second < first;
}

bool isReal(const Program& before, Step step, const Violation& violation) {
    step.forced = true;
    const Program forced = *applyStep(before, step);
    const Kernel& kernel = *before.kernel;
    const auto first = cellsAt(kernel, violation, violation.first);
    const auto second = cellsAt(kernel, violation, violation.second);
    if (first.empty() || second.empty() || !comesFirstInSource(kernel, violation.first, violation.second))
        return false;
    // With other extents, the harm can lie in the cells rather than the order.
    return forced.reshaped.contains(violation.array) ||
           (std::ranges::find_first_of(first, second) != first.end() && isOutOfOrder(forced, violation));
}

} // namespace

class RandomTest : public QObject {
    Q_OBJECT

    struct Case {
        std::string description;
        std::string code;
        Program program;
    };

    int accepted_ = 0;
    int counterexamples_ = 0;

    static QStringList seeds() { return qEnvironmentVariable("LOOPSCOPE_RANDOM", "0:200").split(':'); }

    Case makeCase(unsigned seed) {
        RandomCase random(seed);
        const std::string source = random.kernel();
        Case made{fmt::format("seed {}\n{}", seed, source)};
        const auto outcome = attempt([&] {
            Program program = programFrom(source);
            const std::size_t wanted = 1 + seed % 6;
            for (int tries = 0; tries < 30 && program.steps.size() < wanted; ++tries) {
                const std::string text = random.step(program);
                const Step step = parseSchedule(text)->front();
                Trial trial = tryStep(program, step);
                if (trial.outcome && trial.outcome->note.text().ends_with("changes nothing."))
                    continue;
                if (trial.outcome) {
                    program = *std::move(trial.outcome);
                    made.description += text + "; ";
                    ++accepted_;
                } else if (trial.outcome.failure().kind == Failure::Kind::Internal) {
                    fail(Failure::Kind::Internal, verbatim(text + ": " + trial.outcome.failure().text()));
                } else if (trial.violation && trial.violation->proven) {
                    if (!isReal(program, step, *trial.violation))
                        fail(Failure::Kind::Internal, verbatim("not real: " + trial.outcome.failure().text()));
                    ++counterexamples_;
                }
            }
            made.program = program;
            // Each case's helpers get names of their own, as several cases share a file.
            std::string renames;
            for (const char* helper : {"f32x", "f64x", "i8x", "u8x", "i16x", "i32x", "u32x", "i64x"})
                for (const int lanes : {2, 4, 8, 16, 32})
                    renames += fmt::format("#undef {0}{1}\n#define {0}{1} {0}{1}_{2}\n", helper, lanes, seed);
            return fmt::format(
                "{0}#define kernel original{1}\n{2}#undef kernel\n#define kernel transformed{1}\n{3}#undef kernel\n",
                renames, seed, source, emitCpu(program)->file.text);
        });
        if (outcome)
            made.code = *outcome;
        else
            QTest::qFail((made.description + "\n" + outcome.failure().text()).c_str(), __FILE__, __LINE__);
        return made;
    }

    static void runBatch(const std::map<unsigned, Case>& cases) {
        std::string program = driver;
        std::string calls;
        for (const auto& [seed, each] : cases) {
            program += each.code;
            calls += each.code.empty()
                         ? ""
                         : fmt::format("if (differs({0}, original{0}, transformed{0})) return 1;\n", seed);
        }
        const QTemporaryDir folder;
        QFile file(folder.filePath("cases.c"));
        QVERIFY(file.open(QIODevice::WriteOnly));
        file.write((program + "int main(void) {\n" + calls + "return 0; }\n").c_str());
        file.close();
        QProcess process;
        process.setProcessChannelMode(QProcess::MergedChannels);
        process.start("cc", {"-O0", "-w", "-fopenmp", "-ffp-contract=off", "-fsanitize=bounds",
                             "-fno-sanitize-recover=all", file.fileName(), "-lm", "-o", folder.filePath("cases")});
        QVERIFY(process.waitForFinished(-1));
        QVERIFY2(process.exitCode() == 0,
                 ("from seed " + QByteArray::number(cases.begin()->first) + ": " + process.readAll().left(1500))
                     .constData());
        process.setEnvironment({"OMP_NUM_THREADS=3", "OMP_WAIT_POLICY=passive"});
        process.start(folder.filePath("cases"), {});
        const bool passed =
            process.waitForFinished(120000) && process.exitStatus() == QProcess::NormalExit && process.exitCode() == 0;
        const std::string said = process.readAll().toStdString();
        const std::string last = said.substr(said.rfind("seed ") + 5);
        QVERIFY2(passed, (cases.at(std::stoul(last)).description + "\n" + last).c_str());
    }

private slots:
    void acceptedSchedulesKeepTheResult_data() {
        constexpr unsigned batch = 25;
        const QStringList range = seeds();
        QTest::addColumn<unsigned>("first");
        QTest::addColumn<unsigned>("count");
        for (unsigned done = 0; done < range.last().toUInt(); done += batch)
            QTest::addRow("%u", range.first().toUInt() + done)
                << range.first().toUInt() + done << std::min(batch, range.last().toUInt() - done);
    }

    void acceptedSchedulesKeepTheResult() {
        QFETCH(const unsigned, first);
        QFETCH(const unsigned, count);
        std::map<unsigned, Case> cases;
        for (unsigned seed = first; seed < first + count; ++seed)
            cases[seed] = makeCase(seed);
        runBatch(cases);
    }

    /// Building for the device takes seconds, so only one seed in twenty runs there.
    void openClKeepsTheResult() {
        Bench bench;
        if (!bench.device("opencl"))
            QSKIP("There is no OpenCL device.");
        for (unsigned done = 0; done < seeds().last().toUInt(); done += 20) {
            const Case made = makeCase(seeds().first().toUInt() + done + done / 20 % 6);
            QVERIFY(made.program.kernel && emitOutline(made.program));
            Values sizes{{"n", 13}, {"m", 11}};
            std::erase_if(sizes, [&](const auto& size) { return made.program.find(size.first) == nullptr; });
            for (const auto& [size, value] : made.program.fixedSizes)
                sizes[size] = value;
            const auto result = bench.measure(made.program, {.device = "opencl", .sizes = sizes, .budgetSeconds = 0});
            if (!result || !result->verified)
                QTest::qFail((made.description + "\n" +
                              (result ? result->mismatch.text() : result.failure().text() + result.failure().detail))
                                 .c_str(),
                             __FILE__, __LINE__);
        }
    }

    void cleanupTestCase() const {
        qInfo("%d steps accepted, %d counterexamples confirmed", accepted_, counterexamples_);
        QVERIFY(accepted_ > 0);
    }
};

LOOPSCOPE_SUITE(RandomTest)
#include "random_test.moc"
