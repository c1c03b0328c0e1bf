// The Profile view: its parts on made-up figures, and the whole on a real device.
#include "window_suite.h"

#include "document/figure_text.h"
#include "profile/profile_view.h"
#include "profile/timeline_widget.h"
#include "shell/status_bar.h"

#include <QAbstractItemModelTester>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QXmlStreamReader>

using namespace loopscope;
using namespace loopscope::test;

namespace {

DispatchTime writing(const std::string& name, const std::vector<std::string>& arrays, double seconds) {
    DispatchTime dispatch{.name = name, .seconds = seconds, .calls = 1};
    for (const std::string& array : arrays)
        dispatch.strides.push_back({.array = array, .written = true});
    return dispatch;
}

Figure figureOf(const std::vector<DispatchTime>& dispatches, double seconds) {
    return {std::make_shared<const Result<Measurement>>(
        Measurement{.verified = true, .timing = Timing{.median = seconds}, .dispatches = dispatches})};
}

/// Two dispatches take turns, each for 0.8 ms of every millisecond.
Timeline turns(int events) {
    Timeline timeline;
    for (int index = 0; index < events; ++index)
        timeline.events.push_back({.name = index % 2 == 0 ? "<a>" : "b", .start = index * 1e-3, .seconds = 0.8e-3});
    return timeline;
}

} // namespace

class WindowProfileTest : public WindowSuite {
    Q_OBJECT

    template <class Part>
    Part& part() const {
        return *find<ProfileView>().findChild<Part*>();
    }

private slots:
    void theOverheadIsATieWithinNoise() {
        const auto text = [](double with, double spread) {
            return overheadText({.profiled = {.median = with, .spread = spread, .runs = 9, .steady = true},
                                 .unprofiled = {.median = 1, .runs = 9, .steady = true}});
        };
        QVERIFY(text(1.25, 0.01).startsWith("Profiling costs 250 ms (25%)"));
        QVERIFY(text(1.05, 0.1).contains("a tie"));
        QVERIFY(text(1.25, 0.5).contains("too noisy"));
        QVERIFY(text(0.8, 0.01).startsWith("No cost"));
        QVERIFY(overheadText({}).contains("not measured"));
    }

    void conversionsHaveNoShare() {
        std::vector dispatches{writing("in", {"A"}, 5), writing("B", {"B"}, 1), writing("C", {"C"}, 3)};
        dispatches[0].converts = true;
        dispatches[2].spread = 0.04;
        dispatches[2].trafficBytes = 6'000'000'000;
        const FigureTable table = dispatchTable(*document().kernel(), *figureOf(dispatches, 4).measurement());
        QCOMPARE(table.rows.at(0).cells.at(2).text, "conversion");
        QCOMPARE(table.rows.at(2).cells.at(1).text, "3 s ±4%");
        QCOMPARE(table.rows.at(2).cells.at(2).text, "75%");
        QCOMPARE(table.rows.at(1).cells.at(5).text, "–");
        QCOMPARE(table.rows.at(2).cells.at(5).text, "≥ 2 GB/s");
        QVERIFY(table.rows.at(2).cells.at(5).kind == Chart::Kind::Modelled &&
                table.columns.at(5).text.contains("modelled"));
    }

    void theHeatMapFollowsFusionAndFission() {
        const Figure failed{std::make_shared<const Result<Measurement>>(Failure{.cause = Failure::Cause::Limit})};
        const HeatMap map =
            dispatchMap(
                {{"apart", figureOf({writing("A", {"A"}, 1), writing("B", {"B"}, 2), writing("C", {"C"}, 1)}, 4)},
                 {"fused", figureOf({writing("A_B", {"A", "B"}, 1), writing("C", {"C"}, 1)}, 2)},
                 {"broken", failed}})
                .map;
        const auto at = [&](const QString& row, int column) {
            return map.at(static_cast<int>(map.rows.indexOf(row)), column);
        };
        QCOMPARE(map.rows.size(), 5);
        QCOMPARE(at("B", 0).value, std::optional(2.0));
        QVERIFY(!at("B", 1).value && at("B", 1).detail == "A_B");
        QVERIFY(!at("A_B", 0).value && at("A_B", 0).detail == "A, B");
        QCOMPARE(at("whole kernel", 1).detail, "×2.0 vs original");
        QVERIFY(at("whole kernel", 2).faulty && !at("C", 2).value);
    }

