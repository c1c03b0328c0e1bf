// A run's line is  NAME_verbose[,v1][,time stamp][,primitive|ukernel],exec,engine,primitive,implementation,
// propagation,tensors,attributes,auxiliary,problem,milliseconds.
#include "frontend/onednn/verbose_log.h"

#include "frontend/onednn/fields.h"
#include "ir/plain_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>
#include <span>

namespace loopscope::onednn {
namespace {

using Fields = std::span<const std::string>;

/// The underscore between name and type in "diff_src_bf16", "src_layer_f32" or "src_f8_e4m3".
std::size_t cutBeforeType(const std::string& text) {
    const std::size_t last = text.rfind('_');
    if (last == std::string::npos || last < 3)
        return last;
    const std::string before = text.substr(last - 3, 3);
    return before == "_f8" || before == "_f4" ? last - 3 : last;
}

/// "src_bf16::blocked:acdb:f0" up to version 3.5, and "src:bf16:a:blocked:acdb::f0" after it.
void addTensor(LogRow& row, const std::string& text) {
    std::vector<std::string> parts = fieldsOf(text, ':');
    const auto format = std::ranges::find_if(
        parts, [](const std::string& each) { return each == "blocked" || each == "sparse" || each == "opaque"; });
    LogRow::Tensor tensor{
        .layout = format != parts.end() && *format == "blocked" && format + 1 != parts.end() ? format[1] : "",
        .extra = parts.back()};
    std::string name = parts[0];
    // In the older form, the second part has flags for padding and offsets.
    if (parts.size() > 1 && parts[1].find_first_not_of("apo0") != std::string::npos) {
        tensor.type = parts[1];
    } else if (const std::size_t cut = cutBeforeType(name); cut != std::string::npos) {
        tensor.type = name.substr(cut + 1);
        name.resize(cut);
    }
    if (!tensor.type.empty() && tensor.type != "undef")
        row.tensors.emplace(name, std::move(tensor));
}

/// From the engine on. Other output may follow the time on its line.
std::optional<LogRow> runIn(Fields fields) {
    constexpr std::size_t count = 9;
    constexpr double mostMilliseconds = 1e12; // Thirty years, so that every sum is finite.
    if (fields.size() < count)
        return std::nullopt;
    std::string time = trimmed(fields[count - 1]);
    // oneDNN prints in its program's locale, which may have a decimal comma.
    if (fields.size() > count && numberIn<int>(time) && fields[count].find_first_of("0123456789") == 0)
        time += '.' + trimmed(fields[count]);
    const auto milliseconds = numberIn<double>(time.substr(0, time.find_first_of(" \t\x1b\"\\")));
    if (!milliseconds || !(*milliseconds >= 0 && *milliseconds <= mostMilliseconds))
        return std::nullopt;
    LogRow row{fields[0],          fields[1],          fields[2], fields[3],           {},
               trimmed(fields[5]), trimmed(fields[7]), 1,         *milliseconds / 1000};
    for (const std::string& tensor : fieldsOf(fields[4], ' '))
        addTensor(row, tensor);
    return row;
}

class Reader {
public:
    void readLine(std::string_view line, int number) {
        constexpr std::string_view mark = "_verbose,";
        constexpr std::size_t longestRecord = 1 << 20; // Beyond that, it is other output on the same line.
        for (std::size_t at = line.find(mark); at != std::string_view::npos;) {
            const std::size_t next = line.find(mark, at + 1);
            std::string_view record = line.substr(at + mark.size(), next - at - mark.size());
            for (const std::string_view name : {"onednn", "dnnl"})
                if (next != std::string_view::npos && record.ends_with(name))
                    record.remove_suffix(name.size());
            readRecord(fieldsOf(record.substr(0, longestRecord), ','), number);
            at = next;
        }
    }

    VerboseLog log;

private:
    void readRecord(Fields fields, int number) {
        const auto isPreamble = [](const std::string& field) {
            return field == "primitive" || field == "ukernel" || numberIn<double>(field) ||
                   (field.starts_with('v') && numberIn<int>(field.substr(1)));
        };
        fields = {std::ranges::find_if_not(fields, isPreamble), fields.end()};
        if (fields.size() > 1 && fields[0] == "info")
            readInfo(fields.subspan(1));
        // The lines of "exec:external" are parts of a primitive's run, which has a line of its own.
        if (fields.empty() || fields[0] != "exec")
            return;
        const std::optional<LogRow> run = runIn(fields.subspan(1));
        if (!run) {
            log.unreadLines.push_back(number);
            return;
        }
        const auto [place, isNew] =
            places_.try_emplace(std::vector(fields.begin() + 1, fields.begin() + 9), log.rows.size());
        if (isNew) {
            log.rows.push_back(*run);
            return;
        }
        ++log.rows[place->second].calls;
        log.rows[place->second].seconds += run->seconds;
    }

