// The text of a region in its file, with the directives that go with it.

#include "frontend/region.h"
#include "frontend/unit.h"

#include <algorithm>

namespace loopscope::frontend {
namespace {

using Kind = Node::Kind;

bool belongsToLoop(const Directive& directive) {
    static const std::set<std::string> hints{"unroll", "nounroll", "ivdep", "simd", "vector", "loop", "novector"};
    if (directive.word(0) != "pragma")
        return false;
    if (directive.word(1) == "omp" || directive.word(1) == "acc")
        return std::ranges::any_of(directive.tokens, [](const Token& token) {
            return token.text == "for" || token.text == "simd" || token.text == "loop" || token.text == "taskloop" ||
                   token.text == "parallel" || token.text == "kernels" || token.text == "unroll";
        });
    return hints.contains(directive.word(1)) || hints.contains(directive.word(2));
}

/// Moves the start back over the pragmas of the first loop, and over an `#ifdef` that holds nothing else.
std::size_t startWithPragmas(const FileTokens& file, std::size_t begin) {
    auto before = file.between(0, begin);
    while (before.size() >= 4 && before.last(4).front().text == "_Pragma") {
        begin = before.last(4).front().begin;
        before = before.first(before.size() - 4);
    }
    const std::size_t floor = before.empty() ? 0 : before.back().end;
    int open = 0;
    bool sawPragma = false;
    for (auto directive = file.directives.rbegin(); directive != file.directives.rend(); ++directive) {
        if (directive->begin() >= begin)
            continue;
        const std::string word = directive->word(0);
        const bool isConditional = word == "endif" || (open > 0 && (word.starts_with("if") || word.starts_with("el")));
        if (directive->begin() < floor || !(isConditional || belongsToLoop(*directive)))
            break;
        open += (word == "endif") - word.starts_with("if");
        sawPragma = sawPragma || !isConditional;
        if (open == 0 && std::exchange(sawPragma, false))
            begin = directive->begin();
    }
    return begin;
}

/// The nest's text must be removable: whole conditionals only, and no directive that later code relies on.
void checkDirectives(const Unit& unit, const Span& text) {
    std::vector<const Directive*> open;
    const auto refuseCut = [&](const Directive& directive) {
        refuse(unit.spanAt(directive.begin()),
               message("This #%1 is only partly inside the loop nest. Mark the nest with "
                       "#pragma scop and #pragma endscop.",
                       directive.word(0)));
    };
    for (const Directive& directive : unit.tokens().directives) {
        if (directive.begin() < text.begin || directive.begin() >= text.end)
            continue;
        const std::string word = directive.word(0);
        if (word.starts_with("if"))
            open.push_back(&directive);
        else if ((word == "endif" || word.starts_with("el")) && open.empty())
            refuseCut(directive);
        else if (word == "endif")
            open.pop_back();
        else if (!directive.skipped && (word == "define" || word == "undef" || word == "include"))
            refuse(unit.spanAt(directive.begin()), message("Move this #%1 out of the loop nest.", word));
    }
    if (!open.empty())
        refuseCut(*open.back());
}

/// Without its `omp for`, every thread of a parallel region around the nest would run all of it.
void checkThreads(const Unit& unit, const Span& text) {
    for (const Directive& directive : unit.tokens().directives) {
        if (directive.begin() < text.begin || directive.begin() >= text.end || directive.word(0) != "pragma" ||
            directive.word(1) != "omp")
            continue;
        if (std::ranges::count(directive.tokens, "parallel", &Token::text) > 0)
            return;
        if (const std::string word = directive.word(2);
            word != "simd" && word != "unroll" && word != "tile" && word != "target")
            refuse(
                unit.spanAt(directive.begin()),
                message(
                    "#pragma omp %1 belongs to a parallel region around the loop nest, and new loops cannot keep it. "
                    "Use #pragma omp parallel for, or remove it.",
                    word));
    }
}

/// Takes in the rest of each conditional that opens inside the text, if no code is left in it.
std::size_t endWithConditionals(const FileTokens& file, const Span& text) {
    const auto after = file.between(text.end);
    std::size_t end = text.end;
    int open = 0;
    for (const Directive& directive : file.directives) {
        if (directive.begin() < text.begin)
            continue;
        if (directive.begin() >= text.end && (open <= 0 || (!after.empty() && directive.begin() > after.front().begin)))
            break;
        open += directive.word(0).starts_with("if") - (directive.word(0) == "endif");
        end = std::max(end, directive.end());
    }
    return end;
}

} // namespace

Span textOf(const Region& region, const Unit& unit) {
    const Node& block = *region.path.back();
    const Span first = region.statements().front().span;
    const Span last = region.statements().back().span;
    if (first.file != unit.mainFile() || last.file != unit.mainFile())
        refuse(first, message("The loop nest lies in an included file. Open that file instead."));
    Span text = unit.widened(first);
    text.end = unit.wholeStatement(last).end;
    const bool sharesMacro = unit.widened(unit.spanAt(block.span.begin)).begin >= text.begin ||
                             (region.first > 0 && unit.widened(block[region.first - 1].span).end > text.begin) ||
                             (region.end < block.children.size() && block[region.end].kind != Kind::Empty &&
                              block[region.end].span.begin < text.end);
    if (sharesMacro)
        refuse(first, message("The loop nest is part of a larger macro, so its text cannot be replaced."));
    text.begin = startWithPragmas(unit.tokens(), text.begin);
    // The emitter tells by the character before the nest whether it stands in braces, so a comment must not mislead it.
    const FileTokens& file = unit.tokens();
    const Token& previous = file.between(0, text.begin).back();
    const auto endsStatement = [](char sign) { return sign == ';' || sign == '{' || sign == '}'; };
    if (!endsStatement(previous.text.back()) &&
        endsStatement(file.text[file.text.find_last_not_of(" \t\n", text.begin - 1)]))
        text.begin = previous.end;
    text.end = endWithConditionals(unit.tokens(), text);
    checkDirectives(unit, text);
    checkThreads(unit, text);
    return text;
}

} // namespace loopscope::frontend
