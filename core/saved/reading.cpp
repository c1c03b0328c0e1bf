// A document from TOML. Nothing in the file is trusted: each value is checked, and a key that is not known is an error,
// since saving would lose it.
#include "device/device_profile.h"
#include "ir/letters.h"
#include "ir/plain_text.h"
#include "saved/file.h"
#include "saved/nesting.h"
#include "saved/options.h"

#include <toml++/toml.h>

#include <algorithm>
#include <cmath>
#include <filesystem>

namespace loopscope::saved {
namespace {

namespace fs = std::filesystem;

constexpr std::int64_t mostThreads = 4096;

[[noreturn]] void failAt(const toml::source_region& where, const Message& why) {
    fail({.message = message("The document is damaged: %1.", why),
          .location =
              Location{.line = static_cast<int>(where.begin.line), .column = static_cast<int>(where.begin.column)}});
}

/// One value of the file, and its key for messages.
struct Value {
    const toml::node& node;
    std::string key;

    void require(bool holds, const Message& what) const {
        if (!holds)
            failAt(node.source(), message("%1 must be %2", key, what));
    }

    template <class T>
    T exactly(const Message& what) const {
        const std::optional<T> value = node.value_exact<T>();
        require(value.has_value(), what);
        return *value;
    }

    std::string text() const { return exactly<std::string>(message("text in quotes")); }
    bool flag() const { return exactly<bool>(message("true or false")); }
    std::int64_t integer() const { return exactly<std::int64_t>(message("a whole number")); }

    std::string line() const {
        std::string value = text();
        require(std::ranges::none_of(value, [](unsigned char letter) { return letter < ' ' && letter != '\t'; }),
                message("one line of plain text"));
        return value;
    }

    std::int64_t count(std::int64_t most = std::numeric_limits<std::int64_t>::max()) const {
        require(integer() >= 0 && integer() <= most, message("from 0 to %1", most));
        return integer();
    }

    double number() const {
        const std::optional<double> value = node.is_number() ? node.value<double>() : std::nullopt;
        require(value && std::isfinite(*value), message("a number"));
        return *value;
    }

    double amount() const {
        // Saving rounds these, which must not take one beyond what a double holds.
        constexpr std::int64_t most = 1'000'000'000'000;
        require(number() >= 0, message("0 or more"));
        require(number() <= static_cast<double>(most), message("at most %1", most));
        return number();
    }

    const toml::table& table() const {
        require(node.is_table(), message("a table"));
        return *node.as_table();
    }

    template <class Read>
    auto list(Read read) const {
        require(node.is_array(), message("a list"));
        std::vector<std::invoke_result_t<Read, Value>> items;
        for (const toml::node& item : *node.as_array())
            items.push_back(std::invoke(read, Value{item, key}));
        return items;
    }

    template <class Read>
    auto map(Read read) const {
        std::map<std::string, std::invoke_result_t<Read, Value>> items;
        for (const auto& [name, item] : table())
            items.emplace(name.str(), std::invoke(read, Value{item, key + "." + std::string(name.str())}));
        return items;
    }
};

/// A table with fixed keys.
class Fields {
public:
    Fields(const Value& value, std::initializer_list<std::string_view> keys)
        : table_(value.table()), prefix_(value.key.empty() ? "" : value.key + ".") {
        for (const auto& [name, item] : table_)
            if (std::ranges::count(keys, name.str()) == 0)
                failAt(item.source(), message("the format has no key %1", prefix_ + std::string(name.str())));
    }

    std::optional<Value> find(const std::string& key) const {
        const toml::node* node = table_.get(key);
        return node != nullptr ? std::optional(Value{*node, prefix_ + key}) : std::nullopt;
    }

    Value operator[](const std::string& key) const {
        if (!table_.contains(key))
            failAt(prefix_.empty() ? toml::source_region() : table_.source(), message("%1 is missing", prefix_ + key));
        return *find(key);
    }

