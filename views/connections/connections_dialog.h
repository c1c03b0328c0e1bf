// Adds, tests, changes and removes connected machines.
#pragma once

#include "device/remote/checkup.h"
#include "document/worker.h"

#include <QDialog>

class QListWidget;

namespace loopscope::views {

class CheckupPanel;
class Connections;
class MachineForm;
class Note;

class ConnectionsDialog : public QDialog {
    Q_OBJECT
public:
    /// It opens on that machine, or on a new one.
    ConnectionsDialog(Connections& connections, QWidget* parent, const std::string& name = {});

    bool isTesting() const { return tester_.isBusy(); }

private:
    void list(const std::string& current);
    void present(const std::string& name);
    /// The form's machine, or nothing and a complaint.
    std::optional<RemoteMachine> entered();
    void test();
    void stopTest();
    void save(const RemoteMachine& machine, const QString& words);
    void remove();
    void showButtons();

    Connections& connections_;
    std::string opened_; ///< Empty for a new machine.
    int round_ = 0;      ///< Of tests, so that a stopped one's late reports are dropped.
    QListWidget* machines_;
    MachineForm* form_;
    CheckupPanel* panel_;
    Note* verdict_;
    QPushButton* test_;
    QPushButton* save_;
    QPushButton* remove_;
    Worker tester_;
};

} // namespace loopscope::views
