// Both directions of the runner's protocol. Frames are only decoded and encoded.
#include "runner/protocol.h"

#include "cache/hierarchy.h"
#include "fuzz/parsers.h"
#include "ir/index.h"
#include "runner/posix.h"

#include <limits>
#include <unistd.h>

namespace loopscope::fuzz {
namespace {

using namespace runner;

std::string encoded(const Request& request) {
    const Bytes frame = frameOf(request);
    return {frame.begin(), frame.end()};
}

std::string encoded(const Reply& reply) {
    const Descriptor file = memoryFile();
    sendReply(file.get(), reply);
    return contentsOf("/proc/self/fd/" + std::to_string(file.get()));
}

template <class Content>
Result<std::vector<Content>> decoded(const std::string& stream) {
    const Descriptor file = memoryFile(asBytes(stream));
    lseek(file.get(), 0, SEEK_SET);
    FrameReader reader(file.get());
    const auto next = [&] {
        if constexpr (std::same_as<Content, Request>)
            return reader.nextRequest();
        else
            return reader.nextReply();
    };
    return attempt([&] {
        std::vector<Content> contents;
        while (reader.fill())
            while (std::optional<Content> content = next())
                contents.push_back(std::move(*content));
        return contents;
    });
}

void requireUsable(const Request& request) {
    if (const Job* job = std::get_if<Job>(&request))
        for (const Argument& argument : job->arguments)
            require(argument.type >= Type::I8 && argument.type <= Type::Index, "an argument has a type");
}

void requireUsable(const Reply& reply) {
    if (const Phase* phase = std::get_if<Phase>(&reply))
        require(*phase >= Phase::Building && *phase <= Phase::Cooling, "a phase is a known one");
    if (const Failure* failure = std::get_if<Failure>(&reply))
        require(failure->text().size() < 64 << 20, "a failure can be shown");
    if (const auto* devices = std::get_if<std::vector<Device>>(&reply))
        for (const Device& device : *devices)
            for (const CacheLevel& cache : device.host.caches)
                require(setsOf(cache) > 0, "a cache has sets");
    if (const Report* report = std::get_if<Report>(&reply))
        for (const Snapshot& snapshot : report->snapshots)
            require(bytesOf(snapshot.type) > 0, "a snapshot has a type");
}

/// Nearly every change of a frame spoils its length, so an input without a first line gets the right one.
template <class Content>
bool readFrames(const std::string& input) {
    const std::string header = "loopscope " + std::to_string(protocolVersion) + " " + std::to_string(input.size());
    const auto contents = decoded<Content>(input.starts_with('l') ? input : header + "\n" + input);
    if (!isAccepted(contents))
        return false;
    for (const Content& content : *contents) {
        requireUsable(content);
        const std::string frame = encoded(content);
        const auto again = decoded<Content>(frame);
        require(again && again->size() == 1 && encoded(again->front()) == frame, "a frame reads back");
    }
    return !contents->empty();
}

/// The body of each, and a stream of the first two.
template <class Content>
Texts seedsOf(const std::vector<Content>& contents) {
    Texts seeds{encoded(contents.at(0)) + encoded(contents.at(1))};
    for (const Content& content : contents)
        seeds.push_back(encoded(content).substr(encoded(content).find('\n') + 1));
    return seeds;
}

Failure someFailure() {
    return {.kind = Failure::Kind::Device, .message = message("%1 %2", message("Canceled."), 7), .detail = "log"};
}

Supply someSupply() {
    return {.bytes = {1, 2}, .seconds = 0.1, .shaders = {{"main", {0x07230203}}}, .failure = someFailure()};
}

Texts requestSeeds() {
    const Expr n = named("n");
    const Launch dispatch{.dispatch = Launch::Dispatch{.kernel = "k",
                                                       .groups = {quotient(n + 7, 8), n, n},
                                                       .parameters = {{.name = "n"}},
                                                       .strides = {{"A", true, n}}}};
    const LaunchPlan plan{.scratch = {{"T", Type::F32, n}},
                          .images = {{"I", Type::F16, n, n}},
                          .launches = {{.loop = Launch::HostLoop{"t", integer(-1), n}, .body = {dispatch}}},
                          .needs = {Feature::Images}};
    const Job job{.arguments = {{.name = "A", .extents = {n}, .value = 0.5, .contents = Bytes{1, 2, 3, 4}}},
                  .source = "text",
                  .plan = plan,
                  .products = {{}},
                  .checks = {{{{"n", 7}}, {{"A", {-1, 1}}}}},
                  .precisions = {{"A", Type::BF16}},
                  .library = LibraryOperation{.windows = {{}}, .epilogue = {{.tensor = Tensor{"A", 0, {2}, {1}}}}},
                  .baseline = Baseline{.compilerFlags = {"-O1"}}};
    return seedsOf<Request>({ListDevices{"cpu"}, Cancel{}, job, Race{{Job{}, someFailure()}},
                             Order{{}, {OutputNeed{.sizes = {{"n", 3}}}}}, someSupply()});
}

Texts replySeeds() {
    const Device device{.id = "cpu",
                        .limits = {.groupSize = 256, .features = std::set{Feature::Double}},
                        .host = {.caches = {{"L1", 32768, 8}}}};
    const Timing timing{.median = 1e-3, .runs = 9, .trend = Trend{}};
    const Report report{.measurement = {.device = device,
                                        .sizes = {{"n", 7}},
                                        .timing = timing,
                                        .code = {.machine = MachineCode{.listing = {{.text = "ret"}}}},
                                        .dispatches = {{.strides = {{"A", false, -4}}}},
                                        .stages = StageTimes{},
                                        .startUp = StartUp{},
                                        .timeline = Timeline{.events = {{}}},
                                        .errors = {{"A", std::numeric_limits<double>::infinity()}},
                                        .library = LibraryTime{},
                                        .products = {{}},
                                        .peak = PeakShare{},
                                        .packing = Packing{},
                                        .notes = {message("Canceled.")}},
                        .snapshots = {{"A", Type::I8, {2}, {1, 2}, Bytes{3, 4}}}};
    return seedsOf<Reply>({Phase::Timing, Pulse{}, std::vector{device}, report, someFailure(),
                           std::vector<Outcome>{Report{}, someFailure()}, Need{KernelNeed{}}, Need{OutputNeed{}, 1},
                           someSupply()});
}

} // namespace

std::vector<Parser> protocolParsers() {
    return {{"request", readFrames<Request>, requestSeeds}, {"reply", readFrames<Reply>, replySeeds}};
}

} // namespace loopscope::fuzz
