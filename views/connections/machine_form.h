// The settings of one connected machine.
#pragma once

#include "device/remote/machine.h"
#include "document/worker.h"

#include <QWidget>

class QComboBox;
class QFormLayout;
class QLabel;
class QLineEdit;
class QSpinBox;
class QToolButton;

namespace loopscope::views {

class MachineForm : public QWidget {
    Q_OBJECT
public:
    MachineForm();

    void present(const RemoteMachine& machine);
    Result<RemoteMachine> machine() const;

signals:
    void edited();

private:
    enum class Browse { No, File, Folder };
    QLineEdit* addLine(QFormLayout& form, const char* id, const QString& caption, const QString& hint,
                       Browse browse = Browse::No);
    RemoteMachine::Link link() const;
    void followLink();
    void offerPhones();

    QComboBox* link_;
    QLabel* addressLabel_;
    QComboBox* address_;
    QLineEdit* name_ = nullptr;
    QLineEdit* compiler_ = nullptr;
    QLineEdit* ndk_ = nullptr;
    QToolButton* more_;
    QLineEdit* runner_ = nullptr;
    QLineEdit* runnerThere_ = nullptr;
    QLineEdit* launcher_ = nullptr;
    QSpinBox* timeout_;
    Worker lister_;
};

} // namespace loopscope::views
