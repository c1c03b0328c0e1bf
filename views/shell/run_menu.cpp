#include "shell/run_menu.h"

#include "common/theme.h"
#include "connections/connections_button.h"
#include "document/document.h"
#include "document/measurements.h"
#include "profiles/profile_dialog.h"
#include "shell/options_dialog.h"
#include "shell/registry.h"
#include "shell/run_bar.h"

namespace loopscope::views {

RunMenu::RunMenu(Document& document, QWidget* window) : QMenu(tr("&Run"), window) {
    Measurements* measurements = &document.measurements();
    measureAgain_ = addAction(views::icon("measure"), tr("&Measure Again"), QKeySequence("F5"), measurements,
                              &Measurements::measureAgain);
    stop_ = addAction(views::icon("stop"), tr("&Stop Measuring"), QKeySequence("Shift+F5"), measurements,
                      &Measurements::stop);
    addSeparator();
    for (const ViewEntry& entry : viewEntries())
        if (!entry.command.isEmpty())
            addAction(entry.command, QKeySequence(entry.keys), this, [&document, id = entry.id] {
                document.ask({id});
            })->setObjectName(QString("run ") + entry.id);
    addSeparator();

    options_ = addAction(views::icon("options"), tr("&Options…"), QKeySequence("Ctrl+,"), this,
                         [&document, window] { (new OptionsDialog(document, window))->open(); });
    QAction* cold = addAction(tr("Co&ld Caches"), this, [&document](bool on) {
        document.edit(tr("change options"), [on](Draft& draft) { draft.running.pacing.coldCaches = on; });
    });
    cold->setObjectName("coldCaches");
    cold->setCheckable(true);
    connect(&document, &Document::edited, cold,
            [&document, cold] { cold->setChecked(document.draft().running.pacing.coldCaches); });
    addAction(views::icon("connect"), tr("Co&nnected Devices…"), this, [&document, window] {
        openConnectionsDialog(document.measurements(), window);
    })->setObjectName("connectedDevices");
    addAction(tr("Device Pro&files…"), this, [&document, window] { ProfileDialog(document, window).exec(); });
}

void RunMenu::addActionsOf(RunBar& bar) {
    insertAction(options_, bar.resetSizes());
    insertAction(bar.resetSizes(), addAction(tr("Si&zes and Devices"), QKeySequence("Ctrl+R"), &bar, [&bar] {
                     const QList<QWidget*> widgets = bar.findChildren<QWidget*>();
                     const auto first = std::ranges::find_if(widgets, [](QWidget* each) {
                         return each->inherits("QSpinBox") || each->inherits("QCheckBox");
                     });
                     if (first != widgets.end())
                         (*first)->setFocus(Qt::TabFocusReason);
                 }));
}

} // namespace loopscope::views
