// `sweep` on real devices, at small sizes.
#include "cli/programs.h"
#include "device/size_limit_layer.h"
#include "support/suite.h"

#include <QJsonArray>
#include <QProcess>
#include <QRegularExpression>

#include <csignal>

using namespace loopscope::test;

namespace {

const QString matmul = kernelPath("matmul");
const QString phoneMatmul = "resources/examples/phone_matmul.c";

Outcome sweep(const QStringList& arguments) {
    return runCli(QStringList{"sweep", "--budget", "0.01"} + arguments);
}

/// One field of each variant.
QStringList column(const Outcome& outcome, const QString& field) {
    QStringList values;
    for (const auto& variant : outcome.json()["variants"].toArray())
        values << variant.toObject()[field].toVariant().toString();
    return values;
}

} // namespace

class SweepCommandTest : public QObject {
    Q_OBJECT

    const Scratch scratch;
    const FreshFolders folders;

private slots:
    void eachVariantIsARunResultWithItsSchedule() {
        const QString steps = scratch.write("a.sched", "\xEF\xBB\xBFreorder i k j\r\njam k {2,1} # {3}\r\n");
        const Outcome swept = sweep({matmul, "-s", steps, "-e", "unroll j {1,4}", "--size", "n=9,m=10,p=11", "--json"});
        VERIFY_STATUS(swept, 0);
        QCOMPARE(column(swept, "verified").join(' '), "true true true true");
        QCOMPARE(column(swept, "schedule")[1], "reorder i k j; jam k 1; unroll j 4");
        QCOMPARE(column(swept, "recommended").count("true"), 1);
        const QJsonValue variants = swept.json()["variants"];
        QVERIFY(variants[3]["seconds"]["median"].toDouble() > 0);
        QVERIFY(variants[3]["code"]["source_bytes"].toInt() > variants[0]["code"]["source_bytes"].toInt());
        VERIFY_CONTAINS(swept.errors, "[4/4] jam k = 2, unroll j = 4: ");
    }

    void pointsWithTheSameCodeShareATiming() {
        const QString file =
            scratch.write("short.c", "void f(int n, float X[n][3]) {\n"
                                     "  for (int i = 0; i < n; i++) for (int j = 0; j < 3; j++) X[i][j] *= 2;\n}\n");
        const Outcome swept = sweep({file, "-e", "unroll j {1,4,16}", "--size", "n=50", "--json"});
        VERIFY_STATUS(swept, 0);
        QCOMPARE(column(swept, "same_code_as").join(','), ",,1");
        const QJsonValue json = swept.json();
        QCOMPARE(json["variants"][2]["seconds"], json["variants"][1]["seconds"]);
        QCOMPARE(json["notes"][0],
                 "At unroll j = 16 the code is the same as at unroll j = 4, so they share one timing.");
    }

    void twoFactorsMakeAGrid() {
        const Outcome swept = sweep({phoneMatmul, "-e", "tile i={2,4} j={4,8}", "--size", "n=9"});
        VERIFY_STATUS(swept, 0);
        VERIFY_CONTAINS(swept.out, QRegularExpression(R"(tile i \\ tile j +4 +8\n +2 .*s .*s\n +4 )"));
        VERIFY_CONTAINS(swept.out, "Steps: tile i=");
    }

    void rangesThatAShellHasExpandedMeanTheSame() {
        const Outcome quoted =
            sweep({phoneMatmul, "-e", "parallel i", "--size", "n={8,9}", "--threads", "{1,2}", "--json"});
        const Outcome expanded =
            sweep({"--size", "n=8", "n=9", phoneMatmul, "--threads", "1", "2", "-e", "parallel i", "--json"});
        VERIFY_STATUS(expanded, 0);
        QCOMPARE(column(quoted, "threads").join(' '), "1 2 1 2");
        QCOMPARE(column(expanded, "threads"), column(quoted, "threads"));
        QCOMPARE(expanded.json()["variants"].toArray()[3].toObject()["sizes"].toObject()["n"], 9);
    }

    void aMacroIsReadAnewForEachValue() {
        const QString file =
            scratch.write("macro.c", "#if BY == 1\n#error no\n#endif\n"
                                     "void f(int n, float X[n]) { for (int i = 0; i < n; i++) X[i] *= BY; }\n");
        const Outcome swept = sweep({file, "-D", "BY={1,2,3}", "--size", "n=50", "--csv"});
        VERIFY_STATUS(swept, 0);
        VERIFY_CONTAINS(swept.out,
                        QRegularExpression("^BY,device,.*\n1,.*,failed,.*\n2,.*,measured,yes,.*\n3,.*,measured,yes,"));
    }

    void aMacroThatTheFileOverridesIsAnError() {
        const QString file =
            scratch.write("fixed.c", "#define BY 2\n"
                                     "void f(int n, float X[n]) { for (int i = 0; i < n; i++) X[i] *= BY; }\n");
        const Outcome swept = sweep({file, "-D", "BY={2,3}", "--size", "n=50"});
        VERIFY_STATUS(swept, 2);
        VERIFY_CONTAINS(swept.errors, "#ifndef BY");
    }

    void aWrongResultFailsTheSweep() {
        const Outcome swept =
            sweep({kernelPath("tile_skew"), "-e", "skew c r {-1,1}; force reorder c r", "--size", "n=9,m=9", "--json"});
        VERIFY_STATUS(swept, 1);
        QCOMPARE(column(swept, "status").join(' '), "wrong measured");
        QCOMPARE(column(swept, "recommended").join(' '), "false true");
    }

