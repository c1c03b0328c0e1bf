// The compiler tells which names are missing and the tokens tell their kinds. A first reading of the nest, with every
// name as a parameter, then shows which are counters, which are results and how far the arrays reach.
#include "frontend/completion.h"

#include "frontend/draft.h"
#include "frontend/library.h"

#include <algorithm>

namespace loopscope::frontend {
namespace {

using Role = Variable::Role;

constexpr std::string_view indent = "    ";
constexpr int typicalExtent = 1024;

bool isOneOf(const std::string& word, std::initializer_list<std::string_view> words) {
    return std::ranges::count(words, word) > 0;
}

/// Undoes what slide programs and typesetting do to code.
std::string withPlainSigns(std::string text) {
    for (const auto& [fancy, plain] : std::initializer_list<std::pair<std::string_view, const char*>>{
             {"–", "-"}, {"−", "-"}, {"×", "*"}, {"∗", "*"}, {"≤", "<="}, {"≥", ">="}, {"≠", "!="}, {"\u00a0", " "}})
        for (std::size_t at = text.find(fancy); at != std::string::npos; at = text.find(fancy, at))
            text.replace(at, fancy.size(), plain);
    return text;
}

/// The position of the first loop outside all braces, if the braces match.
std::optional<std::size_t> firstBareLoop(const std::vector<Token>& tokens) {
    std::optional<std::size_t> found;
    int depth = 0;
    for (std::size_t at = 0; at < tokens.size() && depth >= 0; ++at) {
        depth += (tokens[at].text == "{") - (tokens[at].text == "}");
        if (!found && depth == 0 && isOneOf(tokens[at].text, {"for", "while"}))
            found = at;
    }
    return depth < 0 ? std::nullopt : found;
}

std::string listOf(const std::vector<std::string>& items) {
    std::string text;
    for (const std::string& item : items)
        text += (text.empty() ? "" : ", ") + item;
    return text;
}

/// `n - 1` rows are what the nest reaches, but `n` is what its author meant.
std::string extentText(const Expr& extent) {
    Known large;
    for (const std::string& size : Facts().sizesIn({extent}))
        large.push_back(binary(Op::Ge, named(size), integer(typicalExtent)));
    LinearForm form(isQuasiAffine(extent) ? poly::withoutIdleExtremes(extent, poly::setOf(large)) : extent);
    if (!form.terms.empty())
        form.constant = std::max<std::int64_t>(form.constant, 0);
    return plainText(form.toExpr(), false);
}

class Completer {
public:
    Completer(const Unit& unit, const ReadOptions& options, std::size_t firstLoop)
        : unit_(unit), options_(options), tokens_(unit.tokens().code), text_(unit.tokens().text) {
        findStart(firstLoop);
        findKinds();
    }

    Completion complete() {
        while (true) {
            Completion draft = written(nullptr);
            const Unit unit(unit_.path(), draft.text, options_);
            const std::vector<Failure> errors = unit.errors();
            const std::size_t known = missing_.size();
            for (const Failure& error : errors)
                if (const std::string_view start = "use of undeclared identifier '"; error.detail.starts_with(start))
                    addMissing(error.detail.substr(start.size(), error.detail.find('\'', start.size()) - start.size()));
            if (missing_.size() > known)
                continue;
            const auto finished = attempt([&] { return errors.empty() ? refined(unit) : draft; });
            return finished ? *finished : draft;
        }
    }

private:
    /// Types, constants and functions stay above the function. Arrays that are declared become its parameters.
    void findStart(std::size_t firstLoop) {
        for (const Directive& directive : unit_.tokens().directives)
            if (directive.begin() < tokens_[firstLoop].begin && isOneOf(directive.word(0), {"define", "include"}))
                start_ = directive.end();
        int depth = 0;
        for (std::size_t first = 0, at = 0; at < firstLoop; ++at) {
            depth += (tokens_[at].text == "{") - (tokens_[at].text == "}");
            const bool endsFunction = tokens_[at].text == "}" && tokens_[at + 1].isWord &&
                                      !isOneOf(tokens_[first].text, {"typedef", "struct", "enum"});
            if (depth > 0 || !(endsFunction || tokens_[at].text == ";"))
                continue;
            const std::span item(&tokens_[first], at + 1 - first);
            first = at + 1;
            if (dropsArrays(item))
                continue;
            if (endsFunction || isOneOf(item[0].text, {"typedef", "struct", "enum"}))
                start_ = std::max(start_, item.back().end);
        }
        const std::size_t next = unit_.tokens().between(start_).front().begin;
        if (start_ > 0 && text_.find('\n', start_) < next)
            start_ = text_.find('\n', start_) + 1;
    }

