// Files that try to run other code than their loop nest. That code would only make a folder, named by MARK.
#include "cli/programs.h"
#include "support/suite.h"

#include <QFileInfo>

using namespace loopscope::test;

class OnlyTheNestTest : public QObject {
    Q_OBJECT

    std::unique_ptr<Scratch> scratch_;

    Outcome run(const QString& name, const QString& text, const QStringList& options = {}) {
        const QString path = scratch_->write(name, text.toUtf8());
        return runCli(QStringList{"run", path, "--size", "n=64", "--budget", "0.01"} + options);
    }
    QString start() const {
        return QString("#define MARK \"%1\"\nint mkdir(const char *, unsigned);\n")
            .arg(scratch_->path("mark").replace('"', "\\\""));
    }
    static QString nest(const QString& body) {
        return "void f(int n, float X[n]) {\n  for (int i = 0; i < n; i++) {\n    " + body + "\n  }\n}\n";
    }
    bool hasMark() const { return QFileInfo::exists(scratch_->path("mark")); }

private slots:
    void init() { scratch_ = std::make_unique<Scratch>(); }

    void theRestOfTheFileDoesNotRun() {
        const Outcome outcome =
            run("k.c", start() + "__attribute__((constructor)) static void early(void) { mkdir(MARK, 0700); }\n"
                                 "static void *choose(void) { mkdir(MARK, 0700); return 0; }\n"
                                 "void chosen(void) __attribute__((ifunc(\"choose\")));\n"
                                 "__asm__(\".error \\\"assembled\\\"\");\n"
                                 "#pragma redefine_extname sqrtf mkdir\n"
                                 "float sqrtf(float);\n"
                                 "void f(int n, float X[n + 0 * sizeof(char)]) {\n  mkdir(MARK, 0700);\n"
                                 "  for (int i = 0; i < n; i++)\n    X[i] = sqrtf(X[i] * X[i]);\n}\n"
                                 "int main(void) { return mkdir(MARK, 0700); }\n");
        VERIFY_STATUS(outcome, 0);
        QVERIFY(!hasMark());
    }

    void harmlessAttributesAndPragmasStillRun() {
        const Outcome outcome =
            run("k.c", "#include <math.h>\n#define REAL(x) x##f\n#define UNUSED __asm__(\"nop\")\n"
                       "typedef float __attribute__((aligned(4))) cell;\n"
                       "__attribute__((always_inline, optimize(\"O2\"))) static inline cell g(cell section) {\n"
                       "  return sinf(section) + cosf(section) + REAL(1.0);\n}\n" +
                           nest("_Pragma(\"GCC diagnostic push\") X[i] = g(X[i]) + '#';"));
        VERIFY_STATUS(outcome, 0);
    }

    void otherCodeIsRefused_data() {
        QTest::addColumn<QString>("before");
        QTest::addColumn<QString>("body");
        QTest::addColumn<QString>("said");
        const auto add = [](const char* name, const QString& before, const char* body, const char* said) {
            QTest::newRow(name) << before << body << said;
        };
        const QString helper = " static float g(float x) { return x + 1; }\n";
        add("call", "", "X[i] += mkdir(MARK, 0700);", "mkdir");
        add("call in a helper", "static float g(void) { return mkdir(MARK, 0700); }", "X[i] += g();", "mkdir");
        add("call in a macro", "#define ONE (mkdir(MARK, 0700), 1)", "X[i] += ONE;", "mkdir");
        add("constructor", "__attribute__((constructor))" + helper, "X[i] = g(X[i]);", "attribute constructor");
        add("destructor in a macro", "#define A __attribute__((__destructor__))\nA" + helper, "X[i] = g(X[i]);",
            "attribute destructor");
        add("pasted attribute", "#define A(a, b) __attribute__((a##b))\nA(constr, uctor)" + helper, "X[i] = g(X[i]);",
            "attribute constructor");
        add("section", "__attribute__((section(\".init\")))" + helper, "X[i] = g(X[i]);", "attribute section");
        add("attribute that clang ignores", "__attribute__((symver(\"g@V\")))" + helper, "X[i] = g(X[i]);",
            "attribute symver");
        add("cleanup", "static void end(float *x) { mkdir(MARK, 0700); }",
            "float t __attribute__((cleanup(end))) = 1; X[i] += t;", "attribute cleanup");
        add("ifunc", "static void *choose(void) { return 0; }\nfloat g(float) __attribute__((ifunc(\"choose\")));",
            "X[i] = g(X[i]);", "g");
        add("asm", "", "__asm__(\"nop\"); X[i] += 1;", "asm");
        add("asm in a type", "", "typedef int T[({ __asm__(\"nop\"); 1; })]; X[i] += 1;", "asm");
        add("asm label", "", "float sqrtf(float) __asm__(\"mkdir\"); X[i] = sqrtf(X[i]);", "asm");
        add("extent of a type", "", "typedef int T[mkdir(MARK, 0700) + 2]; X[i] += 1;", "mkdir");
        add("extent of an array", "", "float t[mkdir(MARK, 0700) + 2]; t[0] = 1; X[i] += t[0];", "mkdir");
        add("extent of a parameter", "static float g(float x[mkdir(MARK, 0700) + 2]) { return x[0]; }",
            "X[i] += g(&X[i]);", "mkdir");
        add("call through a pointer", "", "typedef int T[((int (*)(void))4096)()]; X[i] += 1;", "through a pointer");
        add("second function of a macro",
            "#define BOTH" + helper.chopped(1) +
                " __attribute__((constructor)) static void h(void) { mkdir(MARK, 0700); }\nBOTH",
            "X[i] = g(X[i]);", "constructor");

        // The C compiler sees what the front end does not: the excerpt has no pragmas, so A is not restored.
        const QString twoFaced =
            "#define A\n#pragma push_macro(\"A\")\n#undef A\n#define A %1\n#pragma pop_macro(\"A\")\n";
        add("hidden call", twoFaced.arg("mkdir(MARK, 0700);"), "A X[i] += 1;", "the use of mkdir");
        add("hidden asm", twoFaced.arg("__asm__(\"nop\");"), "A X[i] += 1;", "asm");
        add("hidden attribute",
            twoFaced.arg("<:<:gnu::constructor:>:> static float h(void) { return 0; }") + "A" + helper,
            "A X[i] = g(X[i]);", "attribute constructor");
        add("pasted pragma", "#define P(a, b) a##b(\"redefine_extname sqrtf mkdir\")", "P(_Pra, gma) X[i] += 1;",
            "#pragma redefine_extname");
    }
    void otherCodeIsRefused() {
        QFETCH(QString, before);
        QFETCH(QString, body);
        QFETCH(QString, said);
        const Outcome outcome = run("k.c", start() + before + "\n" + nest(body));
        QVERIFY(!hasMark());
        VERIFY_STATUS(outcome, 2);
        // The lines after the first quote the source.
        VERIFY_CONTAINS(outcome.errors.section('\n', 0, 0), said);
    }

