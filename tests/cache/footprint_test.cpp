// Footprints against the lines that a walk through every iteration meets.
#include "cache/footprint.h"
#include "frontend/frontend.h"
#include "support/suite.h"
#include "transform/schedule.h"

#include <algorithm>

using namespace loopscope;

namespace {

const char* const matmul = "for (int i = 0; i < n; i++) for (int j = 0; j < m; j++) for (int k = 0; k < 7; k++)"
                           "  C[i][j] += A[i][k] * B[k][j];";
const char* const tunedMatmul =
    "strip k 256; strip j 64; strip i 6; reorder k_o j_o i_o k_i i_i j_i; stage B at j_o; stage C at i_o";

Program programFor(const std::string& nest, const std::string& steps = {}) {
    const std::string text = "void kernel(int n, int m, float A[n][m], float B[m][m], double C[n][m], "
                             "short V[8 * n * 2 + 8 * m], float T[n][n][m], int P[n]) {\n" +
                             nest + "\n}\n";
    return *applySteps(programOf(*readKernel("kernel.c", text)), *parseSchedule(steps));
}

/// Runs through the leaves of one loop, trying every counter value that the small sizes could allow.
class Walk {
public:
    Walk(const Program& program, const Placed& loop, Values known, int lineBytes)
        : program_(program), values_(std::move(known)), lineBytes_(lineBytes) {
        for (const Staging& staging : program.stagings)
            staged_.insert(staging.array);
        for (const Loop* outer : loop.around)
            for (const Staging& staging : outer->stagings)
                staged_.insert(staging.array);
        for (const Placed& leaf : leavesOf(program.body))
            if (std::ranges::count(leaf.around, &*loop.node->loop) > 0)
                walk(leaf, 0);
    }

    std::map<std::string, std::int64_t> bytes() const {
        std::map<std::string, std::int64_t> result;
        for (const auto& [array, cells] : addresses_) {
            std::set<std::int64_t> lines;
            std::int64_t packed = 0;
            for (const std::int64_t address : cells) {
                lines.insert((staged_.contains(array) ? packed : address) / lineBytes_);
                packed += bytesOf(program_.find(array)->type);
            }
            result[array] = std::ssize(lines) * lineBytes_;
        }
        return result;
    }

private:
    static constexpr int widestCounter = 64;

    bool mayRun(const Leaf& leaf) const {
        return std::ranges::all_of(leaf.domain, [&](const Expr& condition) {
            bool known = true;
            visit(condition,
                  [&](const Expr& node) { known = known && (node->op != Op::Name || values_.contains(node->text)); });
            return !known || evaluate(condition, values_) != 0;
        });
    }

    void walk(const Placed& leaf, std::size_t depth) {
        if (!mayRun(leaf.node->leaf))
            return;
        while (depth < leaf.around.size() && values_.contains(leaf.around[depth]->name))
            ++depth;
        if (depth == leaf.around.size()) {
            touch(leaf.node->leaf.body);
            return;
        }
        const Loop& loop = *leaf.around[depth];
        const std::int64_t end = loop.name.ends_with("_o") ? 12 : loop.blockSize > 0 ? loop.blockSize : widestCounter;
        for (std::int64_t value = loop.blockSize > 0 ? 0 : -6; value < end; ++value) {
            values_[loop.name] = value;
            walk(leaf, depth + 1);
        }
        values_.erase(loop.name);
    }

    /// Conditions on data count as true.
    void touch(const Stmt& stmt) {
        for (const Expr& expr : {stmt.target, stmt.value, stmt.condition})
            if (expr)
                touch(expr);
        for (const Stmt& inner : stmt.then)
            touch(inner);
    }

    void touch(const Expr& expr) {
        if (expr->op == Op::Select && isIndex(expr[0])) {
            touch(expr[evaluate(expr[0], values_) != 0 ? 1 : 2]);
            return;
        }
        for (const Expr& operand : expr->operands)
            touch(operand);
        if (expr->op != Op::Element || expr->operands.empty())
            return;
        const Variable& array = *program_.find(expr->text);
        std::int64_t cell = 0;
        for (std::size_t dimension = 0; dimension < array.extents.size(); ++dimension) {
            const std::int64_t extent = evaluate(array.extents[dimension], values_);
            cell = cell * extent + subscriptOf(expr[dimension], extent);
        }
        addresses_[array.name].insert(cell * bytesOf(array.type));
    }

    /// An index array holds values that are far apart.
    std::int64_t subscriptOf(const Expr& subscript, std::int64_t extent) const {
        if (isIndex(subscript))
            return evaluate(subscript, values_);
        return subscript->op == Op::Element ? evaluate(subscript[0], values_) * 37 % extent
                                            : subscriptOf(subscript[0], extent);
    }

