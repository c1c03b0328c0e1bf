// Documents in the place of a kernel, and `save`.
#include "cli/programs.h"
#include "saved/file.h"
#include "support/suite.h"

#include <QDir>
#include <QJsonArray>

using namespace loopscope;
using namespace loopscope::test;

class DocumentCommandsTest : public QObject {
    Q_OBJECT

    const QString fixture = "tests/saved/fixtures/format1.loopscope";

    static QString stepsIn(const Outcome& outcome) {
        return outcome.json()["steps"].toVariant().toStringList().join("; ");
    }
    static saved::Document read(const QString& path) {
        return saved::parseDocument(contentsOf(path).toStdString(), path.toStdString())->document;
    }

private slots:
    void everyCommandTakesADocument_data() {
        QTest::addColumn<QStringList>("words");
        for (const char* line :
             {"show", "emit", "nests", "suggest", "cache", "size --device cpu", "why --model-only", "accesses",
              "iterations", "fit", "run --budget 0.01", "sweep --budget 0.01", "tune --budget 1 --fresh"}) {
            QStringList words = QString(line).split(' ');
            // The fixture's profile has no caches.
            if (QStringList{"suggest", "cache", "why", "accesses", "fit"}.contains(words[0]))
                words << "--cache" << "1K:4:64";
            QTest::newRow(line) << words;
        }
    }
    void everyCommandTakesADocument() {
        QFETCH(QStringList, words);
        const Outcome outcome = runCli(words << fixture << "--json");
        VERIFY_STATUS(outcome, 0);
        QVERIFY(!outcome.json().isEmpty());
    }

    void optionsOverrideOrAdd() {
        QCOMPARE(stepsIn(runCli({"show", fixture, "--json"})), "reorder i k j; vectorize j 8");
        QCOMPARE(stepsIn(runCli({"show", fixture, "-e", "parallel i", "--json"})),
                 "reorder i k j; vectorize j 8; parallel i");
        const Scratch scratch;
        QCOMPARE(stepsIn(runCli({"show", fixture, "-s", scratch.write("a.sched", "unroll k 2"), "--json"})),
                 "unroll k 2");

        const Outcome ran = runCli({"run", fixture, "--size", "n=8", "-D", "REAL=double", "-e", "specialize p=5",
                                    "--budget", "0.01", "--dump", scratch.path("dump"), "--json"});
        VERIFY_STATUS(ran, 0);
        QCOMPARE(ran.json()["sizes"].toObject(), (QJsonObject{{"m", 48}, {"n", 8}, {"p", 5}}));
        QVERIFY(contentsOf(scratch.path("dump/A.in.npy")).contains("<f8"));
        const float alpha = 1.5F;
        QVERIFY(contentsOf(scratch.path("dump/alpha.in.npy")).endsWith({reinterpret_cast<const char*>(&alpha), 4}));
    }

    void aRangeTakesThePlaceOfAStoredSize() {
        // As a shell expands --size n={8,16}.
        const Outcome swept = runCli({"sweep", "--size", "n=8", "n=16", fixture, "--budget", "0.01", "--json"});
        VERIFY_STATUS(swept, 0);
        const QJsonArray variants = swept.json()["variants"].toArray();
        QCOMPARE(variants.size(), 2);
        QCOMPARE(variants[1]["sizes"].toObject(), (QJsonObject{{"m", 48}, {"n", 16}, {"p", 40}}));
        VERIFY_CONTAINS(variants[1]["schedule"].toString(), "reorder i k j");
    }

    void errorsShowTheirLineInTheDocument() {
        const Scratch scratch;
        const Outcome source =
            runCli({"show", scratch.write("a.loopscope", contentsOf(fixture).replace("* B[", "* D["))});
        VERIFY_STATUS(source, 2);
        VERIFY_CONTAINS(source.errors, "a.loopscope[source]:6:");
        VERIFY_CONTAINS(source.errors, "* D[k][j];");
        const Outcome step = runCli({"show", scratch.write("a.loopscope", contentsOf(fixture).replace("j 8", "q 8"))});
        VERIFY_STATUS(step, 2);
        VERIFY_CONTAINS(step.errors, "a.loopscope[steps]:4:");
        VERIFY_CONTAINS(step.errors, "4 | vectorize q 8");
    }

