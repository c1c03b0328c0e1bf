#include "machines.h"

#include "device/remote/checkup.h"
#include "devices.h"
#include "interruption.h"
#include "ir/canceled.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace loopscope::cli {
namespace {

using State = Checkup::State;

std::vector<std::string> textsOf(const std::vector<Message>& messages) {
    std::vector<std::string> texts;
    texts.reserve(messages.size());
    for (const Message& each : messages)
        texts.push_back(each.text());
    return texts;
}

Json toJson(const Checkup& checkup) {
    static constexpr std::array stages{"reach", "runner", "version", "drivers", "trial"};
    static constexpr std::array states{"not reached", "running", "passed", "warning", "failed"};
    Json json{{"passed", checkup.passed()}, {"stages", Json::array()}, {"devices", Json::array()}};
    for (const Checkup::Entry& entry : checkup.entries)
        json["stages"].push_back({{"stage", stages.at(static_cast<std::size_t>(entry.stage))},
                                  {"result", states.at(static_cast<std::size_t>(entry.state))},
                                  {"findings", textsOf(entry.findings)},
                                  {"remedies", textsOf(entry.remedies)},
                                  {"detail", entry.detail}});
    for (const Device& device : checkup.devices)
        json["devices"].push_back(cli::toJson(device));
    return json;
}

void print(const Checkup::Entry& entry) {
    std::string heading = fmt::format("{:<13} {:<7}", titleOf(entry.stage).text(),
                                      entry.state == State::Failed    ? "FAILED"
                                      : entry.state == State::Warning ? "notes"
                                                                      : "ok");
    const std::string indent(heading.size(), ' ');
    for (const Message& finding : entry.findings)
        fmt::print("{} {}\n", std::exchange(heading, indent), finding.text());
    for (const Message& remedy : entry.remedies)
        fmt::print("{} → {}\n", indent, remedy.text());
    if (entry.state == State::Failed)
        for (const std::string& line : partsOf(entry.detail, "\n"))
            fmt::print("{} | {}\n", indent, line);
    std::fflush(stdout);
}

/// Prints each stage as it ends, unless the answer is JSON.
Checkup examine(const RemoteMachine& machine, const Options& options) {
    const Interruption interruption;
    std::size_t printed = 0;
    Checkup checkup = checkMachine(machine, interruption.token(), [&](const Checkup& soFar) {
        const Checkup::Entry& entry = soFar.entries.at(printed);
        if (entry.state != State::Running)
            printed += printed + 1 < soFar.entries.size() ? 1 : 0;
        if (entry.state != State::Running && !options.json)
            print(entry);
        else if (entry.state == State::Running && entry.stage == Checkup::Stage::Runner && !entry.findings.empty())
            printNote(entry.findings.back().text());
    });
    if (interruption.token().stop_requested())
        failCanceled();
    return checkup;
}

const std::string& nameIn(const MachineOptions& given, const char* action) {
    if (given.words.size() != 1)
        fail(Failure::Kind::Input, message("`devices %1` takes the name of one connected machine.", action));
    return given.words.front();
}

RemoteMachine machineOf(const MachineOptions& given) {
    // `devices add "ssh HOST"` is as good.
    const std::vector<std::string> words = partsOf(joined(given.words, " "), " ");
    const auto link = words.empty() ? std::nullopt : linkNamed(words[0]);
    if (!link || words.size() < 2)
        fail(Failure::Kind::Input, message("`devices add` takes `ssh HOST` or `adb SERIAL`."));
    RemoteMachine machine{.name = given.name.value_or(""),
                          .link = *link,
                          .address = joined({words.begin() + 1, words.end()}, " "),
                          .compiler = given.compiler.value_or(""),
                          .ndk = given.ndk.value_or(""),
                          .runner = given.runner.value_or(""),
                          .runnerThere = given.runnerThere.value_or(""),
                          .launcher = *wordsOf(given.launcher.value_or(""))};
    machine.silenceSeconds = given.timeout.value_or(machine.silenceSeconds);
    return *tidied(machine);
}

} // namespace