    const Program& program_;
    Values values_;
    int lineBytes_;
    std::set<std::string> staged_;
    std::map<std::string, std::set<std::int64_t>> addresses_;
};

void compareWithWalk(const Program& program, const Placed& loop, const Footprint& footprint, Values known, int line) {
    known.insert(footprint.position.begin(), footprint.position.end());
    auto walked = Walk(program, loop, known, line).bytes();
    QCOMPARE(footprint.arrays.size(), walked.size());
    std::int64_t total = 0;
    for (const auto& [array, bytes, exact] : footprint.arrays) {
        QVERIFY2(footprint.exact ? bytes == walked[array] : bytes >= walked[array],
                 qPrintable(QString("%1 in %2: %3 bytes, but the walk meets %4")
                                .arg(array.c_str(), loop.node->loop->name.c_str())
                                .arg(bytes)
                                .arg(walked[array])));
        total += bytes;
    }
    QCOMPARE(footprint.bytes, total);
}

} // namespace

class FootprintTest : public QObject {
    Q_OBJECT

    const CacheHierarchy caches = *parseCaches("32K:8:64,1M:16:64");

private slots:
    void matchesAWalk_data() {
        QTest::addColumn<QString>("nest");
        QTest::addColumn<QString>("steps");
        QTest::addColumn<bool>("exact");
        const QString rows = "for (int i = 0; i < n; i++) ";
        const QString cells = rows + "for (int j = 0; j < m; j++) ";
        const QString stencil = "for (int i = 1; i < n - 1; i++) for (int j = 1; j < m - 1; j++)"
                                "  C[i][j] = A[i - 1][j] + A[i + 1][j] + A[i][j - 1] + A[i][j + 1];";
        const QString triangle = rows + "for (int j = 0; j <= i; j++) B[i][j] += B[j][i];";
        const auto add = [](const char* name, const QString& nest, const char* steps = "", bool exact = true) {
            QTest::newRow(name) << nest << QString(steps) << exact;
        };
        add("matmul", matmul);
        add("columns", matmul, "reorder k j i");
        add("tiles", matmul, "tile i=4 j=8");
        add("staged", matmul, "strip j 8; reorder j_o i k j_i; stage B at j_o; stage A at top");
        add("strip of a strip", rows + "V[3 * i] += 1;", "strip i 6; strip i_i 4");
        add("stencil", stencil);
        add("tiled stencil", stencil, "tile i=4 j=8");
        add("skewed tiles", stencil, "skew j i 1; tile i=4 j=8");
        add("peeled", stencil, "peel j first 1; peel i last 2");
        add("triangle", triangle);
        add("tiled triangle", triangle, "tile i=4 j=4");
        add("diagonals", rows + "B[i][i] += B[i][m - 1 - i] + B[3][i];");
        add("strided", "for (int i = 1; i < n; i += 3) for (int j = m - 1; j >= 0; j -= 9) C[i][j] = A[i][j];");
        add("interleaved", cells + "V[16 * i + 7 * j] += 1;");
        add("window", rows + "for (int j = 0; j < 3; j++) C[i][0] += V[16 * i + j];");
        add("division", cells + "C[i][j] = A[i / 2][j / 8] + B[j % 3][i];");
        add("remainder with a quotient", cells + "C[i][j] = B[j % 3][(i + j) / 2];", "", false);
        add("checkerboard", cells + "if ((i + j) % 2 == 0) C[i][j] = 1;");
        add("guarded operand", cells + "C[i][j] = i > 5 ? A[i - 6][j] : 0;");
        add("three dimensions", cells + "for (int k = 0; k < n; k += 2) T[k][i][j] = A[k][j];");
        add("fused", rows + "V[i] = 1; for (int j = 4; j < m; j++) A[0][j] = V[j - 4 + n];", "fuse i j");
        add("scalar", rows + "{ float s = 0; for (int j = 0; j < m; j++) s += A[i][j]; C[i][0] = s; }");
        add("expanded", rows + "{ float s = A[i][0]; C[i][0] = s; }", "expand s i; split i");
        add("layout", matmul, "layout B 1 0");
        add("indirect rows", cells + "C[i][j] = A[P[i]][j];", "", false);
        add("indirect cells", rows + "C[i][0] = V[P[i]];", "", false);
        add("condition on data", cells + "if (A[i][j] > 0) C[i][j] = 1;", "", false);
    }

