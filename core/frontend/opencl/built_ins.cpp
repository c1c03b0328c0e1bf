#include "frontend/opencl/built_ins.h"

#include "frontend/indexing.h"
#include "frontend/library.h"

#include <fmt/format.h>

#include <algorithm>
#include <regex>

namespace loopscope::frontend {
namespace {

/// The operands are a, b and c. A `$` stands for the `f` that float's functions and literals end in.
struct Formula {
    std::string text;
    bool roundsFreely = false;
};

std::optional<Formula> formulaOf(const std::string& name, Type type) {
    static const std::map<std::string, Formula> common{
        {"min", {"b < a ? b : a"}}, {"max", {"a < b ? b : a"}}, {"select", {"c ? b : a"}}};
    static const std::map<std::string, Formula> integers{{"clamp", {"(a < b ? b : a) > c ? c : (a < b ? b : a)"}},
                                                         {"abs", {"a < 0 ? -a : a"}},
                                                         {"abs_diff", {"a < b ? b - a : a - b"}},
                                                         {"mul24", {"a * b"}},
                                                         {"mad24", {"a * b + c"}},
                                                         {"hadd", {"(a >> 1) + (b >> 1) + (a & b & 1)"}},
                                                         {"rhadd", {"(a >> 1) + (b >> 1) + ((a | b) & 1)"}}};
    static const std::map<std::string, Formula> reals{{"clamp", {"fmin$(fmax$(a, b), c)"}},
                                                      {"step", {"b < a ? 0.0$ : 1.0$"}},
                                                      {"sign", {"a > 0 ? 1.0$ : a < 0 ? -1.0$ : a == a ? a : 0.0$"}},
                                                      {"isnan", {"a != a"}},
                                                      {"mad", {"a * b + c", true}},
                                                      {"mix", {"a + (b - a) * c", true}},
                                                      {"rsqrt", {"1.0$ / sqrt$(a)", true}},
                                                      {"powr", {"pow$(a, b)", true}},
                                                      {"pown", {"pow$(a, b)", true}},
                                                      {"exp10", {"pow$(10.0$, a)", true}},
                                                      {"degrees", {"57.295779513082320877$ * a", true}},
                                                      {"radians", {"0.017453292519943295769$ * a", true}}};
    for (const auto* table : {&common, isFloating(type) ? &reals : &integers})
        if (const auto found = table->find(name); found != table->end())
            return found->second;
    return std::nullopt;
}

/// std::regex recurses for each character that it matches, and no name of OpenCL's or C's is nearly this long.
constexpr std::size_t longestName = 100;

/// `convert_int`, `convert_uchar_sat` and `convert_uchar_sat_rte`, with the roundings that <math.h> has.
std::optional<Formula> conversionOf(const std::string& name, Type from, Type to) {
    static const std::regex form("convert_[a-z]+(_sat)?(_rt[eznp])?");
    static const std::map<std::string, std::string> roundings{
        {"", "a"}, {"_rtz", "a"}, {"_rte", "rint$(a)"}, {"_rtn", "floor$(a)"}, {"_rtp", "ceil$(a)"}};
    std::smatch parts;
    if (name.size() > longestName || !std::regex_match(name, parts, form) ||
        (isFloating(to) && parts[2].matched && parts[2] != "_rte"))
        return std::nullopt;
    const std::string rounded = isFloating(from) && !isFloating(to) ? roundings.at(parts[2]) : "a";
    if (!parts[1].matched)
        return Formula{rounded};
    if (bytesOf(to) > 2)
        return std::nullopt;
    const auto [least, greatest] = limitsOf(to);
    return Formula{fmt::format("a >= {1} ? {1} : a > {0} ? {2} : {3}", isUnsigned(from) ? 0 : least, greatest, rounded,
                               isUnsigned(from) || least == 0 ? "0" : fmt::format("a == a ? {} : 0", least))};
}

} // namespace

std::optional<BuiltIn> builtInFor(const BuiltInCall& call) {
    if (!call.result || call.operands.empty() || call.operands.size() > 3)
        return std::nullopt;
    const Type type = call.operands[0];
    const std::string suffix = type == Type::F32 ? "f" : "";
    if (mathFamilyOf(call.name) == call.name)
        return BuiltIn{call.name + suffix};
    const auto formula =
        call.name.starts_with("convert_") ? conversionOf(call.name, type, *call.result) : formulaOf(call.name, type);
    if (!formula)
        return std::nullopt;
    std::vector<std::string> operands;
    std::string name = fmt::format("cl_{}_{}", call.name, shortName(type));
    for (const Type operand : call.operands) {
        operands.push_back(fmt::format("{} {}", cName(operand), "abc"[operands.size()]));
        name += operand == type ? "" : fmt::format("_{}", shortName(operand));
    }
    std::string text = formula->text;
    for (std::size_t at = text.find('$'); at != std::string::npos; at = text.find('$'))
        text.replace(at, 1, suffix);
    return BuiltIn{name,
                   fmt::format("static inline {} {}({}) {{ return {}; }}\n", cName(*call.result), name,
                               fmt::join(operands, ", "), text),
                   formula->roundsFreely};
}

Message whyNoBuiltIn(const BuiltInCall& call) {
    const std::string& name = call.name;
    const auto has = [&](const char* part) { return name.find(part) != std::string::npos; };
    if (has("barrier") || has("fence"))
        return message("Its work-items wait for one another, with %1.", name);
    if (name.starts_with("atom"))
        return message("It uses the atomic operation %1.", name);
    if (has("work_group_") || has("sub_group"))
        return message("Its work-items cooperate, with %1.", name);
    if (name.starts_with("native_") || name.starts_with("half_"))
        return message("It calls %1, whose precision each device decides for itself.", name);
    return message("It calls %1, which has no counterpart in a loop nest.", name);
}

std::string preludeFor(const std::set<std::string>& words) {
    static const std::map<std::string, std::string> constants{
        {"M_E_F", "2.718281828459045f"},        {"M_LOG2E_F", "1.442695040888963f"},
        {"M_LOG10E_F", "0.4342944819032518f"},  {"M_LN2_F", "0.6931471805599453f"},
        {"M_LN10_F", "2.302585092994046f"},     {"M_PI_F", "3.141592653589793f"},
        {"M_PI_2_F", "1.570796326794897f"},     {"M_PI_4_F", "0.7853981633974483f"},
        {"M_1_PI_F", "0.3183098861837907f"},    {"M_2_PI_F", "0.6366197723675813f"},
        {"M_SQRT2_F", "1.414213562373095f"},    {"M_2_SQRTPI_F", "1.128379167095513f"},
        {"M_SQRT1_2_F", "0.7071067811865475f"}, {"MAXFLOAT", "0x1.fffffep127f"}};
    static const std::vector<std::pair<std::regex, const char*>> headers{
        {std::regex("(FLT|DBL)_[A-Z0-9_]+"), "float.h"},
        {std::regex("[US]?(CHAR|SHRT|INT|LONG)_(MIN|MAX|BIT)"), "limits.h"},
        {std::regex("INFINITY|HUGE_VALF?|M_(E|PI|LOG|LN|SQRT|[12]_)(?!\\w*_F$)\\w*"), "math.h"},
        {std::regex("bool|true|false"), "stdbool.h"},
        {std::regex("size_t|ptrdiff_t|NULL"), "stddef.h"}};
    std::set<std::string> included;
    std::string definitions;
    for (const std::string& word : words) {
        if (constants.contains(word))
            definitions += fmt::format("#undef {0}\n#define {0} {1}\n", word, constants.at(word));
        else if (word == "uchar" || word == "ushort" || word == "uint" || word == "ulong")
            definitions += fmt::format("typedef unsigned {} {};\n", word.substr(1), word);
        else if (mathFamilyOf(word))
            included.insert("math.h");
        for (const auto& [pattern, header] : headers)
            if (word.size() <= longestName && !constants.contains(word) && std::regex_match(word, pattern))
                included.insert(header);
    }
    std::string text;
    for (const std::string& header : included)
        text += "#include <" + header + ">\n";
    return text + definitions;
}

} // namespace loopscope::frontend
