#include "emit/device_printer.h"

#include <algorithm>

namespace loopscope {
namespace {

void describeLaunches(const std::vector<Launch>& launches, const std::string& indent, std::string& text) {
    for (const Launch& launch : launches) {
        if (const auto& loop = launch.loop) {
            text += indent + "for " + loop->counter + " from " + toText(loop->begin) +
                    (loop->step > 0 ? " while below " : " while above ") + toText(loop->end) +
                    (loop->step == 1 ? "" : " by " + std::to_string(loop->step)) + ":\n";
            describeLaunches(launch.body, indent + "  ", text);
            continue;
        }
        const Launch::Dispatch& dispatch = *launch.dispatch;
        text += indent + dispatch.kernel + " on (" + toText(dispatch.groups[0]) + ", " + toText(dispatch.groups[1]) +
                ", " + toText(dispatch.groups[2]) + ") work-groups\n";
    }
}

} // namespace

DevicePrinter::DevicePrinter(const Program& program, const DeviceCode& code, std::set<std::string> reserved)
    : Printer(program, std::move(reserved), {}), needs_(code.plan.needs), code_(code) {}

void DevicePrinter::bindParameters() {
    for (const Variable* argument : program().kernel->arguments()) {
        bind(argument->name);
        if (argument->isMemory())
            buffers_[argument->name] = argument->extents;
    }
    for (const Declare& scratch : code_.scratch) {
        bind(scratch.name);
        buffers_[scratch.name] = scratch.extents;
    }
    for (const ScratchImage& each : code_.plan.images)
        bind(each.name);
}

DeviceSource DevicePrinter::printAll() {
    bindParameters();
    for (const GridAxis::Level level : {GridAxis::Level::Global, GridAxis::Level::Group, GridAxis::Level::Item})
        for (const int dimension : {0, 1, 2})
            alias(GridAxis{level, dimension}.name(), spellAxis({level, dimension}));
    for (const DeviceCode::EntryPoint& entry : code_.entryPoints) {
        std::vector<std::string> own;
        for (const Launch::Parameter& parameter : entry.dispatch.parameters)
            if (parameter.kind == Launch::Parameter::Kind::Value && program().kernel->find(parameter.name) == nullptr)
                own.push_back(parameter.name);
        for (const Declare& local : entry.locals) {
            enter(local);
            own.push_back(local.name);
        }
        for (const std::string& name : own)
            bind(name);
        printEntryPoint(entry);
        for (const std::string& name : own)
            unbind(name);
        if (&entry != &code_.entryPoints.back())
            line("");
    }
    std::string header = scheduleComment(program(), "") + "// The host launches:\n";
    describeLaunches(code_.plan.launches, "//   ", header);
    if (const Expr condition = allOf(conditionsOnSizes(program())); !constantOf(condition))
        header += "// This code is right only if " + toText(condition) + ".\n";

    DeviceSource result{.plan = code_.plan, .notes = code_.notes};
    result.plan.needs = needs_;
    appendText(result.source, header + "\n" + preamble() + prelude());
    append(result.source, take());
    return result;
}

std::string DevicePrinter::spellCell(const Expr& cell) {
    return isBuffer(cell->text) ? identifier(cell->text) + "[" + print(offsetInBuffer(cell)) + "]"
                                : Printer::spellCell(cell);
}

void DevicePrinter::printLoop(const Code& code) {
    const For& loop = *code.as<For>();
    if (!loop.axis) {
        Printer::printLoop(code);
        return;
    }
    withinLoop(loop, [&] {
        line("const " + indexType() + " " + identifier(loop.counter) + " = " + print(loop.begin) + ";");
        if (loop.end)
            printCompound("if (" + loopTest(loop) + ")", code.body);
        else
            printBlock(code.body);
    });
}

const ScratchImage* DevicePrinter::image(const std::string& name) const {
    const auto found = std::ranges::find(code_.plan.images, name, &ScratchImage::name);
    return found == code_.plan.images.end() ? nullptr : &*found;
}

bool DevicePrinter::isVectorVariable(const Expr& cell) const {
    return declared(cell->text) != nullptr && declared(cell->text)->lanes > 1;
}

} // namespace loopscope