    /// Leaves `target` as it is if the key is missing.
    void read(const std::string& key, auto& target, auto how) const {
        if (const std::optional<Value> value = find(key))
            target = std::invoke(how, *value);
    }

private:
    const toml::table& table_;
    std::string prefix_;
};

std::vector<std::string> textsOf(const Value& value) {
    return value.list(&Value::text);
}

Values sizesOf(const Value& value) {
    return value.map(&Value::integer);
}

int threadsOf(const Value& value) {
    return static_cast<int>(value.count(mostThreads));
}

Timing timingOf(const Value& value) {
    const Fields fields(value, {"median", "min", "spread", "runs", "steady", "burst", "sustained", "drifts"});
    std::optional<Trend> trend;
    if (fields.find("burst"))
        trend = {fields["burst"].amount(), fields["sustained"].amount(), fields["drifts"].flag()};
    return {.median = fields["median"].amount(),
            .min = fields["min"].amount(),
            .spread = fields["spread"].amount(),
            .runs = static_cast<int>(fields["runs"].count(std::numeric_limits<int>::max())),
            .steady = fields["steady"].flag(),
            .trend = trend};
}

Pacing pacingIn(const Fields& fields) {
    const auto secondsOf = [](const Value& value) {
        value.require(value.amount() <= mostPacingSeconds, message("at most %1", mostPacingSeconds));
        return value.amount();
    };
    Pacing pacing;
    fields.read("cold_caches", pacing.coldCaches, &Value::flag);
    fields.read("cool_down", pacing.coolDownSeconds, secondsOf);
    fields.read("sustain", pacing.sustainSeconds, secondsOf);
    return pacing;
}

StoredMeasurement::Verdict verdictOf(const Value& value) {
    using enum StoredMeasurement::Verdict;
    const std::string word = value.text();
    value.require(word == "verified" || word == "unchecked" || word == "wrong",
                  message("%1, %2 or %3", "verified", "unchecked", "wrong"));
    return word == "verified" ? Verified : (word == "wrong" ? Wrong : Unchecked);
}

StoredMeasurement measurementOf(const Value& value) {
    const Fields fields(value, {"steps", "kernel", "device", "software", "emulated", "date", "sizes", "threads",
                                "compiler_flags", "result", "seconds", "conversion_seconds", "fallback", "source_bytes",
                                "binary_bytes", "cold_caches", "cool_down", "sustain"});
    const Fields device(fields["device"], {"id", "name", "driver"});
    const auto date = fields["date"].exactly<toml::date>(message("a date"));
    StoredMeasurement measured{
        .kernel = fields["kernel"].line(),
        .steps = fields["steps"].line(),
        .device = {.id = device["id"].line(), .name = device["name"].text(), .driver = device["driver"].text()},
        .date = {date.year, date.month, date.day},
        .threads = threadsOf(fields["threads"]),
        .pacing = pacingIn(fields),
        .verdict = verdictOf(fields["result"]),
        .sourceBytes = fields["source_bytes"].count()};
    fields.read("software", measured.device.software, &Value::flag);
    fields.read("emulated", measured.device.emulated, &Value::flag);
    fields.read("sizes", measured.sizes, sizesOf);
    fields.read("compiler_flags", measured.compilerFlags, textsOf);
    if (measured.verdict != StoredMeasurement::Verdict::Wrong)
        fields.read("seconds", measured.timing, timingOf);
    fields.read("conversion_seconds", measured.conversionSeconds, &Value::amount);
    fields.read("fallback", measured.fallback, &Value::flag);
    fields.read("binary_bytes", measured.binaryBytes, [](const Value& bytes) { return bytes.count(); });
    return measured;
}

DeviceSchedule scheduleOf(const Value& value) {
    const Fields fields(value, {"device", "steps"});
    return {fields["device"].line(), fields["steps"].text()};
}

/// The document has its text, so no file of that name is read.
std::shared_ptr<const DeviceProfile> profileOf(const Value& value) {
    const Fields fields(value, {"name", "text"});
    const std::string name = fields["name"].line();
    fields["name"].require(name.find('/') == std::string::npos, message("a name without a slash"));
    auto profile = parseProfile(fields["text"].text(), name + ".profile");
    if (!profile)
        failAt(value.node.source(), message("its profile cannot be read (%1)", profile.failure().message));
    profile->path.clear();
    return std::make_shared<const DeviceProfile>(*std::move(profile));
}

std::string functionOf(const Value& value) {
    std::string name = value.text();
    const auto fits = [](char letter) {
        return isBeyondAscii(letter) || isWordLetter(letter) || letter == '$' || letter == '@';
    };
    value.require(std::ranges::all_of(name, fits), message("the name of a function"));
    return name;
}

class Reader {
public:
    explicit Reader(const std::string& path) : folder_(fs::absolute(path).parent_path()) {}

    Opened read(const toml::table& root) {
        const Fields fields({root, ""}, {"format", "steps", "sizes", "reading", "running", "profile", "pinned",
                                         "device_schedules", "measurements", "source"});
        const Fields source(fields["source"], {"file", "text"});
        Document document{.sourcePath = pathOf(source["file"]), .source = source["text"].text()};
        source["file"].require(fs::path(document.sourcePath).has_filename(), message("the name of a file"));
        fields.read("steps", document.steps, &Value::text);
        fields.read("sizes", document.sizes, sizesOf);
        fields.read("reading", document.reading, [this](const Value& value) { return readingOf(value); });
        fields.read("running", document.running, [this](const Value& value) { return runningOf(value); });
        fields.read("profile", document.running.profile, profileOf);
        fields.read("pinned", document.pin, [&](const Value& value) { return pinOf(value, document); });
        fields.read("device_schedules", document.deviceSchedules,
                    [](const Value& value) { return value.list(scheduleOf); });
        fields.read("measurements", document.measurements,
                    [](const Value& value) { return value.list(measurementOf); });
        std::ranges::move(dropUnsafe(document), std::back_inserter(omissions_));
        return {std::move(document), omissions_};
    }

private:
    /// Always absolute, so that no compiler can take it for an option.
    std::string pathOf(const Value& value) const { return (folder_ / value.line()).lexically_normal(); }

