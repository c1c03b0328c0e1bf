// A kernel function of a `.cl` file: its parameters, what it calls, and what plainly keeps it from being lifted.
#pragma once

#include "frontend/unit.h"
#include "ir/launch_plan.h"

namespace loopscope::frontend {

struct EntryParameter {
    using Kind = Launch::Parameter::Kind;
    std::string name;
    std::string declaration; ///< As the file spells it.
    Kind kind = Kind::Value;
    Type type = Type::F32; ///< Of the numbers in it.
    int lanes = 1;         ///< The numbers in one element: 4 for a float4, or for a struct of four floats.
    bool isConst = false;
    bool isRestrict = false;

    bool isInteger() const { return kind == Kind::Value && lanes == 1 && !isFloating(type); }
};

/// A call of one of OpenCL's own functions, with the overload that it takes.
struct BuiltInCall {
    std::string name;
    Span span;
    std::optional<Type> result; ///< Unset unless it and all the operands are plain numbers.
    std::vector<Type> operands;
    std::optional<int> axis; ///< The first argument, if that is a small constant.
};

struct Entry {
    const Function* function = nullptr;
    Span text; ///< With the attributes before it.
    std::vector<EntryParameter> parameters;
    std::string requiredLocal; ///< The arguments of `reqd_work_group_size`.
    std::vector<BuiltInCall> calls;
    std::vector<CXCursor> tables;      ///< The arrays at file scope that it reads.
    std::vector<CXCursor> localArrays; ///< Those that it declares.
    std::set<Feature> needs;
    int axes = 1; ///< Up to the highest that it asks about.

    std::optional<Failure> obstacle; ///< It cannot be lifted.
    std::optional<Failure> fault;    ///< It cannot even be launched.

    /// Null if there is none.
    const EntryParameter* find(const std::string& name) const;
    bool callsAny(std::initializer_list<std::string_view> names) const;
};

/// The kernels of the main file, from top to bottom.
std::vector<Entry> entriesOf(const Unit& unit, const Syntax& syntax);

/// `get_global_id` and the like, which take an axis.
bool isWorkItemFunction(const std::string& name);

/// The cells of a constant array of numbers, as memory holds them. Nothing if they cannot be evaluated.
std::optional<std::vector<std::uint8_t>> contentsOf(CXCursor table);

} // namespace loopscope::frontend
