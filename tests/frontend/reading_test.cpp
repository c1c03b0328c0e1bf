// What the front end makes of a file: the variables of the model, the choice of the nest, and the refusals.
#include "cli/programs.h"
#include "emit/emit.h"
#include "ir/expr_text.h"
#include "support/programs.h"
#include "support/suite.h"

using namespace loopscope;
using namespace loopscope::test;

namespace {

/// "size n, array A[n][m] flat; m <= lda"
QString variablesOf(const Kernel& kernel) {
    static const char* const roles[] = {"size ", "scalar ", "array ", "temporary "};
    QStringList parts;
    for (const Variable& variable : kernel.variables) {
        std::string text = roles[static_cast<int>(variable.role)] + variable.name;
        for (const Expr& extent : variable.extents)
            text += "[" + toText(extent) + "]";
        parts << QString::fromStdString(text + (variable.flat ? " flat" : "") +
                                        (variable.extentGuessed ? " guessed" : ""));
    }
    QString text = parts.join(", ");
    for (const Expr& condition : kernel.preconditions)
        text += "; " + QString::fromStdString(toText(condition));
    return text;
}

QString emitted(const std::string& source, const std::string& steps = {}) {
    return QString::fromStdString(emitCpu(programFrom(source, steps))->file.text);
}

const std::string wholeProgram = R"(#include <stdio.h>
#include <stdlib.h>
#define N 64
static float A[N][N], B[N][N], y[N];
static void fill(void) {
  for (int i = 0; i < N; i++)
    for (int j = 0; j < N; j++) A[i][j] = rand();
}
int main(void) {
  fill();
  for (int i = 1; i < N; i++) y[i] = y[i - 1] + A[i][0];
  puts("start");
  for (int round = 0; round < 10; round++) {
    for (int i = 0; i < N; i++)
      for (int j = 0; j < N; j++) B[j][i] += A[i][j] * y[j];
    printf("%f\n", B[0][0]);
  }
  for (int i = 0; i < N; i++) printf("%f\n", y[i]);
}
)";

} // namespace

class ReadingTest : public QObject {
    Q_OBJECT

private slots:
    void variablesGetRolesAndExtents_data() {
        QTest::addColumn<QString>("source");
        QTest::addColumn<QString>("variables");
        const auto row = [](const char* name, const char* parameters, const char* body, const char* variables) {
            QTest::newRow(name)
                << QString("typedef struct { float x, y; int id; } P; float f(%1) { %2 }").arg(parameters, body)
                << variables;
        };
        row("flat", "int n, int m, float *A",
            "for (int i = 0; i < n; i++) for (int j = 0; j < m; j++) A[i * m + j] = 0;",
            "size n, size m, array A[n][m] flat");
        row("leading dimension", "int n, int lda, float *A",
            "for (int i = 0; i < n; i++) for (int j = 0; j < n; j++) A[i * lda + j] = 0;",
            "size n, size lda, array A[n][lda] flat; n <= lda");
        row("reach", "int n, float *x, float a", "for (int i = 0; i < n; i++) x[2 * i + 3] = a;",
            "size n, array x[2 * n + 2], scalar a");
        row("bytes as subscripts", "int n, unsigned char *k, int *h", "for (int i = 0; i < n; i++) h[k[i]]++;",
            "size n, array k[n], array h[256]");
        row("data as subscripts", "int n, int *k, int *h", "for (int i = 0; i < n; i++) h[k[i]]++;",
            "size n, array k[n], array h[n] guessed");
        row("a scalar that dies", "int n, float *x", "float t; for (int i = 0; i < n; i++) { t = x[i]; x[i] = t * t; }",
            "size n, array x[n], temporary t");
        row("a scalar that lives on", "int n, float *x",
            "float t; for (int i = 0; i < n; i++) { t = x[i]; x[i] = t * t; } return t;",
            "size n, array x[n], array t");
        row("a scalar behind a pointer", "int n, float *x",
            "float t, *p = &t; g(); for (int i = 0; i < n; i++) { t = x[i]; x[i] = t * t; } return *p;",
            "size n, array x[n], array t");
        row("an unsigned bound that can wrap", "unsigned n, float *x", "for (unsigned i = 0; i < n - 2; i++) x[i] = 0;",
            "size n, array x[max(1, n - 2)]; n >= 2");
        row("like fields", "int n, P *p", "for (int i = 0; i < n; i++) p[i].x = p[i].y;", "size n, array p[n][3]");
        row("unlike fields", "int n, P *p", "for (int i = 0; i < n; i++) p[i].x = p[i].id;",
            "size n, array p_id[n][3], array p_x[n][3]");
        row("one struct", "P *p, float *v", "for (int i = 0; i < p->id; i++) p->x += v[i] * p->y;",
            "size p_id, scalar p_y, array p_x, array v[p_id]");
    }

