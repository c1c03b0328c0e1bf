#include "poly/isl.h"

#include "ir/processor_time.h"
#include "ir/result.h"

#include <isl/options.h>

#include <ctime>
#include <limits>
#include <stdexcept>

namespace loopscope::poly {
namespace {

/// Some seconds of work; the tuned matmul's legality check takes under a thousandth of it.
constexpr unsigned long operationsAllowed = 60'000'000;
/// An operation takes ever longer as sets grow, so their number alone does not bound the time.
constexpr int secondsAllowed = 10;

struct ThreadContext {
    ThreadContext() { isl_options_set_on_error(isl, ISL_ON_ERROR_CONTINUE); }
    ~ThreadContext() { isl_ctx_free(isl); }

    isl_ctx* isl = isl_ctx_alloc();
    int budgets = 0;
    double deadline = 0; ///< In the thread's processor time, which a busy machine does not use up.
    unsigned answers = 0;
};

ThreadContext& threadContext() {
    thread_local ThreadContext instance;
    return instance;
}

/// Past the deadline, isl's next operation fails as if the last had been spent.
void keepDeadline() {
    constexpr unsigned answersPerLook = 64; // This clock takes a system call.
    ThreadContext& thread = threadContext();
    if (thread.budgets > 0 && ++thread.answers % answersPerLook == 0 && processorSeconds() > thread.deadline)
        isl_ctx_set_max_operations(thread.isl, 1);
}

using BasicSetList = Handle<isl_basic_set_list, isl_basic_set_list_copy, isl_basic_set_list_free>;

} // namespace

isl_ctx* context() {
    return threadContext().isl;
}

Budget::Budget() {
    if (threadContext().budgets++ == 0) {
        isl_ctx_reset_operations(context());
        isl_ctx_set_max_operations(context(), operationsAllowed);
        threadContext().deadline = processorSeconds() + secondsAllowed;
    }
}

Budget::~Budget() {
    if (--threadContext().budgets == 0)
        isl_ctx_set_max_operations(context(), 0);
}

void failFromIsl() {
    const char* said = isl_ctx_last_error_msg(context());
    const std::string reason = said != nullptr ? said : "unknown error";
    isl_ctx_reset_error(context());
    // Later errors can hide the one about the quota, so ask isl to do a little more.
    isl_val_free(isl_val_zero(context()));
    const bool spent = isl_ctx_last_error(context()) == isl_error_quota;
    isl_ctx_reset_error(context());
    if (spent)
        fail(Failure::Kind::Refused, message("it cannot be proven, as the analysis would take too long (more than %1 "
                                             "seconds, or %2 million operations of isl)",
                                             secondsAllowed, operationsAllowed / 1'000'000));
    throw std::logic_error("isl: " + reason);
}

bool truth(isl_bool answer) {
    if (answer == isl_bool_error)
        failFromIsl();
    keepDeadline();
    return answer == isl_bool_true;
}

unsigned count(isl_size answer) {
    if (answer == isl_size_error)
        failFromIsl();
    keepDeadline();
    return static_cast<unsigned>(answer);
}

std::int64_t toInteger(const Val& value) {
    constexpr long limit = std::numeric_limits<long>::max();
    if (!truth(isl_val_is_int(value.get())) || isl_val_cmp_si(value.get(), limit) > 0 ||
        isl_val_cmp_si(value.get(), -limit) < 0)
        fail(Failure::Kind::Input, message("A bound or subscript does not fit in 64 bits."));
    return isl_val_get_num_si(value.get());
}

std::vector<BasicSet> piecesOf(const Set& set) {
    const BasicSetList list(isl_set_get_basic_set_list(set.get()));
    std::vector<BasicSet> pieces(count(isl_basic_set_list_size(list.get())));
    for (int index = 0; index < std::ssize(pieces); ++index)
        pieces[index] = BasicSet(isl_basic_set_list_get_at(list.get(), index));
    return pieces;
}

Set operator&(const Set& a, const Set& b) {
    if (count(isl_set_n_basic_set(a.get())) != 1 || count(isl_set_n_basic_set(b.get())) != 1)
        return Set(isl_set_intersect(a.copy(), b.copy()));
    // isl_set_intersect first compares its operands in normal form and then tests the result for emptiness, which
    // takes far longer than joining the constraints.
    const Set right(isl_set_align_params(b.copy(), isl_set_get_space(a.get())));
    const Set left(isl_set_align_params(a.copy(), isl_set_get_space(right.get())));
    // Whatever may throw comes before the first `copy`, whose reference would be lost.
    const BasicSet first = piecesOf(left)[0];
    const BasicSet second = piecesOf(right)[0];
    return Set(isl_set_from_basic_set(isl_basic_set_intersect(first.copy(), second.copy())));
}

Set operator|(const Set& a, const Set& b) {
    return Set(isl_set_union(a.copy(), b.copy()));
}

Set operator-(const Set& a, const Set& b) {
    return Set(isl_set_subtract(a.copy(), b.copy()));
}

Map operator&(const Map& a, const Map& b) {
    return Map(isl_map_intersect(a.copy(), b.copy()));
}

Map operator|(const Map& a, const Map& b) {
    return Map(isl_map_union(a.copy(), b.copy()));
}

Map operator-(const Map& a, const Map& b) {
    return Map(isl_map_subtract(a.copy(), b.copy()));
}

bool isEmpty(const Set& set) {
    return truth(isl_set_is_empty(set.get()));
}

bool isEmpty(const Map& map) {
    return truth(isl_map_is_empty(map.get()));
}

bool isSubset(const Set& part, const Set& whole) {
    return truth(isl_set_is_subset(part.get(), whole.get()));
}

bool isSubset(const Map& part, const Map& whole) {
    return truth(isl_map_is_subset(part.get(), whole.get()));
}

Set coalesced(const Set& set) {
    return Set(isl_set_coalesce(set.copy()));
}

Map coalesced(const Map& map) {
    return Map(isl_map_coalesce(map.copy()));
}

Map reversed(const Map& map) {
    return Map(isl_map_reverse(map.copy()));
}

Map chained(const Map& a, const Map& b) {
    return Map(isl_map_apply_range(a.copy(), b.copy()));
}

} // namespace loopscope::poly
