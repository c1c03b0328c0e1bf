// The manual, the steps, the examples and the program's version.
#pragma once

#include <QMenu>

namespace loopscope::views {

class Document;

class HelpMenu : public QMenu {
    Q_OBJECT
public:
    HelpMenu(Document& document, QWidget* window);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    /// With no address, it stays where it was left.
    void showManual(const QString& address);
    void showGallery(Document& document);
};

} // namespace loopscope::views
