// Runs through a nest once, symbolically, and notes the loops and statements that it meets.
//
// Counters, pointers and the integers that steer subscripts are *bound*: the reader tracks their values as expressions
// of counters and sizes, and they vanish from the result. Every other variable has a slot, and assigning to it is a
// statement. Where a bound integer turns out not to be trackable, the reader starts over and gives it a slot.
#pragma once

#include "frontend/draft.h"

#include <algorithm>

namespace loopscope::frontend {

/// What earlier attempts have learnt.
struct Lessons {
    Variables stored;              ///< Integers that need a slot.
    Variables folded;              ///< Variables that never change, and whose value a loop's step needs.
    Variables arrays;              ///< Pointers to more than one struct.
    Variables written;             ///< Among `parts`, the numbers that the nest changes.
    Variables copied;              ///< Structs that a helper needs a copy of.
    Variables bf16Bits;            ///< Arrays of 16-bit integers that hold the bits of bf16 numbers.
    std::deque<Declaration> parts; ///< The fields of single structs, as variables.
};

/// Thrown to start over with one more lesson.
struct Retry {};

/// Sets a variable until the end of the scope.
template <class T>
class Scoped {
public:
    Scoped(T& variable, std::type_identity_t<T> value)
        : variable_(variable), old_(std::exchange(variable, std::move(value))) {}
    ~Scoped() { variable_ = std::move(old_); }
    Scoped(const Scoped&) = delete;
    Scoped& operator=(const Scoped&) = delete;

private:
    T& variable_;
    T old_;
};

class NestReader {
public:
    NestReader(const Unit& unit, const Syntax& syntax, const Region& region, const std::set<std::string>& identifiers,
               Lessons& lessons);

    Draft read() &&;

private:
    /// A number, a pointer, the place of a struct or, with neither part set, a value that is not known.
    struct Binding {
        /// For a pointer, its last subscript. That is null where it points to a scalar.
        Expr number;
        std::string array;
        std::vector<Expr> rows;  ///< The subscripts before the last.
        std::string member;      ///< For a struct inside the one that the subscripts lead to: ".pos".
        std::int64_t offset = 0; ///< Of that member, in bytes.

        bool isKnown() const { return number || !array.empty(); }
        /// Whether only the numbers can differ.
        bool isBeside(const Binding& other) const {
            return array == other.array && member == other.member && std::ranges::equal(rows, other.rows);
        }
    };
    /// The keys are declarations, and helpers for their results.
    using Bindings = std::map<const void*, Binding>;

    struct State {
        Draft draft;
        Bindings bindings;
        std::map<const Declaration*, std::string> storage;
    };

    /// Where in the nest the reader is.
    struct Place {
        std::vector<int> loops;
        Known known;
        std::vector<Expr> conditions;        ///< On counters and sizes.
        std::vector<Expr> guards;            ///< On data, around loops.
        std::vector<Stmt>* branch = nullptr; ///< Set inside a statement's own `if`.
    };

    struct Frame {
        const Function* helper = nullptr;
        Expr result; ///< Where `return` stores, unless the helper is read as one expression.
        Binding structResult;
        /// Parameters that stand for the struct of a slot.
        std::vector<std::pair<const Declaration*, std::string>> borrowed;
    };

    /// The loops that stand for one loop of the source.
    struct Run {
        Expr counter;  ///< Its value in the current iteration.
        Expr position; ///< The number of iterations before that.
        Expr trips;    ///< The number of all iterations; null if it is not known.
    };

    // variables.cpp
    void checkLifetimes() const;
    bool isOutside(const Declaration* variable) const { return !declared_.contains(variable); }
    bool enters(const Declaration* variable) const;
    bool isTracked(const Declaration* variable) const;
    bool isStable(const Declaration* variable) const;
    [[noreturn]] void loseTrack(const Declaration* variable, const Span& where);
    Binding current(const Declaration* variable, const Span& where);
    Binding initial(const Declaration* variable, const Span& where);
    std::optional<Binding> definitionOf(const Declaration* variable);
    std::string slotOf(const Declaration* variable, const Span& where);
    Variable describe(const Declaration* variable, const Span& where);
    void declare(const Declaration* variable, const Span& where);
    Expr temporary(const std::string& wish, Type type, std::optional<Type> storedAs = {});
    /// For a variable that the source has, and for one that it has not.
    std::string freeName(const std::string& wish) const;
    std::string inventedName(const std::string& wish) const;
    std::string counterName(const std::string& wish, const Declaration* counter) const;

