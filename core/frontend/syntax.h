// The functions of a file as plain trees. Macros are expanded, names are resolved and every conversion is a node, so
// nothing beyond this point needs to know libclang's cursors.
#pragma once

#include "ir/expr.h"
#include "ir/result.h"

#include <deque>
#include <set>
#include <span>
#include <utility>

namespace loopscope::frontend {

class Unit;
struct Declaration;
struct Function;
struct Record;

/// Bytes [begin, end) of a file, and the line and column where they start.
struct Span {
    void* file = nullptr;
    const std::string* fileName = nullptr;
    std::size_t begin = 0;
    std::size_t end = 0;
    int line = 0;
    int column = 0;

    Location location() const { return {fileName != nullptr ? *fileName : "", line, column}; }
};

/// Fails with Kind::Input at that place.
[[noreturn]] void refuse(const Span& where, Message why);

struct CType {
    enum class Base { Number, Bool, Struct, Void, Other };
    Base base = Base::Other;
    Type number = Type::I32;
    std::optional<Type> storedAs; ///< For a 16-bit floating type, whose `number` is F32.
    int levels = 0;               ///< The pointers and array dimensions above the base.
    bool isConst = false;
    bool isUnion = false;           ///< Its base is then Other.
    std::int64_t bytes = 0;         ///< Of the base.
    std::string spelling;           ///< Of the base, unless it is a number.
    const Record* record = nullptr; ///< Where the base is a struct.

    bool holdsNumbers() const { return base == Base::Number || base == Base::Bool; }
    bool isNumber() const { return levels == 0 && holdsNumbers(); }
    bool isStruct() const { return levels == 0 && base == Base::Struct; }
    bool isInteger() const { return isNumber() && !isFloating(number); }
};

struct Node {
    // clang-format off
    enum class Kind {
        Integer,    ///< `value`; `text` is its spelling, or the macro or enumerator that stands for it.
        Real,       ///< `text` is a literal.
        SizeOf,     ///< `value`. Its child is never evaluated.
        Variable,
        Subscript,  ///< (pointer, offset); `*p` is `p[0]`.
        Member,     ///< (struct); `text` names the field. `p->x` is `p[0].x`.
        Address, Unary, Binary, Comma,
        Assign,     ///< (target, value)
        Update,     ///< (target, operand), as in `x += y` and `++x`.
        PostUpdate, ///< (target, operand), as in `x++`.
        Choice, Cast, Conversion,
        Call,       ///< Of `helper`, or else of the function `text`.
        LibraryCall,///< Of the function `text` from the system's headers.
        List,       ///< The braces of an initialiser.
        Designated, ///< (value); `.text = value` in such braces.
        BlockValue, ///< `({ … })`
        Empty, Block,
        Declarations, ///< One declaring statement: a Declare or DeclareType for each name.
        Declare,    ///< Its children are the variable's extents and initialiser.
        DeclareType,///< A typedef, struct or enumerator named `text`.
        If,         ///< (condition, then, else)
        For,        ///< (start, condition, increment, body)
        While,      ///< (condition, body)
        DoWhile,    ///< (body, condition)
        Continue, Break, Return, Goto,
        Switch,     ///< One that cannot be read as a chain of `if`s.
        Case,       ///< (value, statement); the value of `default` is Empty.
        Unsupported,///< `text` is how it starts.
    };
    // clang-format on
    Kind kind = Kind::Empty;
    Span span;
    CType type;
    Op op = Op::Add;
    std::vector<Node> children;
    const Declaration* variable = nullptr;
    const Function* helper = nullptr;
    std::string text;
    std::int64_t value = 0;
    std::optional<double> constant; ///< The value of a call's argument, where the compiler knows it.

    const Node& operator[](std::size_t child) const { return children.at(child); }
    bool isLoop() const { return kind == Kind::For || kind == Kind::While || kind == Kind::DoWhile; }
    bool isAssignment() const { return kind == Kind::Assign || kind == Kind::Update || kind == Kind::PostUpdate; }
};

struct Declaration {
    enum class Storage { Parameter, Local, StaticLocal, Global };
    struct Level {
        bool isPointer = false; ///< A parameter's outermost dimension is one too.
        Node extent;            ///< Empty if none is declared.
    };
    std::string name;
    int order = 0; ///< Rises with each declaration read.
    Span span;
    Storage storage = Storage::Local;
    CType type;
    std::vector<Level> levels; ///< Outermost first.
    bool isRestrict = false;
    Node initialiser; ///< Only of a local variable, and of a static one only if it is const.
    std::optional<double> initialValue;
    std::optional<std::int64_t> initialInteger;

    std::int64_t offset = 0; ///< Of a field in its struct, in bytes.
    /// For a field that is read as a variable of its own: the struct or pointer, and the field's C expression.
    const Declaration* owner = nullptr;
    std::string path;
    bool testsOwner = false; ///< It is no field, but tells whether that pointer is not null.

    const std::string& spelling() const { return owner != nullptr ? path : name; }
    std::string fieldName() const { return path.substr(path.find_last_of(".>") + 1); }
    bool isPointer() const { return !levels.empty() && levels.front().isPointer; }
    bool isAutomatic() const { return owner == nullptr && storage <= Storage::Local; }
    bool isConstantInteger() const { return type.isInteger() && type.isConst && initialInteger; }
};

/// A plain struct.
struct Record {
    Span span;
    std::int64_t bytes = 0;
    std::vector<const Declaration*> fields;
};

struct DeclarationOrder {
    bool operator()(const Declaration* a, const Declaration* b) const { return a->order < b->order; }
};
using Variables = std::set<const Declaration*, DeclarationOrder>;

struct Function {
    std::string name;
    Span span;
    CType result;
    std::vector<const Declaration*> parameters;
    Node body;
};

struct Syntax {
    /// Those that the main file defines, and the helpers that they call.
    std::deque<Function> functions;
    std::deque<Declaration> declarations;
    std::deque<Record> records;
};

/// The unit must outlive the result.
Syntax readSyntax(const Unit& unit);

/// Without the silent conversions around it.
const Node& bare(const Node& node);
/// The variable that an expression is, or null.
const Declaration* variableOf(const Node& node);
/// Visits every node, parents first.
void walk(const Node& node, const std::function<void(const Node&)>& visitor);
/// Also visits each helper that is called, once.
void walkWithHelpers(const Node& node, const std::function<void(const Node&)>& visitor);
bool contains(const Node& node, Node::Kind kind);
/// Whether it is a literal zero.
bool isZero(const Node& node);
Node blockOf(std::vector<Node> statements);

} // namespace loopscope::frontend
