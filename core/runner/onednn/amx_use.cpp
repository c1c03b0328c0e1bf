#include "runner/onednn/amx_use.h"

namespace loopscope::runner::onednn {

Message whyNoAmx(const AmxCircumstances& circumstances) {
    const auto namesAmx = [](const std::string& name) { return name.find("amx") != std::string::npos; };
    if (namesAmx(circumstances.implementation))
        return {};
    if (!circumstances.whyNotOnMachine.empty())
        return circumstances.whyNotOnMachine;
    if (!circumstances.isaCap.empty() && !namesAmx(circumstances.isaCap))
        return message("oneDNN is capped at %1", circumstances.isaCap);
    if (!circumstances.libraryMayUseAmx)
        return message("this build of oneDNN does not detect it");
    if (circumstances.asked == Type::F32)
        return message("AMX has no f32 instructions");
    if (circumstances.ran == Type::F32)
        return message("oneDNN ran f32 in place of %1", std::string(shortName(circumstances.asked)));
    if (circumstances.channelsFirst)
        return message("the layout is channels-first, and oneDNN's AMX code needs channels-last");
    return message("oneDNN chose %1, which does not name it", circumstances.implementation);
}

} // namespace loopscope::runner::onednn
