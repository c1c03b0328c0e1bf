// Reads the kernel's instructions from the compiler's own assembly. Only the compiler knows which stack slots are
// spills and which are arrays, and it can spell every instruction that it emits.
#pragma once

#include "runner/compiler.h"

namespace loopscope::runner {

class Assembly {
public:
    /// Takes what gcc or clang writes with `-g1 -fverbose-asm`, which change no code.
    explicit Assembly(const std::string& text);

    /// False after `-flto`, where code is made only by the linker.
    bool holdsKernel() const { return !listing_.empty(); }
    /// The same text, with a symbol around each of the kernel's instructions.
    const std::string& marked() const { return marked_; }
    /// Takes addresses and sizes from the symbols of what `marked` was built into. Nothing if they were stripped.
    std::optional<MachineCode> machineCode(const std::vector<Symbol>& symbols) const;

private:
    void readDirective(std::string_view directive);
    void readLabel(const std::string& label);

    std::string marked_;
    std::vector<Instruction> listing_; ///< Labels too.
    std::set<std::string> functions_;
    std::set<int> sourceFiles_;
    bool inKernel_ = false;
    int line_ = 0;
};

} // namespace loopscope::runner
