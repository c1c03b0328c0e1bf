#include "runner/supply.h"

#include "runner/cpu_build.h"
#include "runner/glsl_compiler.h"
#include "runner/original.h"
#include "runner/protocol.h"

#include <algorithm>
#include <sys/mman.h>

namespace loopscope::runner {
namespace {

/// Longer than the other runner lets a compiler or the original take.
constexpr double longestWaitSeconds = 1800;
constexpr double glslSeconds = 300;

Bytes bytesOf(const Descriptor& file) {
    const Mapping mapping(sizeOfFile(file.get()), PROT_READ, MAP_PRIVATE, file.get());
    return {mapping.data(), mapping.data() + mapping.size()};
}

const Problem& problemAt(const Job& job, const OutputNeed& need) {
    if (need.placement == Placement::Aligned && need.sizes == job.timed.sizes)
        return job.timed;
    const auto found = std::ranges::find(job.checks, need.sizes, &Problem::sizes);
    if (found == job.checks.end())
        fail(Failure::Kind::Device, message("The runner asks for results at sizes that are not in the job."));
    return *found;
}

Supply supplyOf(const KernelNeed& need, const Job& job, Worker& worker) {
    const CpuBuild built = buildCpuKernel(job, need, worker);
    return {.bytes = bytesOf(built.object), .code = built.code};
}

Supply supplyOf(const OriginalNeed& need, const Job& job, Worker& worker) {
    return {.bytes = bytesOf(buildOriginal(job, need.version, job.compiler, worker))};
}

Supply supplyOf(const OutputNeed& need, const Job& job, Worker& worker) {
    const Trial trial(job, problemAt(job, need), need.data, need.placement);
    Supply supply;
    Original(job, worker, need.version).run(trial, need.direction, [&](const Arrays& arrays, double seconds) {
        supply.seconds = seconds;
        for (const Array& array : arrays)
            if (array.argument->written)
                supply.bytes.insert(supply.bytes.end(), array.data, array.data + array.bytes);
    });
    return supply;
}

Supply supplyOf(const ShadersNeed&, const Job& job, Worker& worker) {
    const Watch::Turn turn(worker.watch, Actor::Compiler, glslSeconds);
    return {.shaders = compileGlsl(job.source, job.plan)};
}

} // namespace

Supply askClient(Need need, Actor actor, Worker& worker) {
    const Watch::Turn turn(worker.watch, actor, longestWaitSeconds);
    need.entry = worker.watch.entry().value_or(0);
    sendReply(worker.replies, need);
    FrameReader answers(worker.replies);
    std::optional<Request> answer;
    while (!answer && answers.fill())
        answer = answers.nextRequest();
    Supply supply = std::get<Supply>(std::move(answer).value());
    if (supply.failure)
        fail(*supply.failure);
    return supply;
}

Supply fill(const Order& order, Worker& worker) {
    return std::visit([&](const auto& need) { return supplyOf(need, order.job, worker); }, order.need.what);
}

} // namespace loopscope::runner