    ReadOptions readingOf(const Value& value) const {
        const Fields fields(value, {"function", "include_folders", "defines", "global", "local", "lengths"});
        ReadOptions reading;
        fields.read("function", reading.function, functionOf);
        fields.read("include_folders", reading.includeFolders, [this](const Value& folders) {
            return folders.list([this](const Value& folder) { return pathOf(folder); });
        });
        fields.read("defines", reading.defines, textsOf);
        fields.read("global", reading.launch.global, &Value::line);
        fields.read("local", reading.launch.local, &Value::line);
        fields.read("lengths", reading.launch.lengths, [](const Value& lengths) { return lengths.map(&Value::line); });
        return reading;
    }

    RunOptions runningOf(const Value& value) {
        const Fields fields(value,
                            {"compiler_flags", "threads", "scalars", "arrays", "cold_caches", "cool_down", "sustain"});
        RunOptions running{.pacing = pacingIn(fields)};
        fields.read("compiler_flags", running.compilerFlags, textsOf);
        fields.read("threads", running.threads, threadsOf);
        fields.read("scalars", running.scalars, [](const Value& scalars) { return scalars.map(&Value::number); });
        fields.read("arrays", running.inputs, [this](const Value& arrays) {
            return arrays.map([this](const Value& file) { return pathOf(file); });
        });
        // A pipe or a terminal would keep its reader waiting.
        std::erase_if(running.inputs, [this](const auto& input) {
            std::error_code ignored;
            const bool isMissing = !fs::is_regular_file(input.second, ignored);
            if (isMissing)
                omissions_.push_back(message("There is no file %1, so %2 gets test data.", input.second, input.first));
            return isMissing;
        });
        return running;
    }

    Pin pinOf(const Value& value, const Document& document) const {
        const Fields fields(value, {"steps", "source", "reading"});
        Pin pin{document.source, document.reading, fields["steps"].text()};
        fields.read("source", pin.source, &Value::text);
        fields.read("reading", pin.reading, [this](const Value& reading) { return readingOf(reading); });
        return pin;
    }

    fs::path folder_;
    std::vector<Message> omissions_;
};

toml::table tableOf(const std::string& text) {
    constexpr std::size_t mostBytes = 16 << 20;
    constexpr int mostKeyParts = 16;
    constexpr int mostDotsAndBrackets = 200'000;
    if (text.size() > mostBytes)
        fail(Failure::Kind::Input, message("The file is larger than %1 MiB.", mostBytes >> 20));
    const Nesting nesting = nestingOf(text);
    if (nesting.deepestKey > mostKeyParts)
        fail(Failure::Kind::Input, message("The document is damaged: a key has more than %1 parts.", mostKeyParts));
    if (nesting.dotsAndBrackets > mostDotsAndBrackets)
        fail(Failure::Kind::Input,
             message("A document may have at most %1 tables, lists and fractions.", mostDotsAndBrackets));
    try {
        return toml::parse(text);
    } catch (const toml::parse_error& error) {
        failAt(error.source(), verbatim(std::string(error.description())));
    }
}

/// Before all else, since a newer format has keys that this one lacks.
void requireKnownFormat(const toml::table& root) {
    const toml::node* node = root.get("format");
    if (node == nullptr)
        fail(Failure::Kind::Input, message("This is no Loopscope document, or a damaged one: it names no format."));
    const Value format{*node, "format"};
    format.require(format.integer() >= 1, message("1 or more"));
    if (format.integer() > formatVersion)
        fail(Failure::Kind::Input, message("The document is in format %1, and this Loopscope reads formats up to %2. "
                                           "Open it with a newer release.",
                                           format.integer(), formatVersion));
}

} // namespace

bool isDocumentPath(const std::string& path) {
    return lowerCase(path).ends_with(".loopscope");
}

Result<Opened> parseDocument(const std::string& text, const std::string& path) {
    Result<Opened> opened = attempt([&] {
        const toml::table root = tableOf(text);
        requireKnownFormat(root);
        return Reader(path).read(root);
    });
    if (opened)
        return opened;
    Failure failure = opened.failure();
    failure.location = failure.location.value_or(Location());
    failure.location->file = path;
    return failure;
}

} // namespace loopscope::saved
