#include "runner/protocol.h"

#include "runner/cbor_reader.h"
#include "runner/posix.h"

#include <algorithm>
#include <mutex>
#include <nlohmann/json.hpp>
#include <sstream>
#include <unistd.h>

namespace loopscope::runner {
namespace {

using Json = nlohmann::json;

// A structure travels as the array of the fields that are listed here, so that one list serves both directions.
// clang-format off
auto fieldsOf(ListDevices& x) { return std::tie(x.backend); }
auto fieldsOf(Cancel&) { return std::tie(); }
auto fieldsOf(Pulse&) { return std::tie(); }
auto fieldsOf(KernelNeed& x) { return std::tie(x.rounding, x.tiles); }
auto fieldsOf(OriginalNeed& x) { return std::tie(x.version); }
auto fieldsOf(OutputNeed& x) { return std::tie(x.version, x.sizes, x.data, x.placement, x.direction); }
auto fieldsOf(ShadersNeed&) { return std::tie(); }
auto fieldsOf(Need& x) { return std::tie(x.what, x.entry); }
auto fieldsOf(Order& x) { return std::tie(x.job, x.need); }
auto fieldsOf(Supply& x) { return std::tie(x.bytes, x.code, x.seconds, x.shaders, x.failure); }
auto fieldsOf(Pacing& x) { return std::tie(x.coldCaches, x.coolDownSeconds, x.sustainSeconds); }
auto fieldsOf(Trend& x) { return std::tie(x.burst, x.sustained, x.drifts); }
auto fieldsOf(CacheLevel& x) { return std::tie(x.name, x.bytes, x.ways, x.lineBytes); }
auto fieldsOf(Host& x) {
    return std::tie(x.architecture, x.level, x.emulated, x.cores, x.memoryBytes, x.caches, x.instructionCacheBytes,
                    x.compilesC, x.compilesGlsl);
}
auto fieldsOf(ExprNode& x) { return std::tie(x.op, x.type, x.operands, x.text, x.value, x.lanes); }
auto fieldsOf(Launch::Parameter& x) { return std::tie(x.kind, x.name, x.type, x.read, x.written, x.localBytes); }
auto fieldsOf(Launch::ItemStride& x) { return std::tie(x.array, x.written, x.bytes); }
auto fieldsOf(Launch::Dispatch& x) {
    return std::tie(x.kernel, x.groups, x.groupSize, x.converts, x.parameters, x.localBytes, x.trafficBytes, x.strides);
}
auto fieldsOf(Launch::HostLoop& x) { return std::tie(x.counter, x.begin, x.end, x.step); }
auto fieldsOf(Launch& x) { return std::tie(x.dispatch, x.loop, x.body); }
auto fieldsOf(ScratchBuffer& x) { return std::tie(x.name, x.type, x.elements); }
auto fieldsOf(ScratchImage& x) { return std::tie(x.name, x.type, x.width, x.height); }
auto fieldsOf(LaunchPlan& x) { return std::tie(x.scratch, x.images, x.launches, x.counterType, x.needs); }
auto fieldsOf(Baseline& x) { return std::tie(x.source, x.plan, x.compilerFlags); }
auto fieldsOf(Argument& x) {
    return std::tie(x.name, x.role, x.type, x.extents, x.written, x.storedAs, x.positive, x.value, x.contents, x.isTable);
}
auto fieldsOf(Interval& x) { return std::tie(x.low, x.high); }
auto fieldsOf(Problem& x) { return std::tie(x.sizes, x.ranges, x.costly); }
auto fieldsOf(Tensor& x) { return std::tie(x.array, x.offset, x.extents, x.strides); }
auto fieldsOf(EpilogueStage& x) { return std::tie(x.kind, x.scalar, x.tensor); }
auto fieldsOf(LibraryOperation::Operand& x) { return std::tie(x.cells, x.zeroPoint, x.sliceStride); }
auto fieldsOf(LibraryOperation::Window& x) { return std::tie(x.stride, x.dilation, x.paddingBefore, x.paddingAfter); }
auto fieldsOf(LibraryOperation& x) {
    return std::tie(x.kind, x.source, x.weights, x.result, x.slices, x.windows, x.epilogue, x.constantWeights, x.isaCap);
}
auto fieldsOf(Job& x) {
    return std::tie(x.goal, x.device, x.arguments, x.referenceSource, x.source, x.plan, x.compilerFlags, x.threads,
                    x.checks, x.timed, x.reassociates, x.precisions, x.narrowArithmetic, x.callsInexactMath,
                    x.needsTameData, x.budgetSeconds, x.patienceSeconds, x.library, x.wantsSnapshots, x.wantsTimeline,
                    x.wantsStartUp, x.wantsMachineCode, x.baseline, x.roundedSource, x.products, x.productOperations,
                    x.whyNoLibrary, x.compiler, x.team, x.brief, x.abandonSeconds, x.pacing, x.help, x.shaders);
}
auto fieldsOf(Race& x) { return std::tie(x.entries); }
auto fieldsOf(BlockProduct& x) {
    return std::tie(x.instructions, x.rowType, x.columnType, x.rowRegisters, x.columnRegisters);
}
auto fieldsOf(DotSupport& x) { return std::tie(x.avx512Vnni, x.avx512Bf16, x.avxVnni); }
auto fieldsOf(ProductUse& x) { return std::tie(x.product, x.ran, x.whyNot); }
auto fieldsOf(PeakShare& x) { return std::tie(x.operations, x.hertz, x.perCycle, x.peakPerCycle); }
auto fieldsOf(Packing& x) { return std::tie(x.timing, x.originalSeconds, x.callsToBreakEven, x.callsToFade); }
auto fieldsOf(DeviceLimits& x) {
    return std::tie(x.groupSize, x.groupExtents, x.groupCounts, x.localBytes, x.bufferBytes, x.memoryBytes,
                    x.buffersPerDispatch, x.imageWidth, x.imageHeight, x.features);
}
auto fieldsOf(Device& x) {
    return std::tie(x.id, x.name, x.kind, x.driver, x.software, x.computeUnits, x.vectorBytes, x.emulated, x.limits,
                    x.dots, x.host);
}
auto fieldsOf(Timing& x) { return std::tie(x.median, x.min, x.spread, x.runs, x.steady, x.trend); }
auto fieldsOf(Instruction& x) { return std::tie(x.address, x.bytes, x.text, x.line, x.spills); }
auto fieldsOf(MachineCode& x) { return std::tie(x.instructions, x.spills, x.listing); }
auto fieldsOf(CodeSize& x) {
    return std::tie(x.sourceBytes, x.binaryBytes, x.buildSeconds, x.spirvWords, x.machine, x.cached);
}
auto fieldsOf(Stride& x) { return std::tie(x.array, x.written, x.bytes); }
auto fieldsOf(DispatchTime& x) {
    return std::tie(x.name, x.seconds, x.calls, x.bytes, x.converts, x.trafficBytes, x.groups, x.groupSize, x.strides,
                    x.localBytes, x.privateBytes, x.registers, x.spread);
}
auto fieldsOf(StageTimes& x) { return std::tie(x.build, x.allocation, x.upload, x.conversion, x.kernel, x.download); }
auto fieldsOf(StartUp& x) { return std::tie(x.cold, x.cached, x.cacheBytes); }
auto fieldsOf(Timeline::Event& x) { return std::tie(x.kind, x.name, x.start, x.seconds); }
auto fieldsOf(Timeline& x) { return std::tie(x.events, x.omitted, x.profiled, x.unprofiled); }
auto fieldsOf(PrecisionError& x) { return std::tie(x.array, x.largest, x.rootMeanSquare, x.magnitude); }
auto fieldsOf(LibraryTime& x) {
    return std::tie(x.implementation, x.timing, x.operation, x.usesAmx, x.whyNoAmx, x.reordering, x.isaCap);
}
auto fieldsOf(Measurement& x) {
    return std::tie(x.device, x.sizes, x.threads, x.verified, x.mismatch, x.emulated, x.standard, x.timing,
                    x.conversionSeconds, x.flops, x.code, x.dispatches, x.stages, x.startUp, x.timeline, x.errors,
                    x.library, x.whyNoLibrary, x.products, x.peak, x.packing, x.notes, x.pacing);
}
auto fieldsOf(Snapshot& x) { return std::tie(x.name, x.type, x.shape, x.before, x.after); }
auto fieldsOf(Report& x) { return std::tie(x.measurement, x.snapshots, x.originalSeconds); }
auto fieldsOf(Message& x) { return std::tie(x.id, x.verbatim, x.arguments); }
auto fieldsOf(Failure& x) { return std::tie(x.kind, x.message, x.array, x.detail, x.cause); }
// clang-format on

template <class T>
concept Plain = std::is_arithmetic_v<T> || std::is_enum_v<T> || std::same_as<T, std::string>;
template <class T>
concept Optional = requires(T x) { x.has_value(); };
template <class T>
concept Map = requires { typename T::mapped_type; };
template <class T>
concept Choice = requires(T x) { x.valueless_by_exception(); };

/// A message's id is a pointer that never dangles, so the ids that arrive are kept. There are only so many.
const char* lastingId(const std::string& id) {
    static std::mutex mutex;
    static std::set<std::string> ids;
    const std::scoped_lock lock(mutex);
    return ids.insert(id).first->c_str();
}

template <class T>
Json pack(const T& x) {
    if constexpr (Plain<T>) {
        return x;
    } else if constexpr (std::same_as<T, Bytes>) {
        return Json::binary(x);
    } else if constexpr (std::same_as<T, const char*>) {
        return x == nullptr ? Json() : Json(x);
    } else if constexpr (Optional<T> || std::same_as<T, Expr>) {
        return x ? pack(*x) : Json();
    } else if constexpr (Choice<T>) {
        return Json::array({x.index(), std::visit([](const auto& held) { return pack(held); }, x)});
    } else if constexpr (Map<T>) {
        Json entries = Json::object();
        for (const auto& [key, value] : x)
            entries[key] = pack(value);
        return entries;
    } else {
        Json items = Json::array();
        if constexpr (std::ranges::range<T>) {
            for (const auto& item : x)
                items.push_back(pack(item));
        } else {
            std::apply([&](const auto&... field) { (items.push_back(pack(field)), ...); }, fieldsOf(const_cast<T&>(x)));
        }
        return items;
    }
}

/// Counts up to the first value that the compiler has no name for, and so spells as a cast: "Value = (Phase)7".
template <auto Value>
consteval int enumeratorsFrom() {
    constexpr std::string_view signature = __PRETTY_FUNCTION__;
    if constexpr (signature.find("Value = (") != std::string_view::npos)
        return 0;
    else
        return 1 + enumeratorsFrom<static_cast<decltype(Value)>(static_cast<int>(Value) + 1)>();
}
static_assert(enumeratorsFrom<Job::Goal{}>() > static_cast<int>(Job::Goal::Build));

/// At least that of its text. An id may name an argument twice, and so double the text at each level.
double lengthOf(const Message& words) {
    if (words.id == nullptr)
        return static_cast<double>(words.verbatim.size());
    std::vector<double> lengths(words.arguments.size());
    std::ranges::transform(words.arguments, lengths.begin(), lengthOf);
    double length = 0;
    for (const char* at = words.id; *at != '\0'; ++at) {
        const auto index = static_cast<std::size_t>(at[1] - '1');
        length += 1 + (*at == '%' && index < lengths.size() ? lengths[index] : 0);
    }
    return length;
}

/// What the receiver relies on, beyond the types of the fields.
bool isSound(const auto&) {
    return true;
}
bool isSound(const CacheLevel& x) {
    return x.bytes > 0 && x.lineBytes > 0 && x.ways >= 0;
}
bool isSound(const ExprNode& x) {
    return std::ranges::count(x.operands, Expr()) == 0;
}

/// The reverse of `pack`, for bytes that may be anything.
class Unpacker {
public:
    explicit Unpacker(std::string_view body)
        : cbor_(body), room_(spareBytes + mostGrowth * static_cast<double>(body.size())) {}

