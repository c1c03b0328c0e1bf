#include "connections/checkup_panel.h"

#include "common/theme.h"
#include "document/code_spans.h"
#include "document/text.h"

#include <QScrollBar>

namespace loopscope::views {
namespace {

using State = Checkup::State;

QString tinted(const QString& text, const QColor& color) {
    return QString("<span style='color:%1'>%2</span>").arg(color.name(), htmlWithCodeSpans(text));
}

QString signOf(State state) {
    switch (state) {
    case State::Running: return tinted("…", colors().accent);
    case State::Passed: return tinted("✓", colors().good);
    case State::Warning: return tinted("⚠", colors().warning);
    case State::Failed: return tinted("✗", colors().error);
    case State::NotReached: break;
    }
    return tinted("–", colors().faint);
}

QString rowOf(const Checkup::Entry& entry) {
    QStringList lines;
    for (const QString& finding : textsOf(entry.findings))
        lines << htmlWithCodeSpans(finding);
    for (const QString& remedy : textsOf(entry.remedies))
        lines << tinted("→ " + remedy, colors().accent);
    if (!entry.detail.empty())
        lines << "<code>" + tinted(toQt(entry.detail).trimmed(), colors().faint).replace('\n', "<br>") + "</code>";
    const QString title =
        tinted(textOf(titleOf(entry.stage)), entry.state == State::NotReached ? colors().faint : colors().text);
    return QString("<tr><td>%1</td><td style='white-space:nowrap'><b>%2</b></td><td>%3</td></tr>")
        .arg(signOf(entry.state), title, lines.join("<br>"));
}

} // namespace

CheckupPanel::CheckupPanel() {
    setObjectName("checkup");
    setAccessibleName(tr("Result of the connection test"));
    setOpenLinks(false);
    invite();
}

void CheckupPanel::present(const Checkup& checkup) {
    QString rows;
    for (const Checkup::Entry& entry : checkup.entries)
        rows += rowOf(entry);
    const int scrolled = verticalScrollBar()->value();
    setHtml("<table cellpadding='4'>" + rows + "</table>");
    verticalScrollBar()->setValue(scrolled);
}

void CheckupPanel::invite() {
    setHtml("<p style='margin:8px'>" +
            tinted(tr("Loopscope copies a small runner to the machine and speaks to it through your own ssh or adb. It "
                      "opens no port and stores no password, so ssh has to log in with a key."),
                   colors().faint) +
            "</p>");
}

} // namespace loopscope::views