    // expressions.cpp
    static Type numberType(const CType& type, const Span& where);
    static Expr converted(const Expr& value, const CType& type);
    static Expr arithmetic(Op op, const Expr& a, const Expr& b);
    static Binding advanced(Binding pointer, Op op, const Expr& offset, const Span& where);
    [[noreturn]] static void refuseConstruct(const Node& node);
    Binding evaluate(const Node& node);
    Expr value(const Node& node);
    Expr conditionalValue(const Node& node);
    Expr operation(const Node& node);
    Expr isGiven(const Node& node);
    Binding pointer(const Node& node);
    Binding addressOf(const Node& node);
    Expr cell(const Node& node);
    Expr cellAt(const Binding& address);
    Binding assign(const Node& node, bool isUsed);
    void bind(const Declaration* variable, Binding binding, const Span& where);
    void pin(Binding& pointer, const std::string& name);
    Expr snapshot(const Expr& value, const std::string& wish);

    // narrow_types.cpp
    Expr rounded(const Expr& value, std::optional<Type> narrow);
    Expr forStoringIn(const Expr& target, const Expr& value);
    Binding callOnBits(const Node& call);
    [[noreturn]] static void refuseUseOfBits(const std::string& array, const Span& where);

    // structs.cpp
    Binding object(const Node& node);
    Binding localStruct(const std::string& wish, const Record& record);
    Binding member(const Node& node);
    Binding member(Binding whole, const Declaration* field, const Span& where);
    bool isSingle(const Slot& slot, const Binding& whole);
    const Declaration* partOf(const Declaration* owner, const Declaration* field);
    const Declaration* addPart(Declaration part);
    Binding cellsOf(const Binding& at, const Declaration* field, const Span& where);
    Expr writable(const Expr& field);
    void copyField(const Binding& target, const std::optional<Binding>& source, const Declaration* field);
    void copyStruct(Binding target, Binding source, const Record& record);
    void initialiseStruct(const Binding& target, const Record& record, const Node& initialiser);
    void checkBorrowed(const std::string& written);

    // calls.cpp
    Binding callHelper(const Node& call);
    Binding inlineCall(const Node& call);
    Binding inlineBody(const Node& call, bool asExpression);
    void pass(const Declaration* parameter, const Binding& argument, const Span& where, Frame& frame);
    Expr blockValue(const Node& node);
    Expr callLibrary(const Node& call);
    void readReturn(const Node& node);
    void fillOrCopy(const Node& call);
    void fill(Binding target, const std::vector<std::vector<Expr>>& counts, std::optional<Binding> source);

    // statements.cpp
    void execute(const Node& node);
    void perform(const Node& node);
    void initialise(const Declaration* variable, const Span& where);
    void initialiseArray(const Binding& start, const CType& type, const Node& list);
    void readIf(const Node& node);
    Expr conditionOnCounters(const Expr& test);
    Bindings merged(const Expr& test, const Bindings& yes, const Bindings& no) const;
    void store(const Expr& target, const Expr& value, bool compound = false);
    void emit(Stmt stmt);
    SourceRange rangeOf(const Span& span) const;
    Indexer indexer(Facts::Trust trust) { return {state_.draft.facts, place_.known, trust}; }

    // loops.cpp
    struct Loop;
    void readLoop(const Node& node);
    void findStrides(Loop& loop);
    void moveAll(const Loop& loop, const Expr& iterations);
    Run openLoop(const Loop& loop);
    Expr loopCondition(const Loop& loop, const Expr& test, const Expr& name, const Expr& begin);
    std::optional<Run> openOverProduct(const Loop& loop, const Expr& test, const Expr& name);
    Run openCounted(const std::string& wish, const Declaration* counter, const std::vector<Expr>& counts);
    std::string loopName(const std::string& wish, const Declaration* counter);
    void open(SourceLoop loop);

    const Unit& unit_;
    const Syntax& syntax_;
    const Region& region_;
    const std::set<std::string>& identifiers_;
    Lessons& lessons_;

    const Node code_;
    const Variables declared_;
    Variables changed_;
    const Variables escaping_;
    const Variables steering_;
    const Variables sizeLike_; ///< Those that steer more than a condition.
    const Variables changedInFunction_;
    Variables counters_;
    Variables outside_; ///< Those from outside that the nest may come to use.

    State state_;
    Place place_;
    Span statement_; ///< The statement being read, or the one that called the helper being read.
    std::vector<Frame> frames_;
    bool asExpression_ = false; ///< Inside a helper that is read as one expression, where every variable is bound.
    bool mayEmit_ = true;
    int effort_ = 0;
};

} // namespace loopscope::frontend
