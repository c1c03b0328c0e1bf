// A document as TOML. toml++ would sort the keys and spread small tables over many lines, so the layout is made here.
#include "device/device_profile.h"
#include "ir/letters.h"
#include "saved/file.h"
#include "saved/measurements.h"
#include "saved/options.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <sstream>
#include <utility>

namespace loopscope::saved {
namespace {

namespace fs = std::filesystem;

bool isControl(unsigned char letter) {
    return (letter < ' ' && letter != '\n' && letter != '\t') || letter == 0x7F;
}

std::string escaped(const std::string& text, bool keepsLines) {
    std::string result;
    for (const char letter : text) {
        if (letter == '"' || letter == '\\')
            result += {'\\', letter};
        else if (isControl(letter) || (letter == '\n' && !keepsLines))
            result += fmt::format("\\u{:04X}", static_cast<int>(letter));
        else
            result += letter;
    }
    return result;
}

/// Text of many lines, which stands in the file just as it is wherever TOML allows that.
struct Block {
    const std::string& text;
};

std::string spelled(const Block& block) {
    const std::string& text = block.text;
    const bool isPlain =
        text.find("'''") == std::string::npos && !text.ends_with('\'') && std::ranges::none_of(text, isControl);
    return isPlain ? "'''\n" + text + "'''" : "\"\"\"\n" + escaped(text, true) + "\"\"\"";
}

std::string spelled(const std::string& text) {
    return '"' + escaped(text, false) + '"';
}

std::string spelled(std::integral auto number) {
    return fmt::format("{}", number);
}

std::string spelled(double number) {
    const std::string digits = fmt::format("{}", number);
    return digits.find_first_not_of("-0123456789") == std::string::npos ? digits + ".0" : digits;
}

std::string spelled(const Date& date) {
    return dateText(date);
}

std::string spelled(const Timing& timing) {
    const std::string trend = timing.trend ? fmt::format(", burst = {:.4e}, sustained = {:.4e}, drifts = {}",
                                                         timing.trend->burst, timing.trend->sustained, timing.drifts())
                                           : "";
    return fmt::format("{{ median = {:.4e}, min = {:.4e}, spread = {:.4f}, runs = {}, steady = {}{} }}", timing.median,
                       timing.min, timing.spread, timing.runs, timing.steady, trend);
}

std::string spelled(const std::vector<std::string>& words) {
    std::string text;
    for (const std::string& word : words)
        text += (text.empty() ? "" : ", ") + spelled(word);
    return '[' + text + ']';
}

std::string keyOf(const std::string& name) {
    return !name.empty() && std::ranges::all_of(name, isWordLetter) ? name : spelled(name);
}

template <class T>
std::string spelled(const std::map<std::string, T>& values) {
    std::string text;
    for (const auto& [name, value] : values)
        text += (text.empty() ? "" : ", ") + keyOf(name) + " = " + spelled(value);
    return "{ " + text + " }";
}

std::string wordFor(StoredMeasurement::Verdict verdict) {
    using enum StoredMeasurement::Verdict;
    return verdict == Verified ? "verified" : (verdict == Wrong ? "wrong" : "unchecked");
}

bool includesOwnHeaders(const std::string& source) {
    std::istringstream lines(source);
    for (std::string line; std::getline(lines, line);)
        if (line.find('"', line.find("include")) != std::string::npos)
            return true;
    return false;
}

fs::path whole(const std::string& path) {
    std::error_code ignored;
    return (fs::current_path(ignored) / path).lexically_normal();
}

class Writer {
public:
    explicit Writer(const std::string& path) : folder_(whole(path).parent_path()) {}

    std::string write(const Document& document) {
        text_ = "# A Loopscope document\n";
        put("format", formatVersion);
        put("steps", Block{document.steps});
        open("[sizes]");
        for (const auto& [name, value] : document.sizes)
            put(name, value);
        open("[reading]");
        putReading(document.reading);
        putRunning(document.running);
        if (document.pin)
            putPin(*document.pin, document);
        for (const DeviceSchedule& schedule : document.deviceSchedules) {
            open("[[device_schedules]]");
            put("device", schedule.device);
            put("steps", Block{schedule.steps});
        }
        for (const StoredMeasurement& measured : document.measurements)
            putMeasurement(measured);
        // It comes last and is required, so a file that is cut short anywhere is seen to be damaged.
        open("[source]");
        const bool needsFolder =
            includesOwnHeaders(document.source) || (document.pin && includesOwnHeaders(document.pin->source));
        put("file", needsFolder ? portable(document.sourcePath) : fs::path(document.sourcePath).filename().string());
        put("text", Block{document.source});
        return text_;
    }

private:
    /// The heading is written only if a key follows it.
    void open(const std::string& heading) { heading_ = "\n" + heading + "\n"; }

