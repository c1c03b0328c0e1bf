// Operates whatever widgets and menus it finds, by their Qt classes alone, so a new view needs nothing here. Each call
// notes one action in the trail, and adds its moves to the script.
#pragma once

#include "monkey_dice.h"
#include "monkey_hands.h"

class QFileDialog;
class QMenu;

namespace loopscope::test {

class Sandbox;

class Fingers {
public:
    Fingers(Script& script, Hands& hands, Dice& dice, const Sandbox& sandbox)
        : script_(script), hands_(hands), dice_(dice), sandbox_(sandbox) {}

    /// Deals with the popup or dialog that is in front of the window. False if there is none.
    bool answer(QWidget& window);
    /// Any visible widget in it.
    void poke(QWidget& scope);
    /// Any entry of the menu bar's menus.
    void useMenus(QWidget& window);
    void useShortcut(QWidget& window);
    /// Closes all popups and dialogs, and discards what they ask about.
    void dismissAll(const QWidget& window);

    /// Whether it may quit or change the language, each of which brings a new window.
    bool mayReplaceWindow = true;
    /// What it types into fields.
    std::function<QString()> word;

private:
    bool isAllowed(const QAction& action) const;
    void chooseFrom(QMenu& menu);
    void answerFileDialog(QFileDialog& dialog);
    void operate(QWidget& widget);
    void fumble(QWidget& widget);
    void pressKeys(int count);
    QPoint pointIn(const QWidget& widget);

    Script& script_;
    Hands& hands_;
    Dice& dice_;
    const Sandbox& sandbox_;
};

} // namespace loopscope::test
