// Reading and writing lessons, their formulas, and what their probes make of measurements.
#include "cli/programs.h"
#include "frontend/text_file.h"
#include "lesson/file.h"
#include "lesson/findings.h"
#include "lesson/state.h"
#include "lesson/syntax.h"
#include "support/suite.h"

namespace loopscope::test {
namespace {

using namespace lesson;

/// Ten lines.
constexpr auto head = "# T\n```lesson\nformat: 1\n```\n## One\n```c kernel\nvoid f(int n, float A[n]) {\n"
                      "  for (int i = 0; i < n; i++) A[i] *= 2;\n}\n```\n";

Result<Lesson> parsed(const std::string& rest) {
    return parseLesson(head + rest, "a.md");
}

std::string english(const Message& words) {
    return words.text();
}

Evidence timesOf(double before, double after, double spread) {
    Evidence evidence;
    for (int row = 0; const double seconds : {before, after})
        evidence.results[{DeviceKind::Cpu, row++}] = std::make_shared<const Result<Measurement>>(Measurement{
            .verified = true, .timing = Timing{.median = seconds, .min = seconds, .spread = spread, .runs = 9}});
    return evidence;
}

} // namespace

class LessonFileTest : public QObject {
    Q_OBJECT

private slots:
    void formulasFollowTheCaches() {
        const Values names = namesOf({.caches = {{"L1", 1024}, {"L2", 65536}}, .vectorBytes = 16});
        QCOMPARE(evaluate("2*L2/4 - (L1 + lanes)", names), 31740);
        QCOMPARE(evaluate("max(3, min(sqrt(L3), 1000)) / 100 * 100", names), 200);
        QVERIFY(namesOf({}).at("L1") > 0);
        for (const char* bad : {"", "1/0", "2 3", "(1", "L4", "sqrt(-1)", "pow(2, 3)", "MiB*MiB*MiB*MiB"})
            QVERIFY2(!attempt([&] { return evaluate(bad, names); }), bad);
    }

    void pagesInheritUntilTheNextKernel() {
        const Lesson read =
            *parsed("```setup\nsize: n = L1/4\nflags: -O1\nstep: 0\n```\n```steps\nstrip i {{n/2}}\n```\n"
                    "## Two\n```steps more\nunroll i_i 2\n```\n```c\nint a[1][1] = {{1}};\n## x\n```\n"
                    "## Three\n```c kernel\nvoid g() {}\n```\n");
        QCOMPARE(read.pages.size(), 3U);
        const State second = *stateOf(read.pages[1].setup, {.caches = {{"L1", 64}}});
        QCOMPARE(second.document.steps, "strip i 8\nunroll i_i 2\n");
        QCOMPARE(second.document.running.compilerFlags, std::vector<std::string>{"-O1"});
        QCOMPARE(second.row, 2);
        QVERIFY(filled(read.pages[1].text, {}, english).find("{{1}}") != std::string::npos);
        QVERIFY(read.pages[2].setup.steps.empty() && read.pages[2].setup.sizes.empty());
    }

    void badInputHasItsLine_data() {
        QTest::addColumn<QString>("rest");
        QTest::addColumn<int>("line");
        QTest::addColumn<QString>("words");
        QTest::newRow("key") << "```setup\nshow: c\nhost: x\n```\n" << 13 << "no key";
        QTest::newRow("machine") << "```setup\ndevices: phone/cpu\n```\n" << 12 << "cpu, amx";
        QTest::newRow("profile path") << "```setup\nprofile: ../a.profile\n```\n" << 12 << "no profile";
        QTest::newRow("size") << "```setup\nsize: n = L9\n```\n" << 12 << "L9";
        QTest::newRow("step") << "```steps\nunroll i 2\nfrobnicate i\n```\n" << 13 << "frobnicate";
        QTest::newRow("fence") << "\n```steps\nunroll i 2\n" << 12 << "never closed";
        QTest::newRow("row") << "a\n{{time 3}}\n" << 12 << "no step 3";
        QTest::newRow("braces") << "{{time 0\n" << 11 << "not closed";
        QTest::newRow("pin") << "{{gain pinned 0}}\n" << 11 << "steps pinned";
        QTest::newRow("range") << "```question\nQ\njudge: time 0\n- [right] a\n```\n" << 14 << "range";
        QTest::newRow("label") << "```questoin\nQ\n- a\n* b\n```\n" << 11 << "Did you mean `question`";
        QTest::newRow("one choice") << "```question\nQ\n- a\n```\n" << 11 << "from 2";
        QTest::newRow("told early") << "{{time 0}}\n```question\nQ\n- a\n- b\n```\n" << 12 << "hidden";
    }
    void badInputHasItsLine() {
        QFETCH(const QString, rest);
        QFETCH(const int, line);
        QFETCH(const QString, words);
        const Result<Lesson> read = parsed(rest.toStdString());
        QVERIFY(!read);
        VERIFY_CONTAINS(QString::fromStdString(read.failure().text()), QString("a.md:%1").arg(line));
        VERIFY_CONTAINS(QString::fromStdString(read.failure().text()), words);
    }

