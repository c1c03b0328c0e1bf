// oneDNN's verbose logs, and the kernels that their rows open as.
#include "cli/programs.h"
#include "device/bench.h"
#include "frontend/onednn/examples.h"
#include "frontend/onednn/verbose_log.h"
#include "support/programs.h"
#include "support/suite.h"

#include <QJsonArray>

using namespace loopscope;
using namespace loopscope::onednn;
using namespace loopscope::test;

namespace {

const std::string bf16Convolution =
    "onednn_verbose,exec,cpu,convolution,jit:avx512_core_amx_bf16,forward_training,src_bf16::blocked:acdb:f0 "
    "wei_bf16:p:blocked:ABcd16b16a2b:f0 bia_f32::blocked:a:f0 dst_bf16::blocked:acdb:f0,attr-scratchpad:user ,"
    "alg:convolution_direct,mb7_ic2oc1_ih224oh111kh3sh2dh1ph1_iw224ow111kw3sw2dw1pw1,0.5\n";
const std::string int8Product = "onednn_verbose,exec,cpu,matmul,brg:avx512_core_amx_int8,undef,src_s8::blocked:ab:f0 "
                                "wei_s8:p:blocked:BA16a64b4a:f0 "
                                "dst_s8::blocked:ab:f0,attr-scratchpad:user ,,1x30522:30522x768:1x768,7.5\n";

/// In the form of version 3.6, with tensors of f32 in that layout.
std::string lineOf(const std::string& primitive, const std::string& problem, const std::string& layout = "abcd",
                   const std::string& more = "", const std::string& attributes = "") {
    return "onednn_verbose,v1,primitive,exec,cpu," + primitive +
           ",jit:avx2,forward_inference,src:f32:a:blocked:" + layout + "::f0 wei:f32::blocked:" + layout + "::f0 " +
           more + "dst:f32:a:blocked:" + layout + "::f0," + attributes + ",," + problem + ",1\n";
}

/// With operands of that type.
std::string retyped(const std::string& line, const QString& type) {
    return QString(line.c_str()).replace("src:f32", "src:" + type).replace("wei:f32", "wei:" + type).toStdString();
}

Result<OpenedRow> opened(const std::string& line) {
    return openRow(readVerboseLog(line)->rows.at(0));
}

QString complaintOf(const std::string& line) {
    return opened(line) ? "It opens." : opened(line).failure().text().c_str();
}

} // namespace

class OnednnLogTest : public QObject {
    Q_OBJECT

    Scratch scratch;

