// The parts of the window that need no widgets.
#include "common/chart.h"
#include "common/line_diff.h"
#include "document/figure_text.h"
#include "document/history.h"
#include "document/text.h"
#include "steps/step_numbers.h"
#include "support/suite.h"

#include <QSemaphore>

using namespace loopscope;
using namespace loopscope::views;

class ViewPartsTest : public QObject {
    Q_OBJECT

    static Figure timed(double median, double spread, std::int64_t n = 8) {
        const Timing timing{.median = median, .min = median, .spread = spread, .runs = 20, .steady = true};
        return {std::make_shared<const Result<Measurement>>(
            Measurement{.sizes = {{"n", n}}, .verified = true, .timing = timing})};
    }

private slots:
    void onlyTheNewestRequestIsAnswered() {
        Activity activity;
        Worker worker(&activity);
        QSemaphore started;
        QSemaphore proceed;
        std::atomic<bool> wasStopped = false;
        std::vector<int> answers;
        const auto keep = [&](int answer) { answers.push_back(answer); };
        worker.run(
            [&](const std::stop_token& stop) {
                started.release();
                proceed.acquire();
                wasStopped = stop.stop_requested();
                return 1;
            },
            keep);
        started.acquire();
        worker.run([](const std::stop_token&) { return 2; }, keep);
        worker.run([](const std::stop_token&) { return 3; }, keep);
        proceed.release();
        QTRY_VERIFY(!activity.isBusy());
        QCOMPARE(answers, std::vector{3});
        QVERIFY(wasStopped);
    }

    void aScheduleKeepsItsComments() {
        const auto [history, unread] =
            parseHistory("# top\n\nStrip i 8; unroll i_i # why\n# off: parallel i_o\n# off: topic\n");
        QVERIFY(unread.empty());
        QCOMPARE(history.entries.size(), 3U);
        QVERIFY(!history.entries[2].enabled);
        QCOMPARE(history.text(), "# top\n\nstrip i 8\nunroll i_i  # why\n# off: parallel i_o\n# off: topic\n");
    }

    void whatIsNoStepCostsNoOther() {
        const auto [history, unread] = parseHistory("specialize # later\n\nstrip i 8; unrol i_i; parallel i_o # why\n");
        QCOMPARE(history.entries.size(), 2U);
        QCOMPARE(unread.size(), 2U);
        QCOMPARE(unread[1].location.value_or(Location()).line, 3);
        QCOMPARE(history.text(),
                 "# not a step: specialize  # later\n\nstrip i 8\n# not a step: unrol i_i\nparallel i_o  # why\n");
        QVERIFY(parseHistory(history.text()).unread.empty());
    }

    void changedLinesIgnoreIndentation() {
        QCOMPARE(changedLines("a\n b\nc\n}\n", "a\n x\n  b\n}\nc\n}\n"), (std::vector{1, 3}));
        QCOMPARE(changedLines("a\n", "a\n"), std::vector<int>());
        QCOMPARE(changedLines("", "a\n\nb"), (std::vector{0, 2}));
    }

    void slidersStopAtRoundNumbersAndTheValue() {
        using Stops = std::vector<std::int64_t>;
        QCOMPARE(sliderStops({.least = 6, .sliderEnd = 24}, 11), (Stops{6, 7, 8, 10, 11, 12, 14, 16, 20, 24}));
        QCOMPARE(sliderStops({.least = 2, .sliderEnd = 16, .powerOfTwo = true}, 4), (Stops{2, 4, 8, 16}));
        QCOMPARE(sliderStops({.least = -99, .sliderEnd = 2}, 1), (Stops{-2, -1, 0, 1, 2}));
    }

    void gainsNeedADifferenceAndTheSameSizes() {
        QCOMPARE(gainText(timed(3, 0.01), timed(2, 0.01)), "×1.5");
        QCOMPARE(gainText(timed(1, 0.01), timed(2, 0.01)), "×0.50");
        QCOMPARE(gainText(timed(1.02, 0.05), timed(1, 0.05)), "tie");
        QCOMPARE(gainText(timed(10, 34), timed(1, 0.05)), "too noisy");
        QCOMPARE(gainText(timed(10, 34), timed(10, 34)), "tie");
        QCOMPARE(gainText(timed(3, 0.01), timed(2, 0.01, 9)), "");
    }

    void figuresHaveUnits() {
        QCOMPARE(secondsText(0.01274), "12.7 ms");
        QCOMPARE(secondsText(0.99996), "1 s");
        QCOMPARE(bytesText(1536), "1.5 KiB");
        QCOMPARE(bytesText(1020), "1020 B");
    }

    void anAxisHoldsBarsAndRules() {
        Chart chart{
            .logarithmic = true, .columns = {{.rules = {{.value = 0.002}}}}, .rows = {{.bars = {{.parts = {{0.5}}}}}}};
        QCOMPARE(Axis(chart, 0).ticks().size(), 4U);
        QCOMPARE(Axis(chart, 0).place(0.1), 2.0 / 3);
        chart.logarithmic = false;
        QCOMPARE(Axis(chart, 0).place(0.3), 0.5);
    }

    void usersTextStaysText() {
        QCOMPARE(toCsv({{"=cmd()", "a,\"b\"", "1.5"}}), "'=cmd(),\"a,\"\"b\"\"\",1.5\r\n");
        QVERIFY(plainTip("a<b>c").contains("a&lt;b&gt;c"));
        QVERIFY(plainTip("Run `a<b>` first").contains("Run <code>a&lt;b&gt;</code> first"));
    }
};

LOOPSCOPE_SUITE(ViewPartsTest)
#include "view_parts_test.moc"
