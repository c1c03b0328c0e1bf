// The toolbar of what is measured: a field for each size and a check box for each device.
#pragma once

#include <QToolBar>

#include <map>

class QSpinBox;

namespace loopscope::views {

class Document;

class RunBar : public QToolBar {
    Q_OBJECT
public:
    RunBar(Document& document, QAction* options);

    /// Lets Loopscope choose the sizes again.
    QAction* resetSizes() const { return resetSizes_; }

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void showEvent(QShowEvent* event) override;

private:
    /// Where room is short, devices that are not ticked are left to the menu beside them. If that is not enough, the
    /// steps' buttons lose their labels, and then ticked devices go too.
    void fitDevices();
    void followSizes();
    void addField(const std::string& name);
    void followDevices();
    void followChoice();

    Document& document_;
    QAction* resetSizes_;
    QAction* afterDevices_ = nullptr;
    std::vector<std::string> names_;
    std::map<std::string, QSpinBox*> fields_;
    QList<QAction*> sizeItems_;
    QList<QAction*> deviceItems_;
};

} // namespace loopscope::views
