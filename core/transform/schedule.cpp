#include "transform/schedule.h"

#include "analysis/legality.h"
#include "ir/opencl_origin.h"
#include "transform/bindings.h"
#include "transform/divisions.h"
#include "transform/editing.h"
#include "transform/marks.h"
#include "transform/trial.h"

#include <algorithm>

namespace loopscope {
namespace {

bool isSame(const Program& a, const Program& b) {
    return a.body == b.body && a.stagings == b.stagings && a.fixedSizes == b.fixedSizes &&
           a.reassociates == b.reassociates && a.layouts == b.layouts && a.storages == b.storages &&
           a.precisions == b.precisions && a.narrowArithmetic == b.narrowArithmetic && a.constants == b.constants &&
           std::ranges::all_of(a.reshaped,
                               [&](const auto& each) { return each.second.extents == b.find(each.first)->extents; });
}

Message explain(const std::string& step, const Violation& violation) {
    if (violation.proven)
        return message("\"%1\" would change the result: %2; %3.", step, violation.clash, violation.consequence);
    return message("\"%1\" cannot be proven to keep the result: %2; %3.", step, violation.clash, violation.consequence);
}

} // namespace

Trial tryStep(const Program& program, const Step& step) {
    std::optional<Violation> violation;
    Result<Program> outcome = attempt([&] {
        const poly::Budget budget;
        Program next = program;
        next.note = {};
        next.steps.push_back(step.text());
        step.description->reshape(next, step.arguments);
        if (isSame(next, program)) {
            next.note = message("\"%1\" changes nothing.", step.text());
            return next;
        }
        simplifyDivisions(next);
        checkMarks(next);
        checkBindings(next);
        // Once a program is wrong, there is no result left for later steps to keep.
        violation = next.forced ? std::nullopt : findViolation(next);
        if (!violation && step.forced && !next.forced)
            next.note = message("This step keeps the result, so it needed no force.");
        if (violation && step.forced) {
            next.forced = true;
            next.note = explain(Step{step.description, step.arguments}.text(), *violation);
        }
        return next;
    });
    if (outcome && (!violation || step.forced))
        return {std::move(outcome)};

    Failure failure = outcome ? Failure{.kind = Failure::Kind::Refused,
                                        .message = explain(step.text(), *violation),
                                        .array = violation->array}
                              : outcome.failure();
    if (!outcome && failure.kind == Failure::Kind::Refused)
        failure.message = message("\"%1\" is refused: %2.", step.text(), failure.message);
    failure.step = step.text();
    failure.location = step.location;
    return {std::move(failure), violation};
}

Result<Program> applyStep(const Program& program, const Step& step, Repairs repairs) {
    if (const auto lifted = attempt([&] {
            requireLifted(*program.kernel, message("Steps need loops."), Failure::Kind::Refused);
            return true;
        });
        !lifted) {
        Failure failure = lifted.failure();
        failure.step = step.text();
        failure.location = step.location;
        return failure;
    }
    Trial trial = tryStep(program, step);
    if (trial.outcome || repairs == Repairs::Skip || trial.outcome.failure().kind != Failure::Kind::Refused)
        return std::move(trial.outcome);
    Failure failure = trial.outcome.failure();
    std::vector<std::string> texts;
    for (const Step& each : findRepair(program, step, trial))
        texts.push_back(each.text());
    failure.repair = joined(texts, "; ");
    return failure;
}

Result<Program> applySteps(Program program, const std::vector<Step>& steps, Repairs repairs) {
    for (const Step& step : steps) {
        Result<Program> next = applyStep(program, step, repairs);
        if (!next)
            return next;
        program = *std::move(next);
    }
    return program;
}

} // namespace loopscope
