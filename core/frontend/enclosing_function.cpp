#include "frontend/enclosing_function.h"

#include "frontend/excerpt.h"
#include "frontend/narrow_types.h"
#include "frontend/usage.h"
#include "ir/letters.h"

#include <algorithm>

namespace loopscope {
namespace {

using namespace frontend;
using Kind = frontend::Node::Kind;

bool isPartOfWord(char letter) {
    return isWordLetter(letter) || isBeyondAscii(letter);
}

/// Calls `take` with each run of letters and each run of other characters.
void forEachPiece(const std::string& text, const std::function<void(const std::string&)>& take) {
    for (auto begin = text.begin(); begin != text.end();) {
        const auto end =
            std::find_if(begin, text.end(), [&](char letter) { return isPartOfWord(letter) != isPartOfWord(*begin); });
        take({begin, end});
        begin = end;
    }
}

void removeAll(std::string& text, const std::string& part) {
    for (std::size_t at = 0; (at = text.find(part, at)) != std::string::npos;)
        text.erase(at, part.size());
}

/// The excerpter's text has the 16-bit types stand for float.
std::string portable(std::string text) {
    for (const std::string word : narrowTypeWords) {
        removeAll(text, "#define " + word + " float\n");
        text = withWordReplaced(text, word, word == "__bf16" ? portableBf16 : portableF16);
    }
    return text;
}

/// With its macros expanded.
std::string printed(CXCursor declaration, bool withValue) {
    const std::unique_ptr<void, void (*)(CXPrintingPolicy)> policy(clang_getCursorPrintingPolicy(declaration),
                                                                   clang_PrintingPolicy_dispose);
    clang_PrintingPolicy_setProperty(policy.get(), CXPrintingPolicy_SuppressInitializers, withValue ? 0 : 1);
    std::string text = take(clang_getCursorPrettyPrinted(declaration, policy.get()));
    removeAll(text, "std::");
    for (const std::string_view storage : {"static ", "extern ", "register "})
        if (text.starts_with(storage))
            text.erase(0, storage.size());
    return withWordReplaced(text, "constexpr", "const");
}

bool hasVariableLength(CXType type) {
    for (type = clang_getCanonicalType(type); type.kind != CXType_Invalid; type = clang_getCanonicalType(innerOf(type)))
        if (type.kind == CXType_VariableArray)
            return true;
    return false;
}

std::string typeInCpp(CXType type) {
    const auto spelled = [](CXType each) { return take(clang_getTypeSpelling(each)); };
    const auto isArray = [](CXType each) { return clang_getArrayElementType(each).kind != CXType_Invalid; };
    std::string text = spelled(type);
    if (CXType cell = innerOf(type); hasVariableLength(type) || type.kind == CXType_IncompleteArray) {
        while (isArray(cell) && hasVariableLength(innerOf(type)))
            cell = innerOf(cell);
        text = spelled(cell);
        const std::size_t rows = text.find('[');
        text = rows == std::string::npos ? text + (text.ends_with('*') ? "*" : " *") : text.insert(rows, " (*)");
    }
    removeAll(text, "std::");
    // C++ allows nothing but the length between the brackets.
    for (const char* word : {"restrict ", "__restrict ", "const ", "static "})
        if (const std::size_t at = text.find(std::string("[") + word); at != std::string::npos)
            text.erase(at + 1, std::string_view(word).size());
    return withWordReplaced(withWordReplaced(text, "restrict", "__restrict"), "_Bool", "bool");
}

class FunctionReader {
public:
    FunctionReader(const Kernel& kernel, const ReadOptions& options)
        : kernel_(kernel), options_(options), nest_(kernel.source.nest),
          unit_(kernel.source.path, kernel.source.text, options), syntax_(readSyntax(unit_)) {}

