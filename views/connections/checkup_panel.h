// The stages of a connection test, each with what it found and what helps.
#pragma once

#include "device/remote/checkup.h"

#include <QTextBrowser>

namespace loopscope::views {

class CheckupPanel : public QTextBrowser {
    Q_OBJECT
public:
    CheckupPanel();

    void present(const Checkup& checkup);
    /// Says how connecting works, in place of a test.
    void invite();
};

} // namespace loopscope::views
