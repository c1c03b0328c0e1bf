// How long the window takes from an edit of the tuned matmul schedule to redrawn C and cache fit, against how long the
// C compiler takes to build the same result with the flags for timing.
//
// Each edit moves the slider of the schedule's first step to a value not seen before, so every step replays and nothing
// comes from a cache. It runs offscreen unless QT_QPA_PLATFORM says otherwise.
#include "cache_fit/cache_fit_view.h"
#include "common/code_editor.h"
#include "document/files.h"
#include "document/measurements.h"
#include "emit/emit.h"
#include "results/result_view.h"
#include "shell/main_window.h"
#include "steps/step_list.h"

#include <QApplication>
#include <QElapsedTimer>
#include <QProcess>
#include <QSettings>
#include <QSlider>
#include <QTemporaryDir>
#include <QTimer>
#include <fmt/core.h>

#include <ctime>
#include <stdexcept>

using namespace loopscope;
using namespace loopscope::views;

namespace {

constexpr int edits = 11;

/// Until the answers have come, and what they changed has been painted.
void waitUntilDrawn(Document& document) {
    while (document.activity().isBusy())
        QApplication::processEvents(QEventLoop::WaitForMoreEvents);
    QApplication::sendPostedEvents();
}

/// Lets the work that follows a redraw end, without measuring anything.
void rest(Document& document) {
    document.measurements().stop();
    QEventLoop loop;
    QTimer::singleShot(400, &loop, &QEventLoop::quit);
    loop.exec();
}

double secondsOf(const std::function<void()>& work) {
    QElapsedTimer timer;
    timer.start();
    work();
    return static_cast<double>(timer.nsecsElapsed()) / 1e9;
}

double threadSeconds() {
    timespec time{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return static_cast<double>(time.tv_sec) + (static_cast<double>(time.tv_nsec) / 1e9);
}

double secondsToBuild(const Program& program, const QTemporaryDir& folder) {
    const std::string source = folder.filePath("kernel.c").toStdString();
    (void)*writeTextFile(source, {emitCpu(program, {.vectorBytes = hostVectorBytes()})->standalone});
    QStringList arguments{"-shared", "-fPIC", QString::fromStdString(source), "-o", folder.filePath("kernel.so")};
    for (const std::string& flag : MeasureOptions().compilerFlags)
        arguments << QString::fromStdString(flag);
    return secondsOf([&] {
        if (QProcess::execute("cc", arguments) != 0)
            throw std::runtime_error("cc failed");
    });
}

double median(std::vector<double> values) {
    std::ranges::sort(values);
    return values[values.size() / 2];
}

void run(const QString& example) {
    const QTemporaryDir folder;
    QSettings settings(folder.filePath("settings.ini"), QSettings::IniFormat);
    MainWindow window(settings);
    Document& document = window.document();
    window.setWindowState(Qt::WindowNoState);
    window.resize(1440, 900);
    window.show();
    document.files().openExample(example);
    document.edit("sizes", [](Draft& draft) { draft.sizes = {{"n", 1024}, {"m", 1024}, {"p", 1024}}; });
    window.selection().setTarget(Target::c());
    waitUntilDrawn(document);

    const CodeEditor& code = window.findChild<ResultView*>()->editor();
    const Chart& cacheFit = window.findChild<CacheFitView*>()->chart();
    std::vector<double> redraws;
    std::vector<double> busy;
    std::vector<double> builds;
    for (int edit = 0; edit < edits; ++edit) {
        rest(document);
        const std::string oldCode = code.contents();
        const std::vector<QStringList> oldFit = cacheFit.table;
        QSlider* slider = window.findChild<StepList*>()->slider(1, 0);
        const double start = threadSeconds();
        redraws.push_back(secondsOf([&] {
            slider->triggerAction(QSlider::SliderSingleStepSub);
            waitUntilDrawn(document);
        }));
        busy.push_back(threadSeconds() - start);
        if (document.replay().stepFailure || code.contents() == oldCode || cacheFit.table == oldFit)
            throw std::runtime_error("the edit did not reach the code and the cache fit");
        rest(document);
        builds.push_back(secondsToBuild(*document.program(), folder));
    }
    fmt::print("{}.sched, on a CPU with {}-bit vectors\n", example.toStdString(), 8 * hostVectorBytes());
    fmt::print("edit to redrawn code and cache fit: {:.1f} ms (median of {})\n", median(redraws) * 1e3, edits);
    fmt::print("  of which the GUI thread works:    {:.1f} ms\n", median(busy) * 1e3);
    fmt::print("cc building the same result:        {:.1f} ms\n", median(builds) * 1e3);
    fmt::print("ratio:                              {:.2f}\n\n", median(redraws) / median(builds));
}

} // namespace

int main(int argc, char** argv) {
    if (qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM"))
        qputenv("QT_QPA_PLATFORM", "offscreen");
    const QApplication application(argc, argv);
    try {
        // A schedule for wider vectors than the CPU's is slow to compile, which would flatter the ratio.
        run("matmul.tuned");
        run("matmul.tuned256");
    } catch (const std::exception& error) {
        fmt::print(stderr, "edit_latency: {}\n", error.what());
        return 1;
    }
}
