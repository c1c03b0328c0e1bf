// Hand-written jobs, so that the runner can be shown kernels that are wrong in chosen ways.
#pragma once

#include "device/connection.h"
#include "ir/index.h"

#include <QString>
#include <QTest>

namespace loopscope::test {

/// A C file whose kernel has a size n, and arrays A and B that are read and C that is written, each of n elements.
inline std::string sourceOf(const std::string& body, Type type = Type::F32) {
    return "#include <math.h>\n#include <stdio.h>\n#include <stdlib.h>\ntypedef " + std::string(cName(type)) +
           " T;\n__attribute__((noinline)) void loopscope_kernel(int n, T *A, T *B, T *C) {\n" + body +
           "\n}\nvoid loopscope_entry(void **a) { loopscope_kernel(*(int *)a[0], a[1], a[2], a[3]); }\n";
}

inline runner::Job jobOf(const std::string& original, const std::string& variant, std::int64_t n = 1000,
                         Type type = Type::F32) {
    runner::Job job{.referenceSource = sourceOf(original, type),
                    .source = sourceOf(variant, type),
                    .compilerFlags = MeasureOptions().compilerFlags,
                    .checks = {{{{"n", 1}}}, {{{"n", 7}}}, {{{"n", 37}}}},
                    .timed = {{{"n", n}}},
                    .budgetSeconds = 0.02};
    job.arguments = {{.name = "n", .role = Variable::Role::Size, .type = Type::I32},
                     {.name = "A", .type = type, .extents = {named("n")}},
                     {.name = "B", .type = type, .extents = {named("n")}},
                     {.name = "C", .type = type, .extents = {named("n")}, .written = true}};
    return job;
}

/// `for (int i = 0; i < n; i++) body`
inline std::string each(const std::string& body) {
    return "for (int i = 0; i < n; i++) { " + body + " }";
}

inline Launch::Parameter buffer(const std::string& name) {
    return {Launch::Parameter::Kind::Buffer, name};
}

inline Launch::Parameter value(const std::string& name) {
    return {Launch::Parameter::Kind::Value, name, Type::I32};
}

/// A dispatch over n work-items, whose parameters are n, A, B, C and `more`.
inline Launch over(const std::string& kernel, const std::vector<Launch::Parameter>& more = {},
                   std::int64_t groupSize = 8) {
    Launch::Dispatch dispatch{.kernel = kernel,
                              .groups = {quotient(named("n") + (groupSize - 1), groupSize), integer(1), integer(1)},
                              .groupSize = {groupSize, 1, 1},
                              .parameters = {value("n"), buffer("A"), buffer("B"), buffer("C")}};
    dispatch.parameters.insert(dispatch.parameters.end(), more.begin(), more.end());
    return {.dispatch = dispatch};
}

inline Result<Measurement> measure(device::Connection& connection, const runner::Job& job,
                                   const Progress& progress = {}) {
    return attempt([&] { return connection.perform(job, progress).measurement; });
}

/// "verified", or else why not, with the notes after it.
inline QString outcomeOf(const Result<Measurement>& result) {
    if (!result)
        return QString::fromStdString("failed: " + result.failure().text() + "\n" + result.failure().detail);
    std::string text = result->verified ? "verified" : "rejected: " + result->mismatch.text();
    for (const Message& note : result->notes)
        text += " Note: " + note.text();
    return QString::fromStdString(text);
}

} // namespace loopscope::test

#define VERIFY_SAYS(result, words)                                                                                     \
    do {                                                                                                               \
        const QString said = loopscope::test::outcomeOf(result);                                                       \
        QVERIFY2(said.contains(words), qPrintable(said));                                                              \
    } while (false)
