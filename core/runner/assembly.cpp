#include "runner/assembly.h"

#include <algorithm>
#include <charconv>
#include <fmt/format.h>
#include <sstream>

namespace loopscope::runner {
namespace {

constexpr std::string_view markPrefix = "loopscope.at.";
constexpr std::string_view blanks = " \t";

/// `#` starts a comment on x86, but an immediate on Arm, where no blank follows it.
std::size_t commentStart(std::string_view line) {
    if (line.find_first_not_of(blanks) == line.find('#'))
        return 0;
    return std::min({line.find("# "), line.find("\t#"), line.find("#,"), line.find("//"), line.find("@ "),
                     line.ends_with('#') ? line.size() - 1 : line.size()});
}

std::string_view trimmed(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
    return text.substr(0, text.find_last_not_of(blanks) + 1);
}

/// gcc names a spill slot "%sfp"; clang writes "8-byte Spill", "8-byte Reload" or "8-byte Folded Reload".
bool tellsOfSpill(std::string_view comment) {
    return std::ranges::any_of(
        std::array{"%sfp", "-byte Spill", "-byte Reload", "-byte Folded Spill", "-byte Folded Reload"},
        [&](std::string_view mark) { return comment.find(mark) != std::string_view::npos; });
}

std::string inColumns(std::string_view instruction) {
    const std::size_t end = std::min(instruction.find_first_of(blanks), instruction.size());
    std::string text(trimmed(fmt::format("{:<11} {}", instruction.substr(0, end), trimmed(instruction.substr(end)))));
    std::ranges::replace(text, '\t', ' ');
    return text;
}

std::string lastWordOf(const std::string& text) {
    return text.substr(text.find_last_of(" ,") + 1);
}

} // namespace

Assembly::Assembly(const std::string& text) {
    std::istringstream lines(text);
    for (std::string line; std::getline(lines, line);) {
        const std::size_t comment = commentStart(line);
        const std::string_view code = trimmed(std::string_view(line).substr(0, comment));
        if (code.ends_with(':')) {
            readLabel(std::string(code.substr(0, code.size() - 1)));
        } else if (code.starts_with('.')) {
            // A folder's name may hold what looks like a comment.
            readDirective(code.starts_with(".file") ? line : code);
        } else if (inKernel_ && !code.empty()) {
            marked_ += fmt::format("{0}{1}:\n{2}\n\t.size {0}{1}, .-{0}{1}\n", markPrefix, listing_.size(), line);
            listing_.push_back({.text = inColumns(code), .line = line_, .spills = tellsOfSpill(line.substr(comment))});
            continue;
        }
        marked_ += line + "\n";
    }
}

void Assembly::readLabel(const std::string& label) {
    if (functions_.contains(label)) {
        inKernel_ = isPartOfKernel(label);
        line_ = 0;
    }
    if (inKernel_)
        listing_.push_back({.text = label + ":"});
}

void Assembly::readDirective(std::string_view directive) {
    std::istringstream words{std::string(directive)};
    std::string name;
    words >> name;
    int file = 0;
    int line = 0;
    if (name == ".type" && directive.ends_with("function")) {
        std::getline(words >> std::ws, name, ',');
        functions_.insert(name);
    } else if (name == ".size") {
        inKernel_ = false;
    } else if (name == ".file" && words >> file && directive.find("<stdin>\"") != std::string_view::npos) {
        sourceFiles_.insert(file);
    } else if (name == ".loc" && words >> file >> line && line > 0 && sourceFiles_.contains(file)) {
        // Code from a header, or that the compiler gives no line, counts with what comes before it.
        line_ = line;
    }
}

std::optional<MachineCode> Assembly::machineCode(const std::vector<Symbol>& symbols) const {
    std::vector<Instruction> placed = listing_;
    std::int64_t start = std::numeric_limits<std::int64_t>::max();
    for (const Symbol& symbol : symbols) {
        std::size_t index = placed.size();
        if (symbol.name.starts_with(markPrefix))
            std::from_chars(symbol.name.data() + markPrefix.size(), symbol.name.data() + symbol.name.size(), index);
        if (index >= placed.size())
            continue;
        placed[index].address = symbol.address;
        placed[index].bytes = static_cast<int>(symbol.bytes);
        start = std::min(start, symbol.address);
    }
    // Most labels are only for the debugger.
    std::set<std::string> shownLabels;
    for (const std::string& function : functions_)
        shownLabels.insert(function + ":");
    for (const Instruction& instruction : placed)
        if (instruction.bytes > 0)
            shownLabels.insert(lastWordOf(instruction.text) + ":");
    MachineCode code;
    for (Instruction& instruction : placed) {
        if (instruction.bytes == 0 && !shownLabels.contains(instruction.text))
            continue;
        instruction.address -= instruction.bytes > 0 ? start : 0;
        code.instructions += instruction.bytes > 0 ? 1 : 0;
        code.spills += instruction.spills ? 1 : 0;
        code.listing.push_back(std::move(instruction));
    }
    return code.instructions > 0 ? std::optional(std::move(code)) : std::nullopt;
}

} // namespace loopscope::runner
