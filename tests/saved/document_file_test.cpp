// The .loopscope format: what it keeps, what it refuses, and what a save that fails leaves behind.
#include "cli/programs.h"
#include "device/device_profile.h"
#include "saved/file.h"
#include "saved/measurements.h"
#include "saved/options.h"
#include "support/suite.h"

#include <QDir>
#include <QScopeGuard>

#include <csignal>
#include <ctime>
#include <sys/resource.h>
#include <unistd.h>

using namespace loopscope;
using namespace loopscope::saved;
using namespace loopscope::test;

class DocumentFileTest : public QObject {
    Q_OBJECT

    using Words = std::vector<std::string>;
    const std::string fixture = "tests/saved/fixtures/format1.loopscope";

    static Result<Opened> open(const std::string& path) { return parseDocument(readTextFile(path)->text, path); }
    Document sample() const { return open(fixture)->document; }
    Result<Opened> changed(const QString& from, const QString& to) const {
        const QString text = QString::fromStdString(readTextFile(fixture)->text);
        return parseDocument(QString(text).replace(text.indexOf(from), from.size(), to).toStdString(), fixture);
    }
    static Document again(const Document& document) {
        return parseDocument(textOf(document, "/a/x.loopscope"), "/a/x.loopscope")->document;
    }

private slots:
    void formatOneOpens() {
        const Opened opened = *open(fixture);
        const Document& document = opened.document;
        QVERIFY(opened.omissions.empty());
        QVERIFY(document.source.starts_with("// C = α·A·B + C\nvoid matmul"));
        QCOMPARE(document.sourcePath, QDir().absoluteFilePath("tests/saved/fixtures/matmul.c").toStdString());
        QCOMPARE(document.steps, "# Rows of B are read in order.\nreorder i k j\n# off: unroll k 4\nvectorize j 8\n");
        QCOMPARE(document.sizes, (Values{{"m", 48}, {"n", 32}, {"p", 40}}));
        QCOMPARE(document.reading.function, "matmul");
        QCOMPARE(document.reading.defines, Words{"REAL=float"});
        QCOMPARE(document.running.compilerFlags, (Words{"-O3", "-ffp-contract=off"}));
        QCOMPARE(document.running.threads, 2);
        QCOMPARE(document.running.scalars.at("alpha"), 1.5);
        QCOMPARE(document.running.profile->limits.localBytes, 16384);
        QCOMPARE(document.pin->steps, "tile i=16 j=16\n");
        QCOMPARE(document.pin->source, document.source);
        QVERIFY(document.deviceSchedules == (std::vector<DeviceSchedule>{{"Adreno (TM) 740", "unroll k 64\n"}}));
        QCOMPARE(document.measurements.size(), 2);
        QCOMPARE(document.measurements[0].kernel, fingerprint(document.source, document.reading));
        QCOMPARE(document.measurements[0].timing->median, 4.2e-5);
        QCOMPARE(document.measurements[1].device.name, "Fictional GPU");
        QVERIFY(document.measurements[1].verdict == StoredMeasurement::Verdict::Wrong);
    }

    void savingWhatWasOpenedChangesNoLine() { QCOMPARE(textOf(sample(), fixture), readTextFile(fixture)->text); }

    void anyTextComesBack() {
        QString letters;
        for (char32_t letter = 1; letter < 0x11000; ++letter)
            if (!QChar::isSurrogate(letter))
                letters += QString::fromUcs4(&letter, 1);
        for (const std::string& text :
             Words{"", "\n\nx", "a '''b''' \"\"\"c\"\"\" \\\n  d\\", "ends with '", "ends with \"", "a\r\nb\f",
                   "[source]\ntext = 1\n", letters.toStdString(), letters.mid(200).toStdString()}) {
            const Document read = again({.sourcePath = "k.c", .source = text, .steps = text});
            QVERIFY(read.source == text && read.steps == text);
        }
    }

    void aLaunchAndAPinOfAnotherSourceComeBack() {
        const Document document{.sourcePath = "k.cl",
                                .source = "new",
                                .reading = {.defines = {"N=2"}, .launch = {"n, m", "8, 8", {{"A", "n * m"}}}},
                                .running = {.scalars = {{"größe", 1e16}, {"tenth", 0.1}, {"two", 2}}},
                                .pin = Pin{.source = "old"}};
        const Document read = again(document);
        QVERIFY(read.reading.launch == document.reading.launch);
        QCOMPARE(read.running.scalars, document.running.scalars);
        QVERIFY(read.pin->source == "old" && read.pin->reading.defines.empty());
    }

    void aByteOrderMarkAndLineEndsStay() {
        const Scratch scratch;
        const QByteArray bytes = "\xEF\xBB\xBF" + contentsOf(fixture.c_str()).replace("\n", "\r\n");
        const std::string path = scratch.write("a.loopscope", bytes).toStdString();
        const Document document = open(path)->document;
        QCOMPARE(document.source, sample().source);
        QVERIFY(writeDocument(document, path, readTextFile(path)->format));
        QCOMPARE(contentsOf(path.c_str()), bytes);
    }