    template <class T>
    T whole() {
        T x;
        unpack(x);
        requireIntact(cbor_.atEnd());
        return x;
    }

private:
    static constexpr int deepest = 2000;
    /// A few bytes can stand for a large structure, but no real frame is made of those alone.
    static constexpr double spareBytes = 16 << 20;
    static constexpr double mostGrowth = 16;

    void spend(double bytes) {
        room_ -= bytes;
        requireIntact(room_ >= 0);
    }

    template <class T>
    T next() {
        spend(sizeof(T));
        T x{};
        unpack(x);
        return x;
    }

    template <class T>
    void unpack(T& x) {
        if constexpr (std::same_as<T, bool>) {
            x = cbor_.flag();
        } else if constexpr (std::integral<T>) {
            x = cbor_.integer<T>();
        } else if constexpr (std::floating_point<T>) {
            x = cbor_.real();
        } else if constexpr (std::is_enum_v<T>) {
            const int index = cbor_.integer<int>();
            requireIntact(index >= 0 && index < enumeratorsFrom<T{}>());
            x = static_cast<T>(index);
        } else if constexpr (std::same_as<T, std::string>) {
            x = cbor_.text();
        } else if constexpr (std::same_as<T, Bytes>) {
            const std::string_view bytes = cbor_.bytes();
            const auto* first = reinterpret_cast<const std::uint8_t*>(bytes.data());
            x.assign(first, first + bytes.size());
        } else if constexpr (std::same_as<T, const char*>) {
            x = cbor_.takeNull() ? nullptr : lastingId(std::string(cbor_.text()));
        } else if constexpr (Optional<T> || std::same_as<T, Expr>) {
            if (!cbor_.takeNull())
                x = next<std::remove_cvref_t<decltype(*x)>>();
        } else {
            requireIntact(++depth_ <= deepest);
            unpackParts(x);
            --depth_;
        }
    }

