// A loop nest as the user wrote it: its variables, loops and statements, and its place in the file.
// A Kernel is plain data, so threads can share it.
#pragma once

#include "ir/message.h"
#include "ir/stmt.h"

#include <set>

namespace loopscope {

/// Bytes [begin, end) of SourceFile::text, and the lines (from 1) on which they start and end.
struct SourceRange {
    std::size_t begin = 0;
    std::size_t end = 0;
    int firstLine = 0;
    int lastLine = 0;
};

struct Variable {
    enum class Role {
        Size,      ///< An integer that the nest only reads, and uses in index expressions or extents.
        Scalar,    ///< Any other scalar that the nest only reads.
        Array,     ///< Memory that outlives the nest. With no extents, a scalar that the nest writes.
        Temporary, ///< An array or scalar whose values neither enter nor leave the nest. Generated code declares it.
    };
    std::string name; ///< A C identifier, unique in the kernel.
    Role role = Role::Array;
    Type type = Type::F32;
    /// F16 or BF16, where the source declares it so. Its `type` is then F32: a value is widened as it is read, and
    /// rounded as it is stored.
    std::optional<Type> storedAs;
    /// Index expressions of the sizes, outermost first; the layout is row-major. Only here may sizes be multiplied.
    std::vector<Expr> extents;
    /// The source reaches it through one subscript: Element `A[i][j]` stands for `A[i * extents[1] + j]`.
    bool flat = false;
    /// The outermost extent is what the nest can reach, not what the source declares.
    bool extentInferred = false;
    /// Data decides what the nest reaches, so the inferred extent only sizes the test data and bounds nothing.
    bool extentGuessed = false;
    /// The source has a pointer to each row (`float **A`), so only the cells of one row are neighbours there.
    bool rowPointers = false;
    bool isConst = false;
    bool isRestrict = false;
    /// For a size or scalar: what the file sets it to, if it does.
    std::optional<double> suggestedValue;

    /// How the source reaches a struct's field ("m->data") or an array of structs. Empty where `name` does.
    std::string spelling;
    /// An array of structs has a variable for each type and shape of field. Its axis `fieldAxis` runs through one
    /// struct in steps of such a field, and `fields` tells what lies there (".pos.x").
    std::size_t fieldAxis = 0;
    std::map<std::int64_t, std::string> fields;

    bool isMemory() const { return role == Role::Array || role == Role::Temporary; }
    /// The type that the source declares.
    Type declaredType() const { return storedAs.value_or(type); }
};

/// `for (name = begin; condition; name += step)`. Once false, the condition stays false for later counter values.
struct SourceLoop {
    std::string name; ///< "j", or "j@2" for the second loop with that counter.
    Expr begin;       ///< A quasi-affine index expression of sizes and outer counters.
    Expr condition;   ///< Likewise, of this counter too.
    std::int64_t step = 1;
    SourceRange range;
};

struct Statement {
    std::vector<int> loops; ///< Those around it, outermost first, as indices of Kernel::loops.
    /// Quasi-affine conditions on counters and sizes, from the `if`s around it.
    std::vector<Expr> conditions;
    /// Where a value uses a counter or a size, it is a Name of its C type. A subscript is either a quasi-affine index
    /// expression, or a value expression about which nothing is assumed.
    Stmt body;
    SourceRange range;
};

/// An integer macro or constant whose value index expressions rely on.
struct PinnedConstant {
    std::string name;
    std::int64_t value = 0;
};

struct SourceFile {
    std::string path;
    std::string text;          ///< UTF-8 without a byte-order mark, with LF line ends.
    SourceRange nest;          ///< What generated code replaces: whole statements of one block.
    std::size_t preludeAt = 0; ///< The start of a line before the function, where typedefs and macros can go.
    bool isCpp = false;
    /// The file was a bare loop nest, and `text` has a function around it. Line numbers are still the file's.
    bool isCompleted = false;
    /// Every identifier and macro that the file can see; generated names avoid them.
    std::set<std::string> identifiers;
    /// Counters and temporaries declared before the nest, which generated code leaves unused.
    std::vector<std::string> unusedNames;
    std::vector<PinnedConstant> pinnedConstants;
};

struct OpenClOrigin;

struct Kernel {
    std::string name; ///< The function's.
    /// The function's parameters that the nest or its extents use come in their own order, before all others.
    /// All but the temporaries are the kernel's *arguments*.
    std::vector<Variable> variables;
    std::vector<SourceLoop> loops;     ///< In source order.
    std::vector<Statement> statements; ///< In source order: S0, S1, …
    /// I32, or I64 where a counter or size needs it.
    Type indexType = Type::I32;
    /// Index conditions on the sizes under which this model is right (`m <= lda`). Generated code tests them.
    std::vector<Expr> preconditions;
    SourceFile source;
    /// What the user should know about the choice of this nest, such as why a loop around it is left out. Often empty.
    Message note;
    /// A complete C file made from the nest's own text. It defines `void loopscope_entry(void **arguments)`, which
    /// takes the address of each argument's storage, in order, and runs the nest once.
    std::string referenceSource;
    /// Set if it comes from a `.cl` file. One that could not be lifted has arguments, but no loops or statements.
    std::shared_ptr<const OpenClOrigin> openCl;

    /// Null if there is none.
    const Variable* find(const std::string& variable) const;
    std::vector<const Variable*> arguments() const;
    bool writes(const std::string& variable) const;
};

/// "S2" for 2.
std::string statementName(int index);
/// "j" for "j@2".
std::string counterOf(const std::string& loopName);

} // namespace loopscope
