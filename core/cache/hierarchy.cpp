// This machine's caches from hwloc, and others from a description that the user types.
#include "cache/hierarchy.h"

#include <hwloc.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cctype>
#include <charconv>
#include <memory>
#include <string_view>

namespace loopscope {
namespace {

constexpr std::int64_t mostBytes = std::int64_t{1} << 50;
constexpr std::int64_t mostWays = 1 << 20;

bool isLineSize(std::int64_t bytes) {
    return bytes >= 8 && bytes <= 4096 && std::has_single_bit(static_cast<std::uint64_t>(bytes));
}

struct MachineCaches {
    CacheHierarchy data;
    std::int64_t instructionBytes = 0;
};

MachineCaches detectCaches() {
    hwloc_topology_t topology = nullptr;
    if (hwloc_topology_init(&topology) != 0)
        return {};
    const std::unique_ptr<hwloc_topology, void (*)(hwloc_topology_t)> owner(topology, hwloc_topology_destroy);
    hwloc_topology_set_icache_types_filter(topology, HWLOC_TYPE_FILTER_KEEP_ALL);
    if (hwloc_topology_load(topology) != 0)
        return {};
    MachineCaches caches;
    for (hwloc_obj_t part = hwloc_get_obj_by_type(topology, HWLOC_OBJ_PU, 0); part != nullptr; part = part->parent) {
        if (part->type == HWLOC_OBJ_L1ICACHE)
            caches.instructionBytes = static_cast<std::int64_t>(part->attr->cache.size);
        if (hwloc_obj_type_is_dcache(part->type) == 0 || part->attr->cache.size == 0)
            continue;
        const auto& cache = part->attr->cache;
        CacheLevel level{.name = "L" + std::to_string(cache.depth), .bytes = static_cast<std::int64_t>(cache.size)};
        if (isLineSize(cache.linesize))
            level.lineBytes = static_cast<int>(cache.linesize);
        const bool fullyAssociative = cache.associativity < 0;
        level.ways = fullyAssociative ? static_cast<int>(level.bytes / level.lineBytes) : cache.associativity;
        caches.data.push_back(std::move(level));
    }
    return caches;
}

const MachineCaches& detectedCaches() {
    static const MachineCaches caches = detectCaches();
    return caches;
}

std::vector<std::string> fieldsOf(const std::string& text, char separator) {
    std::vector<std::string> fields(1);
    for (const char each : text) {
        if (each == separator)
            fields.emplace_back();
        else if (std::isspace(static_cast<unsigned char>(each)) == 0)
            fields.back() += each;
    }
    return fields;
}

CacheLevel parseLevel(const std::string& name, const std::string& text) {
    const std::vector<std::string> fields = fieldsOf(text, ':');
    if (fields.size() != 3)
        fail(Failure::Kind::Input,
             message("Cache %1 is given as '%2', but needs size:ways:line, such as 32K:8:64.", name, text));
    const auto bytes = parseBytes(fields[0]);
    if (!bytes)
        fail(Failure::Kind::Input,
             message("The size of cache %1 is '%2', but must be a number of bytes, such as 32K or 1M.", name,
                     fields[0]));
    std::int64_t ways = 0;
    const char* waysEnd = fields[1].data() + fields[1].size();
    if (fields[1] != "?" &&
        (std::from_chars(fields[1].data(), waysEnd, ways).ptr != waysEnd || ways < 1 || ways > mostWays))
        fail(Failure::Kind::Input,
             message("The ways of cache %1 are '%2', but must be a number from 1 to %3.", name, fields[1], mostWays));
    const auto line = parseBytes(fields[2]);
    if (!line || !isLineSize(*line))
        fail(Failure::Kind::Input,
             message("The line of cache %1 is '%2', but must be a power of two from 8 to 4096.", name, fields[2]));
    if (*bytes % (std::max<std::int64_t>(ways, 1) * *line) != 0)
        fail(Failure::Kind::Input, message("Cache %1 has %2 bytes, which is no whole number of sets of %3 ways with "
                                           "%4 bytes a line.",
                                           name, *bytes, ways, *line));
    return {.name = name, .bytes = *bytes, .ways = static_cast<int>(ways), .lineBytes = static_cast<int>(*line)};
}

} // namespace

std::int64_t waysOf(const CacheLevel& cache) {
    return cache.ways > 0 ? cache.ways : std::max<std::int64_t>(1, cache.bytes / cache.lineBytes);
}

std::int64_t setsOf(const CacheLevel& cache) {
    return std::max<std::int64_t>(1, cache.bytes / cache.lineBytes / waysOf(cache));
}

const CacheHierarchy& machineCaches() {
    return detectedCaches().data;
}

std::int64_t machineInstructionCache() {
    return detectedCaches().instructionBytes;
}

std::optional<std::int64_t> parseBytes(std::string text) {
    std::erase_if(text, [](unsigned char each) { return std::isspace(each) != 0; });
    std::ranges::transform(text, text.begin(), [](unsigned char each) { return std::toupper(each); });
    double number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number, std::chars_format::fixed);
    if (error != std::errc())
        return std::nullopt;
    std::string_view unit(end);
    if (const auto power = unit.empty() ? std::string_view::npos : std::string_view("KMGT").find(unit[0]);
        power != std::string_view::npos) {
        number *= static_cast<double>(std::int64_t{1} << (10 * (power + 1)));
        unit.remove_prefix(unit.substr(1) == "IB" ? 2 : 1);
    }
    if ((!unit.empty() && unit != "B" && unit != "BYTES") || !(number >= 1 && number <= static_cast<double>(mostBytes)))
        return std::nullopt;
    const auto bytes = static_cast<std::int64_t>(number);
    return static_cast<double>(bytes) == number ? std::optional(bytes) : std::nullopt;
}

Result<CacheHierarchy> parseCaches(const std::string& text) {
    return attempt([&] {
        CacheHierarchy caches;
        for (const std::string& field : fieldsOf(text, ',')) {
            CacheLevel level = parseLevel("L" + std::to_string(caches.size() + 1), field);
            if (!caches.empty() && level.bytes < caches.back().bytes)
                fail(Failure::Kind::Input, message("Cache %1 is smaller than %2; give the nearest level first.",
                                                   level.name, caches.back().name));
            if (caches.size() == mostCacheLevels)
                fail(Failure::Kind::Input, message("There can be at most %1 levels of cache.", mostCacheLevels));
            caches.push_back(std::move(level));
        }
        return caches;
    });
}

std::string cachesText(const CacheHierarchy& caches) {
    std::string text;
    for (const CacheLevel& cache : caches) {
        const int power = std::min(2, std::countr_zero(static_cast<std::uint64_t>(cache.bytes)) / 10);
        text += (text.empty() ? "" : ",") + std::to_string(cache.bytes >> (10 * power)) +
                std::array{"", "K", "M"}.at(power) + ':' + (cache.ways > 0 ? std::to_string(cache.ways) : "?") + ':' +
                std::to_string(cache.lineBytes);
    }
    return text;
}

} // namespace loopscope
