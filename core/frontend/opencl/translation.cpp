#include "frontend/opencl/translation.h"

#include "frontend/draft.h"
#include "frontend/opencl/built_ins.h"
#include "frontend/usage.h"
#include "ir/letters.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

namespace loopscope::frontend {
namespace {

using Kind = Node::Kind;

/// Of literals, constants, and their sums and products.
std::optional<std::int64_t> constantIn(const Node& node) {
    const Node& plain = bare(node);
    if (plain.kind == Kind::Integer)
        return plain.value;
    if (plain.kind == Kind::Variable && plain.variable->isConstantInteger())
        return plain.variable->initialInteger;
    if (plain.kind != Kind::Binary || plain.op < Op::Add || plain.op > Op::Mul)
        return std::nullopt;
    const auto left = constantIn(plain[0]);
    const auto right = constantIn(plain[1]);
    constexpr std::int64_t most = 1 << 20;
    if (!left || !right || std::abs(*left) > most || std::abs(*right) > most)
        return std::nullopt;
    return plain.op == Op::Add ? *left + *right : plain.op == Op::Sub ? *left - *right : *left * *right;
}

class Translator {
public:
    Translator(const Unit& unit, const LinedText& flat, const Entry& entry, const Grid& grid)
        : unit_(unit), file_(unit.tokens()), flat_(flat), entry_(entry), grid_(grid), body_(entry.function->body),
          items_(unit, entry, grid), edits_(items_.edits) {}

    Translation translate(const std::vector<std::string>& defines) && {
        const auto braces = file_.between(body_.span.begin, body_.span.end);
        if (braces.size() < 2 || braces.front().text != "{" || braces.back().text != "}")
            refuse(body_.span, message("Its body comes from a macro."));
        checkHelpers();
        dropUnneeded(defines);
        dropDirectives();
        replaceBuiltIns();
        replaceReturns();
        maskShifts();
        forEachRun([&](std::span<const Token> tokens) { replaceKeywords(tokens); });

        const LinedText::Origin& start = originAt(entry_.text.begin);
        noteWords(helpers_);
        result_.file.add(preludeFor(words_) + definitionsOf(defines) + helpers_, start);
        copy(0, entry_.text.begin);
        result_.file.endLine();
        result_.file.add(head() + " {\n#pragma scop\n", start);
        std::string indent;
        for (const GridLoop& loop : items_.loops) {
            const bool isInBody = loop.offset > body_.span.begin && loop.offset < body_.span.end;
            result_.file.add(fmt::format("{0}for (int {1} = 0; {1} < ({2}); {1}++)\n", indent += "  ", loop.counter,
                                         plainText(loop.end, false)),
                             isInBody ? originAt(loop.offset) : start);
        }
        result_.file.add(indent + "{ " + items_.declarations + ownCopies(), originAt(body_.span.begin));
        copy(body_.span.begin, body_.span.end);
        result_.file.add(" }\n#pragma endscop\n}\n", originAt(body_.span.end - 1));
        copy(body_.span.end, file_.text.size());
        result_.loops = items_.loops;
        return std::move(result_);
    }

private:
    const LinedText::Origin& originAt(std::size_t offset) const { return flat_.originOf(unit_.spanAt(offset).line); }

    /// The code, and the text of each macro.
    void forEachRun(const std::function<void(std::span<const Token>)>& visitor) const {
        visitor(file_.code);
        for (const Directive& directive : file_.directives)
            if (!directive.skipped && directive.word(0) == "define" && directive.tokens.size() > 3)
                visitor(std::span(directive.tokens).subspan(3));
    }

    void replace(const Token& token, const std::string& text) {
        edits_.try_emplace(token.begin, Edit{token.end, text});
    }

    /// Edits that lie within it are passed over.
    void drop(std::size_t begin, std::size_t end) {
        Edit& edit = edits_[begin];
        edit = {std::max(edit.end, end), ""};
    }

    void noteWords(const std::string& text) {
        const auto startsWord = [](unsigned char letter) { return std::isalpha(letter) != 0 || letter == '_'; };
        for (auto start = std::ranges::find_if(text, startsWord); start != text.end();) {
            const auto end = std::find_if_not(start, text.end(), isWordLetter);
            words_.emplace(start, end);
            start = std::find_if(end, text.end(), startsWord);
        }
    }