    void variablesGetRolesAndExtents() {
        QFETCH(const QString, source);
        QTEST(variablesOf(**readKernel("kernel.c", source.toStdString())), "variables");
    }

    void refusalsNameThePlaceAndTheReason_data() {
        QTest::addColumn<QString>("body"); // The message must point at the `@`.
        QTest::addColumn<QString>("reason");
        const auto row = [](const char* name, const char* body, const char* reason) {
            QTest::newRow(name) << body << reason;
        };
        row("syntax", "for (int i = 0; i < n; i++) x[i] = @;", "expected expression");
        row("break", "for (int i = 0; i < n; i++) { if (x[i] < 0) @break; y[i] = x[i]; }", "break leaves the loop");
        row("return", "for (int i = 0; i < n; i++) { if (x[i] < 0) @return; y[i] = x[i]; }", "return leaves the loop");
        row("unknown call", "for (int i = 0; i < n; i++) x[i] = @rand();", "calls rand");
        row("optional struct", "struct { float a; } *p = (void *)y; for (int i = 0; i < n; i++) if (@p) x[i] += p->a;",
            "Test this pointer");
        row("beyond a row", "float (*A)[n] = (void *)y; for (int i = 0; i < n; i++) x[i] += @A[0][i + 1];",
            "A[0][i + 1] reaches outside its row");
        row("rounded pointer", "float *p = (float *)((long)x & ~15); for (int i = 0; i < n; i++) @p[i] = x[i];",
            "same memory");
        row("recursion", "for (int i = 0; i < n; i++) x[i] = fact(i);", "fact calls itself");
        row("bound from data", "for (int i = 0; @i < k[0]; i++) x[i] = y[i];", "depends on data");
        row("bound that moves", "for (int i = 0; i < n; i++) { x[i] = y[i]; if (y[i] < 0) n--; }", "depends on data");
        row("counter that jumps", "for (int i = 0; i < n; i++) { x[i] = y[i]; @i += k[i]; }", "counter i");
        row("doubling", "for (int i = 1; i < n; @i *= 2) x[i] = y[i];", "same constant");
        row("step from a size", "for (int i = 0; i < 9; @i += n) x[i] = y[i];", "same constant");
        row("square bound", "for (int i = 0; @i * i < n; i++) x[i] = y[i];", "not a sum of multiples");
        row("unsigned never negative", "for (unsigned i = n; @i >= 0; i--) x[i] = y[i];", "never end");
        row("narrow counter", "for (unsigned char i = 0; @i < 300; i++) x[i] = y[i];", "may wrap");
        row("counter read afterwards", "int i; @for (i = 0; i < n; i++) x[i] = y[i]; use(i);", "later code may read");
        row("derived pointer", "float *p = n ? x : y; use(0); for (int i = 0; i < n; i++) @p[i] = x[i + 1];",
            "same memory");
        row("derived field", "struct { float *p; } s; s.p = x; use(0); for (int i = 0; i < n; i++) @s.p[i] = x[i + 1];",
            "s.p and x may point");
        row("pointer cast", "for (int i = 0; i < n; i++) k[i] = *@(int *)&x[i];", "converted to another type");
        row("pointer chosen", "for (int i = 0; i < n; i++) @(k[i] ? x : y)[i] = 0;", "Which array");
        row("volatile", "volatile float *v = x; for (int i = 0; i < n; i++) y[i] = @v[i];", "volatile float");
        row("long double", "for (int i = 0; i < n; i++) y[i] = @x[i] * 2.0L;", "long double");
        row("union", "union { float f; int i; } u; for (int i = 0; i < n; i++) { @u.f = x[i]; k[i] = u.i; }", "union");
        row("switch", "for (int i = 0; i < n; i++) @switch (k[i]) { case 1: if (n) break; x[i] = y[i]; }",
            "if and else");
        row("hidden assignment", "for (int i = 0; i < n; i++) y[i] = x[i] > 0 && @k[i]++;", "inside ?:");
        row("static", "for (int i = 0; i < n; i++) { @static float s; y[i] = s += x[i]; }", "static");
        row("macro defined inside", "for (int i = 0; i < n; i++) {\n@#define Q 2\ny[i] = Q * x[i]; }",
            "Move this #define");
        row("shared among threads", "\n@#pragma omp for\nfor (int i = 0; i < n; i++) y[i] += x[i];", "parallel region");
    }

