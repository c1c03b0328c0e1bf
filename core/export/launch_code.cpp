#include "export/launch_code.h"

#include "analysis/ranges.h"
#include "export/c_text.h"
#include "export/reach.h"
#include "ir/expr_text.h"
#include "ir/opencl_origin.h"
#include "ir/pointer_levels.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <span>
#include <utility>

namespace loopscope::exporting {
namespace {

using Kind = Launch::Parameter::Kind;
/// A buffer and an image can have the same name.
using Memory = std::pair<std::string, Kind>;

bool isMemory(const Launch::Parameter& parameter) {
    return parameter.kind == Kind::Buffer || parameter.kind == Kind::Image;
}

std::string channelOf(Type type) {
    std::string name(shortName(type == Type::BF16 ? Type::U16 : type));
    name[0] = static_cast<char>(name[0] - 'a' + 'A');
    return "HOST_" + name;
}

/// Sizes and counters are `long long` in this code, so that nothing wraps.
class LaunchWriter : private ExprPrinter {
public:
    LaunchWriter(const Api& api, std::size_t schedule)
        : api_(api), schedule_(schedule), variant_(api.checked.variants[schedule - 1]), kernel_(api.checked.kernel()),
          plan_(variant_.job.plan), host_(api.freeName("h")) {
        findPacking();
    }

    LaunchCode write(const std::string& host) {
        LaunchCode code{.memories = variant_.job.arguments.size() + plan_.scratch.size() + plan_.images.size()};
        if (const Expr condition = allOf(assumptionsOf(variant_.program)); !constantOf(condition)) {
            body_ = "    return " + print(condition) + ";\n";
            code.suits = define(code, "int", "suits", {},
                                [](const Variable& each) { return each.role == Variable::Role::Size; });
        }
        if (!packed_.empty()) {
            writeStage(true);
            code.pack = define(code, "void", "pack", host, [&](const Variable& each) {
                return each.role == Variable::Role::Size || packed_.contains({each.name, Kind::Buffer});
            });
        }
        writeStage(false);
        code.run = define(code, "void", "run", host,
                          [&](const Variable& each) { return !packed_.contains({each.name, Kind::Buffer}); });
        return code;
    }

private:
    Text spell(const Expr& expr) override {
        switch (expr->op) {
        case Op::Integer: return ExprPrinter::spell(integer(expr->value));
        case Op::Name: return {identifierOf(expr->text)};
        case Op::Min: return {"host_min(" + printList(expr->operands) + ")"};
        case Op::Max: return {"host_max(" + printList(expr->operands) + ")"};
        case Op::FloorDiv: return {"host_floor_div(" + printList(expr->operands) + ")"};
        default: return ExprPrinter::spell(expr);
        }
    }

    std::string identifierOf(const std::string& name) const {
        return counters_.contains(name) ? counters_.at(name) : name;
    }

    /// A conversion is done once if it reads only what stays the same, and nothing else writes what it does.
    void findPacking() {
        for (const std::string& array : variant_.program.constants)
            packed_.insert({array, Kind::Buffer});
        std::map<Memory, int> writers;
        for (const Launch::Dispatch* dispatch : dispatchesOf(plan_.launches))
            for (const Launch::Parameter& each : dispatch->parameters)
                writers[{each.name, each.kind}] += isMemory(each) && each.written ? 1 : 0;
        const auto isSettled = [&](const Launch::Parameter& each) {
            const Variable* argument = kernel_.find(each.name);
            if (!isMemory(each))
                return argument != nullptr && argument->role == Variable::Role::Size;
            const bool isCallers =
                each.kind == Kind::Buffer && argument != nullptr && argument->role == Variable::Role::Array;
            return each.written ? writers[{each.name, each.kind}] == 1 && !isCallers
                                : packed_.contains({each.name, each.kind});
        };
        for (const Launch& launch : plan_.launches) {
            if (packed_.empty() || !launch.dispatch || !launch.dispatch->converts ||
                !std::ranges::all_of(launch.dispatch->parameters, isSettled))
                continue;
            packing_.insert(&launch);
            for (const Launch::Parameter& each : launch.dispatch->parameters)
                if (isMemory(each))
                    packed_.insert({each.name, each.kind});
        }
    }