    void badInputIsNamed() {
        for (const auto& [arguments, status, words] : std::vector<std::tuple<QStringList, int, QString>>{
                 {{matmul, "-e", "unroll k {1,x}"}, 2, "-e:1:10: error: \"x\" does not belong"},
                 {{matmul, "-e", "unroll q {1,2}"}, 2, "no loop"},
                 {{matmul, "--size", "q={1,2}"}, 2, "cannot set q"},
                 {{matmul, "--threads", "{0,1}"}, 2, "--threads"},
                 {{matmul, "--frobnicate"}, 2, "--frobnicate"},
                 {{matmul, "-e", "unroll", "k"}, 2, "Put steps in quotes"},
                 {{matmul, "-e", "tile i={1..500} j={1..500} k={1..500}"}, 2, "125000000 points"},
                 {{matmul, "-e", "specialize n={4,8}", "--size", "n=4"}, 2, "`specialize`"},
                 {{matmul, "--device", "cpu,nonesuch"}, 2, "no device nonesuch"},
                 {{kernelPath("tile_skew"), "-e", "tile r={4,8} c=8"}, 3, "works in its place"}}) {
            const Outcome swept = sweep(arguments);
            VERIFY_STATUS(swept, status);
            VERIFY_CONTAINS(swept.errors, words);
        }
    }

    void controlCKeepsWhatThereIs() {
        QProcess process;
        process.start(QCoreApplication::applicationDirPath() + "/loopscope-cli",
                      {"sweep", phoneMatmul, "-e", "unroll k {1..200}", "--size", "n=8", "--json"});
        process.setReadChannel(QProcess::StandardError);
        QVERIFY(process.waitForReadyRead(120'000));
        kill(static_cast<pid_t>(process.processId()), SIGINT);
        QVERIFY(process.waitForFinished(120'000));
        const Outcome stopped{process.exitCode(), process.readAllStandardOutput()};
        VERIFY_STATUS(stopped, 130);
        QCOMPARE(column(stopped, "status").first(), "measured");
        QCOMPARE(column(stopped, "status").last(), "stopped");
    }

    void aBudgetEndsTheSeriesOnItsDeviceOnly() {
        if (runCli({"devices"}).out.count("opencl:") == 0)
            QSKIP("There is no OpenCL device.");
        const Outcome swept = sweep({phoneMatmul, "-e", "unroll k {8,64,128}", "--size", "n=16", "--device",
                                     "opencl,cpu", "--profile", "fictional-phone", "--json"});
        VERIFY_STATUS(swept, 0);
        QCOMPARE(column(swept, "status").join(' '), "measured too_large not_tried measured measured measured");
        const QJsonValue json = swept.json();
        QCOMPARE(json["series"][0]["schedule"], "unroll k 8");
        QCOMPARE(column(swept, "profile_check").join(' '), "false true false false false false");
        QVERIFY(!json["notes"].toVariant().toStringList().join(' ').contains("keeps to"));
        QVERIFY(json["variants"][1]["code"]["source_bytes"].toInt() >
                json["series"][0]["budget"]["source_bytes"].toInt(INT_MAX));
    }

    void aDriverThatRejectsLargeCodeEndsTheSeries() {
        if (runCli({"devices"}).out.count("opencl:") == 0)
            QSKIP("There is no OpenCL device.");
        const SizeLimitLayer layer(3000);
        const Outcome swept = sweep({phoneMatmul, "-e", "unroll k {8,64,128}", "--size", "n=16", "--device", "opencl"});
        VERIFY_STATUS(swept, 0);
        VERIFY_CONTAINS(swept.out, QRegularExpression("64 .* KiB +too large\n +128 +not tried\n"));
        VERIFY_CONTAINS(swept.out, "CL_OUT_OF_HOST_MEMORY");
    }

    void aLiftedOpenClFileIsSweptOverItsMacros() {
        if (runCli({"devices"}).out.count("opencl:") == 0)
            QSKIP("There is no OpenCL device.");
        const QByteArray text = "kernel void add(int n, global float* X) {\n"
                                "  for (int u = 0; u < U; u++) X[get_global_id(0) * U + u] += 1;\n}\n";
        const auto sweepOf = [&](const QByteArray& file) {
            return sweep({scratch.write("add.cl", file), "-D", "U={1,2}", "--global", "64/U", "--json"});
        };
        QCOMPARE(column(sweepOf(text), "status").join(' '), "measured measured");
        VERIFY_STATUS(sweepOf("#undef U\n#define U 4\n" + text), 2);
    }

    void variantsOfAnOpenClFileAreComparedWithEachOther() {
        if (runCli({"devices"}).out.count("opencl:") == 0)
            QSKIP("There is no OpenCL device.");
        // It is right only for groups of 4 or 8.
        const QString file = scratch.write("swap.cl", "kernel void swap(global const float* X, global float* Y) {\n"
                                                      "  local float t[TS];\n"
                                                      "  t[get_local_id(0)] = X[get_global_id(0)];\n"
                                                      "  barrier(CLK_LOCAL_MEM_FENCE);\n"
                                                      "  Y[get_global_id(0)] = t[(get_local_id(0) % 8) ^ 1];\n}\n");
        const Outcome swept =
            sweep({file, "-D", "TS={4,8,16}", "--global", "64", "--local", "TS", "--length", "X=64,Y=64", "--json"});
        VERIFY_STATUS(swept, 1);
        QCOMPARE(column(swept, "status").join(' '), "measured measured wrong");
        QCOMPARE(column(swept, "verified").join(' '), "false true false");
    }
};

LOOPSCOPE_SUITE(SweepCommandTest)
#include "sweep_command_test.moc"
