// Owning handles for isl's objects. Each thread has its own isl context, and a handle stays on its thread.
#pragma once

#include <isl/aff.h>
#include <isl/constraint.h>
#include <isl/map.h>
#include <isl/set.h>
#include <isl/space.h>
#include <isl/val.h>

#include <cstdint>
#include <utility>
#include <vector>

namespace loopscope::poly {

isl_ctx* context();

/// Gives isl a fresh allowance of work for as long as the outermost Budget lives. When that is spent, operations fail
/// with Kind::Refused. Every entry point that uses isl holds one.
class Budget {
public:
    Budget();
    ~Budget();
    Budget(const Budget&) = delete;
    Budget& operator=(const Budget&) = delete;
};

/// Reports the error that isl has just signalled.
[[noreturn]] void failFromIsl();

template <class T, T* (*Copy)(T*), T* (*Free)(T*)>
class Handle {
public:
    Handle() = default;
    /// Takes over the result of an isl call, which is null after an error.
    explicit Handle(T* owned) : object_(owned) {
        if (owned == nullptr)
            failFromIsl();
    }
    Handle(const Handle& other) : object_(Copy(other.object_)) {}
    Handle(Handle&& other) noexcept : object_(std::exchange(other.object_, nullptr)) {}
    Handle& operator=(Handle other) noexcept {
        std::swap(object_, other.object_);
        return *this;
    }
    ~Handle() { Free(object_); }

    explicit operator bool() const { return object_ != nullptr; }
    /// For an `__isl_keep` argument.
    T* get() const { return object_; }
    /// For an `__isl_take` argument.
    T* copy() const { return Copy(object_); }

private:
    T* object_ = nullptr;
};

using Aff = Handle<isl_aff, isl_aff_copy, isl_aff_free>;
using BasicSet = Handle<isl_basic_set, isl_basic_set_copy, isl_basic_set_free>;
using Constraint = Handle<isl_constraint, isl_constraint_copy, isl_constraint_free>;
using Map = Handle<isl_map, isl_map_copy, isl_map_free>;
using PwAff = Handle<isl_pw_aff, isl_pw_aff_copy, isl_pw_aff_free>;
using Set = Handle<isl_set, isl_set_copy, isl_set_free>;
using Space = Handle<isl_space, isl_space_copy, isl_space_free>;
using Val = Handle<isl_val, isl_val_copy, isl_val_free>;

bool truth(isl_bool answer);
unsigned count(isl_size answer);
/// Fails if the value is no integer of 64 bits.
std::int64_t toInteger(const Val& value);

std::vector<BasicSet> piecesOf(const Set& set);
Set operator&(const Set& a, const Set& b);
Set operator|(const Set& a, const Set& b);
Set operator-(const Set& a, const Set& b);
Map operator&(const Map& a, const Map& b);
Map operator|(const Map& a, const Map& b);
Map operator-(const Map& a, const Map& b);
bool isEmpty(const Set& set);
bool isEmpty(const Map& map);
bool isSubset(const Set& part, const Set& whole);
bool isSubset(const Map& part, const Map& whole);
Set coalesced(const Set& set);
Map coalesced(const Map& map);
Map reversed(const Map& map);
/// First `a`, then `b`.
Map chained(const Map& a, const Map& b);

} // namespace loopscope::poly
