#include "profiles/profile_chooser.h"

#include "device/device_profile.h"
#include "document/document.h"
#include "document/text.h"
#include "profiles/profile_dialog.h"

#include <QMenu>

namespace loopscope::views {

void chooseProfile(Document& document, const std::shared_ptr<const DeviceProfile>& profile) {
    const auto& old = document.draft().running.profile;
    if (old == profile || (old && profile && old->id == profile->id && old->text == profile->text))
        return;
    document.edit(ProfileChooser::tr("choose profile"), [&](Draft& draft) { draft.running.profile = profile; });
}

ProfileChooser::ProfileChooser(Document& document) : document_(document) {
    setObjectName("profile chooser");
    setAccessibleName(tr("Device profile"));
    setPopupMode(InstantPopup);
    setAutoRaise(true);
    setMenu(new QMenu(this));
    menu()->setToolTipsVisible(true);
    connect(menu(), &QMenu::aboutToShow, this, &ProfileChooser::fillMenu);
    connect(&document, &Document::edited, this, &ProfileChooser::follow);
    connect(&document, &Document::wasReset, this, &ProfileChooser::follow);
    follow();
}

void ProfileChooser::follow() {
    constexpr int widest = 80;
    const auto& profile = document_.draft().running.profile;
    const QString title = profile ? textOf(profile->title()) : tr("No profile");
    // What says that it is fictional must not be cut off.
    const QString shortened = fontMetrics().elidedText(title, Qt::ElideRight, widest);
    const bool loses = profile && profile->fictional && shortened != title;
    setText(plainLabel(loses ? tr("Fictional") : shortened));
    setToolTip(plainTip(profile ? tr("The kernel is held to the limits and the budget of %1.").arg(title)
                                : tr("Check the kernel for a device that is not connected")));
}

void ProfileChooser::fillMenu() {
    const auto& chosen = document_.draft().running.profile;
    menu()->clear();
    const auto offer = [&](const QString& text, const std::shared_ptr<const DeviceProfile>& profile) {
        QAction* action =
            menu()->addAction(plainLabel(text), this, [this, profile] { chooseProfile(document_, profile); });
        action->setCheckable(true);
        action->setChecked(profile && chosen ? profile->id == chosen->id : profile == chosen);
        return action;
    };
    offer(tr("No profile"), nullptr)
        ->setToolTip(tr("Each device keeps to its own limits, and to its own profile if it has one"));
    for (const std::string& id : profileIds()) {
        const auto profile = loadProfile(id);
        if (profile) {
            // Copies share a name.
            const QString title = textOf((*profile)->title());
            offer((*profile)->path.empty() ? title : tr("%1 [%2]").arg(title, toQt(id)), *profile)
                ->setToolTip(plainTip(toQt((*profile)->source)));
        } else {
            menu()
                ->addAction(plainLabel(tr("%1 (cannot be read)").arg(toQt(id))), this,
                            [this, id] { ProfileDialog(document_, window(), id).exec(); })
                ->setToolTip(plainTip(textOf(profile.failure())));
        }
    }
    menu()->addSeparator();
    menu()->addAction(tr("View and Edit Profiles…"), this, [this] { ProfileDialog(document_, window()).exec(); });
}

} // namespace loopscope::views
