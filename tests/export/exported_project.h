// Exports a kernel with loopscope-cli, and builds the result as a user would.
#pragma once

#include "cli/programs.h"

namespace loopscope::test {

class ExportedProject {
public:
    /// `source` is the text of a C file, or the path of a file. Sizes that `options` leave out are the defaults.
    ExportedProject(const QByteArray& source, const QStringList& options, const QString& fileName = "kernel.c");

    /// With warnings as errors. An empty compiler is the default one. Gives the first step that fails, or the last.
    Outcome build(const QString& compiler = {}, const QStringList& settings = {});
    /// Builds, and then runs CTest.
    Outcome check(const QString& compiler = {});
    /// A program of the last build.
    Outcome run(const QString& program, const QStringList& arguments = {}) const;
    /// Builds and runs a program that adds the export to a CMake project of its own. The file's name tells the
    /// language.
    Outcome use(const QString& fileName, const QByteArray& source, const QString& name);

    QString path(const QString& file = {}) const { return scratch.path("out/" + file); }
    QByteArray read(const QString& file) const { return contentsOf(path(file)); }

    const Scratch scratch;
    Outcome exported;

private:
    Outcome buildFrom(const QString& folder, const QString& compiler, const QStringList& settings);

    QString built_;
    int builds_ = 0;
};

/// Empty if there is none.
QString clangPath();

} // namespace loopscope::test

/// Compilers and CTest tell on standard output what went wrong.
#define VERIFY_SUCCESS(call)                                                                                           \
    do {                                                                                                               \
        const loopscope::test::Outcome& outcome = (call);                                                              \
        QVERIFY2(outcome.status == 0, qPrintable(QString(outcome.out).right(900) + outcome.errors.right(900)));        \
    } while (false)