    void checkHelpers() const {
        for (const BuiltInCall& call : entry_.calls)
            if (isWorkItemFunction(call.name) && (call.span.begin < body_.span.begin || call.span.end > body_.span.end))
                refuse(call.span,
                       message("It calls %1 in a helper function. Pass the value as an argument.", call.name));
    }

    /// Other kernels and their helpers may use what C lacks.
    void dropUnneeded(const std::vector<std::string>& defines) {
        std::multimap<std::string, std::span<const Token>> definitions;
        for (const Directive& directive : file_.directives)
            if (!directive.skipped && directive.word(0) == "define")
                definitions.emplace(directive.word(1), directive.tokens);
        // `typedef struct { … } T;` is two declarations in one text.
        std::map<std::size_t, std::pair<Span, std::vector<std::string>>> statements;
        for (const CXCursor cursor : unit_.declarations()) {
            const Span span = unit_.declarationOf(cursor);
            if (span.file != unit_.mainFile() || span.begin == entry_.text.begin)
                continue;
            auto& [whole, names] = statements.try_emplace(span.begin, span, std::vector<std::string>()).first->second;
            whole.end = std::max(whole.end, span.end);
            for (const std::string& name : namesDeclaredBy(cursor))
                definitions.emplace(names.emplace_back(name), file_.between(span.begin, span.end));
        }
        definitions.erase(entry_.function->name);
        const std::function<void(const std::string&)> need = [&](const std::string& word) {
            if (!words_.insert(word).second)
                return;
            for (auto [at, end] = definitions.equal_range(word); at != end; ++at)
                for (const Token& token : at->second)
                    need(token.text);
        };
        for (const Token& token : file_.between(body_.span.begin, body_.span.end))
            need(token.text);
        // Pasted tokens and -D macros can name what no token of the file does.
        walkWithHelpers(body_, [&](const Node& each) {
            need(each.helper != nullptr ? each.text : each.variable != nullptr ? each.variable->name : "");
        });
        std::set<std::string> needed = std::exchange(words_, {});
        noteWords(definitionsOf(defines));
        for (const std::string& word : std::exchange(words_, std::move(needed)))
            need(word);
        words_.erase(entry_.function->name);
        for (const auto& [begin, statement] : statements)
            if (std::ranges::none_of(statement.second, [&](const std::string& name) { return words_.contains(name); }))
                drop(begin, statement.first.end);
    }

    /// A condition may ask about OpenCL, so each is settled as OpenCL's compiler saw it.
    void dropDirectives() {
        for (const Span& skipped : unit_.skippedIn(unit_.mainFile()))
            drop(skipped.begin, skipped.end);
        for (const Directive& directive : file_.directives) {
            const bool isMacro = directive.word(0) == "define" || directive.word(0) == "undef";
            if (directive.skipped || !isMacro || !words_.contains(directive.word(1)))
                drop(directive.begin(), directive.end());
        }
    }

    /// Each call gets the C function for its overload. In a macro, that must be the same wherever the macro is used.
    void replaceBuiltIns() {
        std::map<std::string, std::set<std::string>> inMacros;
        std::set<std::string> defined;
        for (const BuiltInCall& call : entry_.calls) {
            const std::optional<BuiltIn> builtIn = builtInFor(call);
            if (!builtIn)
                continue;
            helpers_ += defined.insert(builtIn->name).second ? builtIn->definition : "";
            words_.insert(builtIn->name);
            result_.roundsFreely = result_.roundsFreely || builtIn->roundsFreely;
            const Token& first = file_.between(call.span.begin).front();
            if (first.text == call.name)
                replace(first, builtIn->name);
            else
                inMacros[call.name].insert(builtIn->name);
            if (first.text == call.name ? edits_[first.begin].text != builtIn->name : inMacros[call.name].size() > 1)
                refuse(call.span, message("A macro calls %1 with several types.", call.name));
        }
        forEachRun([&](std::span<const Token> tokens) {
            for (std::size_t at = 0; at < tokens.size(); ++at) {
                const auto found = inMacros.find(tokens[at].text);
                if (found != inMacros.end() && !found->second.empty() &&
                    (at + 1 == tokens.size() || tokens[at + 1].text == "("))
                    replace(tokens[at], *found->second.begin());
            }
        });
        // Any other call that is left would reach C's function for double.
        for (const auto& [name, overloads] : inMacros)
            if (!overloads.empty() && std::ranges::none_of(edits_, [&, &own = *overloads.begin()](const auto& edit) {
                    return edit.second.text == own && file_.between(edit.first, edit.first + 1).empty();
                }))
                refuse(body_.span, message("It reaches %1 through a macro that cannot be followed.", name));
    }