    void pathsFollowAFolderThatMoves() {
        const Scratch scratch;
        QDir(scratch.path()).mkpath("old/data");
        const auto in = [&](const char* name) { return scratch.path(name).toStdString(); };
        const Document document{.sourcePath = in("old/src/k.c"),
                                .source = "#include \"k.h\"\n",
                                .reading = {.includeFolders = {in("old/include"), "/usr/include/x"}},
                                .running = {.inputs = {{"A", scratch.write("old/data/a.npy", "").toStdString()}}}};
        QVERIFY(writeDocument(document, in("old/k.loopscope")));
        QVERIFY(QDir(scratch.path()).rename("old", "new"));
        const Document moved = open(in("new/k.loopscope"))->document;
        QCOMPARE(moved.sourcePath, in("new/src/k.c"));
        QCOMPARE(moved.reading.includeFolders, (Words{in("new/include"), "/usr/include/x"}));
        QCOMPARE(moved.running.inputs.at("A"), in("new/data/a.npy"));

        QVERIFY(QDir(scratch.path()).rename("new/k.loopscope", "alone.loopscope"));
        const Opened alone = *open(in("alone.loopscope"));
        QVERIFY(alone.document.running.inputs.empty());
        VERIFY_CONTAINS(alone.omissions.at(0).text().c_str(), "a.npy, so A gets test data");
    }

    void damageIsNamed_data() {
        QTest::addColumn<QString>("from");
        QTest::addColumn<QString>("to");
        QTest::addColumn<QString>("said");
        QTest::newRow("newer") << "format = 1" << "format = 2\nnovelty = 1" << "in format 2, and this Loopscope reads";
        QTest::newRow("no format") << "format = 1" << "" << "names no format";
        QTest::newRow("merge conflict") << "m = 48" << "<<<<<<< ours" << ":11:1: The document is damaged";
        QTest::newRow("type") << "n = 32" << "n = \"big\"" << "sizes.n must be a whole number";
        QTest::newRow("unknown key") << "threads = 2" << "compiler = \"sh\"" << "no key running.compiler";
        QTest::newRow("threads") << "threads = 2" << "threads = -1" << "running.threads must be from 0";
        QTest::newRow("scalar") << "1.5" << "nan" << "running.scalars.alpha must be a number";
        QTest::newRow("function") << "\"matmul\"" << "\"f(); g\"" << "the name of a function";
        QTest::newRow("folder") << "\"include\"" << R"("a\nb")" << "one line of plain text";
        QTest::newRow("profile's name") << "\"classroom\"" << "\"../../x\"" << "without a slash";
        QTest::newRow("profile's text") << "16K" << "much" << "its profile cannot be read";
        QTest::newRow("time") << "4.2000e-05" << "1.79769e308" << "seconds.median must be at most";
        QTest::newRow("verdict") << "\"wrong\"" << "\"fine\"" << "verified, unchecked or wrong";
    }
    void damageIsNamed() {
        QFETCH(QString, from);
        QFETCH(QString, to);
        QFETCH(QString, said);
        const Result<Opened> opened = changed(from, to);
        QVERIFY(!opened && opened.failure().kind == Failure::Kind::Input);
        VERIFY_CONTAINS(opened.failure().text().c_str(), said);
    }

