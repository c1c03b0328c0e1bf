// `steps`: the reference of steps, from the descriptions that also drive the parser.
#include "commands.h"
#include "output.h"
#include "transform/step.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <strings.h>

namespace loopscope::cli {
namespace {

void printIndented(const std::string& paragraph) {
    constexpr std::size_t width = 76;
    std::string line;
    for (const std::string& word : partsOf(paragraph, " ")) {
        if (!line.empty() && widthOf(line + word) > width)
            fmt::print("   {}\n", std::exchange(line, {}));
        line += " " + word;
    }
    fmt::print("   {}\n", line);
}

} // namespace

ExitStatus steps(const Options& options) {
    std::vector<std::string> names;
    std::vector<const StepDescription*> chosen;
    for (const StepDescription* step : stepDescriptions()) {
        names.push_back(step->name);
        if (options.step.empty() || strcasecmp(options.step.c_str(), step->name.c_str()) == 0)
            chosen.push_back(step);
    }
    if (chosen.empty())
        fail(Failure::Kind::Input, message("There is no step %1. The steps are: %2.", options.step, joined(names)));

    if (options.json) {
        Json list = Json::array();
        for (const StepDescription* step : chosen)
            list.push_back({{"name", step->name},
                            {"title", step->title.text()},
                            {"usage", step->usage()},
                            {"help", step->help.text()},
                            {"example", step->example}});
        printJson({{"steps", list}});
        return ExitStatus::Done;
    }
    for (const StepDescription* step : chosen) {
        fmt::print("{}{}\n", step == chosen.front() ? "" : "\n", step->usage());
        printIndented(step->help.text());
        printIndented("Example: " + step->example);
    }
    return ExitStatus::Done;
}

} // namespace loopscope::cli
