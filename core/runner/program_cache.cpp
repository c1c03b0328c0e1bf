// An entry is one file, named after its key's hash: a checksum, and then the key, figures and binary as CBOR. Its time
// of modification is that of its last use.
#include "runner/program_cache.h"

#include "runner/posix.h"

#include <algorithm>
#include <fcntl.h>
#include <filesystem>
#include <fmt/format.h>
#include <nlohmann/json.hpp>
#include <strings.h>

namespace loopscope::runner {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::json;

constexpr std::size_t hashDigits = 16;
constexpr std::string_view entryEnding = ".program";
constexpr std::string_view draftEnding = ".program.XXXXXX";

/// FNV-1a, which is the same in every build, unlike std::hash.
std::string hashOf(std::span<const std::uint8_t> bytes) {
    std::uint64_t hash = 0xcbf29ce484222325;
    for (const std::uint8_t byte : bytes)
        hash = (hash ^ byte) * 0x100000001b3;
    return fmt::format("{:016x}", hash);
}

Bytes encode(const std::string& key, const CachedProgram& program) {
    const CodeSize& code = program.code;
    Json entry{{"key", Json::binary(Bytes(key.begin(), key.end()))},
               {"binary", Json::binary(program.binary)},
               {"sourceBytes", code.sourceBytes},
               {"buildSeconds", code.buildSeconds}};
    if (code.binaryBytes)
        entry["binaryBytes"] = *code.binaryBytes;
    if (code.spirvWords)
        entry["spirvWords"] = *code.spirvWords;
    Bytes file = Json::to_cbor(entry);
    const std::string checksum = hashOf(file);
    file.insert(file.begin(), checksum.begin(), checksum.end());
    return file;
}

std::optional<CachedProgram> decode(const std::string& key, const std::string& file) {
    if (file.size() < hashDigits || !file.starts_with(hashOf(asBytes(file).subspan(hashDigits))))
        return {};
    try {
        Json entry = Json::from_cbor(file.begin() + hashDigits, file.end());
        if (!std::ranges::equal(entry.at("key").get_binary(), asBytes(key)))
            return {};
        CachedProgram program{
            std::move(entry.at("binary").get_binary()),
            {.sourceBytes = entry.at("sourceBytes"), .buildSeconds = entry.at("buildSeconds"), .cached = true}};
        if (entry.contains("binaryBytes"))
            program.code.binaryBytes = entry["binaryBytes"].get<std::int64_t>();
        if (entry.contains("spirvWords"))
            program.code.spirvWords = entry["spirvWords"].get<std::int64_t>();
        return program;
    } catch (const Json::exception&) {
        return {};
    }
}

/// The clock that the system stamps files with is too coarse to order uses.
void markUsed(const std::string& path) {
    std::error_code ignored;
    fs::last_write_time(path, fs::file_time_type::clock::now(), ignored);
}

struct StoredFile {
    fs::path path;
    std::int64_t bytes = 0;
    fs::file_time_type used;
};

/// Entries, and drafts that a killed process may have left. The folder may hold the user's own files too.
std::vector<StoredFile> filesIn(const std::string& folder) {
    std::vector<StoredFile> files;
    std::error_code error;
    for (fs::directory_iterator each(folder, error); !error && each != fs::directory_iterator();
         each.increment(error)) {
        const std::string name = each->path().filename();
        if (name.find_first_not_of("0123456789abcdef") != hashDigits)
            continue;
        const std::string ending = name.substr(hashDigits);
        if (!ending.starts_with(entryEnding) || (ending != entryEnding && ending.size() != draftEnding.size()))
            continue;
        std::error_code gone;
        const std::uintmax_t bytes = each->file_size(gone);
        if (!gone)
            files.push_back({each->path(), static_cast<std::int64_t>(bytes), each->last_write_time(gone)});
    }
    return files;
}

std::string variable(const char* name) {
    const char* value = std::getenv(name);
    return value == nullptr ? "" : value;
}

} // namespace

std::string programKey(const Device& device, const std::string& source, const std::string& options) {
    std::string key = std::to_string(static_cast<int>(device.kind));
    for (const std::string* part : {&device.name, &device.driver, &options, &source})
        key += fmt::format(" {}:{}", part->size(), *part);
    return key;
}

ProgramCache ProgramCache::ofUser() {
    if (const std::string chosen = variable("LOOPSCOPE_PROGRAM_CACHE"); !chosen.empty())
        return strcasecmp(chosen.c_str(), "off") == 0 ? ProgramCache() : ProgramCache(chosen);
    // The XDG specification has relative paths ignored.
    if (const std::string caches = variable("XDG_CACHE_HOME"); caches.starts_with('/'))
        return ProgramCache(caches + "/loopscope/programs");
    const std::string home = variable("HOME");
    return home.empty() ? ProgramCache() : ProgramCache(home + "/.cache/loopscope/programs");
}

std::optional<CachedProgram> ProgramCache::find(const std::string& key) const {
    if (!*this)
        return {};
    const std::string path = pathOf(key);
    std::error_code error;
    if (std::cmp_greater(fs::file_size(path, error), capacityBytes_) || error)
        return {};
    std::optional<CachedProgram> program = decode(key, contentsOf(path));
    if (program && accepts && !accepts())
        program.reset();
    if (program)
        markUsed(path);
    else
        forget(key);
    return program;
}

void ProgramCache::keep(const std::string& key, const CachedProgram& program) const {
    if (!*this)
        return;
    const Bytes contents = encode(key, program);
    if (std::ssize(contents) > capacityBytes_)
        return;
    std::error_code error;
    fs::create_directories(folder_, error);
    const std::string path = pathOf(key);
    // Only its owner may read or write it, as it holds code that will be run.
    std::string draft = fs::path(path).replace_extension(draftEnding);
    const Descriptor file(mkostemp(draft.data(), O_CLOEXEC));
    if (file.get() < 0)
        return;
    if (writeAll(file.get(), contents) && std::rename(draft.c_str(), path.c_str()) == 0)
        markUsed(path);
    else
        fs::remove(draft, error);
    trim();
}

void ProgramCache::forget(const std::string& key) const {
    std::error_code ignored;
    if (*this)
        fs::remove(pathOf(key), ignored);
}

std::int64_t ProgramCache::bytes() const {
    std::int64_t sum = 0;
    for (const StoredFile& file : filesIn(folder_))
        sum += file.bytes;
    return sum;
}

std::string ProgramCache::pathOf(const std::string& key) const {
    return fmt::format("{}/{}{}", folder_, hashOf(asBytes(key)), entryEnding);
}

void ProgramCache::trim() const {
    std::vector<StoredFile> files = filesIn(folder_);
    std::ranges::sort(files, std::greater(), &StoredFile::used);
    std::int64_t sum = 0;
    std::error_code ignored;
    for (const StoredFile& file : files) {
        sum += file.bytes;
        if (sum > capacityBytes_)
            fs::remove(file.path, ignored);
    }
}

} // namespace loopscope::runner