    /// Makes a function of `body_`, and gives its call.
    std::string define(LaunchCode& code, const char* result, const char* stem, const std::string& host,
                       const std::function<bool(const Variable&)>& takes) {
        const std::set<std::string> used = wordsIn(body_);
        std::vector<std::string> declarations(host.empty() ? 0 : 1, "host *" + host_);
        std::vector<std::string> passed(host.empty() ? 0 : 1, host);
        for (const Api::Parameter& parameter : api_.parameters) {
            const Variable* each = parameter.argument;
            if (each == nullptr || !takes(*each) || !used.contains(each->name))
                continue;
            const bool isOwn = each->rowPointers || kernel_.writes(each->name);
            declarations.push_back((each->role == Variable::Role::Size ? "long long "
                                    : !each->isMemory()                ? numberTypeOf(*each) + " "
                                    : isOwn                            ? "void *"
                                                                       : "const void *") +
                                   each->name);
            passed.push_back((each->rowPointers ? "(void *)" : "") + each->name);
        }
        const std::string name = api_.freeName(fmt::format("{}_{}", stem, schedule_));
        code.functions += fmt::format("static {} {}({}) {{\n{}}}\n\n", result, name, listOf(declarations, "void"),
                                      std::exchange(body_, {}));
        return name + "(" + listOf(passed) + ")";
    }

    void call(const std::string& function, const std::string& arguments) {
        body_ += fmt::format("{}{}({}, {});\n", indent_, function, host_, arguments);
    }

    std::string bytesOf(Type cell, std::span<const Expr> extents) {
        std::string text = std::to_string(loopscope::bytesOf(cell)) + "ll";
        for (const Expr& extent : extents)
            text +=
                constantOf(extent).value_or(-1) >= 0 ? " * " + print(extent) : " * host_count(" + print(extent) + ")";
        return text;
    }

    void copy(const Variable& array, bool writes) {
        const std::string name = stringLiteralOf(array.name);
        const Type cell = array.declaredType();
        const std::span extents(array.extents);
        if (const std::size_t levels = pointerLevelsOf(array) - 1; levels > 0)
            return call("host_move_rows", fmt::format("{}, {}, {}, (long long[]){{{}}}, {}, {}", name, array.name,
                                                      levels, printList({extents.begin(), extents.begin() + levels}),
                                                      bytesOf(cell, extents.subspan(levels)), writes ? 1 : 0));
        std::string bytes = bytesOf(cell, extents);
        if (const std::optional<Reach> reach = reachOf(variant_.program.kernel, array)) {
            const std::string reached = fmt::format("host_min({}, {})", bytes, bytesOf(cell, {&reach->cells, 1}));
            bytes = constantOf(reach->isTouched) == 1 ? reached
                                                      : print(reach->isTouched, Level::Or) + " ? " + reached + " : 0";
        }
        call(writes ? "host_write" : "host_read", fmt::format("{}, {}, {}", name, array.name, bytes));
    }

    void writeMemories(bool packing) {
        const auto belongs = [&](const std::string& name, Kind kind) {
            return packed_.contains({name, kind}) == packing;
        };
        // A `.cl` kernel can have parameters that it never uses, and that are thus no variables.
        for (const runner::Argument& each : variant_.job.arguments) {
            if (each.role != Variable::Role::Array || !belongs(each.name, Kind::Buffer))
                continue;
            call("host_buffer",
                 stringLiteralOf(each.name) + ", " + bytesOf(each.storedAs.value_or(each.type), each.extents));
            if (const Variable* array = kernel_.find(each.name))
                copy(*array, true);
        }
        for (const ScratchBuffer& each : plan_.scratch)
            if (belongs(each.name, Kind::Buffer))
                call("host_buffer", stringLiteralOf(each.name) + ", " + bytesOf(each.type, {&each.elements, 1}));
        for (const ScratchImage& each : plan_.images)
            if (belongs(each.name, Kind::Image))
                call("host_image", fmt::format("{}, {}, {}", stringLiteralOf(each.name), channelOf(each.type),
                                               printList({each.width, each.height})));
    }

    void writeStage(bool packing) {
        if (kernel_.openCl && !packing)
            for (const OpenClOrigin::SizeRule& rule : kernel_.openCl->sizeRules)
                call("if (!(" + print(rule.holds) + ")) host_fail", "\"%s\", " + stringLiteralOf(rule.breach.text()));
        writeMemories(packing);
        for (const Launch& launch : plan_.launches)
            if (packing_.contains(&launch) == packing)
                writeLaunch(launch);
        for (const Variable* array : kernel_.arguments())
            if (!packing && kernel_.writes(array->name))
                copy(*array, false);
    }

