// The interfaces to compute devices. Commands, views, profiles and messages take all that they know of one from here.
#pragma once

#include "emit/emit.h"
#include "runner/report.h"

namespace loopscope {

struct ComputeApi {
    Device::Kind kind;
    std::string id;       ///< The runner's back end, the start of its devices' ids, and its word in a profile.
    std::string name;     ///< As its makers write it, and as CMake finds it.
    std::string language; ///< Of its kernels. In lower case, this is the word for `emit --target`.
    std::string suffix;   ///< Of a file in that language.
    Message fileKind;     ///< For a dialog that saves one.
    Message description;  ///< A sentence that introduces a listing.
    Message remedy;       ///< What to install where there is no device.
    Message remoteRemedy; ///< Likewise, on a connected machine.
    Result<DeviceSource> (*print)(const Program&, const DeviceTarget&);
};

/// The one to prefer comes first.
const std::vector<ComputeApi>& computeApis();
/// Not for the CPU.
const ComputeApi& apiOf(Device::Kind kind);
/// Null if there is none with this id.
const ComputeApi* findApi(std::string_view id);

/// The CPU's, and then those of the interfaces.
std::vector<Device::Kind> deviceKinds();
/// "cpu", or the id of the interface.
std::string idOf(Device::Kind kind);
/// "c", or the word for the interface's language.
std::string targetNameOf(Device::Kind kind);

} // namespace loopscope