    /// What the kernel makes of src = 1, 2, 3, …, weights = 1, 10, 100, … and a bias of -1000, -2000, ….
    QString resultOf(const std::string& line, int sources, int weights, int results) {
        const GeneratedKernel kernel = opened(line)->kernel;
        const bool hasBias = kernel.source.find("bias") != std::string::npos;
        const QString main = QString("#include <stdio.h>\nint main(void) { float s[%1], w[%2], b[%3], d[%3];"
                                     "for (int i = 0; i < %1; i++) s[i] = i + 1;"
                                     "for (int i = 0; i < %2; i++) w[i] = i ? 10 * w[i - 1] : 1;"
                                     "for (int i = 0; i < %3; i++) b[i] = -1000 * (i + 1);"
                                     "%4((void *)s, (void *)w, %5(void *)d);"
                                     "for (int i = 0; i < %3; i++) printf(\"%g \", d[i]); }")
                                 .arg(sources)
                                 .arg(weights)
                                 .arg(results)
                                 .arg(kernel.name.c_str(), hasBias ? "(void *)b, " : "");
        const Outcome built = runProgram(
            "cc", {scratch.write("whole.c", kernel.source.c_str() + main.toUtf8()), "-o", scratch.path("whole")});
        return built.status == 0 ? runProgram(scratch.path("whole"), {}).out.trimmed() : built.errors;
    }

private slots:
    void runsAreSummedAmidOtherOutput() {
        const VerboseLog log = *readVerboseLog(
            "Epoch 1, loss 0.3\r\nonednn_verbose,info,oneDNN v2.7.3 (commit 6dbe)\r\n"
            "onednn_verbose,info,cpu,isa:Intel AVX-512 with float16, Intel DL Boost and Intel AMX\n"
            "onednn_verbose,info,prim_template:operation,engine,primitive\n" +
            bf16Convolution + "[rank 0] " + bf16Convolution + int8Product +
            "dnnl_verbose,create:cache_miss,cpu,matmul,gemm:jit,undef,src_f32::blocked:ab:f0,,,2x2:2x2:2x2,90\n"
            "onednn_verbose,graph,exec,cpu,100002,matmul_post_ops,mm,,in0_f32:0:strided,fpm:strict,k,dnnl_backend,80\n"
            "onednn_verbose,1693533460193.3,primitive,exec,cpu,reorder,jit:uni,undef,src_f32::blocked:ab::f0 "
            "dst_bf16:p:blocked:ba::f0,,,8x8,0.25onednn_verbose,exec,cpu,matmul,brg:avx512\n" +
            lineOf("matmul", "4x4:4x4", "ab").insert(lineOf("matmul", "4x4:4x4", "ab").size() - 1, ".5 done"));
        QCOMPARE(log.version, "oneDNN v2.7.3");
        QCOMPARE(log.isa, "Intel AVX-512 with float16, Intel DL Boost and Intel AMX");
        QCOMPARE(log.unreadLines, std::vector{10});
        QStringList rows;
        for (const LogRow& row : log.rows)
            rows << QString("%1 ×%2 %3 ms, %4: %5")
                        .arg(row.primitive.c_str())
                        .arg(row.calls)
                        .arg(1000 * row.seconds)
                        .arg(row.typesText().c_str(), amxUseOf(row, log).text.text().c_str());
        QCOMPARE(rows, (QStringList{"matmul ×1 7.5 ms, s8 × s8 → s8: AMX used",
                                    "matmul ×1 1.5 ms, f32 × f32 → f32: not used, because its inputs are f32",
                                    "convolution ×2 1 ms, bf16 × bf16 → bf16: AMX used",
                                    "reorder ×1 0.25 ms, f32 → bf16: "}));
        VERIFY_CONTAINS(summaryOf(log).at(1).text().c_str(), "83 %");
        VERIFY_CONTAINS(amxUseOf(log.rows[1], {.isa = "Intel AVX2"}).text.text().c_str(), "the CPU has none");
        LogRow unnamed = log.rows[0];
        unnamed.implementation = "gemm:jit";
        QCOMPARE(amxUseOf(unnamed, log).kind, AmxUse::Kind::Unknown);
    }

    void rarerFormsAreRead_data() {
        QTest::addColumn<QString>("line");
        QTest::addColumn<QString>("read");
        const QString unnamed = "not known: this implementation does not name its instructions";
        QTest::newRow("offset") << "exec,cpu,matmul,brg:avx2,undef,src_f32:0:blocked:ab:f0 wei_f32:p0:blocked:ab:f0 "
                                   "dst_f32::blocked:ab:f0,,,2x3:3x4:2x4,2"
                                << "2 ms, f32 × f32 → f32: not used, because its inputs are f32";
        QTest::newRow("rnn") << "exec,cpu,rnn,ref,forward_inference,src_layer_f32::blocked:abc:f0 "
                                "wei_layer_f32::blocked:abcde:f0 dst_layer_f32::blocked:abc:f0,,alg:vanilla_gru,l1t2,2"
                             << "2 ms, f32 × f32 → f32: not used, because its inputs are f32";
        QTest::newRow("newer rnn") << "v1,primitive,exec,cpu,rnn,ref,forward_inference,src_layer:f32::blocked:abc::f0 "
                                      "dst_layer:f32::blocked:abc::f0,,alg:vanilla_gru,l1t2,2"
                                   << "2 ms, f32 → f32: not used, because its inputs are f32";
        QTest::newRow("backward") << "exec,cpu,convolution,jit:avx2,backward_data,diff_src_f32::blocked:abc:f0 "
                                     "wei_f32::blocked:abc:f0 diff_dst_f32::blocked:abc:f0,,,mb1,2"
                                  << "2 ms, f32 × f32 → f32: not used, because its inputs are f32";
        QTest::newRow("only the name") << "primitive,exec,cpu,eltwise,jit:avx10_1_512_amx,forward_inference,"
                                          "data_f8_e4m3::blocked:ab::f0,,alg:eltwise_relu,8x8,2"
                                       << "2 ms, f8_e4m3: ";
        QTest::newRow("gemm") << "primitive,exec,cpu,gemm_api,,undef,src_u8::blocked:ab:f0 wei_s8::blocked:ba:f0 "
                                 "dst_s32::blocked:ab:f0,,,2x3:3x4,2"
                              << "2 ms, u8 × s8 → s32: " + unnamed;
        QTest::newRow("microkernel") << "v1,ukernel,exec,cpu,brgemm,,undef,src:bf16::blocked:ab::f0 "
                                        "wei:bf16::blocked:ab::f0 dst:f32::blocked:ab::f0,,bs:1 beta:0,32x64:64x32,2"
                                     << "2 ms, bf16 × bf16 → f32: " + unnamed;
        const QString reorder = "exec,cpu,reorder,jit:uni,undef,src_f32::blocked:ab:f0 dst_s8::blocked:ba:f0,,,8x8,";
        QTest::newRow("decimal comma") << "1693533460193,3," + reorder + "0,75\r" << "0.75 ms, f32 → s8: ";
        QTest::newRow("a part") << "primitive,exec:external,CpuGemmKernel,1.5\nonednn_verbose," + reorder + "2"
                                << "2 ms, f32 → s8: ";
    }
    void rarerFormsAreRead() {
        QFETCH(QString, line);
        const VerboseLog log = *readVerboseLog("onednn_verbose," + line.toStdString());
        QVERIFY(log.unreadLines.empty());
        const LogRow& row = log.rows.at(0);
        QTEST(QString("%1 ms, %2: %3")
                  .arg(1000 * log.seconds())
                  .arg(row.typesText().c_str(), amxUseOf(row, log).text.text().c_str()),
              "read");
    }