    void tablesAreCountedButManyMeasurementsFit() {
        Document document = sample();
        document.source = std::string(300'000, '[');
        document.measurements.resize(10'000, document.measurements.at(0));
        QCOMPARE(again(document).measurements.size(), 10'000U);
        const Result<Opened> opened = changed("m = 48", QString("a.b = 1\n").repeated(200'001));
        VERIFY_CONTAINS(opened.failure().text().c_str(), "at most 200000 tables");
    }

    void aFileCutShortAnywhereIsRefused() {
        const std::string text = readTextFile(fixture)->text;
        // Two of the three quotes that open the source are an empty text, which no kernel is read from.
        for (std::size_t length = 0; length + 1 < text.size(); ++length) {
            const Result<Opened> opened = parseDocument(text.substr(0, length), fixture);
            QVERIFY2(opened ? opened->document.source.empty() : opened.failure().kind == Failure::Kind::Input,
                     qPrintable(QString::number(length)));
        }
    }

    void onlyFlagsThatOptimiseAreKept() {
        for (const char* flag : {"-O3", "-march=x86-64-v3", "-mno-avx512f", "-mprefer-vector-width=512", "-ffast-math",
                                 "-fno-tree-vectorize", "-std=c11", "--param=max-unroll-times=4"})
            QVERIFY2(isSafeFlag(flag), flag);
        for (const std::string& flag : RunOptions().compilerFlags)
            QVERIFY2(isSafeFlag(flag), flag.c_str());
        for (const char* flag : {"-fplugin=x",  "-fpass-plugin=x.so",
                                 "-wrapper",    "-B.",
                                 "-specs=x",    "@flags",
                                 "x.c",         "-include",
                                 "-Wl,-init,f", "-Wa,x",
                                 "-Xclang",     "-mllvm",
                                 "-fuse-ld=x",  "-lx",
                                 "-o",          "-Dsqrtf=system",
                                 "-fopenmp=x",  "-fprofile-use=x",
                                 "--config=x",  "-march=a b",
                                 "-f",          ""})
            QVERIFY2(!isSafeFlag(flag), flag);

        const Opened opened = *changed("\"-O3\"", "'-fplugin=./x.so', '-O1', '-wrapper', 'sh'");
        QCOMPARE(opened.document.running.compilerFlags, (Words{"-O1", "-ffp-contract=off"}));
        VERIFY_CONTAINS(opened.omissions.at(0).text().c_str(), "left out: -fplugin=./x.so -wrapper sh");
        QCOMPARE(again({.sourcePath = "k.c", .running = {.compilerFlags = {"-B."}}}).running.compilerFlags,
                 RunOptions().compilerFlags);
    }

    void manyUnsafeFlagsTakeNoLongerThanTheirText() {
        Document document;
        for (int number = 0; number < 100'000; ++number)
            document.running.compilerFlags.push_back("x" + std::to_string(number));
        const std::clock_t start = std::clock();
        QVERIFY(dropUnsafe(document).at(0).text().ends_with("x99998 x99999"));
        QVERIFY(std::clock() - start < 5 * CLOCKS_PER_SEC);
    }

    void macrosAndFoldersCannotBecomeOptions() {
        const QString macros = "'F(x)=((x) / 2)', \"A=1\\n#include <x>\", \"B=1\\r2\", 'C=\\', 'D=/*', '-load', ''";
        const Opened opened = *changed("\"REAL=float\"", macros);
        QCOMPARE(opened.document.reading.defines, Words{"F(x)=((x) / 2)"});
        VERIFY_CONTAINS(opened.omissions.at(0).text().c_str(), "A=1 #include <x>, B=1 2");
        QVERIFY(changed("\"include\"", "\"-fplugin=x\"")->document.reading.includeFolders.at(0).starts_with('/'));
    }

    void givenOptionsOverrideOrAdd() {
        const ReadOptions both = overridden({"f", {"own"}, {"N=1", "M=2"}, {.global = "n"}}, {"", {"given"}, {"N=3"}});
        QCOMPARE(both.includeFolders, (Words{"given", "own"}));
        QCOMPARE(both.defines, (Words{"M=2", "N=3"}));
        QVERIFY(both.function == "f" && both.launch.global == "n");
        QVERIFY(overridden(both, {"g"}).launch == LaunchSize());
    }

    void measurementsStayAsLongAsTheirVariants() {
        Document document = sample();
        const Measurement here{
            .device = {.id = "cpu", .name = "Here"}, .verified = true, .timing = Timing{.median = 1}};
        StoredMeasurement fresh = storedForm(here, document.measurements[0].kernel, {}, {});
        updateMeasurements(document, {fresh});
        fresh.timing->median = 2;
        updateMeasurements(document, {fresh});
        QCOMPARE(document.measurements.size(), 3);
        QCOMPARE(document.measurements[2].timing->median, 2.0);
        document.steps = "unroll k 2\n";
        updateMeasurements(document, {});
        QCOMPARE(document.measurements.size(), 2);
        document.pin.reset();
        document.source += "\n";
        updateMeasurements(document, {});
        QVERIFY(document.measurements.empty());
    }

    void aFullDiskLeavesTheOldFile() {
        const Scratch scratch;
        const QString path = scratch.write("a.loopscope", "old");
        const Document document = sample();
        // With this limit a write fails part of the way, as it does on a full disk.
        rlimit usual{};
        getrlimit(RLIMIT_FSIZE, &usual);
        const rlimit small{100, usual.rlim_max};
        std::signal(SIGXFSZ, SIG_IGN);
        setrlimit(RLIMIT_FSIZE, &small);
        const Result<TextFile> written = writeDocument(document, path.toStdString());
        setrlimit(RLIMIT_FSIZE, &usual);
        QVERIFY(!written);
        VERIFY_CONTAINS(written.failure().text().c_str(), "cannot be written");
        QCOMPARE(contentsOf(path), "old");
        QCOMPARE(QDir(scratch.path()).entryList(QDir::Files | QDir::Hidden), QStringList{"a.loopscope"});
    }

    void aReadOnlyFolderLeavesTheOldFile() {
        const Scratch scratch;
        const QString path = scratch.write("a.loopscope", "old");
        const Document document = sample();
        const QFile::Permissions usual = QFile::permissions(scratch.path());
        QFile::setPermissions(scratch.path(), QFile::ReadOwner | QFile::ExeOwner);
        // No folder is read-only for root.
        const uid_t user = geteuid();
        const auto restore = qScopeGuard([&] {
            QCOMPARE(seteuid(user), 0);
            QFile::setPermissions(scratch.path(), usual);
            QCOMPARE(contentsOf(path), "old");
        });
        if (user == 0 && seteuid(65534) != 0)
            QSKIP("Root cannot become another user here.");
        const Result<TextFile> written = writeDocument(document, path.toStdString());
        QVERIFY(!written);
        VERIFY_CONTAINS(written.failure().text().c_str(), "Permission denied");
    }
};

LOOPSCOPE_SUITE(DocumentFileTest)
#include "document_file_test.moc"