    template <class T>
    void unpackParts(T& x) {
        if constexpr (Choice<T>) {
            requireIntact(cbor_.arrayLength() == 2);
            unpackChoice(cbor_.integer<std::size_t>(), x);
        } else if constexpr (Map<T>) {
            for (std::size_t left = cbor_.mapLength(); left > 0; --left) {
                auto key = next<std::string>();
                x.emplace(std::move(key), next<typename T::mapped_type>());
            }
        } else if constexpr (requires { x.clear(); }) {
            x.clear();
            for (std::size_t left = cbor_.arrayLength(); left > 0; --left)
                x.insert(x.end(), next<typename T::value_type>());
        } else if constexpr (std::ranges::range<T>) {
            unpackEach(x);
        } else {
            unpackFields(x);
        }
    }

    template <std::size_t Index = 0, class Variant>
    void unpackChoice(std::size_t index, Variant& x) {
        if constexpr (Index == std::variant_size_v<Variant>)
            requireIntact(false);
        else if (index == Index)
            unpack(x.template emplace<Index>());
        else
            unpackChoice<Index + 1>(index, x);
    }

    template <class Tuple>
    void unpackEach(Tuple& parts) {
        requireIntact(cbor_.arrayLength() == std::tuple_size_v<Tuple>);
        std::apply([&](auto&... part) { (unpack(part), ...); }, parts);
    }

