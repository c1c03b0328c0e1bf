// Whether an implementation of oneDNN's uses AMX, and why not.
#pragma once

#include "ir/message.h"
#include "ir/type.h"

namespace loopscope::runner::onednn {

struct AmxCircumstances {
    std::string implementation; ///< "brg:avx512_core_amx_bf16"
    Message whyNotOnMachine;    ///< See AmxProbe::whyNot.
    std::string isaCap;
    bool libraryMayUseAmx = false;
    Type asked = Type::F32; ///< That of the kernel's source operand.
    Type ran = Type::F32;   ///< That which oneDNN was given.
    bool channelsFirst = false;
};

/// The first obstacle that would have to go; it completes "AMX not used, because …". Empty if AMX is used.
Message whyNoAmx(const AmxCircumstances& circumstances);

} // namespace loopscope::runner::onednn