    void aLongTimelineZoomsAndPans() {
        TimelineWidget timeline;
        timeline.resize(900, 200);
        timeline.setLanes(lanesOf(turns(20'000), {}), "<caption>");
        timeline.show();
        QVERIFY(QTest::qWaitForWindowExposed(&timeline));
        const double whole = timeline.stretch().seconds;
        QCOMPARE(whole, 19.9998);
        // Events that share a pixel are painted once.
        const QByteArray svg = timeline.exported("svg");
        QVERIFY(svg.count("<rect") > 1000 && svg.count("<rect") < 2000);
        QXmlStreamReader reader(svg);
        while (!reader.atEnd())
            reader.readNext();
        QVERIFY(!reader.hasError());
        QCOMPARE(timeline.exported("csv").count('\n'), 20'001);

        for (const auto key : {Qt::Key_Right, Qt::Key_Right, Qt::Key_Down, Qt::Key_Return})
            QTest::keyClick(&timeline, key);
        QVERIFY(timeline.cursor() == (EventPlace{1, 1}));
        QCOMPARE(timeline.stretch().seconds, 2.4e-3);
        const QPoint point = timeline.pointOf({1, 1});
        QCOMPARE(timeline.tipAt(point), "b (kernel): 800 µs, from 3 ms, call 2");

        QWheelEvent wheel(point, point, {}, {0, -120}, {}, {}, Qt::NoScrollPhase, false);
        QApplication::sendEvent(timeline.viewport(), &wheel);
        QVERIFY(timeline.stretch().seconds > 3e-3 && (timeline.pointOf({1, 1}) - point).manhattanLength() <= 2);
        QTest::mousePress(timeline.viewport(), Qt::LeftButton, {}, point);
        moveMouse(timeline.viewport(), point - QPoint(100, 0), Qt::LeftButton);
        QTest::mouseRelease(timeline.viewport(), Qt::LeftButton);
        QVERIFY(std::abs(point.x() - timeline.pointOf({1, 1}).x() - 100) <= 2);
        QTest::keyClick(&timeline, Qt::Key_0);
        QCOMPARE(timeline.stretch().seconds, whole);
        QTest::keyClick(&timeline, Qt::Key_Left, Qt::ShiftModifier);
        QCOMPARE(timeline.stretch().start, 0.0);
    }

    void theReportReplaysInOneClick() {
        auto& view = find<ProfileView>();
        auto& table = part<FigureTableView>();
        new QAbstractItemModelTester(&part<FigureModel>(), &view);
        new QAbstractItemModelTester(table.model(), &view);
        find<QAction>("report report_c").trigger();
        EVENTUALLY(!document().measurements().devices().empty());
        if (findDevice(document().measurements().devices(), "vulkan") == nullptr)
            QSKIP("There is no Vulkan device.");
        EVENTUALLY(view.isVisible() && view.figure().result && !view.isBusy());
        const Figure figure = view.figure();
        QVERIFY2(figure.timing() != nullptr, qPrintable(describe(figure)));
        QVERIFY(figure.measurement()->device.kind == Device::Kind::Vulkan);
        // The status bar tells of the same measurement as the table, whose first row is the one conversion.
        const QString status = find<StatusBar>().summary();
        const QString conversion = table.model()->index(0, 1).data().toString().section(" ±", 0, 0);
        QVERIFY2(status.contains(timingText(*figure.timing())) && status.contains("+ " + conversion),
                 qPrintable(status));
        const auto& heatMap = part<HeatMapWidget>();
        QCOMPARE(heatMap.map().columns.size(), 4);

        // The original has a dispatch for each operator, called once for each layer.
        QTest::mouseClick(heatMap.viewport(), Qt::LeftButton, {}, heatMap.pointOf({0, 0}));
        QCOMPARE(document().shownRow(), 0);
        QVERIFY(!view.isBusy());
        QCOMPARE(table.model()->rowCount(), 4);
        auto& timeline = part<TimelineWidget>();
        for (int row = 0; row < 4; ++row) {
            QCOMPARE(table.model()->index(row, 3).data().toInt(), 6);
            QCOMPARE(timeline.lanes().at(row + 1).events.size(), 6U);
        }
        table.setCurrentIndex(table.model()->index(2, 1));
        QCOMPARE(timeline.cursor().value_or(EventPlace()).lane, 3);
        QTest::keyClick(&timeline, Qt::Key_Up);
        QCOMPARE(table.currentIndex().row(), 1);

        answerWithFile("run.json");
        choose("Save Trace for Perfetto…");
        const QJsonArray events = QJsonDocument::fromJson(read("run.json")).object().value("traceEvents").toArray();
        QVERIFY(std::ranges::count(events.toVariantList(), "kernel",
                                   [](const QVariant& each) { return each.toMap()["cat"].toString(); }) >= 24);
        answerWithFile("table.csv");
        choose("Save Table…");
        QCOMPARE(read("table.csv").count('\n'), 5);

        // It keeps up with an edit, and shows the old figures dimmed meanwhile.
        document().edit("size", [](Draft& draft) {
            draft.sizes["layers"] = 2;
            draft.history.entries.clear();
        });
        EVENTUALLY(view.figure().stale);
        QCOMPARE(heatMap.exported("csv").count('\n'), 1);
        EVENTUALLY(!view.figure().stale);
        QCOMPARE(table.model()->index(0, 3).data().toInt(), 2);
    }
};

LOOPSCOPE_SUITE(WindowProfileTest, QApplication)
#include "window_profile_test.moc"
