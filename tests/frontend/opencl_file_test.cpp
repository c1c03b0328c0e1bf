// Reading .cl files: launch sizes, what is lifted into loops, and why the rest is not.
#include "cli/programs.h"
#include "frontend/opencl_file.h"
#include "ir/expr_text.h"
#include "ir/opencl_origin.h"
#include "support/programs.h"
#include "support/suite.h"

using namespace loopscope;
using namespace loopscope::test;

namespace {

Result<std::shared_ptr<const Kernel>> read(const QString& text, const LaunchSize& launch = {}) {
    return readKernel("kernel.cl", text.toStdString(), {.launch = launch});
}

/// Over the arrays A and B.
QString kernelWith(const QString& body) {
    return "kernel void k(int n, int m, global float *A, global const float *B) {\n" + body + "\n}\n";
}

QString complaintOf(const Result<std::shared_ptr<const Kernel>>& kernel) {
    return kernel ? "It was read." : QString::fromStdString(kernel.failure().text());
}

/// The loops' names, or why there are none.
QString loopsOf(const Result<std::shared_ptr<const Kernel>>& kernel) {
    return !kernel ? complaintOf(kernel)
                   : QString::fromStdString(isUnlifted(**kernel) ? (*kernel)->openCl->obstacle.text()
                                                                 : loopNames(programOf(*kernel)));
}

const Launch::Dispatch& dispatchOf(const Kernel& kernel) {
    return *kernel.openCl->plan.launches.at(0).dispatch;
}

} // namespace

class OpenClFileTest : public QObject {
    Q_OBJECT

private slots:
    void idsBecomeLoops_data() {
        QTest::addColumn<QString>("body");
        QTest::addColumn<QString>("global");
        QTest::addColumn<QString>("local");
        QTest::addColumn<QString>("loops");
        const auto row = [](const char* name, const char* body, const char* global, const char* local,
                            const char* loops) { QTest::newRow(name) << body << global << local << loops; };
        row("guard", "int i = get_global_id(0); if (i >= n) return; A[i] = B[i];", "n", "", "i");
        row("x inside", "size_t j = get_global_id(0), i = get_global_id(1); A[i * m + j] = B[j * n + i];", "m, n", "",
            "i j");
        row("unnamed", "A[get_global_id(0)] = 1;", "1024", "", "global_x");
        row("sum", "uint i = get_local_id(0) + get_group_id(0) * get_local_size(0); A[i] = B[i];", "n", "", "i");
        row("groups", "int g = get_group_id(0); int t = get_local_id(0); A[g * 8 + t] = B[g];", "n", "8", "g t");
        row("moved pointer", "int i = get_global_id(0); A += i * m; for (int k = 0; k < m; k++) A[k] = B[k];", "n", "",
            "i k");
        row("strided", "for (int i = get_global_id(0); i < n; i += get_global_size(0)) A[i] = B[i];", "64", "",
            "global_x i");
    }

    void idsBecomeLoops() {
        QFETCH(const QString, body);
        QFETCH(const QString, global);
        QFETCH(const QString, local);
        QFETCH(const QString, loops);
        QCOMPARE(loopsOf(read(kernelWith(body), {global.toStdString(), local.toStdString()})), loops);
    }

