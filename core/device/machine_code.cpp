#include "device/machine_code.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace loopscope {

void linkToSource(MachineCode& code, const std::vector<Listing::Line>& source) {
    code.remainderBytes = 0;
    for (Instruction& instruction : code.listing) {
        if (instruction.line < 1 || instruction.line > std::ssize(source))
            continue;
        const Listing::Line& line = source[instruction.line - 1];
        instruction.loop = line.loop;
        instruction.statement = line.statement;
        instruction.inRemainder = line.inRemainder;
        code.remainderBytes += line.inRemainder ? instruction.bytes : 0;
    }
}

Listing assemblyListing(const MachineCode& code) {
    Listing listing;
    for (const Instruction& instruction : code.listing) {
        listing.lines.push_back(
            {.loop = instruction.loop, .statement = instruction.statement, .inRemainder = instruction.inRemainder});
        if (instruction.bytes == 0) {
            listing.text += instruction.text + "\n";
            continue;
        }
        std::vector<std::string> marks;
        if (!instruction.loop.empty())
            marks.push_back(instruction.loop);
        if (instruction.inRemainder)
            marks.emplace_back("remainder");
        if (instruction.spills)
            marks.emplace_back("SPILL");
        listing.text += marks.empty() ? fmt::format("  {:04x}  {}\n", instruction.address, instruction.text)
                                      : fmt::format("  {:04x}  {:<44} // {}\n", instruction.address, instruction.text,
                                                    fmt::join(marks, ", "));
    }
    return listing;
}

} // namespace loopscope
