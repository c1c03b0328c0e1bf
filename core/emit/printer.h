// What the C-like targets share: lines, blocks, loops, names and scalar expressions.
#pragma once

#include "emit/schedule_comment.h"
#include "ir/expr_text.h"
#include "ir/listing.h"
#include "ir/program.h"
#include "lower/code.h"

namespace loopscope {

/// Adds whole lines, which belong to no loop, to a listing.
void appendText(Listing& listing, const std::string& text);
void append(Listing& listing, const Listing& more);

class Printer : public ExprPrinter {
public:
    struct Indentation {
        std::string base;
        std::string step = "    ";
    };

    /// Generated names avoid those that are `reserved`.
    Printer(const Program& program, std::set<std::string> reserved, Indentation indentation);

    void printBlock(const Block& block);
    /// Prints `head {`, the inside, and `}`.
    void printBraced(const std::string& head, const std::function<void()>& inside);
    void line(const std::string& text);
    /// Whole lines of the user's own.
    void verbatim(const std::string& text) { appendText(listing_, text); }
    /// The lines so far.
    Listing take();
    /// The definitions that the lines so far rely on.
    std::string prelude() const;

protected:
    Text spell(const Expr& expr) override;

    virtual std::string typeName(Type type, int lanes) = 0;
    virtual Text spellVector(const Expr& expr) = 0;
    /// The cell itself, as a scalar.
    virtual std::string spellCell(const Expr& cell);
    virtual void printLoop(const Code& code);
    /// Prints the declaration, and the body by calling `inside`. `first` is the first value, if there is one.
    virtual void printDeclaration(const Declare& declaration, const Expr& first, const std::function<void()>& inside);
    virtual void printAssignmentLine(const Do& action, const Stmt& assignment);
    virtual void printPrefetch(const Expr& cell) = 0;
    /// Only code for a compute device has barriers.
    virtual void printBarrier(const Barrier&) {}
    /// Only code for a CPU calls routines.
    virtual std::string spellInvocation(const Invoke&) { return {}; }

    /// Gives a name its identifier until the matching `unbind`.
    const std::string& bind(const std::string& name);
    void unbind(const std::string& name);
    /// From now on, the name is printed as this text.
    void alias(const std::string& name, std::string text) { identifiers_[name] = std::move(text); }
    std::string identifier(const std::string& name) const;
    /// An identifier like `stem` that nothing else has.
    std::string unused(const std::string& stem) const;
    /// Defines a helper once, and gives its identifier. "$" in the definition stands for that.
    std::string helper(const std::string& stem, const std::string& definition);

    /// `head`, then the body indented, in braces unless it is a single simple item.
    void printCompound(const std::string& head, const Block& body);
    /// Runs `print` with lines tagged as part of the loop; the next line opens it.
    void withinLoop(const For& loop, const std::function<void()>& print);
    std::string loopTest(const For& loop);
    std::string indexType() { return typeName(program_.kernel->indexType, 1); }
    Text spellOperator(const Expr& expr) { return ExprPrinter::spell(expr); }
    /// "float tile[6][64]"
    std::string declarator(const Declare& declaration);
    /// The row-major offset of a cell.
    Expr flatOffset(const Expr& cell, const std::vector<Expr>& extents) const;

    const Program& program() const { return program_; }
    /// The declaration in force for a name, if it is not one of the kernel's arguments.
    const Declare* declared(const std::string& name) const;
    void enter(const Declare& declaration) { declarations_[declaration.name] = declaration; }
    /// Whether the source's macros are there to be named.
    virtual bool seesMacros() const { return false; }
    /// The name in a form that the target allows, reserved words aside.
    virtual std::string legalName(const std::string& name) const { return name; }

private:
    /// The `last` item of a block can declare names without braces of its own.
    void printItem(const Code& code, bool last);
    void printBranch(const Code& code);
    void printScope(const Code& code);
    void printCall(const Code& code);
    void printStatement(const Do& action, const Stmt& stmt);
    void indented(const std::function<void()>& print);

    const Program& program_;
    std::set<std::string> reserved_;
    Indentation indentation_;
    int depth_ = 0;
    Listing listing_;
    Listing::Line tag_;
    std::map<std::string, std::string> identifiers_;
    std::map<std::string, Declare> declarations_;
    std::map<std::string, std::string> helperNames_;
    std::vector<std::string> helperDefinitions_;
};

} // namespace loopscope