    void saveWritesAllAndTheFolderCanMove() {
        const Scratch scratch;
        QDir(scratch.path()).mkpath("old/include");
        scratch.write("old/include/factor.h", "#define FACTOR 3\n");
        scratch.write("old/own.h", "typedef float cell;\n");
        const QString kernel =
            scratch.write("old/k.c", "#include <factor.h>\n#include \"own.h\"\n"
                                     "void f(int n, float a, cell X[n]) {\n"
                                     "  for (int i = 0; i < n; i++) X[i] *= a * FACTOR + MORE;\n}\n");
        const Outcome written = runCli({"save",
                                        kernel,
                                        "-I",
                                        scratch.path("old/include"),
                                        "-D",
                                        "MORE=1",
                                        "-s",
                                        scratch.write("k.sched", "# off: reverse i"),
                                        "-e",
                                        "strip i 4; unroll i_i",
                                        "--size",
                                        "n=100",
                                        "--set",
                                        "a=2",
                                        "--cflags",
                                        "-O1 -pipe",
                                        "--threads",
                                        "1",
                                        "--pin",
                                        "unroll i 2",
                                        "--for",
                                        "Mali=unroll i 8",
                                        "--measure",
                                        "--budget",
                                        "0.01",
                                        "-o",
                                        scratch.path("old/k.loopscope")});
        VERIFY_STATUS(written, 0);
        VERIFY_CONTAINS(written.errors, "left out: -pipe");
        QVERIFY(QFile::remove(kernel) && QDir(scratch.path()).rename("old", "new"));

        const QString path = scratch.path("new/k.loopscope");
        const saved::Document document = read(path);
        QCOMPARE(document.steps, "# off: reverse i\nstrip i 4\nunroll i_i\n");
        QCOMPARE(document.pin->steps, "unroll i 2\n");
        QCOMPARE(document.deviceSchedules.at(0).device, "Mali");
        QCOMPARE(document.measurements.size(), 3);
        QCOMPARE(document.measurements[2].steps, "strip i 4; unroll i_i");
        QVERIFY(document.measurements[2].timing && !document.measurements[2].device.name.empty());
        const Outcome ran = runCli({"run", path, "--budget", "0.01", "--json"});
        VERIFY_STATUS(ran, 0);
        QCOMPARE(ran.json().value("sizes")["n"].toInt(), 100);
    }

    void saveUpdatesInPlaceButOverwritesNoOtherFile() {
        const Scratch scratch;
        const QString path = scratch.write("a.loopscope", contentsOf(fixture));
        const Outcome updated = runCli({"save", path, "--size", "n=64"});
        VERIFY_STATUS(updated, 0);
        QCOMPARE(contentsOf(path), contentsOf(fixture).replace("\nn = 32", "\nn = 64"));

        const Outcome refused = runCli({"save", kernelPath("matmul"), "-o", path});
        VERIFY_STATUS(refused, 2);
        VERIFY_CONTAINS(refused.errors, "--overwrite");
        QCOMPARE(runCli({"save", path, "--pin", "unroll q 2"}).status, 2);
        QCOMPARE(runCli({"save", path, "-o", scratch.path("a.c")}).status, 2);
        QCOMPARE(runCli({"emit", path, "-o", path}).status, 2);
        QCOMPARE(read(path).sizes.at("n"), 64);
        QCOMPARE(runCli({"save", kernelPath("matmul"), "-o", path, "--overwrite"}).status, 0);
        QVERIFY(read(path).sizes.empty());
    }

    void aNewerDocumentIsLeftUntouched() {
        const Scratch scratch;
        const QByteArray bytes = contentsOf(fixture).replace("format = 1", "format = 7");
        const QString path = scratch.write("a.loopscope", bytes);
        const Outcome outcome = runCli({"save", path, "-e", "parallel i", "--json"});
        VERIFY_STATUS(outcome, 2);
        VERIFY_CONTAINS(outcome.json().value("error")["message"].toString(), "format 7");
        QCOMPARE(contentsOf(path), bytes);
    }
};

LOOPSCOPE_SUITE(DocumentCommandsTest)
#include "document_commands_test.moc"
