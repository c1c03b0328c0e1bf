// Reads and writes the text of a profile: lines of `key = value`, and comments after `#`.
#include "device/device_profile.h"

#include "device/bench.h"
#include "device/compute_api.h"

#include "device/limits.h"
#include "ir/plain_text.h"

#include <algorithm>
#include <charconv>
#include <filesystem>
#include <fmt/format.h>
#include <fmt/ranges.h>

namespace loopscope {
namespace {

constexpr std::int64_t formatVersion = 1;

template <class T>
using Word = std::pair<std::string_view, T>;

constexpr std::array<Word<Feature>, 6> featureWords{{{"fp64", Feature::Double},
                                                     {"fp16", Feature::HalfArithmetic},
                                                     {"images", Feature::Images},
                                                     {"int64", Feature::Integer64},
                                                     {"storage8", Feature::Storage8},
                                                     {"storage16", Feature::Storage16}}};
constexpr std::array<Word<bool>, 4> truthWords{{{"yes", true}, {"no", false}, {"true", true}, {"false", false}}};
constexpr std::array<Word<bool>, 2> storageWords{{{"buffer", false}, {"image", true}}};

template <class T, std::size_t Count>
std::string wordFor(T value, const std::array<Word<T>, Count>& words) {
    return std::string(std::ranges::find(words, value, &Word<T>::second)->first);
}

std::vector<std::string> split(std::string_view text, std::string_view separators) {
    std::vector<std::string> parts(1);
    for (const char each : text) {
        if (separators.find(each) != std::string_view::npos)
            parts.emplace_back();
        else
            parts.back() += each;
    }
    return parts;
}

/// One `key = value`.
struct Entry {
    std::string key;
    std::string value;
    std::size_t valueAt = 0; ///< In its line.

    /// Nothing for a blank line or a comment; an empty key for any other line without `=`.
    static std::optional<Entry> from(const std::string& line) {
        // A name or an address may hold a `#`, so a comment starts only after a blank.
        const std::string key = keyOf(line);
        std::size_t end = line.find('#');
        while (end != std::string::npos && end > 0 && std::isblank(static_cast<unsigned char>(line[end - 1])) == 0 &&
               isFreeText(key))
            end = line.find('#', end + 1);
        const std::string content = line.substr(0, end);
        const std::size_t equals = content.find('=');
        if (trimmed(content).empty())
            return std::nullopt;
        if (equals == std::string::npos)
            return Entry{};
        return Entry{key, trimmed(content.substr(equals + 1)),
                     std::min(content.find_first_not_of(" \t", equals + 1), content.size())};
    }

    [[noreturn]] void reject(const Message& expected) const {
        fail(Failure::Kind::Input, message("%1 is '%2', but must be %3.", key, value, expected));
    }

    std::string text() const {
        const bool quoted = value.size() > 1 && value.starts_with('"') && value.ends_with('"');
        return quoted ? value.substr(1, value.size() - 2) : value;
    }

    std::int64_t count() const { return counts<1>()[0]; }

    template <std::size_t Count>
    std::array<std::int64_t, Count> counts() const {
        std::vector<std::string> parts = split(lowerCase(value), ", \tx");
        std::erase(parts, "");
        std::array<std::int64_t, Count> numbers{};
        for (std::size_t at = 0; at < Count && parts.size() == Count; ++at)
            if (const char* end = parts[at].data() + parts[at].size();
                std::from_chars(parts[at].data(), end, numbers.at(at)).ptr != end)
                numbers.at(at) = 0;
        if (std::ranges::min(numbers) < 1)
            reject(Count == 1 ? message("a whole number above 0")
                              : message("%1 whole numbers above 0, with commas between them", Count));
        return numbers;
    }

    std::int64_t bytes() const {
        const std::optional<std::int64_t> number = parseBytes(value);
        if (!number)
            reject(message("a whole number of bytes above 0, such as 4096, 32K or 1.5G"));
        return *number;
    }

