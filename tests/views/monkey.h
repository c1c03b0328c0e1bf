// A user who does anything, in a window of its own, while the runner gets killed. The seed fixes its choices, but what
// they meet on screen also rests on how fast the answers come; no check does.
#pragma once

#include "monkey_audit.h"
#include "monkey_census.h"
#include "monkey_fingers.h"
#include "monkey_sandbox.h"
#include "monkey_trail.h"
#include "shell/window_keeper.h"

#include <QSettings>

namespace loopscope::test {

class Monkey {
public:
    explicit Monkey(unsigned seed);

    /// Takes so many actions, and closes the window. Gives the first fault, or nothing.
    QString run(int count);
    /// What it did and saw, a line each.
    QStringList summary() const;

private:
    views::MainWindow& window() const { return keeper_->window(); }
    views::Document& document() const { return window().document(); }

    // The course of a run, in monkey.cpp.
    void check();
    void launch();
    void takeActions(int end);
    /// Opens a small document at a size that is new, which leaves the window with work to do.
    void startAfresh();
    void awaitVerifiedTime();
    void recover();
    /// Brings the window to rest in a state that is the same each time, and takes a census there.
    void rest();
    void closeForGood();

    // Its actions, in monkey_actions.cpp.
    void act();
    void pokeView();
    void enterStep();
    void editSource();
    void typeIntoStatement(const QString& text);
    void changeSize();
    void changeOptions();
    void tickDevice();
    void startPage();
    void openAnyPage();
    /// Lets a page get results for a small kernel, and then changes what they rest on.
    void outdatePage();
    void openFile();
    void wait();
    void kill();
    void killAndWatch();
    void pressInWindow(const QString& keys);

    unsigned seed_;
    Sandbox sandbox_;
    Trail trail_;
    Script script_{[this] { check(); }};
    Hands hands_{script_};
    Dice dice_;
    Fingers fingers_{script_, hands_, dice_, sandbox_};
    Audit audit_;

    int actions_ = 0;
    int freshSize_ = 40;
    /// The action before which the window has to show that it has got over the last kill.
    std::optional<int> recoveryDue_;
    std::vector<Device> devices_;
    std::vector<Census> censuses_;
    std::optional<Census> closed_;
    QMap<QString, int> tally_;

    QSettings settings_{sandbox_.settingsPath(), QSettings::IniFormat};
    std::unique_ptr<views::WindowKeeper> keeper_;
};

} // namespace loopscope::test