    void refusalsNameThePlaceAndTheReason() {
        QFETCH(const QString, body);
        QFETCH(const QString, reason);
        QString source = "int rand(void); void use(int); static int fact(int n) { return n ? n * fact(n - 1) : 1; }\n"
                         "void f(int n, float *x, float *y, int *k) {\n" +
                         body + "\n}\n";
        const QString before = source.section('@', 0, 0);
        const auto kernel = readKernel("kernel.c", source.remove('@').toStdString());
        QVERIFY(!kernel);
        const Failure& failure = kernel.failure();
        QCOMPARE(failure.kind, Failure::Kind::Input);
        VERIFY_CONTAINS(failure.text().c_str(), reason);
        QVERIFY(failure.location && failure.location->line > 0 && failure.location->column > 0);
        if (body.contains('@'))
            VERIFY_CONTAINS(
                failure.text().c_str(),
                QString("kernel.c:%1:%2:").arg(before.count('\n') + 1).arg(before.size() - before.lastIndexOf('\n')));
    }

    void aWholeProgramListsItsNests() {
        QStringList listed;
        for (const NestCandidate& nest : listNests("main.c", wholeProgram))
            listed << QString("%1:%2%3")
                          .arg(nest.function.c_str())
                          .arg(nest.range.firstLine)
                          .arg(nest.obstacle ? " no" : "");
        QCOMPARE(listed.join(", "), "fill:7 no, main@2:11, main:14");
        QCOMPARE((*readKernel("main.c", wholeProgram))->source.nest.firstLine, 14);
        QCOMPARE((*readKernel("main.c", wholeProgram, {.function = "main@2"}))->source.nest.firstLine, 11);
        VERIFY_CONTAINS(readKernel("main.c", wholeProgram, {.function = "mian"}).failure().text().c_str(),
                        "fill, main, main@2");
    }

    void scopMarksTheNest() {
        const auto kernel = *readKernel("main.c", QString::fromStdString(wholeProgram)
                                                      .replace("  fill();\n", "  fill();\n#pragma scop\n")
                                                      .replace("  puts(", "#pragma endscop\n  puts(")
                                                      .toStdString());
        QCOMPARE(kernel->source.nest.firstLine, 12);
        QCOMPARE(kernel->source.nest.lastLine, 12);
    }

    void aLoopThatCannotBeReadLeavesItsNeighbour() {
        const Program program =
            programFrom("void f(int n, float A[n][n]) { for (int s = 1; s < n; s *= 2) A[0][s] += 1;\n"
                        "for (int i = 0; i < n; i++) for (int j = 0; j < n; j++) A[i][j] += A[j][i]; }");
        QCOMPARE(loopNames(program), "i j");
        VERIFY_CONTAINS(program.note.text().c_str(), "next to this nest are left out. At line 1, column 55: ");
    }

    void whatIsLeftOutIsNamed() {
        const auto noteOf = [](const std::string& source) {
            return QString::fromStdString((*readKernel("kernel.c", source))->note.text());
        };
        const std::string head = "float act(float); void f(int n, float A[n][n], float y[n]) {\n";
        const std::string inner = "for (int j = 0; j < n; j++) y[j] += A[i][j];";
        const std::string rows = "  for (int i = 0; i < n; i++) {\n" + inner + "\n";
        VERIFY_CONTAINS(noteOf(head + rows + "y[i] = act(y[i]); } }"),
                        "The loop i at line 2, column 3 is left out; the nest lies inside it. "
                        "At line 4, column 8: The loop nest calls act,");
        VERIFY_CONTAINS(noteOf(head + "while (y[0] < 1)" + rows + "act(0); } }"), "as are those around it");
        VERIFY_CONTAINS(noteOf(head + "for (int i = 1; i < n; i *= 2) " + inner + "}"), "same constant");
        QCOMPARE(noteOf(head + "do {" + rows + "} act(0); } while (0); }"), "");
        VERIFY_CONTAINS(noteOf("void g(int *k) { for (int i = 0; i < k[0]; i++) k[i] += k[1]; }\n"
                               "void h(int *k) { for (int i = 0; i < 9; i++) k[i] += k[1]; }"),
                        "the nest of h, as that of g cannot be read. At line 1, column 34: ");
    }

    void includeFoldersAndDefinesCount() {
        const Scratch scratch;
        scratch.write("sizes.h", "#ifndef N\n#define N 8\n#endif\n");
        const std::string source = "#include <sizes.h>\nvoid f(T x[N]) { for (int i = 0; i < N; i++) x[i] = 0; }";
        VERIFY_CONTAINS(readKernel("kernel.c", source).failure().text().c_str(),
                        "kernel.c:1:10: 'sizes.h' file not found");
        const auto kernel = *readKernel(
            "kernel.c", source, {.includeFolders = {scratch.path().toStdString()}, .defines = {"N=20", "T=short"}});
        QCOMPARE(variablesOf(*kernel), "array x[20]");
        QCOMPARE(kernel->variables[0].type, Type::I16);
        VERIFY_CONTAINS(emitCpu(programOf(kernel))->file.text.c_str(), "_Static_assert(N == 20");
    }

