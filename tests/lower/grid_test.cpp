// Bound schedules on real drivers: under Oclgrind, which also finds races, stray accesses and barriers that only some
// work-items reach, on PoCL, and on Vulkan.
//
// LOOPSCOPE_RANDOM=FIRST:COUNT picks other seeds, for a long run.

#include "device/bench.h"
#include "device/connection.h"
#include "device/jobs.h"
#include "device/vulkan.h"
#include "support/oclgrind.h"
#include "support/programs.h"
#include "support/suite.h"
#include "transform/random_cases.h"
#include "transform/trial.h"

#include <QFile>

#include <algorithm>

using namespace loopscope;
using namespace loopscope::test;

namespace {

constexpr const char* matmul = R"(
void f(int n, int m, int p, float A[n][p], float B[p][m], float C[n][m]) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++)
      for (int k = 0; k < p; k++)
        C[i][j] += A[i][k] * B[k][j];
})";

/// A value passes from one work-item to all, from all to one, and back.
constexpr const char* centring = R"(
void f(int n, int m, int A[n][m], int B[n][m]) {
  for (int i = 0; i < n; i++) {
    int first = A[i][0] & 15;
    int total = 0;
    for (int j = 0; j < m; j++)
      total += (A[i][j] & 255) - first;
    for (int k = 0; k < m; k++)
      B[i][k] = total - (A[i][m - 1 - k] & 255);
  }
})";

/// Its temporary has no constant size.
constexpr const char* mirror = R"(
void f(int n, int m, float A[n][m]) {
  for (int i = 0; i < n; i++) {
    float row[m];
    for (int j = 0; j < m; j++)
      row[j] = A[i][j];
    for (int k = 0; k < m; k++)
      A[i][k] = row[m - 1 - k];
  }
})";

constexpr const char* sweeps = R"(
void f(int p, int n, float U[n], float V[n]) {
  for (int t = 0; t < p; t++) {
    for (int x = 1; x < n - 1; x++)
      V[x] = 0.25f * (U[x - 1] + U[x + 1]);
    for (int y = 1; y < n - 1; y++)
      U[y] = V[y];
  }
})";

/// The length of the sequential loop differs between work-items.
constexpr const char* triangle = R"(
void f(int n, int m, float A[n][m], float B[n][m]) {
  for (int i = 0; i < n; i++)
    for (int t = 0; t <= i; t++) {
      for (int j = 0; j < m; j++)
        B[i][j] = 0.5f * A[i][m - 1 - j];
      for (int k = 0; k < m; k++)
        A[i][k] += B[i][m - 1 - k];
    }
})";

constexpr const char* fourLoops = R"(
void f(int n, int m, int p, float A[n][m][p][3]) {
  for (int a = 0; a < n; a++)
    for (int b = 1; b < m; b += 2)
      for (int c = p - 1; c >= 0; c--)
        for (int d = 0; d < 3; d++)
          A[a][b][c][d] += a + 2 * b + 3 * c + 4 * d;
})";

bool isBound(const Program& program) {
    return std::ranges::any_of(loopsOf(program.body),
                               [](const Placed& placed) { return placed.node->loop->axis.has_value(); });
}

/// More than the software devices have.
bool needsMuchLocalMemory(const Program& program) {
    constexpr std::int64_t mostBytes = std::int64_t{32} * 1024;
    const Result<DeviceSource> code = emitOpenCl(program);
    return code && std::ranges::any_of(dispatchesOf(code->plan.launches),
                                       [](const Launch::Dispatch* each) { return each->localBytes > mostBytes; });
}

} // namespace

class GridTest : public QObject {
    Q_OBJECT

    Oclgrind oclgrind_;
    device::Connection connection_;
    std::vector<Device> devices_;

    /// Oclgrind is slow, so of the small sizes only the least is kept.
    Measurement measure(const Program& program, const Device& device, const Values& sizes) {
        std::vector<Message> notes;
        runner::Job job = device::jobFor(program, device, {.sizes = sizes, .budgetSeconds = 0}, notes);
        job.checks.resize(std::min<std::size_t>(job.checks.size(), 1));
        for (runner::Problem& problem : job.checks)
            problem.costly = true;
        return connection_.perform(std::move(job), {}).measurement;
    }