    void matchesAWalk() {
        QFETCH(QString, nest);
        QFETCH(QString, steps);
        QFETCH(bool, exact);
        const Program program = programFor(nest.toStdString(), steps.toStdString());
        const std::vector<Placed> loops = loopsOf(program.body);
        for (const auto& [n, m, line] : {std::tuple(13, 37, 64), {16, 32, 32}, {23, 41, 16}}) {
            const Values sizes{{"n", n}, {"m", m}};
            const auto found = *footprints(program, sizes, {{.name = "L1", .bytes = 1024, .lineBytes = line}});
            QCOMPARE(found.size(), loops.size());
            for (std::size_t index = 0; index < loops.size(); ++index) {
                QCOMPARE(found[index].whole.position.size(), loops[index].around.size());
                compareWithWalk(program, loops[index], found[index].whole, sizes, line);
                compareWithWalk(program, loops[index], found[index].iteration, sizes, line);
                // Up to 16 rows, a shape that is no box is still counted row by row.
                if (n <= 16)
                    QCOMPARE(found[index].whole.exact && found[index].iteration.exact, exact);
            }
        }
    }

    void theTunedMatmulHasItsTilesInCache() {
        const Program program = programFor("for (int i = 0; i < m; i++) for (int j = 0; j < m; j++)"
                                           "  for (int k = 0; k < m; k++) C[i][j] += A[i][k] * B[k][j];",
                                           tunedMatmul);
        const auto found = *footprints(program, {{"n", 1024}, {"m", 1024}}, caches);
        QVERIFY(!found[0].whole.fits);
        const LoopFootprint& kernel = found[3];
        QCOMPARE(kernel.loop, "k_i");
        QCOMPARE(kernel.trips, 256);
        QCOMPARE(kernel.whole.bytes, 6 * 256 * 4 + 256 * 64 * 4 + 6 * 64 * 8);
        QCOMPARE(kernel.whole.fits, 1U);
        QCOMPARE(kernel.iteration.fits, 0U);
    }

    void aTriangleIsTakenAtItsLongestRow() {
        const Program program = programFor("for (int i = 0; i < m; i++) for (int j = 0; j <= i; j++) B[i][j] = 0;");
        constexpr std::int64_t m = 1 << 20;
        const auto found = *footprints(program, {{"n", 1}, {"m", m}}, caches);
        QCOMPARE(found[1].trips, m);
        QCOMPARE(found[1].whole.bytes, 4 * m);
        QVERIFY(!found[0].whole.exact);
        QCOMPARE(found[0].whole.bytes, 4 * m * m / 2 / 16 * 17);
    }

    void aPartialFirstTileIsPassedOver() {
        const Program program = programFor("for (int i = 30; i < n; i++) V[i] = 0;", "strip i 32");
        QCOMPARE(footprints(program, {{"n", 66}, {"m", 1}}, caches)->at(1).trips, 32);
    }

    void oneIndirectAccessTouchesOneLine() {
        const Program program = programFor("for (int i = 0; i < n; i++) V[P[i]] = 0;");
        QCOMPARE(footprints(program, {{"n", 1000}, {"m", 1}}, caches)->at(0).iteration.bytes, 2 * 64);
    }

    void eachLevelCountsInItsOwnLines() {
        const Program program = programFor("for (int i = 0; i < n; i++) A[i][0] = 0;");
        const auto found = *footprints(program, {{"n", 1024}, {"m", 64}}, *parseCaches("1K:2:32,64K:2:128,128K:2:128"));
        QCOMPARE(found[0].whole.bytes, 1024 * 32);
        QCOMPARE(found[0].whole.fits, 2U);
    }

    void aLoopThatNeverRunsTouchesNothing() {
        const auto found = *footprints(programFor(matmul, "strip i 4"), {{"n", 0}, {"m", 8}}, caches);
        QCOMPARE(found.size(), 4U);
        for (const LoopFootprint& loop : found) {
            QCOMPARE(loop.trips, 0);
            QCOMPARE(loop.whole.bytes, 0);
        }
    }

    void fieldsThatMayShareLinesGiveABound() {
        Kernel kernel = *programFor("for (int j = 0; j < m; j++) A[0][j] = B[0][j];").kernel;
        for (Variable& variable : kernel.variables) {
            variable.spelling = "points";
            variable.fields = {{0, ".x"}};
        }
        const Program program = programOf(std::make_shared<Kernel>(kernel));
        QVERIFY(!footprints(program, {{"n", 1}, {"m", 8}}, caches)->at(0).whole.exact);
    }

    void badSizesAreNamed() {
        const Program program = programFor(matmul);
        QCOMPARE(footprints(program, {{"n", 4}}, caches).failure().text(), "The size m has no value.");
        QCOMPARE(footprints(program, {{"n", 1 << 30}, {"m", 1 << 30}}, caches).failure().text(),
                 "At these sizes, C is too large for any memory.");
    }
};

LOOPSCOPE_SUITE(FootprintTest)
#include "footprint_test.moc"