    void put(const std::string& key, const auto& value) {
        text_ += std::exchange(heading_, {}) + keyOf(key) + " = " + spelled(value) + "\n";
    }

    template <class T>
    void putIfSet(const std::string& key, const T& value) {
        if (value != T())
            put(key, value);
    }

    /// Relative, so that a folder can be moved whole; but /usr/include stays where it is.
    std::string portable(const std::string& path) const {
        const auto top = [](const fs::path& each) {
            const fs::path rest = each.relative_path();
            return rest.empty() ? rest : *rest.begin();
        };
        const fs::path target = whole(path);
        return top(target) == top(folder_) ? target.lexically_relative(folder_) : target;
    }

    void putReading(ReadOptions reading) {
        for (std::string& folder : reading.includeFolders)
            folder = portable(folder);
        putIfSet("function", reading.function);
        putIfSet("include_folders", reading.includeFolders);
        putIfSet("defines", reading.defines);
        putIfSet("global", reading.launch.global);
        putIfSet("local", reading.launch.local);
        putIfSet("lengths", reading.launch.lengths);
    }

    void putPacing(const Pacing& pacing) {
        putIfSet("cold_caches", pacing.coldCaches);
        putIfSet("cool_down", pacing.coolDownSeconds);
        putIfSet("sustain", pacing.sustainSeconds);
    }

    void putRunning(RunOptions running) {
        for (auto& [array, path] : running.inputs)
            path = portable(path);
        open("[running]");
        put("compiler_flags", running.compilerFlags);
        putIfSet("threads", running.threads);
        putIfSet("scalars", running.scalars);
        putIfSet("arrays", running.inputs);
        putPacing(running.pacing);
        if (running.profile) {
            open("[profile]");
            put("name", running.profile->id);
            put("text", Block{running.profile->text});
        }
    }

    void putPin(const Pin& pin, const Document& document) {
        open("[pinned]");
        put("steps", Block{pin.steps});
        if (pin.source != document.source)
            put("source", Block{pin.source});
        const auto parts = [](const ReadOptions& reading) {
            return std::tie(reading.function, reading.includeFolders, reading.defines, reading.launch);
        };
        if (parts(pin.reading) != parts(document.reading)) {
            text_ += "\n[pinned.reading]\n";
            putReading(pin.reading);
        }
    }

    void putMeasurement(const StoredMeasurement& measured) {
        open("[[measurements]]");
        put("steps", measured.steps);
        put("kernel", measured.kernel);
        put("device", std::map<std::string, std::string>{{"id", measured.device.id},
                                                         {"name", measured.device.name},
                                                         {"driver", measured.device.driver}});
        putIfSet("software", measured.device.software);
        putIfSet("emulated", measured.device.emulated);
        put("date", measured.date);
        putIfSet("sizes", measured.sizes);
        put("threads", measured.threads);
        putIfSet("compiler_flags", measured.compilerFlags);
        putPacing(measured.pacing);
        put("result", wordFor(measured.verdict));
        if (measured.timing)
            put("seconds", *measured.timing);
        if (measured.conversionSeconds)
            put("conversion_seconds", *measured.conversionSeconds);
        putIfSet("fallback", measured.fallback);
        put("source_bytes", measured.sourceBytes);
        if (measured.binaryBytes)
            put("binary_bytes", *measured.binaryBytes);
    }

    fs::path folder_;
    std::string text_;
    std::string heading_;
};

} // namespace

std::string textOf(Document document, const std::string& path) {
    dropUnsafe(document);
    return Writer(path).write(document);
}

Result<TextFile> writeDocument(const Document& document, const std::string& path, TextFormat format) {
    return attempt([&] {
        if (format.encoding != TextFormat::Encoding::Utf8WithBom)
            format.encoding = TextFormat::Encoding::Utf8;
        TextFile file{textOf(document, path), format};
        // What would not open again must not take the place of a file that does.
        if (const auto again = parseDocument(file.text, path); !again)
            fail({.message = message("The file would not open again. %1", again.failure().message),
                  .location = Location{.file = path}});
        *writeTextFile(path, file);
        return file;
    });
}

} // namespace loopscope::saved
