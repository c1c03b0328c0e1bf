// Frames that a damaged link or another program sends.
#include "runner/posix.h"
#include "runner/protocol.h"
#include "support/suite.h"

#include <cmath>
#include <unistd.h>

using namespace loopscope;
using namespace loopscope::runner;

namespace {

Result<Reply> replyIn(const Descriptor& file) {
    lseek(file.get(), 0, SEEK_SET);
    FrameReader reader(file.get());
    while (reader.fill()) {
    }
    return attempt([&] { return reader.nextReply().value(); });
}

Result<Reply> sent(const Reply& reply) {
    const Descriptor file = memoryFile();
    sendReply(file.get(), reply);
    return replyIn(file);
}

Result<Reply> replyOf(const QByteArray& body) {
    const std::string header = "loopscope " + std::to_string(protocolVersion) + " " + std::to_string(body.size());
    return replyIn(memoryFile(asBytes(header + "\n" + body.toStdString())));
}

bool isDamaged(const Result<Reply>& reply) {
    return !reply && reply.failure().cause == Failure::Cause::Link &&
           reply.failure().text() == "The runner's stream is damaged.";
}

} // namespace

class ProtocolTest : public QObject {
    Q_OBJECT

private slots:
    void numbersArriveExactly() {
        using Limits = std::numeric_limits<std::int64_t>;
        const Values sizes{{"least", Limits::min()}, {"most", Limits::max()}, {"a", -25}, {"b", 24}, {"c", 65536}};
        for (const double seconds : {0.0, 0.5, -0.1, 1e300, 5e-324, HUGE_VAL, -HUGE_VAL, std::nan("")}) {
            const auto report = std::get<Report>(*sent(Report{{.sizes = sizes}, {}, seconds}));
            QVERIFY(std::isnan(seconds) ? std::isnan(report.originalSeconds) : report.originalSeconds == seconds);
            QCOMPARE(report.measurement.sizes, sizes);
        }
    }

    void damageIsRefused_data() {
        QTest::addColumn<QByteArray>("body");
        const auto row = [](const char* name, const char* hex, const QByteArray& more = {}) {
            QTest::newRow(name) << QByteArray::fromHex(hex) + more;
        };
        // 82 starts a pair: the kind of reply, and its value.
        QCOMPARE(std::get<Phase>(*replyOf(QByteArray::fromHex("82 00 03"))), Phase::Timing);
        row("nothing", "");
        row("an unknown kind of reply", "82 17 03");
        row("a fraction for the kind", "82 f97e00 03");
        row("an unknown phase", "82 00 17");
        row("a negative phase", "82 00 23");
        row("a phase beyond 32 bits", "82 00 1b0000000100000003");
        row("bytes after the end", "82 00 03 00");
        row("a list longer than the frame", "82 01 9b0fffffffffffffff");
        row("strings within strings", "82 03 85 02 83", QByteArray(1 << 20, '\x7f'));
        row("messages within messages", "82 03 85 02", QByteArray::fromHex("83 f6 60 81").repeated(1 << 18));
    }
    void damageIsRefused() {
        QFETCH(const QByteArray, body);
        QVERIFY(isDamaged(replyOf(body)));
    }

    void aSmallFrameCannotFillTheMemory() {
        QVERIFY(sent(std::vector<Outcome>(512, Failure())));
        const QByteArray emptyFailure = QByteArray::fromHex("82 01 85 00 83 f6 60 80 60 60 00");
        QVERIFY(replyOf(QByteArray::fromHex("82 04 82") + emptyFailure.repeated(2)));
        QVERIFY(isDamaged(replyOf(QByteArray::fromHex("82 04 9a00100000") + emptyFailure.repeated(1 << 20))));

        Message doubling = verbatim("x");
        for (int level = 0; level < 60; ++level)
            doubling = {.id = "%1%1", .arguments = {doubling}};
        QVERIFY(isDamaged(sent(Failure{.message = doubling})));
    }

    void aCacheHasLines() {
        const auto withLine = [](int bytes) {
            return sent(std::vector{Device{.host = {.caches = {{"L1", 64, 1, bytes}}}}});
        };
        QVERIFY(withLine(64));
        QVERIFY(isDamaged(withLine(0)));
    }
};

LOOPSCOPE_SUITE(ProtocolTest)
#include "protocol_test.moc"
