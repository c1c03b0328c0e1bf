// Whole searches on small problems. What they find depends on the machine, so only what holds of any result is checked.

#include "cli/programs.h"
#include "support/programs.h"
#include "support/suite.h"
#include "tune/ranges.h"
#include "tune/search.h"

#include <QDir>
#include <QTemporaryDir>

using namespace loopscope;
using namespace loopscope::test;
using namespace loopscope::tune;

namespace {

using State = Candidate::State;

SearchRequest requestFor(const std::string& steps = {}) {
    return {.kernel = *readKernel("kernel.c", caseKernel("matmul")),
            .start = *parseRangedSchedule(steps),
            .options = {.sizes = {{"n", 60}, {"m", 70}, {"p", 50}}, .threads = 1},
            .budgetSeconds = 600,
            .onlyRanges = !steps.empty(),
            .caches = machineCaches()};
}

std::set<std::vector<std::string>> stepsIn(const Search& search) {
    std::set<std::vector<std::string>> all;
    for (const Candidate& candidate : search.candidates)
        all.insert(candidate.steps);
    return all;
}

} // namespace

class SearchTest : public QObject {
    Q_OBJECT

    Bench bench_;

    /// Stops once that many candidates have a result.
    Search stoppedAfter(const SearchRequest& request, std::size_t count) {
        std::stop_source stop;
        return *search(request, bench_,
                       {stop.get_token(), [&](const Search& now) {
                            if (now.candidates.size() >= count && now.candidates.back().state != State::Running)
                                stop.request_stop();
                        }});
    }

private slots:
    void saysWhyMarkedLoopsLeaveLittleToTry() {
        const auto notesAfter = [&](const std::string& steps) {
            SearchRequest request = requestFor(steps);
            request.onlyRanges = false;
            std::string notes;
            for (const Message& note : stoppedAfter(request, 1).notes)
                notes += note.text();
            return QString::fromStdString(notes);
        };
        VERIFY_CONTAINS(notesAfter("reorder i k j; vectorize j 4"), "the innermost loop j (vectorize 4)");
        QCOMPARE(notesAfter("reorder i k j"), "");
    }

    void theWinnerIsVerifiedBesideTheOriginal_data() {
        QTest::addColumn<std::string>("device");
        for (const char* device : {"cpu", "opencl", "vulkan"})
            QTest::newRow(device) << std::string(device);
    }
    void theWinnerIsVerifiedBesideTheOriginal() {
        QFETCH(std::string, device);
        if (!bench_.device(device))
            QSKIP("There is no such device.");
        SearchRequest request = requestFor();
        request.options.device = device;
        request.budgetSeconds = 4;
        const Search found = *search(request, bench_);
        QCOMPARE(found.phase, Search::Phase::Done);
        QCOMPARE(std::ranges::count(found.candidates, State::Wrong, &Candidate::state), 0);
        QVERIFY(found.finalists.size() >= 2 && found.original() != nullptr);
        QCOMPARE(std::ranges::count(found.original()->compilerFlags, "-O3"), device == "cpu" ? 1 : 0);
        QCOMPARE(found.best, found.finalists.front().candidate);
        for (const Finalist& each : found.finalists)
            QVERIFY(each.measurement.verified &&
                    each.measurement.timing->median >= found.finalists.front().measurement.timing->median);
    }

    void solversInBlocksAreRight_data() {
        QTest::addColumn<std::string>("row");
        QTest::newRow("LU") << std::string(
            "for (int j = 0; j < i; j++) { for (int k = 0; k < j; k++) A[i][j] -= A[i][k] * A[k][j]; A[i][j] /= "
            "A[j][j]; }"
            "for (int j = i; j < n; j++) for (int k = 0; k < i; k++) A[i][j] -= A[i][k] * A[k][j];");
        QTest::newRow("in a scalar") << std::string(
            "for (int j = 0; j < n; j++) { double s = B[i][j]; for (int k = 0; k < i; k++) "
            "s -= A[i][k] * B[k][j]; B[i][j] = s / A[i][i]; }");
    }
    void solversInBlocksAreRight() {
        QFETCH(std::string, row);
        SearchRequest request = requestFor();
        request.kernel = *readKernel(
            "kernel.c", "void f(int n, double A[n][n], double B[n][n]) { for (int i = 0; i < n; i++) {" + row + "} }");
        request.options.sizes = {{"n", 300}};
        request.options.threads = 2;
        const Candidate first = stoppedAfter(request, 1).candidates.front();
        QVERIFY2(first.state == State::Measured, first.problem.text().c_str());
        QVERIFY(first.steps.front().starts_with("sink"));
    }

