#include "emit/glsl_library.h"

namespace loopscope::glsl {

std::string Library::use(const std::string& name, const std::string& type) {
    const std::string prefix = "ls_";
    const std::string definition = definitionOf(name, type);
    if (definition.empty())
        return {};
    if (!defined_.emplace(name, type).second)
        return prefix + name;
    for (std::size_t at = definition.find(prefix); at != std::string::npos; at = definition.find(prefix, at)) {
        at += prefix.size();
        use(definition.substr(at, definition.find('(', at) - at), type);
    }
    text_ += definition + "\n\n";
    return prefix + name;
}

} // namespace loopscope::glsl
