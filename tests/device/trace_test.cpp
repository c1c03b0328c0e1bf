#include "device/trace.h"
#include "support/suite.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

using namespace loopscope;

class TraceTest : public QObject {
    Q_OBJECT

    /// Those of this phase.
    static QList<QJsonObject> eventsOf(const std::string& trace, const char* phase) {
        QList<QJsonObject> events;
        for (const QJsonValue event : QJsonDocument::fromJson(trace.c_str())["traceEvents"].toArray())
            if (event["ph"] == phase)
                events << event.toObject();
        return events;
    }

private slots:
    void eachRunIsAProcessInMicroseconds() {
        using enum Timeline::Event::Kind;
        const Measurement untimed;
        const Measurement timed{
            .device = {.name = "chip", .software = true},
            .timeline = Timeline{{{Upload, "A", 0, 1e-6}, {Kernel, "f", 1.5e-6, 2e-3}, {Kernel, "g", 3e-3, 1e-9}}}};
        const std::string trace = chromeTrace({{"\"one\"\n\xff", &timed}, {"none", &untimed}, {"two", &timed}});
        const QList<QJsonObject> slices = eventsOf(trace, "X");
        QCOMPARE(slices.size(), 6);
        QVERIFY(slices[1]["name"] == "f" && slices[1]["ts"] == 1.5 && slices[1]["dur"] == 2000);
        QVERIFY(slices[0]["tid"] != slices[1]["tid"] && slices[1]["tid"] == slices[2]["tid"]);
        QVERIFY(slices[0]["pid"] == slices[2]["pid"] && slices[0]["pid"] != slices[3]["pid"]);
        QCOMPARE(eventsOf(trace, "M")[0]["args"].toObject()["name"], "\"one\"\n\uFFFD on chip (software device)");
    }

    void overlappingEventsGetTracksOfTheirOwn() {
        const auto kind = Timeline::Event::Kind::Kernel;
        const Measurement timed{.timeline = Timeline{{{kind, "f", 0, 2}, {kind, "g", 1, 2}, {kind, "h", 2, 2}}}};
        const QList<QJsonObject> slices = eventsOf(chromeTrace({{"run", &timed}}), "X");
        QVERIFY(slices[0]["tid"] != slices[1]["tid"] && slices[0]["tid"] == slices[2]["tid"]);
    }

    void overheadWithinTheNoiseIsATie() {
        QVERIFY(!profilingOverhead(
            {.profiled = {.median = 1.05, .spread = 0.04}, .unprofiled = {.median = 1, .spread = 0.04}}));
        QVERIFY(!profilingOverhead({.profiled = {.median = 1.5, .min = 0.9}, .unprofiled = {.median = 1}}));
        QVERIFY(profilingOverhead({.profiled = {.median = 1.5, .min = 1.1}, .unprofiled = {.median = 1}}) == 0.5);
    }

    void unknownFiguresStayUnknown() {
        QVERIFY(bandwidthOf({.seconds = 2, .trafficBytes = 10}) == 5);
        QVERIFY(!bandwidthOf({.seconds = 2}) && !bandwidthOf({.trafficBytes = 10}));
        QVERIFY(groupsPerUnit({.groups = 3}, {.computeUnits = 2}) == 1.5);
        QVERIFY(!groupsPerUnit({.groups = 3}, {.computeUnits = 0}) && !groupsPerUnit({}, {}));
    }
};

LOOPSCOPE_SUITE(TraceTest)
#include "trace_test.moc"
