// The user's connected machines, and how each stands. All are reached side by side, so one that is away holds up
// nothing. One that has never answered is tried only when asked: servers ban those who keep failing to log in.
#pragma once

#include "device/bench.h"
#include "device/remote/machine.h"
#include "document/worker.h"

namespace loopscope::views {

class Connections : public QObject {
    Q_OBJECT
public:
    struct Standing {
        bool isConnecting = false;
        std::vector<Device> devices;
        std::optional<Failure> failure;
    };

    /// The bench outlives this.
    explicit Connections(Bench& bench) : bench_(bench) {}

    /// By name.
    const std::map<std::string, Standing>& machines() const { return machines_; }

    /// Follows the saved machines, which the command line may have changed, and reaches the new ones.
    void refresh();
    /// Drops the link, reads the settings again and lists the devices anew.
    void reconnect(const std::string& name);
    /// These two throw their failures.
    void save(const RemoteMachine& machine, const std::string& formerName = {});
    void remove(const std::string& name);

signals:
    void changed();
    /// Its figures were taken under other settings, or are of another machine now.
    void replaced(const std::string& name);
    void renamed(const std::string& from, const std::string& to);
    /// The devices of a machine that `save` has added are known.
    void added(const std::string& name);

private:
    void forget(const std::string& name);
    Worker& workerOf(const std::string& name);

    Bench& bench_;
    std::map<std::string, Standing> machines_;
    std::set<std::string> new_;
    std::map<std::string, Worker> workers_;
};

} // namespace loopscope::views
