// What a worker is doing, in memory that it shares with the server, so that the server can end a hang and explain
// a crash.
#pragma once

#include "ir/result.h"
#include "runner/arrays.h"

namespace loopscope::runner {

enum class Actor { Runner, Compiler, Driver, Original, Variant, Library };

/// What it means if a turn lasts too long.
enum class Overdue { Hang, TooSlow };

class Watch {
public:
    Watch();

    /// In the worker: while this lives, a crash is the actor's, and so is a hang once the time has passed.
    class Turn {
    public:
        Turn(Watch& watch, Actor actor, double limitSeconds, Overdue meaning = Overdue::Hang);
        ~Turn();
        Turn(const Turn&) = delete;
        Turn& operator=(const Turn&) = delete;

    private:
        Watch& watch_;
    };

    /// In the worker: an index of Job::checks, or nothing for the timed size.
    void setCheck(std::optional<std::size_t> check);
    /// In the worker: an index of Race::entries, or nothing.
    void setEntry(std::optional<std::size_t> entry);
    /// In the worker: a fault in the guards of these arrays is reported by name.
    void guard(const Arrays& arrays);

    /// In the worker: a crash may from now on be the fault of a program from the cache.
    void noteCachedProgram();

    bool overdue() const;
    bool usedCachedProgram() const;
    Actor actor() const;
    std::optional<std::size_t> entry() const;
    /// The check at which the original itself was running, if it was.
    std::optional<std::size_t> checkOfOriginal() const;
    Message explainHang(const Job& job) const;
    /// `status` is from `waitpid`.
    Message explainCrash(const Job& job, int status) const;

private:
    struct Page;
    Message subject(const Job& job) const;

    Mapping mapping_;
    Page* page_;
};

} // namespace loopscope::runner