void MachineOptions::declare(Arguments& arguments) {
    arguments.addFurtherWords(words);
    arguments.add("--name", name, "NAME", "For add: what its devices' ids start with (default: from the address)");
    arguments.add("--compiler", compiler, "PROGRAM", "For add: build its CPU kernels here, with this cross-compiler");
    arguments.add("--ndk", ndk, "DIR", "For add: build its runner and CPU kernels with this Android NDK");
    arguments.add("--runner", runner, "FILE", "For add: copy this runner there");
    arguments.add("--runner-there", runnerThere, "PATH", "For add: start this runner there, and copy none");
    arguments.add("--launcher", launcher, "COMMAND", "For add: start the runner under this, such as 'taskset f0'");
    arguments.add("--timeout", timeout, "SECONDS", "For add: give the link up after this much silence (default: 20)");
    arguments.addFlag("--no-test", untested, "For add: save it without reaching it");
    arguments.addFlag("--replace", replace, "For add: replace a machine that has the same name");
}

bool MachineOptions::hasSettings() const {
    return name || compiler || ndk || runner || runnerThere || launcher || timeout || untested || replace;
}

Json toJson(const RemoteMachine& machine) {
    const auto orNull = [](const std::string& text) { return text.empty() ? Json() : Json(text); };
    return {{"name", machine.name},
            {"link", wordOf(machine.link)},
            {"address", machine.address},
            {"compiler", orNull(machine.compiler)},
            {"ndk", orNull(machine.ndk)},
            {"runner", orNull(machine.runner)},
            {"runner_there", orNull(machine.runnerThere)},
            {"launcher", machine.launcher},
            {"timeout", machine.silenceSeconds}};
}

ExitStatus addMachine(const MachineOptions& given, const Options& options) {
    const RemoteMachine machine = machineOf(given);
    if (std::ranges::count(machineNames(), machine.name) > 0 && !given.replace)
        fail(Failure::Kind::Input,
             message("There is a machine %1 already. Give another --name, or --replace.", machine.name));
    const std::optional<Checkup> checkup = given.untested ? std::nullopt : std::optional(examine(machine, options));
    // One broken driver leaves the other devices worth having.
    const bool isSaved = !checkup || checkup->isOver(Checkup::Stage::Drivers);
    if (isSaved)
        saveMachine(machine);
    if (options.json) {
        Json json{{"machine", toJson(machine)}, {"saved", isSaved}};
        json.update(checkup ? toJson(*checkup) : Json::object());
        printJson(json);
    } else if (isSaved && checkup && checkup->working.empty()) {
        fmt::print("\nAdded {0}, but none of its devices works yet. `devices test {0}` tries again.\n", machine.name);
    } else if (isSaved) {
        fmt::print("{}Added {}. Use it as in: --device {}\n", checkup ? "\n" : "", machine.name,
                   checkup ? checkup->working.front() : machine.name + "/cpu");
    } else {
        fmt::print("\n{} was not added. --no-test adds it as it is.\n", machine.name);
    }
    return !checkup || checkup->passed() ? ExitStatus::Done : ExitStatus::Failed;
}

ExitStatus testMachine(const MachineOptions& given, const Options& options) {
    const RemoteMachine machine = *loadMachine(nameIn(given, "test"));
    const Checkup checkup = examine(machine, options);
    if (options.json) {
        Json json{{"machine", toJson(machine)}};
        json.update(toJson(checkup));
        printJson(json);
    }
    return checkup.passed() ? ExitStatus::Done : ExitStatus::Failed;
}

ExitStatus forgetMachine(const MachineOptions& given, const Options& options) {
    const std::string& name = nameIn(given, "remove");
    removeMachine(name);
    if (options.json)
        printJson({{"removed", name}});
    else
        fmt::print("Removed {}.\n", name);
    return ExitStatus::Done;
}

} // namespace loopscope::cli
