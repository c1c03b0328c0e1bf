#include "export/templates.h"

namespace loopscope::exporting {

std::string filled(std::string_view text, const Fields& fields) {
    std::string result;
    for (std::size_t start = 0; (start = text.find('@')) != std::string_view::npos;) {
        const std::size_t end = text.find('@', start + 1);
        result.append(text.substr(0, start)).append(fields.at(std::string(text.substr(start + 1, end - start - 1))));
        text.remove_prefix(end + 1);
    }
    return result.append(text);
}

std::string fromTemplate(const std::string& file, const Fields& fields) {
    static const std::map<std::string, std::string_view> templates{
#include "export_templates.inc"
    };
    return filled(templates.at(file), fields);
}

} // namespace loopscope::exporting
