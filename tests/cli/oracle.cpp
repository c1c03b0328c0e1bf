// Each array has two copies, NAME_old for the original and NAME_new for what is judged. They are allocated at their
// exact size, so that the address sanitizer sees any access beyond them.
#include "cli/oracle.h"

#include "cli/programs.h"

#include <QRegularExpression>

namespace loopscope::test {
namespace {

const char* const prelude = R"(
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *folder;

static void reject(const char *name, const char *why, long cell, const int *sizes) {
  fprintf(stderr, "%s: %s at cell %ld, sizes %d %d %d\n", name, why, cell, sizes[0], sizes[1], sizes[2]);
  _Exit(1);
}

static int load(const char *name, void *cells, size_t bytes) {
  char path[4096];
  unsigned char head[10];
  snprintf(path, sizeof path, "%s/%s.npy", folder, name);
  FILE *file = fopen(path, "rb");
  int whole = file && fread(head, 1, 10, file) == 10 && memcmp(head, "\x93NUMPY\1", 7) == 0 &&
              fseek(file, head[8] + 256 * head[9], SEEK_CUR) == 0 && fread(cells, 1, bytes, file) == bytes &&
              fgetc(file) == EOF;
  if (file) fclose(file);
  return whole;
}

#define EACH(x) for (long cell = 0; cell < x##_cells; cell++)
#define BYTES(x) (sizeof *x##_old * x##_cells)
#define IS_REAL(x) ((__typeof__(*x##_old))0.5 != 0)
#define RANDOMIZE(x) \
  EACH(x) x##_old[cell] = x##_new[cell] = IS_REAL(x) ? 2 * drand48() - 1 : lrand48() % x##_rows
#define LOAD(x, side, stage) if (!load(#x "." stage, x##_##side, BYTES(x))) reject(#x, "no whole file", 0, sizes)
#define EXPECT(x, tolerance) \
  EACH(x) if (tolerance == 0 || !IS_REAL(x) ? memcmp(&x##_old[cell], &x##_new[cell], sizeof *x##_old) != 0 \
              : !(fabs(x##_old[cell] - x##_new[cell]) <= tolerance * (1 + fabs(x##_old[cell])))) \
    reject(#x, "differs", cell, sizes)
)";

} // namespace

Oracle::Oracle(QString original, const QString& declaration) : original_(std::move(original)) {
    const auto head = QRegularExpression(R"(void (\w+)\(([^)]*)\))").match(QString(contentsOf(declaration)));
    function_ = head.captured(1);
    for (const QString& text : head.captured(2).split(',')) {
        const auto parts = QRegularExpression(R"(^\s*([\w ]+) (\w+)(?:\[(.*)\])?$)").match(text);
        parameters_.append({parts.captured(1), parts.captured(2), parts.captured(3).split("][", Qt::SkipEmptyParts)});
    }
}

QStringList Oracle::sizes() const {
    QStringList names;
    for (const Parameter& parameter : parameters_)
        if (parameter.isSize())
            names.append(parameter.name);
    return names;
}

QString Oracle::call(const QString& function, const QString& side) const {
    QStringList types;
    QStringList arguments;
    for (const Parameter& parameter : parameters_) {
        const bool isArray = !parameter.extents.isEmpty();
        types.append(isArray ? "void *" : parameter.type);
        arguments.append(parameter.isSize() ? parameter.name : (isArray ? "" : "*") + parameter.name + "_" + side);
    }
    return QString("void %1(%2); %1(%3);\n").arg(function, types.join(", "), arguments.join(", "));
}

QString Oracle::trial(const QString& fill, const QString& transform, const QString& expect) const {
    QString before;
    QString after;
    for (const Parameter& parameter : parameters_) {
        const auto& [type, name, extents] = parameter;
        if (parameter.isSize()) {
            before += QString("int %1 = sizes[%2];\n").arg(name).arg(sizes().indexOf(name));
            continue;
        }
        before += QString("long %1_rows = %3, %1_cells = (%4); %2 *%1_old = malloc(BYTES(%1)), "
                          "*%1_new = malloc(BYTES(%1));\n")
                      .arg(name, type, extents.value(0, "1"), extents.isEmpty() ? "1" : extents.join(") * (")) +
                  fill.arg(name);
        if (!extents.isEmpty())
            after += expect.arg(name);
        after += QString("free(%1_old); free(%1_new);\n").arg(name);
    }
    return prelude + ("static int changed;\nstatic void trial(const int *sizes) {\n" + before) +
           call("original", "old") + transform + after + "}\n";
}

QString Oracle::judge(const QString& driver, const QByteArray& code, const QStringList& arguments) const {
    const Scratch scratch;
    const QStringList flags{
        "-O1", "-w", "-fopenmp", "-ffp-contract=off", "-fsanitize=address,undefined", "-fno-sanitize-recover=all"};
    const QString program = scratch.path("judge");
    const QList<QStringList> builds{
        {"-c", original_, "-D" + function_ + "=original", "-o", scratch.path("old.o")},
        {"-c", scratch.write("new.c", code), "-D" + function_ + "=transformed", "-o", scratch.path("new.o")},
        {"-O0", scratch.write("judge.c", driver.toUtf8()), scratch.path("old.o"), scratch.path("new.o"), "-lm", "-o",
         program}};
    for (const QStringList& build : builds)
        if (const Outcome built = runProgram("gcc", flags + build); built.status != 0)
            return "gcc failed: " + built.errors;
    const Outcome ran = runProgram(program, arguments);
    return ran.status == 0 ? QString() : QString("exit status %1: %2").arg(ran.status).arg(ran.errors);
}

QString Oracle::compareWithCode(const QByteArray& code, double tolerance) const {
    const QString driver =
        trial("RANDOMIZE(%1);\n", call("transformed", "new"), "EXPECT(%1, " + QString::number(tolerance) + ");\n") + R"(
int main(void) {
  const int sizes[][3] = {{1, 1, 1},   {3, 2, 1},   {2, 5, 3},    {4, 4, 4},    {7, 1, 10},
                          {16, 8, 16}, {19, 35, 6}, {41, 67, 23}, {14, 133, 259}};
  for (size_t set = 0; set < sizeof sizes / sizeof *sizes; set++) trial(sizes[set]);
})";
    return judge(driver, code, {});
}

QString Oracle::compareWithDump(const QString& folder, const QList<int>& sizeValues) const {
    const QString driver = trial(R"(LOAD(%1, old, "in"); LOAD(%1, new, "in");)", "",
                                 R"(changed |= memcmp(%1_old, %1_new, BYTES(%1)) != 0;
                                    LOAD(%1, new, "out"); EXPECT(%1, 1e-4);)") +
                           R"(
int main(int count, char **arguments) {
  const int sizes[] = {atoi(arguments[2]), atoi(arguments[3]), atoi(arguments[4])};
  folder = arguments[1];
  trial(sizes);
  if (!changed) reject("the original", "changes nothing", 0, sizes);
})";
    QStringList arguments{folder};
    for (int index = 0; index < 3; ++index)
        arguments.append(QString::number(sizeValues.value(index)));
    return judge(driver, {}, arguments);
}

} // namespace loopscope::test
