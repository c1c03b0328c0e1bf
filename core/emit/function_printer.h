// The generated nest as functions of their own. Arrays have the same form and qualifiers as in the user's file, so
// that the compiler knows no more than it would there.
#pragma once

#include "emit/c_printer.h"
#include "ir/pointer_levels.h"
#include "lower/lower.h"

namespace loopscope {

class FunctionPrinter : public CPrinter {
public:
    FunctionPrinter(const Program& program, const HostCode& code, const VectorUnit& vectors);

    /// The system headers that the lines rely on.
    std::string includes() const;

protected:
    struct Parameter {
        std::string name;
        std::string declaration;
        const Variable* argument = nullptr; ///< Null for one of `kept`.
        std::size_t index = 0;              ///< Among the kernel's arguments, or in `kept`.
    };
    using Parameters = std::vector<Parameter>;

    /// Sizes come first, as the arrays' types name them.
    const Parameters& parameters() const { return parameters_; }
    /// The sizes, and those of the others that the block uses.
    Parameters parametersFor(const Block& block) const;
    /// The memory that outlasts the nest: HostCode::copies, and then HostCode::constants.
    const std::vector<Declare>& kept() const { return kept_; }

    /// The nest, or the plain one at sizes for which it is not right.
    Block nest() const;
    /// The block, or nothing at those sizes.
    Block tested(const Block& block) const;
    /// `head` is all that comes before the parameters.
    void printFunction(const std::string& head, const Parameters& taken, const Block& block);

    /// A narrow value travels as its bits.
    static std::string plainType(const Variable& variable);

    const HostCode& code_;

private:
    std::string declarationOf(const Variable& argument);

    Expr condition_;
    Block fallback_;
    std::vector<Declare> kept_;
    Parameters parameters_;
};

} // namespace loopscope
