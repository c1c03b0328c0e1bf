// The fixed parts of an export. They are the files of resources/export, built in.
#pragma once

#include <map>
#include <string>

namespace loopscope::exporting {

using Fields = std::map<std::string, std::string>;

/// Replaces each `@key@`. The values are not searched for further keys.
std::string filled(std::string_view text, const Fields& fields);
std::string fromTemplate(const std::string& file, const Fields& fields = {});

} // namespace loopscope::exporting