    void whatCannotBeReadSaysWhy() {
        VERIFY_CONTAINS(readVerboseLog("").failure().text().c_str(), "ONEDNN_VERBOSE=1");
        VERIFY_CONTAINS(readVerboseLog("\n" + int8Product.substr(0, 90)).failure().text().c_str(), "see line 2");
        VERIFY_CONTAINS(complaintOf(lineOf("pooling", "mb1ic1")), "Only matrix products");
        for (const char* shape :
             {"", "4", "4x4:5x4", "*x4:4x4", "0x4:4x4", "2x4x4:3x4x4", "4x99999999999:4x4", "4x4:4x4*/"})
            VERIFY_CONTAINS(complaintOf(lineOf("matmul", shape)), "cannot be read");
        for (const char* shape :
             {"", "_", "mb1_ic2oc2", "g3mb1_ic2oc2_iw4ow4kw1", "mb1_ic1oc1_iw4ow4kw1dw-2", "mb1_ic1oc1_iw4ow4kw"})
            VERIFY_CONTAINS(complaintOf(lineOf("convolution", shape)), "cannot be read");
    }

    void nothingGrowsBeyondItsLine() {
        const auto ofRank = [](int rank) {
            const std::string shape = QString("1x").repeated(rank - 1).toStdString() + "1";
            return lineOf("matmul", shape + ":" + shape);
        };
        QVERIFY(opened(ofRank(12)));
        VERIFY_CONTAINS(complaintOf(ofRank(13)), "cannot be read");
        const std::string run = int8Product.substr(0, int8Product.rfind(',') + 1);
        const VerboseLog log = *readVerboseLog(run + "2 " + std::string(8 << 20, ',') + "\n" + run + "1e308\n");
        QCOMPARE(log.seconds(), 0.002);
        QCOMPARE(log.unreadLines, std::vector{2});
    }