    void readInfo(Fields fields) {
        if (fields[0].starts_with("oneDNN v") || fields[0].starts_with("DNNL v"))
            log.version = trimmed(fields[0].substr(0, fields[0].find('(')));
        if (fields.size() > 1 && fields[0] == "cpu" && fields[1].starts_with("isa:"))
            log.isa = trimmed(fmt::to_string(fmt::join(fields.subspan(1), ",")).substr(4));
    }

    std::map<std::vector<std::string>, std::size_t> places_;
};

std::string typeOf(const LogRow& row, const std::string& tensor) {
    for (const std::string& name : {tensor, "diff_" + tensor, tensor + "_layer"})
        if (row.tensors.contains(name))
            return row.tensors.at(name).type;
    return {};
}

/// Others only borrow the name of AMX, for the vector instructions that come with it.
bool isContraction(const LogRow& row) {
    static const std::set<std::string> contractions{"matmul", "inner_product", "convolution", "deconvolution",
                                                    "rnn",    "gemm_api",      "brgemm"};
    return contractions.contains(row.primitive);
}

} // namespace

std::string LogRow::typesText() const {
    const std::string weights = typeOf(*this, "wei");
    const std::string result = typeOf(*this, "dst");
    const std::string source = typeOf(*this, "src").empty() ? typeOf(*this, "data") : typeOf(*this, "src");
    return source + (weights.empty() ? "" : " × " + weights) + (result.empty() ? "" : " → " + result);
}

double VerboseLog::seconds() const {
    return std::accumulate(rows.begin(), rows.end(), 0.0,
                           [](double sum, const LogRow& row) { return sum + row.seconds; });
}

Result<VerboseLog> readVerboseLog(std::string_view text) {
    Reader reader;
    for (int number = 1; !text.empty(); ++number) {
        const std::size_t end = std::min(text.find('\n'), text.size());
        reader.readLine(text.substr(0, end), number);
        text.remove_prefix(std::min(end + 1, text.size()));
    }
    VerboseLog& log = reader.log;
    if (log.rows.empty())
        return Failure{.message =
                           log.unreadLines.empty()
                               ? message("This holds no run of a oneDNN primitive. Run the program with "
                                         "ONEDNN_VERBOSE=1, and keep its standard output.")
                               : message("No run in this log is whole; see line %1. Each must stand on one line.",
                                         log.unreadLines.front())};
    std::ranges::stable_sort(log.rows, std::greater(), &LogRow::seconds);
    return std::move(log);
}

AmxUse amxUseOf(const LogRow& row, const VerboseLog& log) {
    using enum AmxUse::Kind;
    const auto notUsed = [](const Message& reason) { return AmxUse{NotUsed, message("not used, because %1", reason)}; };
    if (!isContraction(row))
        return {};
    if (row.implementation.find("amx") != std::string::npos)
        return {Used, message("AMX used")};
    if (!row.engine.starts_with("cpu"))
        return notUsed(message("it ran on a GPU"));
    if (!log.isa.empty() && log.isa.find("AMX") == std::string::npos)
        return notUsed(message("the CPU has none, or the ISA is capped"));
    const std::string type = typeOf(row, "src");
    if ((type == "f32" || type == "f64") && row.attributes.find("fpmath") == std::string::npos)
        return notUsed(message("its inputs are %1", type));
    if (row.implementation.empty() ||
        (row.implementation.find("gemm") != std::string::npos && !row.implementation.starts_with("brg")))
        return {Unknown, message("not known: this implementation does not name its instructions")};
    return notUsed(message("oneDNN chose other instructions"));
}

std::vector<Message> summaryOf(const VerboseLog& log) {
    std::int64_t calls = 0;
    double onAmx = 0;
    bool anyUsed = false;
    for (const LogRow& row : log.rows) {
        const bool used = amxUseOf(row, log).kind == AmxUse::Kind::Used;
        calls += row.calls;
        onAmx += used ? row.seconds : 0;
        anyUsed = anyUsed || used;
    }
    std::vector<Message> sentences{message("Runs: %1, which took %2 ms by the log's own times.", calls,
                                           fmt::format("{:.3f}", 1000 * log.seconds())),
                                   anyUsed ? message("%1 % of that was in implementations that name AMX.",
                                                     std::lround(100 * onAmx / std::max(log.seconds(), 1e-12)))
                                           : message("No implementation names AMX.")};
    if (!log.unreadLines.empty())
        sentences.push_back(
            message("Runs that are cut off or mixed with other output are left out: %1, the first on line %2.",
                    log.unreadLines.size(), log.unreadLines.front()));
    return sentences;
}

} // namespace loopscope::onednn
