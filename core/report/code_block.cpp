#include "report/code_block.h"

#include "ir/letters.h"

#include <algorithm>
#include <sstream>
#include <utility>

namespace loopscope::report {
namespace {

constexpr int contextLines = 15;
constexpr int fewestFoldedLines = 40;

bool isDigit(char letter) {
    return letter >= '0' && letter <= '9';
}

bool isKeyword(std::string_view word) {
    static const std::set<std::string_view> keywords{
        "__global", "__kernel", "__local", "break",  "case",   "char",   "const",   "continue", "do",       "double",
        "else",     "enum",     "float",   "for",    "if",     "inline", "int",     "long",     "restrict", "return",
        "short",    "signed",   "sizeof",  "static", "struct", "switch", "typedef", "unsigned", "void",     "while"};
    return keywords.contains(word);
}

/// Takes a text line by line, since a comment can span several.
class Colourer {
public:
    Html coloured(std::string_view line) {
        Html html;
        std::string plain;
        while (!line.empty()) {
            const auto [length, kind] = nextToken(line);
            const std::string text(line.substr(0, length));
            line.remove_prefix(text.size());
            if (kind == nullptr)
                plain += text;
            else
                html += Html(std::exchange(plain, {})) + tag("span", kind, text);
        }
        return html + plain;
    }

private:
    struct Token {
        std::size_t length = 1;
        const char* kind = nullptr; ///< Its class in the style sheet, if it has one.
    };

    Token nextToken(std::string_view rest) {
        if (inComment_ || rest.starts_with("/*")) {
            const std::size_t end = rest.find("*/", inComment_ ? 0 : 2);
            inComment_ = end == std::string_view::npos;
            return {inComment_ ? rest.size() : end + 2, "comment"};
        }
        if (rest.starts_with("//"))
            return {rest.size(), "comment"};
        if (rest[0] == '"' || rest[0] == '\'') {
            std::size_t end = 1;
            while (end < rest.size() && rest[end] != rest[0])
                end += rest[end] == '\\' ? 2 : 1;
            return {end + 1, "literal"};
        }
        const bool isNumber = isDigit(rest[0]);
        const auto continues = [&](char letter) { return isWordLetter(letter) || (isNumber && letter == '.'); };
        const std::size_t length = std::ranges::find_if_not(rest, continues) - rest.begin();
        if (length == 0)
            return {};
        return {length, isNumber ? "literal" : isKeyword(rest.substr(0, length)) ? "keyword" : nullptr};
    }

    bool inComment_ = false;
};

} // namespace

std::vector<std::string> linesOf(const std::string& text) {
    std::vector<std::string> lines;
    std::istringstream stream(text);
    for (std::string line; std::getline(stream, line);)
        lines.push_back(line);
    return lines;
}

std::set<int> linesFrom(int first, int last) {
    std::set<int> lines;
    for (int line = first; line <= last; ++line)
        lines.insert(line);
    return lines;
}

Html htmlOf(const CodeBlock& block) {
    const std::vector<std::string> lines = linesOf(block.text);
    const auto count = static_cast<int>(lines.size());
    Colourer colourer;
    const auto stretch = [&](int first, int last) {
        Html content;
        for (int at = first; at <= last; ++at) {
            const auto margin = block.margins.find(at);
            content += Html::element("span",
                                     {{"class", block.marked.contains(at) ? "line marked" : "line"},
                                      {"data-margin", margin == block.margins.end() ? "" : margin->second}},
                                     colourer.coloured(lines[at - 1]) + "\n");
        }
        return Html::element("pre", {{"style", "counter-reset: line " + std::to_string(first - 1)}}, content);
    };
    const auto folded = [&](int first, int last) {
        return tag("details", tag("summary", message("Lines %1 to %2", first, last)) + stretch(first, last));
    };

    int first = 1;
    int last = count;
    if (!block.marked.empty() && *block.marked.rbegin() <= count) {
        if (*block.marked.begin() > contextLines + fewestFoldedLines)
            first = *block.marked.begin() - contextLines;
        if (*block.marked.rbegin() + contextLines + fewestFoldedLines <= count)
            last = *block.marked.rbegin() + contextLines;
    }
    Html content = first > 1 ? folded(1, first - 1) : Html();
    content += stretch(first, last);
    if (last < count)
        content += folded(last + 1, count);
    return tag("div", "code", content) + "\n";
}

} // namespace loopscope::report