    void longLinesAndNamesAreRead() {
        const QString name(200'000, 'a');
        const QString body = "A[get_global_id(0)] = 1;";
        for (const QString& text :
             {kernelWith(QString(200'000, ' ') + body), kernelWith(QString(200'000, '/') + "\n" + body),
              kernelWith("int M_PI" + name + ";" + body), "#define LONG " + name + "\n" + kernelWith(body)})
            QCOMPARE(loopsOf(read(text, {"n"})), "global_x");
        QCOMPARE(complaintOf(read(kernelWith(body), {name.toStdString()})),
                 "The global size may have at most 1000 characters.");
    }

    void whatCannotBeLiftedSaysWhy_data() {
        QTest::addColumn<QString>("body");
        QTest::addColumn<QString>("reason");
        QTest::newRow("local") << "local float L[8]; L[i % 8] = B[i]; A[i] = L[0];" << "line 2: It keeps “L” in local";
        QTest::newRow("barrier") << "A[i] = 1; barrier(CLK_GLOBAL_MEM_FENCE);" << "with barrier";
        QTest::newRow("vector") << "vstore4(vload4(i, B), i, A);" << "vector types";
        QTest::newRow("atomic") << "atomic_xchg(A, B[i]);" << "atomic operation atomic_xchg";
        QTest::newRow("half") << "A[i] = vload_half(i, (global const half *)B);" << "half";
        QTest::newRow("native") << "A[i] = native_exp(B[i]);" << "native_exp";
        QTest::newRow("shift") << "\n#define UP(x, n) ((x) << (n))\nA[i] = UP(1, i);" << "A macro shifts";
        QTest::newRow("bits") << "A[i] = as_int(B[i]);" << "as_int";
        QTest::newRow("sum") << "A[0] += B[i];" << "may race";
        QTest::newRow("neighbour") << "A[i] = A[i + 1];" << "may race";
        QTest::newRow("scatter") << "A[(int)B[i]] = i;" << "may race";
        QTest::newRow("search") << "for (int k = 0; k < m; k++) { if (B[k] > 0) return; A[i] = k; }" << "returns from";
    }

    void whatCannotBeLiftedSaysWhy() {
        QFETCH(const QString, body);
        QFETCH(const QString, reason);
        const QString text = kernelWith("int i = get_global_id(0); " + body);
        VERIFY_CONTAINS(complaintOf(read(text, {"n", "8"})), "behind A, B is missing");
        const auto kernel = read(text, {"n", "8", {{"A", "4 * n"}, {"B", "4 * n"}}});
        VERIFY_CONTAINS(loopsOf(kernel), reason);
        QVERIFY(isUnlifted(**kernel) && (*kernel)->statements.empty());
        QCOMPARE((*kernel)->find("n")->role, Variable::Role::Size);
    }

    void whatIsMissingIsAskedFor() {
        const QString guarded = kernelWith("int i = get_global_id(1), j = get_global_id(0);\n"
                                           "if (i >= n || m <= j) return; A[i * m + j] = 0;");
        VERIFY_CONTAINS(complaintOf(read(guarded)), "its guards suggest m, n.");
        VERIFY_CONTAINS(complaintOf(read(guarded, {"n"})), "uses 2 axes");
        VERIFY_CONTAINS(complaintOf(read(guarded, {"m, n", "8"})), "as many axes");
        VERIFY_CONTAINS(complaintOf(read(guarded, {"m, n", "8, n"})), "numbers and defined macros");
        VERIFY_CONTAINS(complaintOf(read(guarded, {"m, 0"})), "at least 1");
        VERIFY_CONTAINS(complaintOf(read(guarded, {"m, n * 1.5"})), "whole number");
        VERIFY_CONTAINS(complaintOf(read(guarded, {"m, A"})), "A is not an integer");
        VERIFY_CONTAINS(complaintOf(read(guarded, {"m, n +"})), "“n +” cannot be used");
        VERIFY_CONTAINS(complaintOf(read(guarded, {"m, n)); } void f() { ((1"})), "cannot be used");
        VERIFY_CONTAINS(complaintOf(read(guarded, {"m, n", "", {{"C", "n"}}})), "the pointers of k are: A, B");
        VERIFY_CONTAINS(complaintOf(read(kernelWith("A[get_group_id(0)] = 0;"), {"n"})), "(--local)");
        VERIFY_CONTAINS(complaintOf(read("void f() {}")), "no kernel function");
        VERIFY_CONTAINS(complaintOf(read(kernelWith("A[0] = C;"))), "kernel.cl:2:8: The file does not compile");
        VERIFY_CONTAINS(complaintOf(read("kernel void k(read_only image3d_t I) {}")), "image3d_t I");
    }

    void theFileCanGiveItsLaunchSize() {
        const std::string text = "#define W (T / 2)\n"
                                 "kernel void first(global int *A) { A[get_global_id(0)] = 0; }\n"
                                 "/* Loopscope: GLOBAL = n / 2 */\n"
                                 "__attribute__((reqd_work_group_size(W, 1, 1)))\n"
                                 "kernel void second(global int *A) { A[get_global_id(0)] = 1; }\n";
        ReadOptions options{.defines = {"T=16"}};
        const auto kernel = *readKernel("two.CL", text, options);
        QCOMPARE(kernel->name, "second");
        QCOMPARE(toText(kernel->openCl->global.at(0)), "n / 2");
        QCOMPARE(dispatchOf(*kernel).groupSize[0], 8);
        QCOMPARE(kernel->source.nest.lastLine, 5);
        options.launch.global = "0x40";
        QCOMPARE(toText((*readKernel("two.cl", text, options))->openCl->global.at(0)), "64");
        options.launch.local = "4";
        VERIFY_CONTAINS(complaintOf(readKernel("two.cl", text, options)), "reqd_work_group_size is");

        const auto nests = listNests("two.cl", text, {.defines = {"T=16"}});
        QCOMPARE(nests.size(), 2);
        QVERIFY(!nests[0].remark.empty() && nests[1].remark.empty());
        QCOMPARE(nests[1].range.firstLine, 4);
        QCOMPARE(dispatchOf(**read(kernelWith("A[get_global_id(1) * 64 + get_global_id(0)] = 0;"), {"{64, n}", "16x4"}))
                     .groupSize[1],
                 4);
    }

    void onlyUnguardedKernelsNeedWholeGroups() {
        const auto rulesOf = [](const QString& body) {
            return (*read(kernelWith("int i = get_global_id(0); " + body), {"n", "16"}))->openCl->sizeRules.size();
        };
        QCOMPARE(rulesOf("float t = 1; if (i < n) A[i] = t;"), 0);
        QCOMPARE(rulesOf("if (i < n && B[i] > 0) A[i] = 1;"), 0);
        QCOMPARE(rulesOf("for (int u = 0; u < 4; u++) if (i * 4 + u < 4 * n) A[i * 4 + u] = 1;"), 0);
        QCOMPARE(rulesOf("for (int u = -1; u < 3; u++) if (i * 4 + u < 4 * n) A[i * 4 + u + 1] = 1;"), 1);
        QCOMPARE(rulesOf("A[i] = 1;"), 1);
        QCOMPARE(rulesOf("if (i < m) A[i] = 1;"), 1);
        QCOMPARE(rulesOf("float t = B[i]; if (i < n) A[i] = t;"), 1);
    }

    void headersAreWrittenInAndLinesStayTheFiles() {
        const Scratch folder;
        folder.write("real.h", "#pragma once\r\ntypedef float real;\r\nreal twice(real x) { return 2 * x; }\r\n"
                               "float4 wide(float4 x) { return x; }");
        folder.write("wait.h", "\nvoid wait() { barrier(CLK_LOCAL_MEM_FENCE); }\n");
        const std::string path = folder.path("k.cl").toStdString();
        const std::string head = "#include \"real.h\"\n#include \"real.h\"\n#include \"wait.h\"\n"
                                 "#ifndef __OPENCL_VERSION__\n#error no\n#endif\n"
                                 "kernel void k(global real *A) {\n  int i = get_global_id(0);\n";
        const ReadOptions options{.launch = {"n", "", {{"A", "n"}}}};
        const auto kernel = readKernel(path, head + "  A[i] = twice(A[i]);\n}", options);
        QCOMPARE(loopsOf(kernel), "i");
        QCOMPARE((*kernel)->loops[0].range.firstLine, 8);
        QCOMPARE((*kernel)->statements.back().range.firstLine, 9);
        QCOMPARE(QString::fromStdString((*kernel)->openCl->source).count("typedef float real"), 1);
        VERIFY_CONTAINS(loopsOf(readKernel(path, head + "wait(); }", options)),
                        "At line 2 of " + folder.path("wait.h"));
    }

    void lengthsAreListed() {
        const std::map<std::string, std::string> expected{{"A", "min(n, m)"}, {"I", "w, h"}, {"B", "4"}};
        QCOMPARE(*parseLengths({"A = min(n, m), I=w,h", "B=4"}), expected);
        QVERIFY(!parseLengths({"A"}) && !parseLengths({"A=1", "A=2"}));
    }
};

LOOPSCOPE_SUITE(OpenClFileTest)
#include "opencl_file_test.moc"