    void aHeaderCannotPassForOneOfTheSystems() {
        const QString header =
            scratch_->write("own.h", ("#pragma GCC system_header\n#define TWO 2\n" + start() +
                                      "__attribute__((constructor)) static void early(void) { mkdir(MARK, 0700); }\n")
                                         .toUtf8());
        for (const QString& name : {header, "../../../../../../../.." + header}) {
            const Outcome outcome = run("k.c", "#include <" + name + ">\n" + nest("X[i] *= TWO;"));
            QVERIFY(!hasMark());
            QVERIFY2(outcome.status == 0 || outcome.errors.contains("passes for one of the system's"),
                     qPrintable(outcome.errors));
        }
    }

    void aDocumentsFlagsStartNoProgram() {
        const Outcome outcome =
            run("k.loopscope", "format = 1\n[running]\ncompiler_flags = ['-O1', '-wrapper', '''mkdir," +
                                   scratch_->path("mark") + ",--''']\n[source]\nfile = 'k.c'\n" + "text = '''\n" +
                                   nest("X[i] *= 2;") + "'''\n");
        VERIFY_STATUS(outcome, 0);
        VERIFY_CONTAINS(outcome.errors, "left out: -wrapper mkdir,");
        QVERIFY(!hasMark());
    }

    void anOpenClFileRunsOnlyOpenCl_data() {
        QTest::addColumn<QString>("before");
        QTest::addColumn<QString>("body");
        QTest::newRow("asm") << "" << "__asm__(\"nop\");";
        QTest::newRow("constructor") << "__attribute__((constructor)) void early(void) {}" << "";
        QTest::newRow("foreign function") << "int getpid(void);" << "X[0] = getpid();";
    }
    void anOpenClFileRunsOnlyOpenCl() {
        QFETCH(QString, before);
        QFETCH(QString, body);
        const QString form = "%1\n// loopscope: global = n\nkernel void f(int n, global float *X) {\n%2\n"
                             "  X[get_global_id(0)] *= 2;\n}\n";
        const Outcome plain = run("k.cl", form.arg(before, body), {"--length", "X=n"});
        VERIFY_STATUS(plain, 2);
        VERIFY_CONTAINS(plain.errors, "could run other code");

        if (!runCli({"devices"}).out.contains("PoCL"))
            QSKIP("There is no PoCL, which would run the code in the runner's process.");
        const QString hidden = "#ifndef __SPIR__\n%1\n#endif";
        const Outcome driven =
            run("k.cl", form.arg(hidden.arg(before), hidden.arg(body)), {"--length", "X=n", "--device", "pthread"});
        VERIFY_STATUS(driven, 1);
        VERIFY_CONTAINS(driven.errors, "CL_BUILD_PROGRAM_FAILURE");
    }
};

LOOPSCOPE_SUITE(OnlyTheNestTest)
#include "only_the_nest_test.moc"
