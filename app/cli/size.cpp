// `size`: the code of each step on each target, against budgets and limits. Nothing is run.
#include "command.h"
#include "device/bench.h"
#include "device/machine_code.h"
#include "device/profile_verdict.h"
#include "explain/product_words.h"
#include "failure_report.h"
#include "input.h"
#include "ir/opencl_origin.h"
#include "profiles.h"
#include "run.h"
#include "transform/schedule.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace loopscope::cli {
namespace {

struct Request {
    bool lastOnly = false;
    bool assembly = false;
};

struct Row {
    std::string step;
    std::optional<CodeSize> code; ///< Unset where there is no code for this target.
    bool built = false;
    std::vector<Failure> problems;
    std::vector<Message> notes;
};

struct Target {
    Device device;
    std::shared_ptr<const DeviceProfile> profile;
    std::vector<Row> rows;

    /// 0 if it is not known, or if the target is no CPU.
    std::int64_t instructionCache() const {
        if (profile && profile->instructionCacheBytes > 0)
            return profile->instructionCacheBytes;
        return device.kind == Device::Kind::Cpu && !device.id.empty() ? instructionCacheOf(device.host) : 0;
    }
};

std::vector<Program> programsUpTo(const Program& last) {
    std::vector<Program> programs{programOf(last.kernel)};
    for (std::size_t step = 0; step + 1 < last.steps.size(); ++step)
        programs.push_back(*applySteps(programs.back(), *parseSchedule(last.steps[step])));
    if (!last.steps.empty())
        programs.push_back(last);
    return programs;
}

std::vector<Target> targetsOf(const Request& request, const Options& options, const Kernel& kernel, Bench& bench) {
    const auto profile = profileOf(options);
    const auto connected = [&](const Device& device) { return Target{device, *profileFor(device, profile)}; };
    if (options.device || request.assembly)
        return {connected(*bench.device(options.device.value_or("cpu")))};
    if (profile)
        return {{profile->device(), profile}};
    if (isUnlifted(kernel))
        return {connected(*bench.device("opencl"))};
    std::vector<Target> targets;
    for (const Device& device : *bench.devices())
        if (!device.emulated && !isAmxDevice(device))
            targets.push_back(connected(device));
    return targets;
}

Row rowOf(const Program& program, const Result<SizeCheck>& checked) {
    const std::string step = program.steps.empty() ? "original" : program.steps.back();
    if (checked)
        return {step, checked->code, checked->built, checked->problems, checked->notes};
    if (checked.failure().kind == Failure::Kind::Input)
        fail(checked.failure());
    return {.step = step, .problems = {checked.failure()}};
}

Json toJson(const Row& row) {
    Json json{{"step", row.step}, {"fits", row.problems.empty()}};
    json.update(cli::toJson(row.code.value_or(CodeSize())));
    json.erase("cached");
    if (!row.code)
        json["source_bytes"] = nullptr;
    if (!row.built)
        json["build_seconds"] = nullptr;
    json["problems"] = json["notes"] = Json::array();
    for (const Failure& problem : row.problems)
        json["problems"].push_back({{"cause", causeName(problem.cause)}, {"message", problem.message.text()}});
    for (const Message& note : row.notes)
        json["notes"].push_back(note.text());
    return json;
}

Json toJson(const Target& target) {
    const Device& device = target.device;
    Json json{{"device", device.id.empty() ? Json() : Json(device.id)},
              {"name", device.name},
              {"api", apiName(device.kind)},
              {"software", device.software},
              {"profile", nullptr},
              {"instruction_cache_bytes", target.instructionCache() > 0 ? Json(target.instructionCache()) : Json()},
              {"steps", Json::array()}};
    if (const auto& profile = target.profile)
        json["profile"] = {{"id", profile->id},
                           {"name", profile->title().text()},
                           {"fictional", profile->fictional},
                           {"budget", budgetJson(*profile)}};
    for (const Row& row : target.rows)
        json["steps"].push_back(toJson(row));
    return json;
}

Json toJson(const MachineCode& code) {
    Json json = Json::array();
    for (const Instruction& each : code.listing)
        json.push_back({{"address", each.bytes > 0 ? Json(each.address) : Json()},
                        {"bytes", each.bytes},
                        {"text", each.text},
                        {"loop", each.loop.empty() ? Json() : Json(each.loop)},
                        {"statement", each.statement < 0 ? Json() : Json(statementName(each.statement))},
                        {"spill", each.spills},
                        {"remainder", each.inRemainder}});
    return json;
}

std::string percentText(std::int64_t part, std::int64_t whole) {
    return fmt::format("{:.0f} %", 100.0 * static_cast<double>(part) / static_cast<double>(whole));
}

std::string verdictOf(const Row& row) {
    if (row.problems.empty())
        return "✓";
    const Failure::Cause cause = row.problems.front().cause;
    if (device::objectingProfile(row.problems.front()))
        return cause == Failure::Cause::CodeSize ? "✗ over the profile's budget" : "✗ over the profile's limit";
    return cause == Failure::Cause::CodeSize ? "✗ too large"
           : cause == Failure::Cause::Limit  ? "✗ beyond a limit"
                                             : "✗ failed";
}

/// Each is empty where it is not known.
std::vector<std::string> cellsOf(const Row& row, const Target& target) {
    if (!row.code)
        return {};
    const CodeSize& code = *row.code;
    const auto text = [](const std::optional<std::int64_t>& count) { return count ? std::to_string(*count) : ""; };
    std::vector<std::string> cells{text(code.sourceBytes), text(code.spirvWords), text(code.binaryBytes),
                                   row.built ? secondsText(code.buildSeconds) : ""};
    if (code.machine && code.binaryBytes > 0)
        cells.insert(cells.end(),
                     {text(code.machine->instructions), text(code.machine->spills),
                      percentText(code.machine->remainderBytes, *code.binaryBytes),
                      target.instructionCache() > 0 ? percentText(*code.binaryBytes, target.instructionCache()) : ""});
    return cells;
}

void printTable(const Target& target) {
    const std::vector<std::string> headings{"Source bytes", "SPIR-V words", "Binary bytes",  "Build",
                                            "Instructions", "Spills",       "In remainders", "Of the cache"};
    std::vector<std::vector<std::string>> lines{{"Step"}};
    for (const Row& row : target.rows)
        lines.push_back({row.step});
    for (std::size_t column = 0; column < headings.size(); ++column) {
        std::vector<std::string> cells{headings[column]};
        for (const Row& row : target.rows) {
            const std::vector<std::string> known = cellsOf(row, target);
            cells.push_back(column < known.size() && !known[column].empty() ? known[column] : "-");
        }
        if (std::ranges::count(cells, "-") < std::ssize(target.rows))
            for (std::size_t line = 0; line < lines.size(); ++line)
                lines[line].push_back(cells[line]);
    }
    Table table("l" + std::string(lines[0].size() - 1, 'r') + "l");
    for (std::size_t line = 0; line < lines.size(); ++line) {
        lines[line].push_back(line == 0 ? "Fits" : verdictOf(target.rows[line - 1]));
        table.add(lines[line]);
    }
    table.print();
}

void print(const Target& target) {
    const Device& device = target.device;
    if (device.id.empty())
        fmt::print("\n{}: not connected, so only its profile is checked\n", device.name);
    else
        fmt::print("\n{}: {}{}\n", device.id, device.name, device.software ? " (a software device)" : "");
    if (target.profile && !device.id.empty())
        fmt::print("Profile: {}\n", target.profile->title().text());
    if (target.profile && !target.profile->budget.empty())
        fmt::print("Budget: {}\n", budgetText(*target.profile));
    if (target.instructionCache() > 0 && device.kind == Device::Kind::Cpu)
        fmt::print("Instruction cache: {}\n", bytesText(target.instructionCache()));
    printTable(target);
    std::set<std::string> said;
    for (const Row& row : target.rows) {
        for (const Failure& problem : row.problems)
            if (said.insert(problem.message.text()).second)
                fmt::print("✗ {}: {}\n", row.step, problem.message.text());
        for (const Message& note : row.notes)
            if (said.insert(note.text()).second)
                fmt::print("{}: {}\n", row.step, note.text());
    }
}

const MachineCode& machineCodeOf(const Target& target) {
    const Row& row = target.rows.back();
    if (row.code && row.code->machine)
        return *row.code->machine;
    if (!row.problems.empty())
        fail(row.problems.front());
    fail(Failure::Kind::Input,
         message("With these flags the compiler's assembly cannot be read; -flto and -s hide it."));
}

ExitStatus size(const Request& request, const Options& options) {
    const Input input = readInput(options);
    const Kernel& kernel = *input.program.kernel;
    Bench bench;
    std::vector<Target> targets = targetsOf(request, options, kernel, bench);
    if (request.assembly && targets[0].device.kind != Device::Kind::Cpu)
        fail(Failure::Kind::Input, message("--assembly shows the CPU's code. `emit` prints a device's source."));
    MeasureOptions asked = measureOptionsOf(options, kernel);
    asked.sizes = estimatedSizes(kernel, input.sizes);
    asked.machineCode = request.assembly;
    const bool lastOnly = request.lastOnly || request.assembly;
    for (const Program& program : lastOnly ? std::vector{input.program} : programsUpTo(input.program)) {
        for (Target& target : targets) {
            asked.device = target.device.id;
            target.rows.push_back(rowOf(program, bench.check(program, asked)));
        }
    }
    if (options.json) {
        Json json{{"sizes", asked.sizes}, {"targets", Json::array()}, {"notes", input.notes}};
        for (const Target& target : targets)
            json["targets"].push_back(toJson(target));
        if (request.assembly)
            json["assembly"] = toJson(machineCodeOf(targets[0]));
        printJson(json);
    } else {
        if (request.assembly)
            fmt::print("{}", assemblyListing(machineCodeOf(targets[0])).text);
        else
            fmt::print("Limits are checked at {}.\n",
                       asked.sizes.empty() ? "the kernel's fixed size" : sizesText(asked.sizes));
        std::ranges::for_each(targets, print);
    }
    const auto fits = [](const Target& target) { return target.rows.back().problems.empty(); };
    return std::ranges::all_of(targets, fits) ? ExitStatus::Done : ExitStatus::Failed;
}

const Command command("size", "Show each step's code size against budgets and limits, without running it",
                      [](Arguments& arguments) -> Command::Action {
                          auto request = std::make_shared<Request>();
                          arguments.addProgramOptions();
                          arguments.describe("--device", "Only this device (default: all, or none with --profile)");
                          arguments.add("--cflags", arguments.shared.compilerFlags, "FLAGS",
                                        "The C compiler's flags, in place of the default ones");
                          arguments.addFlag("--last", request->lastOnly, "Only the last step");
                          arguments.addFlag("--assembly", request->assembly,
                                            "Print the last step's instructions on the CPU, with their loops");
                          arguments.setFooter(
                              "The exit status is 1 if the last step breaks a limit or a budget, or does not build.");
                          return [request](const Options& options) { return size(*request, options); };
                      });

} // namespace
} // namespace loopscope::cli