    void fieldsKeepTheirNamesInTheUsersFile() {
        const QString code = emitted("typedef struct { float x, y; } P; typedef struct { int n; P *at; } Cloud;\n"
                                     "void f(Cloud *c) { for (int i = 0; i < c->n; i++) c->at[i].y += c->at[i].x; }",
                                     "unroll i 2");
        VERIFY_CONTAINS(code, "c->at[i + 1].y += c->at[i + 1].x;");
    }

    void infinityKeepsItsName() {
        VERIFY_CONTAINS(emitted("#include <math.h>\n"
                                "void f(int n, float *x) { for (int i = 0; i < n; i++) x[i] = -INFINITY; }"),
                        "x[i] = -INFINITY;");
    }

    void theOpeningCommentStaysFirst() {
        const std::string function = "void f(int n, float *x) { for (int i = 0; i < n && i < 99; i++) x[i] = 0; }";
        for (const std::string comment : {"// One.\n// Two.\n", "/* One.\n\n   Two. */\n", "/** One. */\n\n"})
            QVERIFY(emitted(comment + function, "strip i 4").startsWith((comment + "#define MIN").c_str()));
        VERIFY_CONTAINS(emitted("/// Clears.\n" + function, "strip i 4"), "/// Clears.\nvoid f");
    }

    void aBareNestGetsAFunction_data() {
        QTest::addColumn<QString>("pasted");
        QTest::addColumn<QString>("head");
        QTest::newRow("matmul")
            << "for (i = 0; i < n; i++)\n for (j = 0; j < m; j++)\n  for (k = 0; k < p; k++)\n"
               "   C[i][j] += A[i][k] * B[k][j];"
            << "void kernel(int n, int m, int p, float C[n][m], float A[n][p], float B[p][m]) {\n    int i, j, k;\n";
        QTest::newRow("typeset stencil")
            << "for (int i = 1; i ≤ N – 2; i++) { t = a[i – 1]; b[i] = w × sqrt(t); }"
            << "#include <math.h>\nvoid kernel(int N, float w, float a[N], float b[N]) {\n    float t;\n";
        QTest::newRow("sum") << "sum = 0;\nfor (int i = 0; i < 100; i++) sum = sum + x[k[i]];"
                             << "float sum;\nvoid kernel(float x[100], int k[100]) {\n";
        QTest::newRow("flat") << "for (int i = 0; i < n; i++) for (int j = 0; j < min(i, n); j++) A[i * n + j] = 0;"
                              << "#define min(a, b) ((a) < (b) ? (a) : (b))\nvoid kernel(int n, float *A) {\n";
        for (const char* head : {"i = 0; i < n; i = i + 1", "i = 0; i < n; i += 2", "i = n - 1; i >= 0; i = i - 1"})
            QTest::newRow(head) << QString("for (%1) y[i] = a * x[i] + y[i];").arg(head)
                                << "void kernel(int n, float a, float y[n], float x[n]) {\n    int i;\n";
        QTest::newRow("sum in the head") << "for (i = from, s = 0; i < 8; i++) s += x[i];"
                                         << "float s;\nvoid kernel(int from, float x[8]) {\n";
        QTest::newRow("scatter") << "for (i = 0; i < 8; i++) y[k[i]] = a * x[i];"
                                 << "void kernel(float a, float y[8], int k[8], float x[8]) {\n";
        QTest::newRow("declared") << "#define N 32\ndouble A[N][N], s;\nfor (int i = 0; i < N; i++) A[i][i] *= s;"
                                  << "#define N 32\nvoid kernel(double s, double A[32][32]) {\n";
    }

    void aBareNestGetsAFunction() {
        QFETCH(const QString, pasted);
        QFETCH(const QString, head);
        const auto kernel = *readKernel("slide.c", pasted.toStdString());
        QVERIFY(kernel->source.isCompleted);
        QCOMPARE(QString::fromStdString(kernel->source.text).left(head.size()), head);
        QCOMPARE(kernel->source.nest.lastLine, pasted.count('\n') + 1);
        const Scratch scratch;
        const QString code = scratch.write("slide.c", emitCpu(programOf(kernel))->file.text.c_str());
        const Outcome built = runProgram("gcc", {"-fsyntax-only", "-Werror", code});
        VERIFY_STATUS(built, 0);
    }

    void faultsInABareNestKeepTheirPlace() {
        VERIFY_CONTAINS(
            readKernel("slide.c", "for (i = 0; i < n; i++)\n  A[i] = sqrt(B[i]) + g(i);").failure().text().c_str(),
            "slide.c:2:23: ");
        VERIFY_CONTAINS(readKernel("slide.c", "for (i = 0; i < n; i++)\n  A[i] = );").failure().text().c_str(),
                        "slide.c:2:10: ");
    }
};

LOOPSCOPE_SUITE(ReadingTest)
#include "reading_test.moc"