    template <class Words>
    auto oneOf(const Words& words) const {
        std::vector<std::string_view> all;
        for (const auto& [word, meaning] : words) {
            if (word == lowerCase(text()))
                return meaning;
            all.push_back(word);
        }
        reject(message("one of: %1", fmt::to_string(fmt::join(all, ", "))));
    }

    Device::Kind api() const {
        std::vector<std::pair<std::string, Device::Kind>> words;
        for (const Device::Kind kind : deviceKinds())
            words.emplace_back(apiName(kind), kind);
        return oneOf(words);
    }

    std::set<Feature> features() const {
        std::set<Feature> found;
        for (const std::string& word : split(lowerCase(value), ", \t"))
            if (!word.empty() && word != "none")
                found.insert(Entry{key, word}.oneOf(featureWords));
        return found;
    }

private:
    static bool isFreeText(const std::string& key) { return key == "name" || key == "source"; }

    static std::string keyOf(const std::string& line) {
        std::string key = lowerCase(trimmed(line.substr(0, line.find('='))));
        std::ranges::replace_if(key, [](char each) { return each == '-' || each == ' '; }, '_');
        return key;
    }
};

using Reader = void (*)(DeviceProfile&, const Entry&);

void readVersion(DeviceProfile&, const Entry& entry) {
    if (entry.count() > formatVersion)
        fail(Failure::Kind::Input,
             message("The profile has version %1, but this Loopscope reads only up to version %2.", entry.count(),
                     formatVersion));
}

void readVectorBytes(DeviceProfile& profile, const Entry& entry) {
    if (entry.bytes() != 16 && entry.bytes() != 32 && entry.bytes() != 64)
        entry.reject(message("16, 32 or 64"));
    profile.vectorBytes = static_cast<int>(entry.bytes());
}

const std::vector<Word<Reader>>& readers() {
    using P = DeviceProfile&;
    using E = const Entry&;
    static const std::vector<Word<Reader>> all{
        {"version", readVersion},
        {"name", [](P p, E e) { p.name = e.text(); }},
        {"api", [](P p, E e) { p.kind = e.api(); }},
        {"source", [](P p, E e) { p.source = e.text(); }},
        {"fictional", [](P p, E e) { p.fictional = e.oneOf(truthWords); }},
        {"vector_bytes", readVectorBytes},
        {"group_size", [](P p, E e) { p.limits.groupSize = e.count(); }},
        {"group_extents", [](P p, E e) { p.limits.groupExtents = e.counts<3>(); }},
        {"group_counts", [](P p, E e) { p.limits.groupCounts = e.counts<3>(); }},
        {"local_memory", [](P p, E e) { p.limits.localBytes = e.bytes(); }},
        {"buffer_range", [](P p, E e) { p.limits.bufferBytes = e.bytes(); }},
        {"memory", [](P p, E e) { p.limits.memoryBytes = e.bytes(); }},
        {"buffers_per_dispatch", [](P p, E e) { p.limits.buffersPerDispatch = e.count(); }},
        {"image_size",
         [](P p, E e) { std::tie(p.limits.imageWidth, p.limits.imageHeight) = std::tuple_cat(e.counts<2>()); }},
        {"features", [](P p, E e) { p.limits.features = e.features(); }},
        {"caches", [](P p, E e) { p.caches = *parseCaches(e.value); }},
        {"instruction_cache", [](P p, E e) { p.instructionCacheBytes = e.bytes(); }},
        {"storage", [](P p, E e) { p.prefersImages = e.oneOf(storageWords); }},
        {"budget_source_bytes", [](P p, E e) { p.budget[SizeMeasure::SourceBytes] = e.bytes(); }},
        {"budget_spirv_words", [](P p, E e) { p.budget[SizeMeasure::SpirvWords] = e.count(); }},
        {"budget_binary_bytes", [](P p, E e) { p.budget[SizeMeasure::BinaryBytes] = e.bytes(); }},
        {"largest_built", [](P p, E e) { p.largestBuilt = e.bytes(); }},
        {"smallest_failed", [](P p, E e) { p.smallestFailed = e.bytes(); }},
    };
    return all;
}

void read(DeviceProfile& profile, const Entry& entry) {
    std::vector<std::string_view> keys;
    for (const auto& [key, reader] : readers()) {
        if (key == entry.key && entry.value.empty())
            fail(Failure::Kind::Input, message("%1 has no value. Give one, or remove the line.", entry.key));
        if (key == entry.key)
            return reader(profile, entry);
        keys.push_back(key);
    }
    fail(Failure::Kind::Input,
         message("A profile has no key %1. Its keys are: %2.", entry.key, fmt::to_string(fmt::join(keys, ", "))));
}

/// "32K", and never rounded.
std::string shortBytes(std::int64_t bytes) {
    std::string unit;
    for (const char next : {'K', 'M', 'G'}) {
        if (bytes % 1024 != 0)
            break;
        bytes /= 1024;
        unit = next;
    }
    return std::to_string(bytes) + unit;
}

/// A driver's words, made fit to stand as one value.
std::string asValue(std::string text) {
    std::ranges::replace_if(text, [](unsigned char each) { return each < ' ' || each == '#'; }, ' ');
    return trimmed(text);
}

} // namespace

std::optional<std::int64_t> sizeIn(SizeMeasure measure, const CodeSize& code) {
    if (measure == SizeMeasure::SourceBytes)
        return code.sourceBytes;
    return measure == SizeMeasure::SpirvWords ? code.spirvWords : code.binaryBytes;
}

Message sizeText(SizeMeasure measure, std::int64_t size) {
    if (measure == SizeMeasure::SourceBytes)
        return message("%1 bytes of source", size);
    return measure == SizeMeasure::SpirvWords ? message("%1 SPIR-V words", size) : message("%1 bytes of binary", size);
}

std::string apiName(Device::Kind kind) {
    return kind == Device::Kind::Cpu ? "cpu" : apiOf(kind).id;
}

std::string featureWord(Feature feature) {
    return wordFor(feature, featureWords);
}

Message DeviceProfile::title() const {
    const bool saysSo = lowerCase(name).find("fictional") != std::string::npos;
    return fictional && !saysSo ? message("%1 (fictional)", name) : verbatim(name);
}

Device DeviceProfile::device() const {
    return {.name = title().text(),
            .kind = kind,
            .computeUnits = 0,
            .vectorBytes = vectorBytes.value_or(16),
            .limits = limits};
}

Result<DeviceProfile> parseProfile(const std::string& text, const std::string& path) {
    constexpr std::size_t mostBytes = 1 << 20;
    if (text.size() > mostBytes)
        return Failure{.message = message("The file is larger than %1 MiB.", mostBytes >> 20),
                       .location = Location{.file = path}};
    DeviceProfile profile{.id = std::filesystem::path(path).stem(), .path = path, .text = text};
    profile.name = profile.id;
    Location at{.file = path};
    std::map<std::string, int> lineOf;
    Result<DeviceProfile> result = attempt([&] {
        for (const std::string& line : split(text, "\n")) {
            at = {path, at.line + 1, 1};
            const std::optional<Entry> entry = Entry::from(line);
            if (!entry)
                continue;
            if (entry->key.empty())
                fail(Failure::Kind::Input, message("A line of a profile is `key = value`, or a comment after #."));
            if (const auto [first, isNew] = lineOf.emplace(entry->key, at.line); !isNew)
                fail(Failure::Kind::Input, message("%1 is already set in line %2.", entry->key, first->second));
            if (std::ranges::count(readers(), entry->key, &Word<Reader>::first) > 0)
                at.column = static_cast<int>(entry->valueAt) + 1;
            read(profile, *entry);
        }
        at = {path};
        if (!lineOf.contains("version"))
            fail(Failure::Kind::Input, message("The profile lacks the line `version = %1`.", formatVersion));
        if (!lineOf.contains("api"))
            fail(Failure::Kind::Input, message("The profile lacks a line `api = opencl`, or vulkan, or cpu."));
        if (profile.budget.contains(SizeMeasure::SpirvWords) && profile.kind != Device::Kind::Vulkan) {
            at = {path, lineOf["budget_spirv_words"], 1};
            fail(Failure::Kind::Input, message("Only code for `api = vulkan` has SPIR-V words."));
        }
        return profile;
    });
    if (result)
        return result;
    Failure failure = result.failure();
    failure.location = at;
    return failure;
}

std::string profileTextOf(const Device& device) {
    std::string text = "# A Loopscope device profile. What is left out is not checked.\n";
    const auto add = [&](std::string_view key, const auto& value, bool known = true) {
        text += known ? fmt::format("{} = {}\n", key, value) : "";
    };
    const DeviceLimits& limits = device.limits;
    add("version", formatVersion);
    add("name", asValue(device.name), !asValue(device.name).empty());
    add("api", apiName(device.kind));
    add("source", "Reported by the device, with " + asValue(device.driver));
    text += "\n";
    add("vector_bytes", std::clamp(device.vectorBytes, 16, 64));
    add("group_size", limits.groupSize, limits.groupSize > 0);
    add("group_extents", fmt::to_string(fmt::join(limits.groupExtents, ", ")),
        std::ranges::min(limits.groupExtents) > 0);
    add("group_counts", fmt::to_string(fmt::join(limits.groupCounts, ", ")), std::ranges::min(limits.groupCounts) > 0);
    add("local_memory", shortBytes(limits.localBytes), limits.localBytes > 0);
    add("buffer_range", shortBytes(limits.bufferBytes), limits.bufferBytes > 0);
    add("memory", shortBytes(limits.memoryBytes), limits.memoryBytes > 0);
    add("buffers_per_dispatch", limits.buffersPerDispatch, limits.buffersPerDispatch > 0);
    add("image_size", fmt::format("{}, {}", limits.imageWidth, limits.imageHeight),
        std::min(limits.imageWidth, limits.imageHeight) > 0);
    std::vector<std::string> features;
    for (const Feature feature : limits.features.value_or(std::set<Feature>()))
        features.push_back(featureWord(feature));
    add("features", features.empty() ? "none" : fmt::to_string(fmt::join(features, ", ")), limits.features.has_value());
    if (device.kind == Device::Kind::Cpu || device.software) {
        std::vector<std::string> levels;
        for (const CacheLevel& level : cachesOf(device.host)) {
            const bool hasSets = level.ways > 0 && level.bytes % (std::int64_t{level.ways} * level.lineBytes) == 0;
            levels.push_back(fmt::format("{}:{}:{}", shortBytes(level.bytes),
                                         hasSets ? std::to_string(level.ways) : "?", level.lineBytes));
        }
        const std::string caches = fmt::to_string(fmt::join(levels, ", "));
        add("caches", caches, static_cast<bool>(parseCaches(caches)));
        add("instruction_cache", shortBytes(instructionCacheOf(device.host)), instructionCacheOf(device.host) > 0);
    }
    return text + "\n# Drivers do not report a limit on code size. To set one:\n# budget_source_bytes = 64K\n";
}

std::int64_t localLimitOf(const Device& device, const DeviceProfile* profile) {
    return device::stricter(device.limits, profile != nullptr ? profile->limits : DeviceLimits()).localBytes;
}

std::string withProfileValue(const std::string& text, const std::string& key, std::int64_t value) {
    std::vector<std::string> lines = split(text, "\n");
    for (std::string& line : lines) {
        if (const std::optional<Entry> entry = Entry::from(line); entry && entry->key == key) {
            line.replace(entry->valueAt, entry->value.size(), std::to_string(value));
            return fmt::to_string(fmt::join(lines, "\n"));
        }
    }
    return fmt::format("{}{}{} = {}\n", text, lines.back().empty() ? "" : "\n", key, value);
}

} // namespace loopscope