    template <class T>
    void unpackFields(T& x) {
        auto fields = fieldsOf(x);
        unpackEach(fields);
        requireIntact(isSound(x));
    }

    void unpackFields(Message& x) {
        const bool isArgument = std::exchange(inMessage_, true);
        unpackFields<Message>(x);
        inMessage_ = isArgument;
        if (!isArgument)
            spend(lengthOf(x));
    }

    CborReader cbor_;
    double room_;
    int depth_ = 0;
    bool inMessage_ = false;
};

Bytes framed(const Json& content) {
    Bytes body = Json::to_cbor(content);
    const std::string header =
        "loopscope " + std::to_string(protocolVersion) + " " + std::to_string(body.size()) + "\n";
    body.insert(body.begin(), header.begin(), header.end());
    return body;
}

} // namespace

Bytes frameOf(const Request& request) {
    return framed(pack(request));
}

bool sendRequest(int descriptor, const Request& request) {
    return writeAll(descriptor, frameOf(request));
}

bool sendReply(int descriptor, const Reply& reply) {
    return writeAll(descriptor, framed(pack(reply)));
}

bool FrameReader::fill() {
    std::array<char, 1 << 16> chunk;
    const ssize_t count = read(descriptor_, chunk.data(), chunk.size());
    if (count > 0)
        buffer_.append(chunk.data(), count);
    return count > 0 || (count < 0 && errno == EINTR);
}

template <class Content>
std::optional<Content> FrameReader::next() {
    constexpr std::size_t longestHeader = 80;
    const std::size_t lineEnd = std::string_view(buffer_).substr(0, longestHeader).find('\n');
    if (lineEnd == std::string::npos && buffer_.size() < longestHeader)
        return {};
    const auto failLink = [](Message why) {
        fail({.kind = Failure::Kind::Device, .message = std::move(why), .cause = Failure::Cause::Link});
    };
    std::istringstream header(buffer_.substr(0, std::min(lineEnd, longestHeader)));
    std::string word;
    int version = 0;
    std::size_t length = 0;
    if (!(header >> word >> version >> length) || word != "loopscope" || lineEnd == std::string::npos)
        failLink(message("The runner's stream holds unexpected text: %1", printable(header.str())));
    if (version != protocolVersion)
        failLink(message("Versions %1 and %2 of the runner's protocol do not match. Install Loopscope and "
                         "loopscope-runner from the same build.",
                         version, protocolVersion));
    if (length > mostBytes_)
        failLink(message("The runner announces a reply of %1, but this request needs at most %2.",
                         bytesText(static_cast<double>(length)), bytesText(static_cast<double>(mostBytes_))));
    if (buffer_.size() - lineEnd - 1 < length)
        return {};
    auto content = Unpacker(std::string_view(buffer_).substr(lineEnd + 1, length)).whole<Content>();
    buffer_ = buffer_.substr(lineEnd + 1 + length);
    return content;
}

std::optional<Request> FrameReader::nextRequest() {
    return next<Request>();
}

std::optional<Reply> FrameReader::nextReply() {
    return next<Reply>();
}

} // namespace loopscope::runner
