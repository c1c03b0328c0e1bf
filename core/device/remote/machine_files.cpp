// Each machine is one small JSON file among the user's settings.
#include "device/remote/machine.h"
#include "device/user_folders.h"
#include "frontend/text_file.h"
#include "ir/plain_text.h"

#include <algorithm>
#include <filesystem>
#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace loopscope {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::json;

constexpr int formatVersion = 1;
constexpr std::array<std::pair<const char*, std::string RemoteMachine::*>, 5> textFields{
    {{"address", &RemoteMachine::address},
     {"compiler", &RemoteMachine::compiler},
     {"ndk", &RemoteMachine::ndk},
     {"runner", &RemoteMachine::runner},
     {"runner_there", &RemoteMachine::runnerThere}}};

std::string pathOf(const std::string& name) {
    return machineFolder() + "/" + name + ".json";
}

std::string pathOfSaved(const std::string& name) {
    const std::vector<std::string> names = machineNames();
    if (std::ranges::count(names, lowerCase(name)) > 0)
        return pathOf(lowerCase(name));
    fail(Failure::Kind::Input, names.empty() ? message("There is no connected machine %1, nor any other.", name)
                                             : message("There is no connected machine %1. The machines are: %2.", name,
                                                       fmt::to_string(fmt::join(names, ", "))));
}

RemoteMachine machineOf(const Json& json, const std::string& name) {
    if (json.value("format", 0.0) > formatVersion)
        fail(Failure::Kind::Input, message("It was written by a newer Loopscope."));
    const auto link = linkNamed(json.value("link", ""));
    if (!link)
        fail(Failure::Kind::Input, message("Its link has to be ssh or adb."));
    RemoteMachine machine{.name = name, .link = *link};
    for (const auto& [key, field] : textFields)
        machine.*field = json.value(key, "");
    machine.launcher = json.value("launcher", machine.launcher);
    machine.silenceSeconds = json.value("timeout", machine.silenceSeconds);
    return *tidied(machine);
}

} // namespace

std::string machineFolder() {
    return device::userFolder("XDG_CONFIG_HOME", ".config", "machines");
}

std::vector<std::string> machineNames() {
    std::vector<std::string> names;
    std::error_code ignored;
    for (const fs::directory_entry& entry : fs::directory_iterator(machineFolder(), ignored))
        if (const std::string name = entry.path().stem(); entry.path().extension() == ".json")
            if (const auto valid = tidied({.name = name, .address = "host"}); valid && valid->name == name)
                names.push_back(name);
    std::ranges::sort(names);
    return names;
}

Result<RemoteMachine> loadMachine(const std::string& name) {
    return attempt([&] {
        const std::string path = pathOfSaved(name);
        const std::string text = readTextFile(path)->text;
        Message why;
        try {
            return machineOf(Json::parse(text), lowerCase(name));
        } catch (const Json::exception& error) {
            const std::string_view said = error.what();
            why = verbatim(std::string(said.substr(said.find(' ') + 1)) + ".");
        } catch (const FailureError& error) {
            why = error.failure.message;
        }
        fail({.message = message("These settings cannot be used. %1", why), .location = Location{path}});
    });
}

void saveMachine(const RemoteMachine& machine) {
    const RemoteMachine tidy = *tidied(machine);
    if (machineFolder().empty())
        fail(Failure::Kind::Input, message("There is no folder for settings: set HOME or XDG_CONFIG_HOME."));
    // Only for writing: it copies its values as it grows, and so would recurse through a deeply nested file.
    nlohmann::ordered_json json{{"format", formatVersion}, {"link", wordOf(tidy.link)}};
    for (const auto& [key, field] : textFields)
        if (!(tidy.*field).empty())
            json[key] = tidy.*field;
    if (!tidy.launcher.empty())
        json["launcher"] = tidy.launcher;
    json["timeout"] = tidy.silenceSeconds;
    std::string text;
    try {
        text = json.dump(2) + "\n";
    } catch (const Json::exception&) {
        fail(Failure::Kind::Input, message("A path or command of %1 is not in UTF-8.", tidy.name));
    }
    std::error_code ignored; // Writing says what is wrong.
    fs::create_directories(machineFolder(), ignored);
    *writeTextFile(pathOf(tidy.name), {text});
}

void removeMachine(const std::string& name) {
    const std::string path = pathOfSaved(name);
    if (std::error_code error; !fs::remove(path, error))
        fail(Failure::Kind::Input, message("%1 cannot be removed: %2.", path, error.message()));
}

} // namespace loopscope
