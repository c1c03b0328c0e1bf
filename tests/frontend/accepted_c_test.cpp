// Each file under programs/ is a whole program that calls its kernels and prints checksums. With every nest replaced
// it must print the same, and every kernel must pass the runner's check.
#include "cli/programs.h"
#include "device/bench.h"
#include "emit/emit.h"
#include "support/programs.h"
#include "support/suite.h"

#include <QDir>

using namespace loopscope;
using namespace loopscope::test;

namespace {

const QString folder = "tests/frontend/programs";

std::vector<std::string> kernelsIn(const std::string& path) {
    std::vector<std::string> names;
    for (const NestCandidate& nest : listNests(path, readTextFile(path)->text))
        if (counterOf(nest.function) != "main")
            names.push_back(nest.function);
    return names;
}

bool isInnermost(const Placed& loop) {
    return std::ranges::none_of(loop.node->body, [](const Node& item) { return item.loop.has_value(); });
}

Result<Program> after(const Program& program, const std::string& steps) {
    return applySteps(program, *parseSchedule(steps), Repairs::Skip);
}

Program unrolled(const Program& original) {
    Program program = original;
    for (const Placed& loop : loopsOf(original.body)) {
        std::string name = loop.node->loop->name;
        if (isInnermost(loop))
            program = *after(program, "strip " + name + " 3");
        if (isInnermost(loop))
            program = *after(program, "unroll " + name.insert(counterOf(name).size(), "_i"));
    }
    return program;
}

/// With each step that is accepted of those that change how memory is reached.
Program tuned(const Program& original) {
    Program program = original;
    const auto tryStep = [&](const std::string& step) {
        if (Result<Program> next = after(program, step); next || next.failure().kind == Failure::Kind::Internal)
            program = *next;
    };
    for (const Placed& loop : loopsOf(original.body)) {
        const std::string& name = loop.node->loop->name;
        if (isInnermost(loop))
            tryStep("vectorize " + name + " 4");
        if (loop.around.empty())
            tryStep("parallel " + name);
        if (loop.around.empty() && !isInnermost(loop))
            for (const Variable* array : original.kernel->arguments())
                if (!array->extents.empty())
                    tryStep("stage " + array->name + " at " + name);
    }
    return program;
}

} // namespace

class AcceptedCTest : public QObject {
    Q_OBJECT

    Bench bench;

    static QStringList programs() { return QDir(folder).entryList({"*.c", "*.cpp"}); }

    static QByteArrayList outputOf(const QString& name, const std::string& text) {
        const Scratch scratch;
        const Outcome built = runProgram(name.endsWith(".c") ? "gcc" : "g++",
                                         {"-O1", "-fopenmp", "-ffp-contract=off", "-I", folder,
                                          scratch.write(name, text.c_str()), "-lm", "-o", scratch.path("program")});
        const Outcome ran = built.status == 0 ? runProgram(scratch.path("program"), {}) : built;
        if (ran.status != 0)
            throw std::runtime_error("the program failed: " + ran.errors.toStdString());
        return ran.out.split('\n');
    }

private slots:
    void emittedCodeIsADropIn_data() {
        QTest::addColumn<QString>("file");
        for (const QString& file : programs())
            QTest::newRow(qPrintable(file)) << file;
    }

    void emittedCodeIsADropIn() {
        QFETCH(const QString, file);
        const std::string path = (folder + "/" + file).toStdString();
        const std::string original = readTextFile(path)->text;
        const QByteArrayList expected = outputOf(file, original);
        const std::vector<std::string> kernels = kernelsIn(path);
        for (const QByteArray& line : expected)
            QVERIFY2(line.isEmpty() ||
                         std::ranges::any_of(
                             kernels, [&](const std::string& name) { return line.contains((name + "(").c_str()); }),
                     "no nest for " + line);

        for (const auto change : {+[](const Program& program) { return program; }, unrolled, tuned}) {
            std::string text = original;
            // From the last, so that a helper is still as written when its callers are read.
            for (auto name = kernels.rbegin(); name != kernels.rend(); ++name)
                text = emitCpu(change(programOf(*readKernel(path, text, {.function = *name}))))->file.text;
            QCOMPARE(outputOf(file, text), expected);
        }
    }

    void kernelsRunVerified_data() {
        QTest::addColumn<QString>("path");
        QTest::addColumn<QString>("function");
        for (const QString& file : programs())
            for (const std::string& function : kernelsIn((folder + "/" + file).toStdString()))
                QTest::newRow(function.c_str()) << folder + "/" + file << QString::fromStdString(function);
    }

    void kernelsRunVerified() {
        QFETCH(const QString, path);
        QFETCH(const QString, function);
        const auto kernel = *readKernel(path.toStdString(), readTextFile(path.toStdString())->text,
                                        {.function = function.toStdString()});
        MeasureOptions options{.compilerFlags = {"-O0"}, .budgetSeconds = 0};
        for (const Variable* size : kernel->arguments())
            if (size->role == Variable::Role::Size)
                options.sizes[size->name] = 12 + 2 * std::ssize(options.sizes);
        const Measurement measurement = *bench.measure(programOf(kernel), options);
        QVERIFY2(measurement.verified, measurement.mismatch.text().c_str());
    }

    void quantisedAndTunedExamplesRunVerified_data() {
        QTest::addColumn<QString>("steps");
        for (const QString& steps : QDir("resources/examples").entryList({"*_4bit.sched", "*.best.sched"}))
            QTest::newRow(qPrintable(steps)) << "resources/examples/" + steps;
    }

    void quantisedAndTunedExamplesRunVerified() {
        QFETCH(const QString, steps);
        const Program program = programFrom(readTextFile(steps.section('.', 0, 0).toStdString() + ".c")->text,
                                            readTextFile(steps.toStdString())->text);
        MeasureOptions options{.budgetSeconds = 0};
        for (const Variable* size : program.kernel->arguments())
            if (size->role == Variable::Role::Size)
                options.sizes[size->name] = size->name == "groups" ? 3 : 70;
        const Measurement measurement = *bench.measure(program, options);
        QVERIFY2(measurement.verified, measurement.mismatch.text().c_str());
    }
};

LOOPSCOPE_SUITE(AcceptedCTest)
#include "accepted_c_test.moc"