    /// The end of a work-item is the end of an iteration.
    void replaceReturns() {
        bool helpersReturn = false;
        walkWithHelpers(body_, [&](const Node& each) {
            const bool isOwn = each.span.begin >= body_.span.begin && each.span.end <= body_.span.end;
            if (isOwn && each.isLoop() && contains(each, Kind::Return))
                refuse(each.span, message("It returns from inside this loop, so its iterations cannot be known in "
                                          "advance."));
            helpersReturn = helpersReturn || (!isOwn && each.kind == Kind::Return && each.children.empty());
        });
        forEachRun([&](std::span<const Token> tokens) {
            const bool isCode = tokens.data() == file_.code.data();
            if (isCode)
                tokens = file_.between(body_.span.begin, body_.span.end);
            for (std::size_t at = 0; at < tokens.size() && (isCode || !helpersReturn); ++at)
                if (tokens[at].text == "return" && at + 1 < tokens.size() && tokens[at + 1].text == ";")
                    replace(tokens[at], "continue");
        });
    }

    /// OpenCL takes a shift's count modulo the width, where C leaves a larger one undefined.
    void maskShifts() {
        walkWithHelpers(body_, [&](const Node& each) {
            if ((each.kind != Kind::Binary && each.kind != Kind::Update) || (each.op != Op::Shl && each.op != Op::Shr))
                return;
            const int mask = bytesOf(each.type.number) == 8 ? 63 : 31;
            if (const auto count = constantIn(each[1]); count && *count >= 0 && *count <= mask)
                return;
            const Span& count = each[1].span;
            const auto before = file_.between(each[0].span.end, std::max(each[0].span.end, count.begin));
            const auto sign = std::ranges::find_if(before, [](const Token& token) { return token.text != ")"; });
            if (sign == before.end() || !(sign->text.starts_with("<<") || sign->text.starts_with(">>")))
                refuse(each.span, message("A macro shifts by a count that may exceed the width, which means "
                                          "something else in C. Make it a function."));
            // The count's own brackets close after its span.
            const auto brackets = static_cast<std::size_t>(before.end() - sign - 1);
            const std::size_t end = brackets == 0 ? count.end : file_.between(count.end)[brackets - 1].end;
            if (edits_.try_emplace(sign->begin, Edit{sign->end, fmt::format("{} ({} & (", sign->text, mask)}).second)
                insertions_[end] += "))";
        });
    }

    void replaceKeywords(std::span<const Token> tokens) {
        static const std::set<std::string> meaningless{"global",    "__global", "private",
                                                       "__private", "kernel",   "__kernel"};
        for (std::size_t at = 0; at < tokens.size(); ++at) {
            const std::string& word = tokens[at].text;
            if (meaningless.contains(word))
                replace(tokens[at], "");
            else if (word == "constant" || word == "__constant")
                replace(tokens[at], "const");
            if (word != "__attribute__" || at + 3 >= tokens.size() || tokens[at + 3].text != "opencl_unroll_hint")
                continue;
            std::size_t last = at + 1;
            for (int depth = 1; depth > 0 && ++last < tokens.size();)
                depth += (tokens[last].text == "(") - (tokens[last].text == ")");
            drop(tokens[at].begin, tokens[std::min(last, tokens.size() - 1)].end);
        }
    }