    void check(const Program& program, const std::string& description) {
        Values sizes{{"n", 13}, {"m", 11}, {"p", 6}};
        std::erase_if(sizes, [&](const auto& size) { return program.find(size.first) == nullptr; });
        for (const auto& [size, value] : program.fixedSizes)
            sizes[size] = value;
        for (const Device& device : devices_) {
            const auto result = attempt([&] { return measure(program, device, sizes); });
            std::string fault = result ? result->mismatch.text() : result.failure().text() + result.failure().detail;
            fault += oclgrind_.takeLog().left(600).toStdString();
            if (!result || !result->verified || !fault.empty())
                QTest::qFail((description + "\non " + device.id + ": " + fault).c_str(), __FILE__, __LINE__);
        }
    }

private slots:
    void initTestCase() {
        if (!testsGpu()) {
            oclgrind_.enable();
            QFile::copy("/etc/OpenCL/vendors/pocl.icd", qEnvironmentVariable("OCL_ICD_VENDORS") + "/pocl.icd");
        }
        validateVulkan(true);
        Bench bench;
        for (const char* kind : {"oclgrind", testsGpu() ? "opencl" : "pocl", "vulkan"}) {
            if (const Result<Device> device = bench.device(kind))
                devices_.push_back(*device);
            else
                qWarning("There is no %s device.", kind);
        }
        if (devices_.empty())
            QSKIP("There is no compute device.");
    }

    void boundSchedulesKeepTheResult_data() {
        QTest::addColumn<QString>("kernel");
        QTest::addColumn<QString>("steps");
        const auto add = [](const char* name, const char* kernel, const QString& steps) {
            QTest::newRow(name) << kernel << steps;
        };
        const QString tiles = "tile i=4 j=8; strip k 4; reorder k_o i_i j_i; bind i_o group.y; bind j_o group.x; ";
        add("local tiles", matmul,
            tiles + "bind i_i item.y; bind j_i item.x; stage A at k_o transpose; stage B at k_o pad 1; stage C at j_o");
        add("register tiles", matmul,
            tiles + "tile i_i=2 j_i=4; reorder k_i i_i_i j_i_i; bind i_i_o item.y; bind j_i_o item.x; stage A at k_o; "
                    "stage B at k_o; stage C at j_o; unroll i_i_i; vectorize j_i_i 4");
        add("interleaved register tiles", matmul,
            tiles + "tile i_i=2 j_i=3; reorder i_i_i j_i_i k_i i_i_o j_i_o; bind i_i_i item.y; bind j_i_i item.x; "
                    "stage A at k_o; stage B at k_o; stage C at j_o; unroll i_i_o; unroll j_i_o");
        add("written local tile", matmul, tiles + "bind j_i item.x; stage C at k_o; jam j_i 2");
        add("staged between the axes", matmul, tiles + "bind i_i item.y; bind j_i item.x; stage A at i_i; jam i_i 2");
        add("sum over work-items", matmul, "allow reassociate; strip k 5; bind k_i item.x; bind j item.y");
        add("sum in vectors", matmul, "allow reassociate; bind k item.x; vectorize k 4");
        add("values passed around", centring, "bind i group.x; bind j item.x; bind k item.x");
        add("values passed within rows", centring,
            "strip i 3; bind i_i item.y; bind j item.x; strip k 4; bind k_i item.x");
        add("temporary in a buffer", mirror, "bind i item.y; bind j item.x; bind k item.x");
        add("sweeps in one group", sweeps, "bind x item.x; bind y item.x");
        add("uneven loop around barriers", triangle, "strip i 4; bind i_i item.y; bind j item.x; bind k item.x");
        add("collapsed groups", fourLoops, "bind a,b,c group.z; bind d item.y");
        add("collapsed work-items", fourLoops, "bind b,c,d item.x");
        add("collapsed by itself", fourLoops, "");
    }

    void boundSchedulesKeepTheResult() {
        QFETCH(const QString, kernel);
        QFETCH(const QString, steps);
        check(programFrom(kernel.toStdString(), steps.toStdString()), steps.toStdString());
    }

    void randomSchedulesKeepTheResult() {
        const QStringList seeds = qEnvironmentVariable("LOOPSCOPE_RANDOM", "0:12").split(':');
        int bound = 0;
        for (unsigned seed = seeds.first().toUInt(); seed < seeds.first().toUInt() + seeds.last().toUInt(); ++seed) {
            RandomCase random(seed);
            std::string description = random.kernel();
            Program program = programFrom(description);
            for (int tries = 0; tries < 40 && program.steps.size() < 3 + seed % 6; ++tries) {
                const std::string text = random.gridStep(program);
                Trial trial = tryStep(program, parseSchedule(text)->front());
                if (!trial.outcome && trial.outcome.failure().kind == Failure::Kind::Internal)
                    QFAIL((description + text + ": " + trial.outcome.failure().text()).c_str());
                if (trial.outcome && !trial.outcome->note.text().ends_with("changes nothing.")) {
                    program = *std::move(trial.outcome);
                    description += text + "; ";
                }
            }
            if (!isBound(program) || needsMuchLocalMemory(program))
                continue;
            ++bound;
            check(program, "seed " + std::to_string(seed) + "\n" + description);
        }
        qInfo("%d schedules had bound loops", bound);
        QVERIFY(bound > 0);
    }
};

LOOPSCOPE_SUITE(GridTest)
#include "grid_test.moc"
