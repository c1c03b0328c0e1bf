// Line counts against a plain list of every address.
#include "cache/lines.h"
#include "support/suite.h"

#include <random>
#include <set>

using namespace loopscope::cache;

namespace {

std::int64_t enumeratedLines(const std::vector<Box>& boxes, std::int64_t lineLength) {
    std::set<std::int64_t> lines;
    for (const Box& box : boxes) {
        std::vector<std::int64_t> addresses{box.offset};
        for (const Run& run : box.runs) {
            std::vector<std::int64_t> more;
            for (const std::int64_t address : addresses)
                for (std::int64_t index = 0; index < run.count; ++index)
                    more.push_back(address + index * run.stride);
            addresses = std::move(more);
        }
        for (const std::int64_t address : addresses)
            lines.insert((address + (lineLength << 30)) / lineLength);
    }
    return std::ssize(lines);
}

} // namespace

class LinesTest : public QObject {
    Q_OBJECT

private slots:
    void randomUnionsMatchEnumeration() {
        std::mt19937 random(1);
        const auto between = [&](int least, int most) {
            return least + static_cast<int>(random() % (most - least + 1));
        };
        constexpr int trials = 2000;
        int exact = 0;
        for (int trial = 0; trial < trials; ++trial) {
            const std::int64_t row = between(3, 90);
            std::vector<Box> boxes(between(1, 4));
            for (Box& box : boxes) {
                box.offset = between(-50, 300);
                for (const std::int64_t pitch : {std::int64_t{1}, row, row * 9})
                    if (between(0, 3) > 0)
                        box.runs.push_back({pitch * between(-2, 3) + (between(0, 7) == 0 ? 1 : 0), between(1, 14)});
            }
            const std::int64_t lineLength = 1 << between(0, 5);
            const LineCount count = countLines(boxes, lineLength);
            const std::int64_t expected = enumeratedLines(boxes, lineLength);
            QVERIFY2(count.exact ? count.lines == expected : count.lines >= expected,
                     qPrintable(QString::number(trial)));
            exact += count.exact ? 1 : 0;
        }
        QCOMPARE_GT(exact, trials * 95 / 100);
    }

    void longInterleavedRunsGiveAnUpperBound() {
        const std::vector<Box> boxes{{0, {{200, 100}, {301, 100}}}};
        const LineCount count = countLines(boxes, 4);
        QVERIFY(!count.exact);
        QCOMPARE_GE(count.lines, enumeratedLines(boxes, 4));
    }

    void hugeBoxesAreCountedExactly() {
        // Two columns 8 cells apart share a line in half of the rows, as rows start at every offset in turn.
        constexpr std::int64_t rows = std::int64_t{1} << 36;
        const LineCount count = countLines({{0, {{1001, rows}}}, {8, {{1001, rows}}}}, 16);
        QVERIFY(count.exact);
        QCOMPARE(count.lines, rows * 3 / 2);
    }

    void hugeUnionsOfUnrelatedStridesGiveAnUpperBound() {
        constexpr std::int64_t n = 1 << 24;
        const LineCount count = countLines({{0, {{n, n}}}, {0, {{n + 1, n}}}}, 16);
        QVERIFY(!count.exact);
        QCOMPARE(count.lines, 2 * n);
    }

    void anInexactBoxInsideAnExactOneDoesNoHarm() {
        QVERIFY(countLines({{0, {{1, 100}}}, {10, {{1, 20}}, false}}, 16).exact);
        QVERIFY(!countLines({{0, {{1, 100}}}, {100, {{1, 20}}, false}}, 16).exact);
    }
};

LOOPSCOPE_SUITE(LinesTest)
#include "lines_test.moc"