    void writeLaunch(const Launch& launch) {
        if (launch.dispatch)
            writeDispatch(*launch.dispatch);
        if (!launch.loop)
            return;
        const Launch::HostLoop& loop = *launch.loop;
        std::string counter = api_.freeName(counterOf(loop.counter));
        while (counter == host_ ||
               std::ranges::any_of(counters_, [&](const auto& outer) { return outer.second == counter; }))
            counter = api_.freeName(counter + "_");
        body_ += fmt::format("{0}for (long long {1} = {2}; {1} {3} {4}; {1} += {5}) {{\n", indent_, counter,
                             print(loop.begin), loop.step > 0 ? '<' : '>', print(loop.end, Level::Shift), loop.step);
        counters_[loop.counter] = counter;
        indent_ += "    ";
        for (const Launch& inner : launch.body)
            writeLaunch(inner);
        indent_.resize(indent_.size() - 4);
        counters_.erase(loop.counter);
        body_ += indent_ + "}\n";
    }

    void writeDispatch(const Launch::Dispatch& dispatch) {
        const std::vector<const Launch::Dispatch*> entries = entryPointsOf(plan_);
        std::vector<std::string> groups;
        groups.reserve(dispatch.groups.size());
        for (const Expr& count : dispatch.groups)
            groups.push_back(count ? print(count) : "1");
        std::vector<std::string> arguments;
        arguments.reserve(dispatch.parameters.size());
        for (const Launch::Parameter& parameter : dispatch.parameters)
            arguments.push_back(argumentFor(parameter));
        body_ += indent_ + commentOf(dispatch.kernel);
        call("host_dispatch",
             fmt::format("{}, {}, {},\n{}              {}",
                         std::ranges::find(entries, dispatch.kernel, &Launch::Dispatch::kernel) - entries.begin(),
                         listOf(groups), arguments.size(), indent_,
                         arguments.empty() ? "NULL" : "(host_argument[]){" + listOf(arguments) + "}"));
    }

    std::string argumentFor(const Launch::Parameter& parameter) {
        const std::string name = stringLiteralOf(parameter.name);
        switch (parameter.kind) {
        case Kind::Buffer: return "HOST_BUFFER(" + name + ")";
        case Kind::Image: return (parameter.written ? "HOST_WRITTEN_IMAGE(" : "HOST_READ_IMAGE(") + name + ")";
        case Kind::Local: return "HOST_LOCAL(" + print(parameter.localBytes) + ")";
        case Kind::Value: break;
        }
        Type type = parameter.type == Type::Index ? plan_.counterType : parameter.type;
        if (api_.checked.device().kind == Device::Kind::Vulkan && loopscope::bytesOf(type) < 4)
            type = isFloating(type) ? Type::F32 : Type::I32;
        const Variable* scalar = counters_.contains(parameter.name) ? nullptr : kernel_.find(parameter.name);
        std::string value =
            scalar != nullptr || counters_.contains(parameter.name) ? identifierOf(parameter.name) : "0";
        if (scalar != nullptr && scalar->storedAs && isNarrow(type))
            return "HOST_BITS(" + value + ")";
        if (scalar != nullptr && scalar->storedAs)
            value = fmt::format("host_from_{}(&{})", shortName(*scalar->storedAs), value);
        return fmt::format("HOST_VALUE({}, {})", cName(isNarrow(type) ? Type::U16 : type), value);
    }

    const Api& api_;
    std::size_t schedule_;
    const Variant& variant_;
    const Kernel& kernel_;
    const LaunchPlan& plan_;
    std::string host_;
    std::set<Memory> packed_;
    std::set<const Launch*> packing_;
    std::map<std::string, std::string> counters_;
    std::string indent_ = "    ";
    std::string body_;
};

} // namespace

std::vector<const Launch::Dispatch*> entryPointsOf(const LaunchPlan& plan) {
    std::vector<const Launch::Dispatch*> entries;
    for (const Launch::Dispatch* dispatch : dispatchesOf(plan.launches))
        if (std::ranges::count(entries, dispatch->kernel, &Launch::Dispatch::kernel) == 0)
            entries.push_back(dispatch);
    return entries;
}

LaunchCode launchCodeOf(const Api& api, std::size_t schedule, const std::string& host) {
    return LaunchWriter(api, schedule).write(host);
}

} // namespace loopscope::exporting
