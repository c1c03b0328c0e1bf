// C's expressions in GLSL, which converts little by itself and keeps truth values apart from integers.
//
// Integers narrower than 32 bits are held in an `int`, and reals narrower than that in a `float`, each with a value
// that its own type could hold. So only buffers need the device's support for narrow types. The exception is code that
// computes in half precision, where F16 is `float16_t` throughout.
#pragma once

#include "emit/device_printer.h"
#include "emit/glsl_library.h"

namespace loopscope::glsl {

/// The condition as an expression that is printed as a `bool`.
Expr asTest(const Expr& condition);
/// The expression as one that is printed as a number.
Expr asNumber(const Expr& expr);

class ExpressionPrinter : public DevicePrinter {
public:
    /// The code's vectors have been narrowed.
    ExpressionPrinter(const Program& program, const DeviceCode& code);

    /// What a variable of that type takes.
    int heldBytes(Type type) const;

protected:
    std::string typeName(Type type, int lanes) override;
    std::string legalName(const std::string& name) const override;
    Text spell(const Expr& expr) override;
    Text spellVector(const Expr& expr) override;
    std::string spellCell(const Expr& cell) override;
    std::string spellAxis(GridAxis axis) override;

    /// The type of a buffer's cells.
    std::string storedTypeName(Type type);
    /// The value as such a cell takes it.
    std::string spellStored(const Expr& value);
    /// An image's Element as "ivec2(column, row)".
    std::string spellTexel(const Expr& texel);

    Library library_;

private:
    Type heldType(Type type) const;
    Text spellName(const Expr& name);
    Text spellLoad(const Expr& cell);
    Text spellArithmetic(const Expr& expr);
    Text spellCall(const Expr& call);
    std::string spellMask(const Expr& mask);
    std::string spellSubscript(const Expr& subscript);
    Text converted(const Text& value, Type from, Type to, int lanes);
    /// Brings a result that was computed in the held type back among the values of its own.
    Text narrowed(const Text& value, Type type, int lanes);

    bool computesInHalf_ = false;
};

} // namespace loopscope::glsl
