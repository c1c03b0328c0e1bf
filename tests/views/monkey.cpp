#include "monkey.h"

#include "document/figure_text.h"
#include "document/files.h"
#include "document/text.h"
#include "lessons/lesson_session.h"
#include "monkey_processes.h"
#include "monkey_words.h"
#include "shell/language.h"
#include "shell/status_bar.h"
#include "shell/workspace.h"

#include <QApplication>
#include <QClipboard>
#include <QMenu>

namespace loopscope::test {

using namespace views;

namespace {

QString listed(const QMap<QString, int>& counts) {
    QStringList words;
    for (const auto& [name, count] : counts.asKeyValueRange())
        words << name + ' ' + QString::number(count);
    return words.join(", ");
}

QStringList idsOf(const std::vector<Device>& devices) {
    QStringList ids;
    for (const Device& device : devices)
        ids << toQt(device.id);
    return ids;
}

} // namespace

Monkey::Monkey(unsigned seed) : seed_(seed), trail_(QString("The last actions with the seed %1:").arg(seed)) {
    QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    adoptOrphans();
    writeStartingFiles(sandbox_);
    fingers_.word = [this] { return anyWord(document().program(), dice_); };
}

QString Monkey::run(int count) {
    devices_ = *Bench().devices();
    launch();
    // A new window would hide what the old one has piled up, so one window lasts through the middle of the run.
    takeActions(count * 3 / 10);
    script_.then([this] { fingers_.mayReplaceWindow = false; });
    for (const int tenths : {3, 5, 7, 9}) {
        takeActions(count * tenths / 10);
        rest();
    }
    script_.then([this] { fingers_.mayReplaceWindow = true; });
    takeActions(count);
    recover();
    closeForGood();
    const QString fault = script_.play();
    if (!fault.isEmpty())
        Trail::print();
    return fault;
}

QStringList Monkey::summary() const {
    QStringList lines{QString("Seed %1, %2 actions: %3").arg(seed_).arg(actions_).arg(listed(tally_)),
                      "Current figures read: " + listed(audit_.readings())};
    for (const Census& census : censuses_)
        lines << "At rest: " + census.text();
    if (closed_)
        lines << "Closed: " + closed_->text();
    return lines;
}

void Monkey::check() {
    trail_.beat();
    if (const QString fault = keeper_ ? audit_.faultIn(document()) : QString(); !fault.isEmpty())
        script_.fail(fault);
}

void Monkey::launch() {
    keeper_.reset();
    adoptLanguage(settings_);
    keeper_ =
        std::make_unique<WindowKeeper>(settings_, QStringList{sandbox_.write("start.loopscope", smallDocument(32))});
    window().setWindowState(Qt::WindowNoState);
    window().resize(1440, 900);
}

void Monkey::takeActions(int end) {
    script_.then([this, end] {
        if (actions_ >= end)
            return;
        if (!window().isVisible()) {
            ++tally_["restarts"];
            launch();
        }
        if (recoveryDue_ && actions_ >= *recoveryDue_) {
            recover();
        } else {
            dice_.restart(seed_, ++actions_);
            // What it has copied might hold a path.
            QApplication::clipboard()->setText("x");
            act();
        }
        takeActions(end);
    });
}

void Monkey::startAfresh() {
    script_.then([this] {
        if (!window().isVisible())
            launch();
        fingers_.dismissAll(window());
    });
    script_.then([this] {
        window().lessonSession().close();
        document().files().openDocument(sandbox_.write("fresh.loopscope", smallDocument(++freshSize_)));
    });
    const auto found = [this] { return idsOf(document().measurements().devices()); };
    script_.await([=] { return !found().isEmpty(); }, [] { return "The window finds no device."; });
    script_.then([=, this] {
        if (found() != idsOf(devices_))
            return script_.fail("Of the devices " + idsOf(devices_).join(' ') + ", the window has " +
                                found().join(' '));
        for (const Device& device : devices_)
            document().measurements().choose(device, device.id == "cpu");
    });
}

void Monkey::awaitVerifiedTime() {
    const auto figure = [this] {
        return document().program() != nullptr
                   ? document().measurements().figure(document().replay().stages.back(), devices_.at(0))
                   : Figure();
    };
    script_.await(
        [=, this] {
            const Figure last = figure();
            return !last.stale && last.timing() != nullptr && last.measurement()->verified &&
                   last.measurement()->sizes.at("n") == freshSize_ &&
                   window().findChild<StatusBar*>()->summary().contains(timingText(*last.timing()));
        },
        [=] { return "No fresh verified time comes. " + describe(figure()); });
    script_.then([this] { ++tally_["recoveries"]; });
}

void Monkey::recover() {
    script_.then([this] {
        Trail::note("recover");
        recoveryDue_.reset();
    });
    startAfresh();
    awaitVerifiedTime();
}

void Monkey::rest() {
    recover();
    script_.then([this] {
        window().findChild<Workspace*>()->resetLayout();
        // Up to 500 figures outlast their documents on purpose, and could hide a leak.
        document().measurements().measureAgain();
        // Some are filled only then.
        for (QMenu* menu : window().findChildren<QMenu*>())
            emit menu->aboutToShow();
    });
    script_.await([this] { return document().measurements().status().doing.isEmpty(); },
                  [] { return "The window does not come to rest."; });
    script_.then([this] {
        audit_.forget();
        censuses_.push_back(Census::take({&document()}));
        if (const QString growth = censuses_.back().growthSince(censuses_.front()); !growth.isEmpty())
            script_.fail("Between like states there is growth: " + growth);
    });
}

void Monkey::closeForGood() {
    // With unsaved work, and a measurement under way.
    script_.then([this] { document().edit("size", [this](Draft& draft) { draft.sizes["n"] = ++freshSize_; }); });
    script_.pause(2000, [] { return std::ranges::any_of(descendants(), &Descendant::isWorker); });
    script_.then([this] {
        Trail::note("close");
        fingers_.dismissAll(window());
        window().close();
    });
    script_.then([this] {
        if (window().isVisible())
            return script_.fail("The window does not close.");
        audit_.forget();
        keeper_.reset();
        closed_ = Census::take();
    });
    const auto remains = [this] {
        QStringList names = sandbox_.leftovers();
        for (const Descendant& process : descendants())
            names << "the process " + process.name;
        for (const QWidget* widget : QApplication::topLevelWidgets())
            if (widget->isVisible() && widget->windowType() != Qt::ToolTip)
                names << widget->metaObject()->className();
        return names;
    };
    script_.await([=] { return remains().isEmpty(); }, [=] { return "The window leaves " + remains().join(", "); });
    script_.then([this] {
        if (const QString calls = sandbox_.callsOutside(); !calls.isEmpty())
            script_.fail("It has called " + calls);
    });
}

} // namespace loopscope::test
