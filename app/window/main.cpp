// `loopscope [FILE]` opens the window.
#include "shell/main_window.h"

#include <QApplication>
#include <QCommandLineParser>
#include <QSettings>

#include <clocale>

int main(int argc, char** argv) {
    const QApplication application(argc, argv);
    // Qt has just adopted the user's locale, but the engine reads and writes C, where the decimal mark is a point.
    std::setlocale(LC_NUMERIC, "C");
    QApplication::setOrganizationName("Loopscope");
    QApplication::setApplicationName("Loopscope");
    QApplication::setApplicationVersion(LOOPSCOPE_VERSION);
    QApplication::setDesktopFileName("loopscope");

    QCommandLineParser parser;
    parser.setApplicationDescription(
        QApplication::translate("main", "Reshape a C loop nest step by step, and see what each step does."));
    parser.addHelpOption();
    parser.addVersionOption();
    parser.addPositionalArgument("FILE", QApplication::translate("main", "A C file, and a .sched file of steps."),
                                 "[FILE...]");
    parser.process(application);

    QSettings settings;
    loopscope::views::MainWindow window(settings, parser.positionalArguments());
    window.show();
    return QApplication::exec();
}
