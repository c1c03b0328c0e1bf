// The language of the interface.
#pragma once

class QMenu;
class QSettings;

namespace loopscope::views {

inline void addLanguageMenu(QMenu& /*viewMenu*/, QSettings& /*settings*/) {}

} // namespace loopscope::views
