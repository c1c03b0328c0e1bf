#include "frontend/probes.h"

#include "frontend/unit.h"

#include <algorithm>

namespace loopscope {

using namespace frontend;

std::optional<Failure> firstErrorIn(const std::string& source) {
    const std::string strict = "#pragma clang diagnostic error \"-Wimplicit-function-declaration\"\n#line 1\n";
    const auto errors = attempt([&] { return Unit("exported.c", strict + source, {}).errors(); });
    return !errors ? errors.failure() : errors->empty() ? std::optional<Failure>() : errors->front();
}

bool assertionsHoldAtNest(const std::string& assertions, const Kernel& kernel, const ReadOptions& options) {
    const SourceFile& source = kernel.source;
    const Unit unit(source.path, std::string(source.text).insert(source.nest.begin, "{" + assertions + "}"), options);
    return std::ranges::none_of(unit.errors(), [](const Failure& error) {
        return error.message.text().find("static assertion failed") != std::string::npos;
    });
}

std::vector<std::string> filesOf(const Kernel& kernel, const ReadOptions& options) {
    // The text of an OpenCL kernel has its headers written out.
    if (kernel.openCl)
        return {kernel.source.path};
    const Unit unit(kernel.source.path, kernel.source.text, options);
    std::vector<CXFile> included;
    const auto add = [](CXFile file, CXSourceLocation*, unsigned, CXClientData list) {
        static_cast<std::vector<CXFile>*>(list)->push_back(file);
    };
    clang_getInclusions(unit.handle(), add, &included);
    std::vector<std::string> paths;
    for (CXFile file : included)
        if (!unit.isSystemFile(file))
            paths.push_back(take(clang_getFileName(file)));
    return paths;
}

} // namespace loopscope
