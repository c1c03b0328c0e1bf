// C for the CPU: the vector extensions of gcc and clang, and OpenMP.
#pragma once

#include "emit/printer.h"

namespace loopscope {

class CPrinter : public Printer {
public:
    /// `inUsersFile`: the code goes where the nest stood, and not into a file of its own.
    CPrinter(const Program& program, Indentation indentation, bool inUsersFile);

protected:
    std::string typeName(Type type, int lanes) override;
    Text spell(const Expr& expr) override;
    Text spellVector(const Expr& expr) override;
    std::string spellCell(const Expr& cell) override;
    void printLoop(const Code& code) override;
    void printDeclaration(const Declare& declaration, const Expr& first, const std::function<void()>& inside) override;
    void printAssignmentLine(const Do& action, const Stmt& assignment) override;
    void printPrefetch(const Expr& cell) override;
    bool seesMacros() const override { return inUsersFile_; }

    /// "sizeof(float) * MAX(n, 1) * 64"
    std::string sizeOf(const Declare& declaration);
    /// All extents but the first: "[m][64]".
    std::string rowsOf(const std::vector<Expr>& extents);

private:
    std::string spellField(const Expr& cell, const Variable& array);
    Text spellConversion(const Expr& vector, Type type);
    /// The function or cast that takes a scalar from `narrow` to float, or back.
    std::string halfConverter(Type narrow, bool widens);
    Text spellHalfConversion(const Expr& conversion);
    void printOnHeap(const Declare& declaration, const std::function<void()>& inside);

    bool inUsersFile_;
    bool inThreads_ = false;
};

} // namespace loopscope
