#include "shell/help_menu.h"

#include "document/text.h"
#include "transform/step.h"

#include <QApplication>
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

HelpMenu::HelpMenu(Document& /*document*/, QWidget* window) : QMenu(tr("&Help"), window) {
    addAction(tr("&Steps"), QKeySequence::HelpContents, this, [window] {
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
    addAction(tr("&About Loopscope"), this, [window] {
        QMessageBox::about(window, tr("About Loopscope"),
                           tr("<b>Loopscope %1</b><p>Reshape a C loop nest step by step, and see what each step does "
                              "to the code, its size, the caches and the time.<p>Free software under the GNU GPL, "
                              "version 3. The code that it generates is yours.")
                               .arg(QApplication::applicationVersion()));
    });
}

} // namespace loopscope::views