    static std::string typeOf(const EntryParameter& parameter) {
        const bool isPointer = parameter.kind == EntryParameter::Kind::Buffer;
        return fmt::format("{}{} {}", isPointer && parameter.isConst ? "const " : "", cName(parameter.type),
                           isPointer ? "*" : "");
    }

    /// A length is a declared extent, which C wants after the sizes in it.
    std::string head() const {
        std::vector<std::string> first;
        std::vector<std::string> last;
        first.reserve(grid_.ownSizes.size());
        for (const std::string& size : grid_.ownSizes)
            first.push_back("int " + size);
        for (const EntryParameter& parameter : entry_.parameters) {
            std::string type = typeOf(parameter);
            const auto length = grid_.lengths.find(parameter.name);
            if (length != grid_.lengths.end())
                type.pop_back();
            (grid_.lengths.empty() || parameter.isInteger() ? first : last)
                .push_back(length != grid_.lengths.end()
                               ? fmt::format("{}{}[{}]", type, parameter.name, plainText(length->second[0], false))
                               : type + (parameter.isRestrict ? "restrict " : "") + parameter.name);
        }
        first.insert(first.end(), last.begin(), last.end());
        return fmt::format("void {}({})", entry_.function->name, fmt::join(first, ", "));
    }

    /// Each work-item has parameters of its own, which it may change. The copies hide the function's.
    std::string ownCopies() const {
        std::string kept;
        std::string copies;
        const Variables changed = changedIn(body_);
        for (const Declaration* declaration : entry_.function->parameters) {
            if (!changed.contains(declaration))
                continue;
            const std::string type = typeOf(*entry_.find(declaration->name));
            kept += fmt::format("{0}given_{1}_ = {1}; ", type, declaration->name);
            copies += fmt::format("{0}{1} = given_{1}_; ", type, declaration->name);
        }
        return kept + copies;
    }

    /// With the edits, and without the lines that they leave empty.
    void copy(std::size_t begin, std::size_t end) {
        std::string line;
        std::size_t lineStart = begin;
        bool isEdited = false;
        const auto finishLine = [&](std::size_t next) {
            if (!isEdited || line.find_first_not_of(" \t\n") != std::string::npos)
                result_.file.add(line, originAt(lineStart));
            line.clear();
            lineStart = next;
        };
        std::size_t editEnd = begin;
        for (std::size_t at = begin; at < end; ++at) {
            if (const auto inserted = insertions_.find(at); inserted != insertions_.end())
                line += inserted->second;
            if (const auto edit = edits_.find(at); edit != edits_.end()) {
                line += at >= editEnd ? edit->second.text : "";
                editEnd = std::max(editEnd, edit->second.end);
            }
            isEdited = isEdited || at < editEnd;
            if (at >= editEnd || file_.text[at] == '\n')
                line += file_.text[at];
            if (file_.text[at] == '\n') {
                finishLine(at + 1);
                isEdited = false;
            }
        }
        finishLine(end);
    }

    const Unit& unit_;
    const FileTokens& file_;
    const LinedText& flat_;
    const Entry& entry_;
    const Grid& grid_;
    const Node& body_;
    const WorkItems items_;
    Edits edits_;
    std::map<std::size_t, std::string> insertions_; ///< Text that goes before the byte at an offset.
    std::set<std::string> words_;                   ///< Those that the kernel needs, by itself or through others.
    std::string helpers_;
    Translation result_;
};

} // namespace

std::optional<Failure> untranslatableCallIn(const Entry& entry) {
    for (const BuiltInCall& call : entry.calls) {
        if (isWorkItemFunction(call.name) && !call.axis)
            return Failure{.message = message("It calls %1 with an axis that is not 0, 1 or 2.", call.name),
                           .location = call.span.location()};
        if (!isWorkItemFunction(call.name) && !builtInFor(call) && !call.name.starts_with("__builtin_"))
            return Failure{.message = whyNoBuiltIn(call), .location = call.span.location()};
    }
    return std::nullopt;
}

Translation translate(const Unit& unit, const LinedText& flat, const ReadOptions& options, const Entry& entry,
                      const Grid& grid) {
    return Translator(unit, flat, entry, grid).translate(options.defines);
}

} // namespace loopscope::frontend
