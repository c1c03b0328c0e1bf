// `paths`: where this installation keeps its files.
#include "command.h"
#include "device/device_profile.h"
#include "device/installation.h"
#include "device/remote/runner_files.h"
#include "output.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace loopscope::cli {
namespace {

struct Place {
    std::string name;
    std::string path;

    bool exists() const {
        std::error_code ignored;
        return std::filesystem::exists(path, ignored);
    }
};

std::vector<Place> places() {
    return {{"examples", folderOf(Shipped::Examples)},
            {"manual", folderOf(Shipped::Manual)},
            {"lessons", folderOf(Shipped::Lessons)},
            {"translations", folderOf(Shipped::Translations)},
            {"profiles", folderOf(Shipped::Profiles)},
            {"own-profiles", profileFolder()},
            {"runner", device::runnerPath()},
            {"runner-source", folderOf(Shipped::RunnerSource)},
            {"machines", machineFolder()}};
}

ExitStatus printPaths(const std::optional<std::string>& asked, const Options& options) {
    std::vector<Place> chosen = places();
    std::erase_if(chosen, [&](const Place& each) { return asked && each.name != *asked; });
    if (options.json) {
        Json list = Json::array();
        for (const Place& place : chosen)
            list.push_back({{"name", place.name}, {"path", place.path}, {"exists", place.exists()}});
        printJson({{"paths", list}});
    } else if (asked) {
        fmt::print("{}\n", chosen.at(0).path);
    } else {
        Table table("ll");
        for (const Place& place : chosen)
            table.add({place.name, place.path + (place.exists() ? "" : " (does not exist)")});
        table.print();
    }
    return ExitStatus::Done;
}

const Command command("paths", "Tell where the examples, the manual and Loopscope's other files are",
                      [](Arguments& arguments) -> Command::Action {
                          auto asked = std::make_shared<std::optional<std::string>>();
                          std::vector<std::string> names;
                          std::ranges::transform(places(), std::back_inserter(names), &Place::name);
                          arguments.addChoice("NAME", *asked, names, "Print only this path");
                          return [asked](const Options& options) { return printPaths(*asked, options); };
                      });

} // namespace
} // namespace loopscope::cli
