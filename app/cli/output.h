// Text for people, and JSON for programs.
#pragma once

#include "ir/expr.h"

#include <fmt/core.h>
#include <nlohmann/json_fwd.hpp>

#include <cstdio>
#include <string_view>

namespace loopscope::cli {

using Json = nlohmann::ordered_json;

void printJson(const Json& json);
/// On standard error, so that it stays out of code and JSON. Where that cannot be written, the work goes on.
template <class... Parts>
void printAside(fmt::format_string<Parts...> format, Parts&&... parts) {
    const std::string text = fmt::format(format, std::forward<Parts>(parts)...);
    std::fwrite(text.data(), 1, text.size(), stderr);
}
void printNote(const std::string& note);

/// Columns as wide as their widest cell.
class Table {
public:
    /// One letter a column: `l` or `r`, for the side that it is aligned to.
    explicit Table(std::string alignments) : alignments_(std::move(alignments)) {}

    void add(std::vector<std::string> row) { rows_.push_back(std::move(row)); }
    void print() const;

private:
    std::string alignments_;
    std::vector<std::vector<std::string>> rows_;
};

/// The columns that UTF-8 text takes in a terminal.
std::size_t widthOf(std::string_view text);
/// The parts between the separators, without the blanks around them. Empty parts are left out.
std::vector<std::string> partsOf(std::string_view text, std::string_view separators);
std::string joined(const std::vector<std::string>& parts, std::string_view separator = ", ");

/// "1.50 MiB"
std::string bytesText(std::int64_t bytes);
/// "12.7 ms"
std::string secondsText(double seconds);
/// "m=512, n=1024"
std::string sizesText(const Values& sizes);

} // namespace loopscope::cli
