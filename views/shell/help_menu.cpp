#include "shell/help_menu.h"

#include "document/text.h"
#include "gallery/gallery_dialog.h"
#include "manual/help_topics.h"
#include "manual/manual_window.h"
#include "shell/file_menu.h"
#include "transform/step.h"

#include <QApplication>
#include <QKeyEvent>
#include <QMessageBox>
#include <QTextBrowser>

namespace loopscope::views {
namespace {

QString stepReference() {
    QString html;
    for (const StepDescription* step : stepDescriptions())
        html += QString("<p><b><code>%1</code></b><br>%2<br>%3 <code>%4</code></p>")
                    .arg(toQt(step->usage()).toHtmlEscaped(), textOf(step->help).toHtmlEscaped(),
                         HelpMenu::tr("Example:"), toQt(step->example).toHtmlEscaped());
    return html;
}

} // namespace

HelpMenu::HelpMenu(Document& document, QWidget* window) : QMenu(tr("&Help"), window) {
    addAction(tr("&Manual"), this, [this] { showManual({}); })->setObjectName("manual");
    addAction(tr("Help on This &View"), QKeySequence(Qt::Key_F1), this, [this] {
        showManual(helpTopicOf(QApplication::focusWidget()));
    })->setObjectName("contextHelp");
    addAction(tr("&Steps"), QKeySequence("Shift+F1"), this, [window] {
        auto* browser = new QTextBrowser(window);
        browser->setWindowFlag(Qt::Dialog);
        browser->setAttribute(Qt::WA_DeleteOnClose);
        browser->setWindowTitle(tr("Steps"));
        browser->document()->setDocumentMargin(14);
        browser->setHtml(stepReference());
        browser->addAction(tr("Close"), QKeySequence::Cancel, browser, &QWidget::close);
        browser->resize(620, 620);
        browser->show();
    });
    addAction(tr("Example &Gallery…"), QKeySequence("Ctrl+G"), this, [this, &document] {
        showGallery(document);
    })->setObjectName("gallery");
    addSeparator();
    addAction(tr("&About Loopscope"), this, [window] {
        QMessageBox::about(window, tr("About Loopscope"),
                           tr("<b>Loopscope %1</b><p>Reshape a C loop nest step by step, and see what each step does "
                              "to the code, its size, the caches and the time.<p>Free software under the GNU GPL, "
                              "version 3. The code that it generates is yours.")
                               .arg(QApplication::applicationVersion()));
    });
    qApp->installEventFilter(this);
}

/// The window's shortcuts do not reach its dialogs.
bool HelpMenu::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() != QEvent::KeyPress || !watched->isWidgetType() ||
        static_cast<QKeyEvent*>(event)->keyCombination() != QKeyCombination(Qt::Key_F1))
        return false;
    const auto* widget = static_cast<QWidget*>(watched);
    const QWidget* owner = widget;
    while (owner != nullptr && owner != parentWidget())
        owner = owner->parentWidget();
    if (owner == nullptr || qobject_cast<QDialog*>(widget->window()) == nullptr)
        return false;
    showManual(helpTopicOf(widget));
    return true;
}

void HelpMenu::showManual(const QString& address) {
    // A modal dialog blocks all windows but its own children.
    QWidget* modal = QApplication::activeModalWidget();
    QWidget* owner = modal != nullptr ? modal : parentWidget();
    auto* manual = owner->findChild<ManualWindow*>(QString(), Qt::FindDirectChildrenOnly);
    if (manual == nullptr) {
        manual = new ManualWindow(Manual(), owner);
        if (auto* dialog = qobject_cast<QDialog*>(owner))
            connect(dialog, &QDialog::finished, manual, &QWidget::close);
    }
    manual->show();
    manual->raise();
    manual->activateWindow();
    if (!address.isEmpty() || manual->address().isEmpty())
        manual->visit(address.isEmpty() ? "README.md" : address);
}

void HelpMenu::showGallery(Document& document) {
    QWidget* window = parentWidget();
    // It keeps its place, so that one example after another can be opened.
    auto* gallery = window->findChild<GalleryDialog*>();
    if (gallery == nullptr)
        gallery =
            new GalleryDialog(document, [window] { return window->findChild<FileMenu*>()->mayDiscard(); }, window);
    gallery->open();
}

} // namespace loopscope::views
