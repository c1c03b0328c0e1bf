// The button that chooses the profile which the document is held to.
#pragma once

#include <QToolButton>

namespace loopscope {
struct DeviceProfile;
}

namespace loopscope::views {

class Document;

/// One undoable edit. Null chooses none.
void chooseProfile(Document& document, const std::shared_ptr<const DeviceProfile>& profile);

class ProfileChooser : public QToolButton {
    Q_OBJECT
public:
    explicit ProfileChooser(Document& document);

private:
    void follow();
    /// Reads the files anew each time, as other programs may edit them.
    void fillMenu();

    Document& document_;
};

} // namespace loopscope::views
