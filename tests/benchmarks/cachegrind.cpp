#include "cachegrind.h"

#include "emit/emit.h"

#include <QFile>
#include <QProcess>
#include <QTemporaryDir>
#include <fmt/format.h>

#include <chrono>

namespace loopscope::test {
namespace {

/// The arrays lie as the model has them, and are untouched, so the caches hold nothing of them.
std::string mainFor(const Kernel& kernel, const Values& sizes) {
    std::string arguments;
    std::int64_t bytes = 0;
    for (const Variable* argument : kernel.arguments()) {
        if (argument->extents.empty()) {
            arguments += fmt::format("&(int){{{}}}, ", sizes.at(argument->name));
            continue;
        }
        arguments += fmt::format("data + {}, ", bytes);
        std::int64_t own = bytesOf(argument->type);
        for (const Expr& extent : argument->extents)
            own *= evaluate(extent, sizes);
        bytes += (own + 63) / 64 * 64;
    }
    return fmt::format("#include <stdlib.h>\nvoid loopscope_entry(void **);\nint main(int count, char **words) {{\n"
                       "  char *data = calloc({} + 65536, 1);\n  data += -(size_t)data % 65536;\n"
                       "  if (count > 1) loopscope_entry((void *[]){{{}}});\n}}\n",
                       bytes, arguments);
}

void run(const QTemporaryDir& folder, const QString& program, const QStringList& arguments) {
    QProcess process;
    process.setWorkingDirectory(folder.path());
    process.start(program, arguments);
    if (!process.waitForFinished(-1) || process.exitStatus() != QProcess::NormalExit || process.exitCode() != 0)
        fail(Failure::Kind::Device,
             message("%1 did not run: %2 %3", program.toStdString(), process.errorString().toStdString(),
                     process.readAllStandardError().toStdString()));
}

double missesIn(const QString& path) {
    QFile file(path);
    file.open(QIODevice::ReadOnly);
    QList<QByteArray> events;
    bool inKernel = false;
    double misses = 0;
    for (const QByteArray& line : file.readAll().split('\n')) {
        const QList<QByteArray> fields = line.trimmed().split(' ');
        if (line.startsWith("events:"))
            events = fields;
        else if (line.startsWith("fn="))
            inKernel = line.startsWith("fn=loopscope_");
        else if (inKernel && !line.isEmpty() && std::isdigit(line[0]) != 0)
            for (const char* event : {"D1mr", "D1mw"})
                misses += fields.value(events.indexOf(event)).toDouble();
    }
    if (misses == 0)
        fail(Failure::Kind::Device, message("Cachegrind has no counts for the kernel's function."));
    return misses;
}

} // namespace

double secondsOf(const std::function<void()>& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

CachegrindRun underCachegrind(const Program& program, const Values& sizes, const CacheHierarchy& caches) {
    const QTemporaryDir folder;
    for (const auto& [name, text] :
         {std::pair("kernel.c", emitCpu(program)->standalone), std::pair("main.c", mainFor(*program.kernel, sizes))}) {
        QFile file(folder.filePath(name));
        file.open(QIODevice::WriteOnly);
        file.write(text.c_str());
    }
    // Valgrind has no AVX-512, so -march=native will not do.
    QStringList flags{"-O2", "-fopenmp", "kernel.c", "main.c", "-o", "kernel"};
#ifdef __x86_64__
    flags << "-mavx2";
#endif
    run(folder, "cc", flags);
    const auto geometry = [](const CacheLevel& cache) {
        return QString("%1,%2,%3").arg(cache.bytes).arg(cache.ways).arg(cache.lineBytes);
    };
    const QStringList command{"--tool=cachegrind",
                              "--cache-sim=yes",
                              "--cachegrind-out-file=counts",
                              "--D1=" + geometry(caches.at(0)),
                              "--LL=" + geometry(caches.at(1)),
                              "./kernel"};
    const double idle = secondsOf([&] { run(folder, "valgrind", command); });
    const double busy = secondsOf([&] { run(folder, "valgrind", command + QStringList{"call"}); });
    return {missesIn(folder.filePath("counts")), busy - idle};
}

} // namespace loopscope::test