    EnclosingFunction read() const {
        const auto function =
            std::ranges::find_if(syntax_.functions, [&](const Function& each) { return holdsNest(each.span); });
        const auto cursor = std::ranges::find_if(unit_.declarations(), [&](CXCursor each) {
            return each.kind == CXCursor_FunctionDecl && holdsNest(unit_.spanOf(each));
        });
        if (function == syntax_.functions.end() || cursor == unit_.declarations().end())
            fail(Failure::Kind::Input, message("it is no plain function"));
        if (clang_Cursor_isVariadic(*cursor) != 0 && !function->parameters.empty())
            fail(Failure::Kind::Input, message("it takes a variable number of arguments"));
        EnclosingFunction result{.isOnlyTheNest = isOnlyTheNest(*function)};
        readSignature(*cursor, result);
        if (!result.isOnlyTheNest)
            readBody(*function, result);
        return result;
    }

private:
    bool holdsNest(const Span& span) const {
        const Span whole = unit_.widened(span);
        return whole.file == unit_.mainFile() && whole.begin <= nest_.begin && nest_.begin < whole.end;
    }

    bool isInNest(const frontend::Node& node) const {
        return node.span.file == unit_.mainFile() && nest_.begin <= node.span.begin && node.span.begin < nest_.end;
    }

    bool isOnlyTheNest(const Function& function) const {
        const auto isIdle = [&](const frontend::Node& statement) {
            bool acts = false;
            walk(statement, [&](const frontend::Node& each) {
                acts = acts || each.isAssignment() || each.kind == Kind::Call || each.kind == Kind::LibraryCall ||
                       each.kind == Kind::Unsupported;
            });
            const bool ends = statement.kind == Kind::Return && statement.span.begin >= nest_.end;
            return isInNest(statement) ||
                   (!acts && (ends || statement.kind == Kind::Empty || statement.kind == Kind::Declarations));
        };
        const auto isPassed = [&](const Variable* argument) {
            return argument->spelling.empty() && !(argument->isMemory() && argument->extents.empty()) &&
                   std::ranges::count(function.parameters, argument->name, &Declaration::name) > 0;
        };
        const auto isPlain = [](const Declaration* parameter) {
            return parameter->type.holdsNumbers() && !parameter->name.empty();
        };
        return function.result.base == CType::Base::Void && function.result.levels == 0 &&
               std::ranges::all_of(function.body.children, isIdle) &&
               std::ranges::all_of(kernel_.arguments(), isPassed) && std::ranges::all_of(function.parameters, isPlain);
    }

    void readSignature(CXCursor function, EnclosingFunction& result) const {
        result.result = take(clang_getTypeSpelling(clang_getCursorResultType(function)));
        for (int index = 0; index < clang_Cursor_getNumArguments(function); ++index) {
            const CXCursor each = clang_Cursor_getArgument(function, index);
            result.parameters.push_back(
                {nameOf(each), portable(printed(each, false)), portable(typeInCpp(clang_getCursorType(each)))});
        }
        Excerpter excerpter(unit_, options_, nest_.begin);
        addGlobals(needSignature(result, excerpter), excerpter);
        const Excerpter::Context context = excerpter.linkedContext({});
        result.headers =
            unit_.isCpp() ? "#include <stdbool.h>\n#include <stddef.h>\n#include <stdint.h>\n" : context.headers;
        result.types = portable(context.before);
        result.result = portable(result.result);
    }

    /// Gives the words that are no parameter's name.
    static std::set<std::string> needSignature(const EnclosingFunction& function, Excerpter& excerpter) {
        std::set<std::string> words = wordsIn(function.result);
        for (const EnclosingFunction::Parameter& each : function.parameters)
            words.merge(wordsIn(each.declaration));
        for (const EnclosingFunction::Parameter& each : function.parameters)
            if (!wordsIn(each.typeInCpp).contains(each.name))
                words.erase(each.name);
        for (const std::string& word : words)
            excerpter.need(word);
        return words;
    }