    void aSmallFileCannotCauseHugeWork_data() {
        QTest::addColumn<QString>("rest");
        QTest::addColumn<QString>("words");
        QString sizes;
        for (int number = 0; number < 5000; ++number)
            sizes += QString("size: s%1 = 1\n").arg(number);
        QTest::newRow("lines") << QString(1 << 20, '\n') << "at most 50000 lines";
        QTest::newRow("pages that inherit")
            << "## Two\n```c kernel\n" + QString(1 << 20, ' ') + "\n```\n" + QString("## More\n").repeated(100)
            << "larger than 32 MiB";
        QTest::newRow("sizes") << "```setup\n" + sizes + "```\n" << "larger than 32 MiB";
        QTest::newRow("outcomes") << "```question\nQ\njudge: fastest" + QString(" 0").repeated(100'000) + "\n" +
                                         QString("- [0] a\n").repeated(40'000) + "```\n"
                                  << "from 2 to 9 choices";
    }
    void aSmallFileCannotCauseHugeWork() {
        QFETCH(const QString, rest);
        QFETCH(const QString, words);
        const Result<Lesson> read = parsed(rest.toStdString());
        QVERIFY(!read);
        VERIFY_CONTAINS(read.failure().text().c_str(), words);
    }

    void theLongestScheduleBecomesALesson() {
        const saved::Document document{.sourcePath = "a.c",
                                       .steps = QString("reorder i k j\n").repeated(1000).toStdString()};
        QCOMPARE(parseLesson(lessonFrom(document, "Mine", {}, english)->text, "a.md")->pages.size(), 1001U);
    }

    void aHeaderIsFoundAfterAnyBlanks() {
        const saved::Document document{.sourcePath = "a.c", .source = "#" + std::string(200'000, ' ') + "include\"a\""};
        QCOMPARE(lessonFrom(document, "Mine", {}, english)->omissions.size(), 1U);
    }

    void otherFilesAndNewerFormatsAreRefused() {
        VERIFY_CONTAINS(parseLesson("# Notes\n", "a.md").failure().text().c_str(), "no lesson");
        VERIFY_CONTAINS(parseLesson("```lesson\nformat: 2\nnew: x\n```\n```\n", "a.md").failure().text().c_str(),
                        "newer");
    }

    void unsafeFlagsAreLeftOut() {
        const Lesson read = *parsed("```setup\nflags: -O3 -fplugin=x.so\n```\n## Two\n");
        for (const Page& page : read.pages)
            QCOMPARE(page.setup.document.running.compilerFlags, std::vector<std::string>{"-O3"});
        QCOMPARE(read.omissions.size(), 1U);
    }

    void encodingsReadTheSame() {
        using enum TextFormat::Encoding;
        const Scratch folder;
        const std::string path = folder.path("a.md").toStdString();
        for (const auto encoding : {Utf8WithBom, Utf16LittleEndian, Utf16BigEndian, Gbk}) {
            *writeTextFile(path, {std::string(head) + "## 循环展开\n分块\n", {encoding, true}});
            const Lesson read = *readLesson(path);
            QCOMPARE(read.pages.at(1).title, "循环展开");
            QCOMPARE(filled(read.pages[1].text, {}, english), "分块");
        }
    }

    void verdictsFollowTheMeasurement() {
        const Lesson read = *parsed("```steps\nunroll i 2\n```\n```question\nQ\njudge: gain 0 1\n- [..0.9] a\n- "
                                    "[0.9..1.1] b\n* [1.1..] c\n```\n");
        const Question question = read.pages[0].question.value_or(Question());
        using Indices = std::vector<std::size_t>;
        QCOMPARE(judge(question, 2, timesOf(2, 1, 0.01)).cameTrue, Indices{2});
        QVERIFY(!judge(question, 2, timesOf(2, 1, 0.01)).surprising);
        QCOMPARE(judge(question, 2, timesOf(1, 2, 0.01)).cameTrue, Indices{0});
        QVERIFY(judge(question, 2, timesOf(1, 2, 0.01)).surprising);
        QCOMPARE(judge(question, 2, timesOf(1.01, 1, 0.1)).finding.text.text(), "a tie");
        QCOMPARE(judge(question, 2, timesOf(1.2, 1, 0.4)).finding.status, Finding::Status::TooNoisy);
        QCOMPARE(judge(question, 2, {}).finding.status, Finding::Status::Pending);
        QCOMPARE(judge(question, 2, {.absent = {DeviceKind::Cpu}}).finding.status, Finding::Status::Unavailable);
    }

    void anUnusualOutcomeWithAWideSpreadIsMeasuredAgain() {
        const Lesson read =
            *parsed("```steps\nunroll i 2\n```\n```question\nQ\njudge: gain 0 1\n- [..1] a\n* [1..] b\n```\n");
        const auto lastWords = [&](const Evidence& evidence) {
            return QString::fromStdString(
                judge(read.pages[0].question.value_or(Question()), 1, evidence).sentences.back().text());
        };
        VERIFY_CONTAINS(lastWords(timesOf(1, 4, 0.02)), "this machine differs");
        VERIFY_CONTAINS(lastWords(timesOf(1, 4, 0.4)), "measure again");
        VERIFY_CONTAINS(lastWords(timesOf(4, 1, 0.4)), "You predicted it");
    }

    void aMistypedBlockIsNoListing() {
        const auto isListing = [](const char* label, const char* body) {
            return static_cast<bool>(attempt([&] {
                requireListing(label, body);
                return true;
            }));
        };
        for (const char* label : {"questoin", "Question", "questions", "step", "stesp more", "setpu", "c kernal"})
            QVERIFY2(!isListing(label, ""), label);
        for (const char* label : {"", "c", "cpp", "sh", "text", "opencl", "makefile"})
            QVERIFY2(isListing(label, "int judge;\n"), label);
        QVERIFY(!isListing("quiz", "Q\njudge: time 0\n"));
    }

    void aForcedStepIsJudgedByItsResult() {
        const saved::Document document{.sourcePath = "a.c", .steps = "strip i 8\nforce reverse i_o\nunroll i_i\n"};
        const QString text = QString::fromStdString(lessonFrom(document, "Mine", {}, english)->text);
        for (const char* line : {"judge: gain 0 1", "judge: check 2", "judge: check 3"})
            VERIFY_CONTAINS(text, line);
        QVERIFY(!text.contains("{{time 2}}"));
    }

    void aDocumentBecomesALesson() {
        const saved::Document document{.sourcePath = "/a/b.c",
                                       .source = "/*\n```\n*/\n#include \"b.h\"\n",
                                       .reading = {.function = "f", .defines = {"N=3"}},
                                       .running = {.threads = 2, .scalars = {{"x", 0.1}}},
                                       .sizes = {{"n", 77}},
                                       .steps = "## Why {{so}}\nstrip i 8\n# off: reverse i\nunroll i_i\n"};
        const Written written = *lessonFrom(document, "Mine", {DeviceKind::Vulkan}, english);
        QCOMPARE(written.omissions.size(), 1U);
        const Lesson read = *parseLesson(written.text, "a.md");
        QCOMPARE(read.pages.size(), 3U);
        const saved::Document last = stateOf(read.pages[2].setup, {})->document;
        QCOMPARE(last.source, document.source);
        QCOMPARE(last.steps, "strip i 8\nunroll i_i\n");
        QCOMPARE(last.sizes, document.sizes);
        QCOMPARE(last.reading.defines, document.reading.defines);
        QCOMPARE(last.running.scalars, document.running.scalars);
        QCOMPARE(read.pages[2].setup.devices, std::vector{DeviceKind::Vulkan});
        VERIFY_CONTAINS(filled(read.pages[1].text, {}, english).c_str(), "Why");
    }
};

LOOPSCOPE_SUITE(LessonFileTest)

} // namespace loopscope::test

#include "lesson_file_test.moc"
