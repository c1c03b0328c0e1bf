// The simulated part of `cache`.
#include "cache_report.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace loopscope::cli {

Json conflictsJson(const std::vector<Conflict>& conflicts, const Simulation& simulation) {
    Json json = Json::array();
    for (const Conflict& conflict : conflicts) {
        Json cures = Json::array();
        for (const Conflict::Cure& cure : conflict.cures)
            cures.push_back({{"step", cure.step}, {"misses", cure.misses}});
        json.push_back({{"array", conflict.array},
                        {"level", simulation.levels[conflict.level].cache.name},
                        {"cause", conflict.cause.text()},
                        {"cures", cures}});
    }
    return json;
}

void printMisses(const Simulation& simulation, const std::vector<Conflict>& conflicts) {
    if (simulation.sampled)
        fmt::print("Misses of one call, sampled from {} accesses; ± is the standard error. --exact counts all.\n",
                   countText(simulation.simulatedAccesses));
    else
        fmt::print("Misses of one call, from a simulation of every access\n");
    Table table("lrrrrrrl");
    table.add({"", "Accesses", "Misses", "Rate", "Cold", "Capacity", "Conflict", ""});
    const auto add = [&](const std::string& name, const MissCounts& counts, const std::string& error) {
        table.add({name, countText(counts.accesses), countText(counts.misses()),
                   counts.accesses > 0 ? fmt::format("{:.1f} %", 100 * counts.misses() / counts.accesses) : "-",
                   countText(counts.cold), countText(counts.capacity), countText(counts.conflict), error});
    };
    for (const LevelMisses& level : simulation.levels) {
        add(level.cache.name, level.total, simulation.sampled ? fmt::format("± {:.1f} %", 100 * level.error) : "");
        for (const LevelMisses::Share& share : level.arrays)
            add(" " + share.name(), share, "");
    }
    table.print();
    for (const Conflict& conflict : conflicts) {
        fmt::print("\n{}\n", conflict.cause.text());
        for (const Conflict::Cure& cure : conflict.cures)
            fmt::print("  With \"{}\", {}.\n", cure.step, effectOf(conflict, cure, simulation).text());
    }
}

} // namespace loopscope::cli
