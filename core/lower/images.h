// `storage ARRAY image`.
//
// A dispatch either reads an image or writes it, and writes whole texels. So a work-item that writes keeps its own
// texels in private memory, from its start to its end (images_writing.cpp). Where the work-items of some dispatch share
// texels, the array is written in its buffer, and only the dispatches that just read it get an image.
#pragma once

#include "lower/lower.h"

namespace loopscope {

/// Gives the arrays that had to be written in their buffers.
std::set<std::string> moveToImages(const Program& program, DeviceCode& code);

/// The program with the loops along the array's last axis cut into unrolled blocks of one texel, if that is legal.
std::optional<Program> withFourNeighbours(const Program& program, const std::string& array);

} // namespace loopscope
