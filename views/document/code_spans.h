// Messages quote code in `backticks`, which the window shows in the code font instead.
#pragma once

#include <QString>

namespace loopscope::views {

bool hasCodeSpans(const QString& text);
/// Everything else in `text` is escaped.
QString htmlWithCodeSpans(const QString& text);

} // namespace loopscope::views
