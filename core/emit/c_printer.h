// C for the CPU: the vector extensions of gcc and clang, and OpenMP.
#pragma once

#include "emit/printer.h"

namespace loopscope {

/// All that the prepared arrays follow from, but for the cells of their sources. An Element stands for an address.
std::vector<Expr> packingKeyOf(const Kernel& kernel, const std::vector<Declare>& constants, Block prepare);

class CPrinter : public Printer {
public:
    /// `inUsersFile`: the code goes where the nest stood, and not into a file of its own.
    CPrinter(const Program& program, Indentation indentation, bool inUsersFile);

    /// Declares memory that lasts from call to call, and fills it when it is new. It ends with the enclosing braces.
    void printConstants(const std::vector<Declare>& constants, const Block& prepare);
    /// Those whose routines the lines so far call.
    const std::vector<BlockProduct>& products() const { return products_; }

protected:
    std::string typeName(Type type, int lanes) override;
    Text spell(const Expr& expr) override;
    Text spellVector(const Expr& expr) override;
    std::string spellCell(const Expr& cell) override;
    void printLoop(const Code& code) override;
    void printDeclaration(const Declare& declaration, const Expr& first, const std::function<void()>& inside) override;
    void printAssignmentLine(const Do& action, const Stmt& assignment) override;
    void printPrefetch(const Expr& cell) override;
    std::string spellInvocation(const Invoke& call) override;
    bool seesMacros() const override { return inUsersFile_; }

    /// Whether the routines take the names, and keep the record, that the runner looks for.
    virtual bool isForRunner() const { return false; }

    /// Declares an array of that name with the value of `packingKeyOf`, and gives its length. It is never all zeros.
    std::size_t printPackingKey(const std::string& name, const std::vector<Declare>& constants, const Block& prepare);
    /// Assigns enough memory to `target`, which declares or names `memory`.
    void printAllocation(const Declare& declaration, const std::string& target, const std::string& memory);
    /// Where the cells start in such memory, as an integer.
    std::string alignedStartOf(const std::string& memory);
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
    /// The 16 bits of a variable that the source declares narrow.
    std::string bitsOf(const std::string& place, Type narrow);
    void printOnHeap(const Declare& declaration, const std::function<void()>& inside);
    void printPointer(const Declare& declaration, const std::string& memory);
    std::string routineFor(const Invoke& call);

    bool inUsersFile_;
    bool inThreads_ = false;
    std::vector<BlockProduct> products_;
};

} // namespace loopscope