    bool dropsArrays(std::span<const Token> item) {
        const auto has = [&](const char* text) { return std::ranges::count(item, text, &Token::text) > 0; };
        const auto words = std::ranges::find(item, false, &Token::isWord) - item.begin();
        if (words < 2 || !has("[") || has("=") || has("(") || has("{") || item[0].text == "typedef")
            return false;
        std::string type;
        for (const Token& word : item.first(words - 1))
            type += isOneOf(word.text, {"static", "extern"}) ? "" : word.text + " ";
        for (std::size_t at = words - 1; at < item.size(); ++at)
            if (std::cmp_equal(at + 1, words) || item[at - 1].text == ",")
                declaredTypes_[item[at].text] = type;
        for (std::size_t at = item.front().begin; at < item.back().end; ++at)
            text_[at] = text_[at] == '\n' ? '\n' : ' ';
        return true;
    }

    void findKinds() {
        const auto textAt = [&](std::size_t at) { return at < tokens_.size() ? tokens_[at].text : ""; };
        const auto needsIntegers = [](const std::string& sign) {
            return isOneOf(sign,
                           {"%", "<<", ">>", "&", "|", "^", "~", "++", "--", "%=", "<<=", ">>=", "&=", "|=", "^="});
        };
        int brackets = 0;
        int header = 0;                                               // The open parentheses of a loop's head.
        int untilBound = 0;                                           // The semicolons to come before its condition.
        std::vector<std::pair<std::string, std::size_t>> assignments; // A name, and where its new value starts.
        for (std::size_t at = 0; at < tokens_.size(); ++at) {
            const std::string& word = tokens_[at].text;
            brackets += (word == "[") - (word == "]");
            if (header > 0 || isOneOf(textAt(at - 1), {"for", "while"}))
                header += (word == "(") - (word == ")");
            untilBound = isOneOf(word, {"for", "while"}) ? word == "for" : untilBound - (word == ";");
            if (!tokens_[at].isWord)
                continue;
            std::size_t after = at + 1;
            int rank = 0;
            for (int open = 0; after < tokens_.size() && (open > 0 || textAt(after) == "["); ++after) {
                rank += open == 0;
                open += (textAt(after) == "[") - (textAt(after) == "]");
            }
            ranks_[word] = std::max(ranks_[word], rank);
            if (brackets > 0 || (header > 0 && untilBound == 0) || needsIntegers(textAt(at - 1)) ||
                needsIntegers(textAt(after)))
                integers_.insert(word);
            if (textAt(at + 1) == "(")
                called_.insert(word);
            if (isOneOf(textAt(after), {"=", "+=", "-=", "*=", "/="}))
                assignments.emplace_back(word, after + 1);
        }
        // What goes into a subscript or a bound by way of an assignment is an integer too.
        for (std::size_t known = 0; std::exchange(known, integers_.size()) != integers_.size();)
            for (const auto& [target, value] : assignments)
                if (integers_.contains(target))
                    addIntegersOfValue(value);
    }

    /// The value ends with its statement, at a comma, or with the brackets around it, such as a loop's head.
    void addIntegersOfValue(std::size_t first) {
        int depth = 0;
        for (const Token& token : std::span(tokens_).subspan(first)) {
            depth += isOneOf(token.text, {"(", "["}) - isOneOf(token.text, {")", "]"});
            if (depth < 0 || isOneOf(token.text, {";", "{"}) || (depth == 0 && token.text == ","))
                return;
            integers_.insert(token.text);
        }
    }

    void addMissing(const std::string& name) {
        if (std::ranges::count(missing_, name) > 0 || called_.contains(name))
            return;
        missing_.push_back(name);
        // Sizes come before the arrays whose extents name them.
        std::ranges::sort(missing_, {}, [&](const std::string& each) {
            return std::tuple(ranks_[each] > 0, ranks_[each] == 0 && !integers_.contains(each),
                              std::ranges::find(tokens_, each, &Token::text));
        });
    }

    Completion refined(const Unit& unit) {
        const Syntax syntax = readSyntax(unit);
        const std::vector<Region> regions = findRegions(unit, syntax);
        const auto region = std::ranges::find(regions, name(), [](const Region& each) { return each.function->name; });
        if (region == regions.end() || region->obstacle)
            return written(nullptr);
        const poly::Budget budget;
        Draft draft = readNest(unit, syntax, *region, unit.identifiers());
        for (Slot& slot : draft.slots)
            if (std::ranges::count(region->function->parameters, slot.declaration) > 0)
                std::ranges::fill(slot.variable.extents, Expr());
        // A scalar that is set outside every loop is a result, though nothing reads it.
        for (const Statement& statement : draft.statements)
            if (statement.loops.empty() && statement.body.isAssignment())
                draft.find(statement.body.target->text)->variable.role = Role::Array;
        shapeArrays(draft);
        for (const Declaration* parameter : region->function->parameters)
            if (!region->isMentionedOutside(parameter))
                ownNames_.insert(parameter->name);
        return written(&draft);
    }

    std::string name() const { return ranks_.contains("kernel") ? "pasted_kernel" : "kernel"; }

