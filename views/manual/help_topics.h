// Which part of the manual tells of which view or dialog.
#pragma once

#include <QStringList>

class QWidget;

namespace loopscope::views {

void setHelpTopic(QWidget* widget, const QString& address);
/// The address for the innermost view or dialog around that widget, or else for the window as a whole.
QString helpTopicOf(const QWidget* widget);
/// All that it can give without `setHelpTopic`.
QStringList helpTopics();

} // namespace loopscope::views
