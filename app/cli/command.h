// How a command declares itself and its options, in its own file. Only command.cpp and main.cpp see CLI11, which is
// slow to compile.
#pragma once

#include "commands.h"

#include <functional>

namespace CLI { // NOLINT(readability-identifier-naming)
class App;
}

namespace loopscope::cli {

/// The options of one command. The variables that they fill must live until the command has run.
class Arguments {
public:
    /// Every command takes --json.
    Arguments(CLI::App& command, Options& options);

    /// The kernel's file, -I and -D, and the launch of a `.cl` file.
    void addSourceOptions();
    /// Those, and --function, -s, -e, --size, --device and --profile.
    void addProgramOptions();
    /// --budget, --cache-state, --cool-down, --sustain, --cflags, --set and --load.
    void addMeasureOptions();
    void addThreadsOption();

    void addFlag(const char* name, bool& value, const char* help);
    /// A name without dashes is a positional argument.
    void add(const char* name, std::string& value, const char* valueName, const char* help);
    void add(const char* name, std::optional<std::string>& value, const char* valueName, const char* help);
    void add(const char* name, std::optional<int>& value, const char* valueName, const char* help);
    void add(const char* name, std::optional<double>& value, const char* valueName, const char* help);
    /// Takes one value each time that it is given.
    void add(const char* name, std::vector<std::string>& values, const char* valueName, const char* help);
    /// Letter case does not matter: `value` gets the choice as it is spelled here.
    void addChoice(const char* name, std::optional<std::string>& value, const std::vector<std::string>& choices,
                   const char* help);
    void addChoice(const char* name, std::optional<int>& value, const std::vector<int>& choices, const char* help);

    /// Takes the words that belong to no option, after the kernel's file. The help does not mention them.
    void addFurtherWords(std::vector<std::string>& words);

    /// Rewords an option that is already there.
    void describe(const char* name, const char* help);
    /// Shown below the options.
    void setFooter(const char* text);

    /// For options that fill a field of Options.
    Options& shared;

private:
    CLI::App& command_;
};

/// Defining one at namespace scope adds it to the program:
///
///     const Command command("steps", "Describe the steps", [](Arguments& arguments) -> Command::Action {
///         auto step = std::make_shared<std::string>();
///         arguments.add("STEP", *step, "NAME", "Only this step");
///         return [step](const Options& options) { return describe(*step, options); };
///     });
struct Command {
    using Action = std::function<ExitStatus(const Options&)>;
    using Declare = Action (*)(Arguments&);

    Command(const char* commandName, const char* summary, Declare declaration) noexcept;
    /// By name.
    static std::vector<const Command*> all();

    const char* name;
    const char* description;
    Declare declare;

private:
    const Command* previous_;
};

} // namespace loopscope::cli
