#include "frontend/opencl/lined_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

namespace loopscope::frontend {
namespace {

/// Headers that include one another are cut off here; their guards skip the rest.
constexpr std::size_t mostCopiesOfHeaders = 2000;

class HeaderWriter {
public:
    explicit HeaderWriter(const Unit& unit) : unit_(unit) {}

    LinedText write() && {
        write(unit_.mainFile(), unit_.path(), 0);
        return std::move(result_);
    }

private:
    void write(CXFile file, const std::string& name, int mainLine) {
        const FileTokens& tokens = unit_.tokensOf(file);
        std::size_t done = tokens.text.starts_with("\xEF\xBB\xBF") ? 3 : 0;
        int line = 1;
        const auto passTo = [&](std::size_t end, bool copies) {
            while (done < end) {
                const std::size_t next = std::min(end - 1, tokens.text.find('\n', done)) + 1;
                std::string piece(tokens.text.substr(done, next - done));
                std::erase(piece, '\r');
                if (copies)
                    result_.add(piece, {{name, line}, mainLine == 0 ? line : mainLine});
                line += piece.ends_with('\n');
                done = next;
            }
        };
        open_.insert(file);
        for (const Directive& directive : tokens.directives) {
            CXFile header = unit_.includedBy(file, directive);
            const bool isOnce = directive.word(0) == "pragma" && directive.word(1) == "once";
            if (!isOnce && (header == nullptr || unit_.isSystemFile(header)))
                continue;
            passTo(directive.begin(), true);
            passTo(directive.end(), false);
            if (isOnce)
                finished_.insert(file);
            else if (!open_.contains(header) && !finished_.contains(header) && ++copies_ < mostCopiesOfHeaders)
                write(header, take(clang_getFileName(header)), mainLine == 0 ? line : mainLine);
        }
        passTo(tokens.text.size(), true);
        result_.endLine();
        open_.erase(file);
    }

    const Unit& unit_;
    LinedText result_;
    std::set<CXFile> open_;
    std::set<CXFile> finished_;
    std::size_t copies_ = 0;
};

} // namespace

void LinedText::add(std::string_view piece, const Origin& origin) {
    for (const char letter : piece) {
        if (text_.empty() || text_.back() == '\n')
            origins_.push_back(origin);
        text_ += letter;
    }
}

void LinedText::endLine() {
    if (!text_.empty() && text_.back() != '\n')
        text_ += '\n';
}

const LinedText::Origin& LinedText::originOf(int line) const {
    static const Origin nowhere;
    return origins_.empty() ? nowhere : origins_[std::clamp<std::ptrdiff_t>(line, 1, std::ssize(origins_)) - 1];
}

std::string LinedText::withLineMarks() const {
    std::string marked;
    Location expected{origins_.empty() ? "" : origins_.back().place.file, 1};
    std::size_t begin = 0;
    for (const Origin& origin : origins_) {
        if (origin.place.file != expected.file || origin.place.line != expected.line) {
            std::string name = std::filesystem::path(origin.place.file).filename();
            std::erase_if(name, [](char letter) { return letter == '"' || letter == '\\' || letter == '\n'; });
            marked += fmt::format("#line {} \"{}\"\n", origin.place.line, name);
        }
        expected = {origin.place.file, origin.place.line + 1};
        const std::size_t end = std::min(text_.find('\n', begin), text_.size() - 1) + 1;
        marked += text_.substr(begin, end - begin);
        begin = end;
    }
    return marked;
}

LinedText withHeaders(const Unit& unit) {
    return HeaderWriter(unit).write();
}

std::string definitionsOf(const std::vector<std::string>& defines) {
    std::string text;
    for (std::string define : defines) {
        define = define.substr(0, define.find_first_of("\r\n"));
        const std::size_t equals = define.find('=');
        // As in a compiler, the last value of a macro holds.
        const std::string name = define.substr(0, define.find_first_of("=("));
        if (text.find("#define " + name) != std::string::npos)
            text += "#undef " + name + "\n";
        text += "#define " + (equals == std::string::npos ? define + " 1" : define.replace(equals, 1, " ")) + "\n";
    }
    return text;
}

} // namespace loopscope::frontend
