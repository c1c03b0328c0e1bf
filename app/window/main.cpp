// `loopscope [FILE]` opens the window.
#include "document/text.h"
#include "frontend/opencl_file.h"
#include "shell/language.h"
#include "shell/user_settings.h"
#include "shell/window_keeper.h"

#include <QApplication>
#include <QCommandLineParser>
#include <QDir>

#include <clocale>
#include <csignal>

int main(int argc, char** argv) {
    const QApplication application(argc, argv);
    // Qt has just adopted the user's locale, but the engine reads and writes C, where the decimal mark is a point.
    std::setlocale(LC_NUMERIC, "C");
    // Past a limit on the size of files, a write then fails as on a full disk, and is reported.
    std::signal(SIGXFSZ, SIG_IGN);
    QApplication::setOrganizationName("Loopscope");
    QApplication::setApplicationName("Loopscope");
    QApplication::setApplicationVersion(LOOPSCOPE_VERSION);
    QApplication::setDesktopFileName("loopscope");
    const loopscope::views::UserSettings settings;
    loopscope::views::adoptLanguage(*settings);

    QCommandLineParser parser;
    parser.setApplicationDescription(
        QApplication::translate("main", "Reshape a C loop nest step by step, and see what each step does."));
    parser.addHelpOption();
    parser.addVersionOption();
    parser.addPositionalArgument(
        "FILE",
        QApplication::translate("main", "A .loopscope document, or a C or OpenCL file; and a .sched file of steps."),
        "[FILE...]");
    const QCommandLineOption folders("I", QApplication::translate("main", "Look for headers in this folder."), "DIR");
    const QCommandLineOption defines("D", QApplication::translate("main", "Define a macro."), "NAME[=VALUE]");
    const QCommandLineOption function("function", QApplication::translate("main", "Explore this function's loops."),
                                      "NAME");
    const QCommandLineOption global(
        "global", QApplication::translate("main", "For a .cl file: the work-items along each axis."), "X,Y,Z");
    const QCommandLineOption local("local", QApplication::translate("main", "For a .cl file: the work-group's size."),
                                   "X,Y,Z");
    const QCommandLineOption length(
        "length", QApplication::translate("main", "For a .cl file: the elements behind a pointer."), "NAME=N,...");
    parser.addOptions({folders, defines, function, global, local, length});
    parser.process(application);
    const auto lengths = loopscope::parseLengths(loopscope::views::fromQt(parser.values(length)));
    if (!lengths) {
        qCritical("%s", qUtf8Printable(loopscope::views::textOf(lengths.failure())));
        return 2;
    }

    loopscope::ReadOptions reading{
        .function = parser.value(function).toStdString(),
        .defines = loopscope::views::fromQt(parser.values(defines)),
        .launch = {parser.value(global).toStdString(), parser.value(local).toStdString(), *lengths}};
    for (const QString& folder : parser.values(folders))
        reading.includeFolders.push_back(QDir(folder).absolutePath().toStdString());

    const loopscope::views::WindowKeeper keeper(*settings, parser.positionalArguments(), reading);
    return QApplication::exec();
}