    void anUnstableKernelKeepsTheOrderOfItsSums() {
        // Gram-Schmidt with more columns than rows, so that the last ones are nothing but rounding errors.
        SearchRequest request = requestFor("allow reassociate");
        request.kernel = *readKernel("kernel.c", R"(#include <math.h>
void f(int m, int n, double A[m][n]) {
  for (int k = 0; k < n; k++) {
    double norm = 0;
    for (int i = 0; i < m; i++) norm += A[i][k] * A[i][k];
    for (int i = 0; i < m; i++) A[i][k] /= sqrt(norm);
    for (int j = k + 1; j < n; j++) {
      double along = 0;
      for (int i = 0; i < m; i++) along += A[i][k] * A[i][j];
      for (int i = 0; i < m; i++) A[i][j] -= A[i][k] * along;
    }
  }
})");
        request.options.sizes = {{"m", 64}, {"n", 80}};
        request.onlyRanges = false;
        const Search found = stoppedAfter(request, 2);
        QVERIFY(found.candidates[0].state == State::Wrong && found.candidates[0].reordersSums);
        QVERIFY2(found.candidates[1].state == State::Measured, found.candidates[1].problem.text().c_str());
        QVERIFY(!found.candidates[1].reordersSums && found.notes.front().text().starts_with("Reordered sums"));
    }

    void anEmptyProblemIsNoCandidatesFault() {
        SearchRequest request = requestFor();
        request.options.sizes["n"] = 0;
        request.budgetSeconds = 1;
        const Result<Search> found = search(request, bench_);
        QVERIFY(!found && found.failure().kind == Failure::Kind::Input);
        QVERIFY2(found.failure().text().ends_with("nothing to verify."), found.failure().text().c_str());
    }

    void refusedValuesOfARangeAreNamed() {
        SearchRequest request = requestFor("vectorize i {2,8}");
        request.kernel =
            *readKernel("kernel.c", "void f(int n, int A[n]) { for (int i = 4; i < n; i++) A[i] ^= A[i - 4]; }");
        request.options.sizes = {{"n", 1000}};
        request.budgetSeconds = 20;
        const Search found = *search(request, bench_);
        QVERIFY(!found.notes.empty() && found.notes.front().text().find("\"vectorize i 8\"") != std::string::npos);
    }

    void aStopKeepsTheBest() {
        const Search found = stoppedAfter(requestFor(), 2);
        QVERIFY(found.stopped && found.finalists.empty());
        QCOMPARE(found.candidates.size(), 2);
        QCOMPARE(found.candidates.at(found.best.value()).state, State::Measured);
    }

    void rangesAreCoveredAndRemembered() {
        const QTemporaryDir folder;
        SearchRequest request = requestFor("unroll k {2,3,4}");
        request.memoryFolder = folder.path().toStdString();
        request.budgetSeconds = 20;
        const Search first = stoppedAfter(request, 2);
        QCOMPARE(std::ranges::count(first.candidates, true, &Candidate::remembered), 0);

        // As a kill in the middle of a line leaves it.
        QFile file(QDir(folder.path()).entryInfoList(QDir::Files).first().filePath());
        QVERIFY(file.open(QIODevice::Append) && file.write("{\"code\": \"12") > 0);
        file.close();
        const Search second = *search(request, bench_);
        QCOMPARE(stepsIn(second), (std::set<std::vector<std::string>>{{"unroll k 2"}, {"unroll k 3"}, {"unroll k 4"}}));
        QCOMPARE(std::ranges::count(second.candidates, true, &Candidate::remembered), 2);

        request.options.sizes["n"] = 61;
        QVERIFY(!stoppedAfter(request, 1).candidates.front().remembered);
    }

    void aSizeLimitRulesCandidatesOut() {
        SearchRequest request = requestFor("unroll k {2,64}");
        request.budgetSeconds = 20;
        request.mostCodeBytes = 1000;
        const Search found = *search(request, bench_);
        QCOMPARE(found.candidates.size(), 2);
        QCOMPARE(found.candidates[1].state, State::Dropped);
        QVERIFY(found.candidates[1].problem.text().ends_with("and may have 1000."));
        QCOMPARE(found.paretoFront(), std::vector<std::size_t>{0});
    }

    void theFrontHasNoDominatedPoint() {
        Search found;
        for (const auto& [bytes, seconds] : {std::pair(300, 1.0), {100, 5.0}, {200, 6.0}, {100, 4.0}, {400, 1.0}})
            found.candidates.push_back({.state = State::Measured, .timing = Timing{seconds}, .codeBytes = bytes});
        QCOMPARE(found.paretoFront(), (std::vector<std::size_t>{3, 0}));
    }

    void senselessRequestsAreRejected() {
        const auto complaint = [&](const SearchRequest& request) {
            return QString::fromStdString(search(request, bench_).failure().text());
        };
        QVERIFY(complaint(requestFor("force reverse k")).contains("forced step"));
        QVERIFY(complaint(requestFor("specialize n={8,16}")).contains("changes the problem"));
        QVERIFY(complaint(requestFor("reverse k")).contains("would change the result"));
        SearchRequest request = requestFor();
        request.options.sizes["n"] = -4;
        QVERIFY(complaint(request).contains("n"));
        request.budgetSeconds = 0;
        QVERIFY(complaint(request).contains("budget"));
    }
};

LOOPSCOPE_SUITE(SearchTest)
#include "search_test.moc"