    void kernelsComputeWhatThePrimitivesDo() {
        QCOMPARE(resultOf(lineOf("matmul", "2x2:2x2", "ab"), 4, 4, 4), "201 2010 403 4030");
        QCOMPARE(resultOf(lineOf("matmul", "2x2:2x2", "ba"), 4, 4, 4), "31 3100 42 4200");
        QCOMPARE(resultOf(lineOf("gemm_api", "2x2:2x2", "ba"), 4, 4, 4), "31 3100 42 4200");
        QCOMPARE(resultOf(lineOf("matmul", "2x1x2:1x2x1", "abc"), 4, 2, 2), "21 43");
        QCOMPARE(resultOf(lineOf("inner_product", "mb1ic2oc2", "ab", "bia:f32::blocked:a::f0 ",
                                 "attr-post-ops:eltwise_relu"),
                          2, 4, 2),
                 "0 100");
        QCOMPARE(resultOf(lineOf("convolution", "mb1_ic1oc1_iw5ow3kw2sw2dw1pw1", "abc"), 5, 2, 3), "20 42 4");
        QCOMPARE(resultOf(lineOf("deconvolution", "mb1_ic1oc1_iw2ow3kw3sw2dw0pw1", "abc"), 2, 3, 3), "10 102 20");
        QCOMPARE(resultOf(lineOf("convolution", "g2mb1_ic2oc2_iw2ow2kw1sw1dw0pw0", "abc"), 4, 2, 4), "1 2 30 40");
        QCOMPARE(resultOf(lineOf("convolution", "g2mb1_ic2oc2_iw2ow2kw1sw1dw0pw0", "acb"), 4, 2, 4), "1 20 3 40");
        QCOMPARE(resultOf(lineOf("convolution", "mb1_ic1oc1_ih2oh1kh2sh1dh0ph0_iw3ow3kw1sw1dw0pw0"), 6, 2, 3),
                 "41 52 63");
    }

    void rowsOpenAndVerify() {
        Bench bench;
        for (const std::string& line :
             {int8Product, bf16Convolution,
              retyped(lineOf("matmul", "3x1x5x7:1x2x7x4", "abdc", "bia:f32::blocked:abcd::f0_mask8 "), "bf16"),
              retyped(lineOf("convolution", "g3mb2_ic6oc9_iw9ow4kw3sw2dw1pw1", "abc"), "s8"),
              retyped(lineOf("deconvolution", "g2mb2_ic4oc6_ih3oh7kh2sh2dh1ph0_iw4ow4kw3sw1dw0pw1", "acdb", "",
                             "attr-post-ops:eltwise_relu"),
                      "bf16"),
              lineOf("matmul", "3x1x5x7:1x2x7x4", "abdc", "bia:f32::blocked:abcd::f0_mask8 "),
              lineOf("deconvolution", "g2mb2_ic4oc6_id3od5kd3sd2dd0pd1_ih3oh7kh2sh2dh1ph0_iw4ow4kw3sw1dw0pw1", "acdeb",
                     "", "attr-post-ops:eltwise_relu")}) {
            const GeneratedKernel kernel = opened(line)->kernel;
            const Measurement measured = *bench.measure(programFrom(kernel.source, scheduleText(kernel.steps)),
                                                        {.device = "amx", .budgetSeconds = 0});
            QVERIFY2(measured.verified, kernel.source.c_str());
            QCOMPARE(measured.products.empty(), line.find("src:f32") != std::string::npos);
        }
        VERIFY_CONTAINS(opened(bf16Convolution)->kernel.source.c_str(), "ih = 2 * oh + 2 * kh - 1;");
        VERIFY_CONTAINS(opened(bf16Convolution)->kernel.source.c_str(), "__bf16 src[MB][IH][IW][IC]");
        const GeneratedKernel half = opened(retyped(lineOf("matmul", "4x5:5x6", "ab"), "f16"))->kernel;
        QVERIFY(half.source.find("_Float16 src") != std::string::npos && half.steps.empty());
        QVERIFY(bench.measure(programFrom(half.source), {.budgetSeconds = 0})->verified);
        VERIFY_CONTAINS(opened(int8Product)->notes.at(0).text().c_str(), "keeps its sums in s32");
    }

    void theCommandListsAndSaves() {
        const QString log = scratch.write("run.log", (int8Product + bf16Convolution).c_str());
        const QJsonValue first = runCli({"onednn-log", log, "--json"}).json()["primitives"].toArray().at(0);
        QCOMPARE(first["problem"], "1x30522:30522x768:1x768");
        QCOMPARE(first["amx"], true);
        const QStringList saving{"onednn-log", log, "--row", "2", "-o", scratch.path("layer.c")};
        VERIFY_STATUS(runCli(saving), 0);
        QCOMPARE(contentsOf(scratch.path("layer.sched")), "constant weights\namx ow oc ic\n");
        VERIFY_STATUS(runCli({"show", scratch.path("layer.c"), "-s", scratch.path("layer.sched")}), 0);
        VERIFY_CONTAINS(runCli(saving).errors, "exists already");
        VERIFY_CONTAINS(runCli({"onednn-log", log, "--row", "3"}).errors, "from 1 to 2");
    }
};

LOOPSCOPE_SUITE(OnednnLogTest)
#include "onednn_log_test.moc"