    /// A constant is copied, and any other global is left to the user's program.
    void addGlobals(const std::set<std::string>& names, Excerpter& excerpter) const {
        std::map<std::string, CXCursor> globals;
        const auto hasValue = [](CXCursor each) {
            return clang_Cursor_isNull(clang_Cursor_getVarDeclInitializer(each)) == 0;
        };
        for (const CXCursor each : unit_.declarations())
            if (each.kind == CXCursor_VarDecl && names.contains(nameOf(each)) &&
                (hasValue(each) || !globals.contains(nameOf(each))))
                globals[nameOf(each)] = each;
        for (const auto& [name, cursor] : globals) {
            const CXType type = clang_getCanonicalType(clang_getCursorType(cursor));
            const bool isCopied = hasValue(cursor) && clang_isConstQualifiedType(type) != 0;
            if (!isCopied && (clang_getCursorLinkage(cursor) != CXLinkage_External || unit_.isCpp()))
                fail(Failure::Kind::Input, message("it uses %1, which other files cannot reach", name));
            const std::string text = (isCopied ? "static " : "extern ") + printed(cursor, isCopied) + ";\n";
            for (const std::string& word : wordsIn(text))
                excerpter.need(word);
            excerpter.replaceGlobal(name, text);
        }
    }

    void readBody(const Function& function, EnclosingFunction& result) const {
        Excerpter excerpter(unit_, options_, nest_.begin);
        std::set<std::string> globals = needSignature(result, excerpter);
        for (const Declaration* variable : mentionedIn(function.body))
            if (variable->storage == Declaration::Storage::Global)
                globals.insert(variable->name);
        addGlobals(globals, excerpter);
        for (const Variable* argument : kernel_.arguments())
            for (const std::string& word : wordsIn(argument->spelling))
                excerpter.need(word);
        Span before = unit_.widened(function.body.span);
        Span after = before;
        before.end = nest_.begin;
        after.begin = nest_.end;
        result.beforeNest = portable(excerpter.quote(before));
        result.afterNest = portable(excerpter.quote(after));
        const Excerpter::Context context = excerpter.linkedContext(helpersOf(function));
        result.above = excerpter.featureMacros() + context.headers + portable(context.before);
        result.below = portable(context.after);
    }

    /// Those that are called outside the nest.
    std::set<std::string> helpersOf(const Function& function) const {
        std::set<std::string> helpers;
        const auto note = [&](const frontend::Node& call) {
            if (call.kind != Kind::Call)
                return;
            if (call.helper == nullptr)
                fail(Failure::Kind::Input, message("it calls %1, which another file defines", call.text));
            for (const Declaration* variable : declaredIn(call.helper->body))
                if (variable->storage == Declaration::Storage::StaticLocal && !variable->type.isConst)
                    fail(Failure::Kind::Input,
                         message("it calls %1, which keeps a state in %2", call.helper->name, variable->name));
            helpers.insert(call.helper->name);
        };
        walk(function.body, [&](const frontend::Node& node) {
            if (node.kind == Kind::Call && !isInNest(node))
                walkWithHelpers(node, note);
        });
        return helpers;
    }

    const Kernel& kernel_;
    const ReadOptions& options_;
    const SourceRange& nest_;
    Unit unit_;
    Syntax syntax_;
};

} // namespace

Result<EnclosingFunction> enclosingFunctionOf(const Kernel& kernel, const ReadOptions& options) {
    return attempt([&] { return FunctionReader(kernel, options).read(); });
}

std::set<std::string> wordsIn(const std::string& text) {
    std::set<std::string> words;
    forEachPiece(text, [&](const std::string& piece) {
        if (isPartOfWord(piece[0]))
            words.insert(piece);
    });
    return words;
}

std::string withWordReplaced(const std::string& text, const std::string& word, const std::string& replacement) {
    std::string result;
    forEachPiece(text, [&](const std::string& piece) { result += piece == word ? replacement : piece; });
    return result;
}

} // namespace loopscope
