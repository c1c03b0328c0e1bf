// How the engine reports what it could not do. A stage's entry points return a Result; inside a stage, `fail`
// unwinds to the `attempt` at its entry. Broken invariants are std::logic_error, and become Kind::Internal there.
#pragma once

#include "ir/message.h"

#include <exception>
#include <optional>
#include <variant>

namespace loopscope {

/// A place in a text file. Lines and columns count from 1; line 0 means the whole file.
struct Location {
    std::string file;
    int line = 0;
    int column = 0;
};

struct Requirement {
    Message need;
    bool met = true;
    Message finding; ///< If it is not met: what was found instead, and what helps.
};

struct Failure {
    enum class Kind {
        Input,    ///< A file, option or step that cannot be read, or names what does not exist.
        Refused,  ///< A well-formed step that would change the result, cannot be proven, or does not fit the nest.
        Device,   ///< A wrong result, or a compiler, driver or runner that failed.
        Canceled, ///< The caller asked to stop.
        Internal, ///< A fault in Loopscope.
    };
    /// What a caller may want to act on, beyond the kind.
    enum class Cause {
        Other,
        CodeSize, ///< The code is too large for the driver, a profile's budget or Loopscope itself.
        Limit,    ///< Another of a device's limits, found before the launch.
        Link,     ///< The runner was lost or could not be reached, which says nothing about the kernel.
    };
    Kind kind = Kind::Input;
    Message message;
    std::optional<Location> location;
    std::string step;   ///< The step at fault, as text.
    std::string array;  ///< The array that a refusal blames.
    std::string repair; ///< Steps that work in place of the refused one, joined by "; ".
    std::string detail; ///< Output of a compiler or driver, verbatim.
    Cause cause = Cause::Other;
    /// Where a step needs several things of a nest: all of them, and which it found.
    std::vector<Requirement> checklist;

    bool isOverLimit() const { return cause == Cause::CodeSize || cause == Cause::Limit; }
    /// "file:line:column: message" in English.
    std::string text() const;
};

class FailureError : public std::exception {
public:
    explicit FailureError(Failure cause) : failure(std::move(cause)), text_(failure.text()) {}
    const char* what() const noexcept override { return text_.c_str(); }

    Failure failure;

private:
    std::string text_;
};

[[noreturn]] void fail(Failure failure);
[[noreturn]] void fail(Failure::Kind kind, Message why);

template <class T>
class [[nodiscard]] Result {
public:
    Result(T value) : state_(std::move(value)) {}
    Result(Failure failure) : state_(std::move(failure)) {}

    explicit operator bool() const { return state_.index() == 0; }
    const Failure& failure() const { return std::get<1>(state_); }

    /// The value; throws the failure if there is none.
    const T& operator*() const& { return check(), std::get<0>(state_); }
    T& operator*() & { return check(), std::get<0>(state_); }
    T operator*() && { return check(), std::get<0>(std::move(state_)); }
    const T* operator->() const { return &**this; }
    T* operator->() { return &**this; }

private:
    void check() const {
        if (!*this)
            fail(failure());
    }

    std::variant<T, Failure> state_;
};

/// The exception being handled, as a failure.
Failure currentFailure();

template <class Work>
auto attempt(Work&& work) -> Result<decltype(work())> {
    try {
        return work();
    } catch (const std::exception&) {
        return currentFailure();
    }
}

} // namespace loopscope