    std::string typeOf(const std::string& name) const {
        const auto declared = declaredTypes_.find(name);
        return declared != declaredTypes_.end() ? declared->second : integers_.contains(name) ? "int " : "float ";
    }

    std::string includes() const {
        std::set<std::string> headers;
        std::string macros;
        const std::set<std::string> visible = unit_.declaredNames();
        for (const auto& [word, rank] : ranks_) {
            const bool isCalled = called_.contains(word);
            if (visible.contains(word))
                continue;
            if ((isCalled && mathFamilyOf(word)) || isOneOf(word, {"M_PI", "INFINITY"}))
                headers.insert("math");
            else if ((isCalled && word.ends_with("abs")) || word == "size_t")
                headers.insert("stdlib");
            else if (isCalled && isOneOf(word, {"memset", "memcpy"}))
                headers.insert("string");
            else if (word.ends_with("_t") && (word.starts_with("int") || word.starts_with("uint")))
                headers.insert("stdint");
            else if (isCalled && isOneOf(word, {"min", "MIN", "max", "MAX"}))
                macros += "#define " + word + "(a, b) ((a) " + (isOneOf(word, {"min", "MIN"}) ? "<" : ">") +
                          " (b) ? (a) : (b))\n";
        }
        std::string text;
        for (const std::string& header : headers)
            text += "#include <" + header + ".h>\n";
        return text + macros;
    }

    /// Without a draft every name is a parameter, and the arrays' extents are a stand-in.
    Completion written(const Draft* draft) const {
        std::vector<std::string> parameters;
        std::string globals;
        std::map<std::string, std::vector<std::string>> locals;
        for (const std::string& name : missing_) {
            const Slot* slot = draft != nullptr ? draft->find(name) : nullptr;
            const int rank = ranks_.contains(name) ? ranks_.at(name) : 0;
            std::string declarator = (slot != nullptr && slot->variable.flat ? "*" : "") + name;
            for (int axis = 0; axis < rank && !declarator.starts_with('*'); ++axis)
                declarator +=
                    "[" +
                    (slot != nullptr ? extentText(slot->variable.extents.at(axis)) : std::to_string(typicalExtent)) +
                    "]";
            if (rank == 0 && slot != nullptr && slot->variable.role == Role::Array)
                globals += typeOf(name) + name + ";\n";
            else if (rank == 0 && ownNames_.contains(name) &&
                     (slot == nullptr || slot->variable.role == Role::Temporary))
                locals[typeOf(name)].push_back(name);
            else
                parameters.push_back(typeOf(name) + declarator);
        }
        std::string head = includes() + globals + "void " + name() + "(" +
                           (parameters.empty() ? "void" : listOf(parameters)) + ") {\n";
        for (const auto& [type, names] : locals)
            head += std::string(indent) + type + listOf(names) + ";\n";

        const std::string before = text_.substr(0, start_);
        head.insert(0, before.empty() || before.ends_with('\n') ? "" : "\n");
        std::string body;
        for (const char letter : withPlainSigns(text_.substr(start_)))
            body += std::string((body.empty() || body.back() == '\n') && letter != '\n' ? indent : "") + letter;
        return {.text = before + head + body + (body.ends_with('\n') ? "}\n" : "\n}\n"),
                .firstLine = static_cast<int>(std::ranges::count(before, '\n')) + 1,
                .addedLines = static_cast<int>(std::ranges::count(head, '\n'))};
    }

    const Unit& unit_;
    const ReadOptions& options_;
    const std::vector<Token>& tokens_;
    std::string text_;
    std::size_t start_ = 0;            ///< Of the function's body.
    std::map<std::string, int> ranks_; ///< Of every word.
    std::map<std::string, std::string> declaredTypes_;
    std::set<std::string> integers_;
    std::set<std::string> called_;
    std::set<std::string> ownNames_; ///< Those that only the nest mentions.
    std::vector<std::string> missing_;
};

} // namespace

void Completion::restore(SourceRange& range) const {
    for (int* line : {&range.firstLine, &range.lastLine})
        if (*line >= firstLine)
            *line = std::max(firstLine, *line - addedLines);
}

void Completion::restore(Failure& failure, const std::string& path) const {
    if (!failure.location || failure.location->file != path || failure.location->line < firstLine)
        return;
    Location& place = *failure.location;
    const bool isInBody = place.line >= firstLine + addedLines;
    place.line = isInBody ? place.line - addedLines : firstLine;
    place.column = isInBody ? std::max(1, place.column - static_cast<int>(indent.size())) : 1;
}

std::optional<Completion> completionOf(const Unit& unit, const ReadOptions& options) {
    const auto firstLoop = firstBareLoop(unit.tokens().code);
    return firstLoop ? std::optional(Completer(unit, options, *firstLoop).complete()) : std::nullopt;
}

} // namespace loopscope::frontend
