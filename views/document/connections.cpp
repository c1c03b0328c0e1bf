#include "document/connections.h"

namespace loopscope::views {

Worker& Connections::workerOf(const std::string& name) {
    return workers_.try_emplace(name).first->second;
}

void Connections::refresh() {
    const std::vector<std::string> saved = machineNames();
    for (const auto& [name, standing] : std::map(machines_))
        if (std::ranges::count(saved, name) == 0)
            forget(name);
    for (const std::string& name : saved)
        if (!machines_.contains(name))
            reconnect(name);
}

void Connections::reconnect(const std::string& name) {
    machines_[name].isConnecting = true;
    workerOf(name).run(
        [this, name](const std::stop_token& stop) {
            bench_.disconnect(name);
            return bench_.devices(name, {.stop = stop});
        },
        [this, name](const Result<std::vector<Device>>& found) {
            machines_[name] = found ? Standing{.devices = *found} : Standing{.failure = found.failure()};
            emit changed();
            if (found && new_.erase(name) > 0)
                emit added(name);
        });
    emit changed();
}

void Connections::save(const RemoteMachine& machine, const std::string& formerName) {
    const RemoteMachine tidy = *tidied(machine);
    const Result<RemoteMachine> before = loadMachine(tidy.name);
    saveMachine(tidy);
    if (formerName != tidy.name && machines_.contains(formerName)) {
        remove(formerName);
        emit renamed(formerName, tidy.name);
    } else if (!before) {
        new_.insert(tidy.name);
    }
    if (!before || *before != tidy) {
        machines_[tidy.name] = {};
        emit replaced(tidy.name);
    }
    reconnect(tidy.name);
}

void Connections::remove(const std::string& name) {
    removeMachine(name);
    forget(name);
}

void Connections::forget(const std::string& name) {
    machines_.erase(name);
    workerOf(name).run([this, name](const std::stop_token&) { return bench_.disconnect(name), true; }, [](bool) {});
    emit replaced(name);
    emit changed();
}

} // namespace loopscope::views
