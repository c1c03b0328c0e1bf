#include "export/exported_project.h"

#include <QDir>
#include <QStandardPaths>

namespace loopscope::test {

ExportedProject::ExportedProject(const QByteArray& source, const QStringList& options, const QString& fileName)
    : exported(runCli(QStringList{"export", source.contains('{') ? scratch.write(fileName, source) : source, "-o",
                                  path(), "--budget", "0.02", "--json"} +
                      options)) {}

Outcome ExportedProject::buildFrom(const QString& folder, const QString& compiler, const QStringList& settings) {
    built_ = scratch.path(QString("build %1").arg(++builds_));
    QStringList arguments{"-S",
                          folder,
                          "-B",
                          built_,
                          "-G",
                          "Ninja",
                          "-DCMAKE_C_FLAGS=-Wall -Wextra -Werror",
                          "-DCMAKE_CXX_FLAGS=-Wall -Wextra -Werror -pedantic"};
    if (!compiler.isEmpty())
        arguments << "-DCMAKE_C_COMPILER=" + compiler;
    const Outcome configured = exported.status == 0 ? runProgram("cmake", arguments + settings) : exported;
    return configured.status == 0 ? runProgram("cmake", {"--build", built_}) : configured;
}

Outcome ExportedProject::build(const QString& compiler, const QStringList& settings) {
    return buildFrom(path(), compiler, settings);
}

Outcome ExportedProject::check(const QString& compiler) {
    const Outcome built = build(compiler);
    return built.status == 0 ? runProgram("ctest", {"--test-dir", built_, "--verbose", "--no-tests=error"}) : built;
}

Outcome ExportedProject::run(const QString& program, const QStringList& arguments) const {
    return runProgram(QDir(built_).filePath(program), arguments);
}

Outcome ExportedProject::use(const QString& fileName, const QByteArray& source, const QString& name) {
    scratch.write(fileName, source);
    scratch.write("CMakeLists.txt",
                  QString("cmake_minimum_required(VERSION 3.16)\nproject(user C %1)\nadd_subdirectory(out)\n"
                          "add_executable(user %2)\ntarget_link_libraries(user %3_kernel)\n")
                      .arg(fileName.endsWith(".c") ? "" : "CXX", fileName, name)
                      .toUtf8());
    const Outcome built = buildFrom(scratch.path(), {}, {});
    return built.status == 0 ? run("user") : built;
}

QString clangPath() {
    const QString plain = QStandardPaths::findExecutable("clang");
    return plain.isEmpty() ? QStandardPaths::findExecutable("clang-19") : plain;
}

} // namespace loopscope::test
