// Every shipped lesson, in both languages, through the real engine. Nothing here depends on speed.
#include "cli/programs.h"
#include "lesson/file.h"
#include "lesson/player.h"
#include "lesson/syntax.h"
#include "saved/file.h"
#include "support/suite.h"

#include <QJsonArray>

namespace loopscope::test {
namespace {

using namespace lesson;

/// Sorted, as a translation may order them otherwise.
QString probesOf(const Text& text) {
    QStringList found;
    for (const auto& part : text) {
        if (const Probe* probe = std::get_if<Probe>(&part)) {
            found << QString::number(static_cast<int>(probe->kind)) + ' ' + probe->formula.c_str() +
                         nameOf(probe->device.value_or(DeviceKind::Cpu)).c_str();
            for (const int row : probe->rows)
                found.last() += ' ' + QString::number(row);
        }
    }
    found.sort();
    return found.join(", ");
}

/// All but the words.
QStringList structureOf(const Page& page) {
    const State state = *stateOf(page.setup, {});
    QStringList parts{saved::textOf(state.document, "a.loopscope").c_str(), QString::number(state.row),
                      probesOf(page.text), probesOf(page.explanation)};
    for (const Picture& picture : {page.picture, page.revealed})
        parts << (nameOf(picture.kind) + picture.argument).c_str();
    for (const DeviceKind device : page.setup.devices)
        parts << nameOf(device).c_str();
    const Question question = page.question.value_or(Question());
    parts << probesOf({question.judge.value_or(Probe())});
    for (const Choice& choice : question.choices) {
        const auto [least, below] = choice.range.value_or(std::pair(0.0, 0.0));
        parts << QString("%1 %2 %3").arg(least).arg(below).arg(choice.expected);
        for (const std::string& word : choice.words)
            parts << word.c_str();
    }
    return parts;
}

} // namespace

class ShippedLessonsTest : public QObject {
    Q_OBJECT

private slots:
    void replays_data() {
        QTest::addColumn<QString>("english");
        QTest::addColumn<QString>("chinese");
        const std::vector<ShippedLesson> english = shippedLessons("en");
        const std::vector<ShippedLesson> chinese = shippedLessons("zh_CN");
        QCOMPARE(english.size(), 12U);
        QCOMPARE(chinese.size(), 12U);
        for (std::size_t at = 0; at < english.size(); ++at)
            QTest::newRow(english[at].name.c_str()) << english[at].path.c_str() << chinese[at].path.c_str();
    }
    void replays() {
        QFETCH(const QString, english);
        QFETCH(const QString, chinese);
        const Lesson first = *readLesson(english.toStdString());
        const Lesson second = *readLesson(chinese.toStdString());
        QVERIFY(first.title != second.title && first.omissions.empty());
        QVERIFY(std::ranges::any_of(first.pages, [](const Page& page) { return page.question.has_value(); }));
        QCOMPARE(first.pages.size(), second.pages.size());
        for (std::size_t at = 0; at < first.pages.size(); ++at) {
            QCOMPARE(structureOf(first.pages[at]), structureOf(second.pages[at]));
            play(first.pages[at]);
            play(second.pages[at]);
        }
    }

    void otherLanguagesFallBackOnEnglish() {
        QCOMPARE(shippedLessons("fr").at(0).path, shippedLessons("en").at(0).path);
    }

    void theCommandLineMakesAndReplaysOne() {
        QCOMPARE(runCli({"lessons", "--json"}).json()["lessons"].toArray().size(), 12);
        const Scratch folder;
        const QString path = folder.path("mine.md");
        const QStringList make{"make-lesson", kernelPath("lesson_unroll"), "-e", "jam j 2", "--size", "n=64,m=64", "-o",
                               path};
        const Outcome made = runCli(make);
        VERIFY_STATUS(made, 0);
        QCOMPARE(runCli(make).status, 2);
        const Outcome played = runCli({"lessons", path, "--budget", "0.01", "--json"});
        VERIFY_STATUS(played, 0);
        const QJsonObject answer = played.json();
        QCOMPARE(answer["lessons"][0]["pages"][1]["steps"][0].toString(), "jam j 2");
        VERIFY_CONTAINS(answer["lessons"][0]["pages"][1]["explanation"].toString(), "s before this step");
        const QString broken = folder.write("broken.md", contentsOf(path).replace("jam j 2", "jam x 2"));
        QCOMPARE(runCli({"lessons", broken, "--budget", "0.01"}).status, 1);
    }

private:
    void play(const Page& page) {
        const Played played = *player_.play(page);
        if (!played.faults.empty())
            QFAIL((page.title + ": " + played.faults.front().text()).c_str());
        QCOMPARE(played.refusal.has_value(), page.setup.refused);
        if (!played.evidence.absent.empty())
            return;
        for (const Text* text : {&page.text, &page.explanation}) {
            for (const auto& part : *text) {
                const Probe* probe = std::get_if<Probe>(&part);
                const Finding found = probe != nullptr ? find(*probe, played.evidence) : Finding();
                QVERIFY2(found.status != Finding::Status::Pending && found.status != Finding::Status::Unavailable,
                         (page.title + ": " + found.text.text()).c_str());
            }
        }
        // These do not depend on the machine.
        if (page.question && page.question->judge && page.question->judge->kind == Probe::Kind::Check) {
            const Verdict verdict = judge(*page.question, {}, played.evidence);
            QVERIFY2(verdict.cameTrue.size() == 1 && !verdict.surprising, page.title.c_str());
        }
    }

    Player player_{{.caches = {{"L1", 2048}, {"L2", 16384}, {"L3", 65536}}, .vectorBytes = hostVectorBytes()}, 0.01};
};

LOOPSCOPE_SUITE(ShippedLessonsTest)

} // namespace loopscope::test

#include "shipped_lessons_test.moc"
