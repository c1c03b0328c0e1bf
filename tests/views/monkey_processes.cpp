#include "monkey_processes.h"

#include <QDir>
#include <QFile>

#include <set>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

namespace loopscope::test {
namespace {

std::vector<Descendant> allProcesses() {
    std::vector<Descendant> all;
    for (const QString& id : QDir("/proc").entryList({"[0-9]*"}, QDir::Dirs, QDir::NoSort)) {
        QFile file("/proc/" + id + "/stat");
        // "ID (NAME) STATE PARENT GROUP …"
        const QString facts = file.open(QIODevice::ReadOnly) ? file.readAll() : QString();
        const qsizetype nameStart = facts.indexOf('(') + 1;
        const qsizetype nameEnd = facts.lastIndexOf(") ");
        if (const QStringList fields = facts.mid(nameEnd + 2).split(' '); fields.size() > 2)
            all.push_back({id.toInt(), facts.mid(nameStart, nameEnd - nameStart), fields[1].toInt(), fields[2].toInt(),
                           fields[0] == "Z"});
    }
    return all;
}

} // namespace

bool Descendant::hasRunnersName() const {
    return name == "loopscope-runne";
}

bool Descendant::isServer() const {
    return hasRunnersName() && parent == getpid() && group == getpgrp();
}

bool Descendant::isWorker() const {
    return hasRunnersName() && group == id && getsid(id) != id;
}

void adoptOrphans() {
    prctl(PR_SET_CHILD_SUBREAPER, 1);
}

std::vector<Descendant> descendants() {
    const std::vector<Descendant> all = allProcesses();
    std::set<pid_t> family{getpid()};
    std::vector<Descendant> found;
    for (std::size_t known = 0; std::exchange(known, family.size()) != family.size();)
        for (const Descendant& each : all)
            if (family.contains(each.parent) && family.insert(each.id).second)
                found.push_back(each);
    // The window's own children stay in its group.
    std::erase_if(found, [](const Descendant& each) {
        return each.hasEnded && each.parent == getpid() && each.group != getpgrp() &&
               waitpid(each.id, nullptr, WNOHANG) == each.id;
    });
    return found;
}

} // namespace loopscope::test
