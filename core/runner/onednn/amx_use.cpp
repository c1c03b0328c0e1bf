#include "runner/onednn/amx_use.h"

#ifdef __x86_64__
#include <cpuid.h>
#endif

namespace loopscope::runner::onednn {

bool processorHasAmx() {
#ifdef __x86_64__
    constexpr unsigned amxTile = 1U << 24;
    unsigned a = 0, b = 0, c = 0, d = 0;
    return __get_cpuid_count(7, 0, &a, &b, &c, &d) != 0 && (d & amxTile) != 0;
#else
    return false;
#endif
}

Message whyNoAmx(const AmxCircumstances& circumstances) {
    const auto namesAmx = [](const std::string& name) { return name.find("amx") != std::string::npos; };
    if (namesAmx(circumstances.implementation))
        return {};
    if (!circumstances.processorHasAmx)
        return message("this CPU has no AMX");
    if (!circumstances.isaCap.empty() && !namesAmx(circumstances.isaCap))
        return message("oneDNN is capped at %1", circumstances.isaCap);
    if (!circumstances.libraryMayUseAmx)
        return message("the system does not let oneDNN use it");
    if (circumstances.asked == Type::F32)
        return message("AMX has no f32 instructions");
    if (circumstances.ran == Type::F32)
        return message("oneDNN ran f32 in place of %1", std::string(shortName(circumstances.asked)));
    if (circumstances.channelsFirst)
        return message("the layout is channels-first, and oneDNN's AMX code needs channels-last");
    return message("oneDNN chose %1, which does not name it", circumstances.implementation);
}

} // namespace loopscope::runner::onednn
