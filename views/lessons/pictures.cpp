#include "lessons/pictures.h"

#include "document/text.h"

namespace loopscope::views {

Staging stagingOf(const lesson::Picture& picture) {
    using enum lesson::Picture::Kind;
    const QString argument = toQt(picture.argument);
    switch (picture.kind) {
    case Source: return {{"source"}};
    case Loops: break;
    case C: return {{"result"}, false, Target::c()};
    case OpenCl: return {{"result"}, false, Target::source(Device::Kind::OpenCl)};
    case Glsl: return {{"result"}, false, Target::source(Device::Kind::Vulkan)};
    case Assembly: return {{"result"}, false, Target::assembly()};
    case Pinned: return {{"pinned"}, false, Target::outline()};
    case Timings: return {{"timings"}};
    case CacheFit: return {{"cache-fit"}};
    case CodeSize: return {{"code-size"}};
    case Misses: return {{"caches", "misses"}, true};
    case Accesses: return {{"caches", "accesses"}, true};
    case Iterations: return {{"caches", ("iterations " + argument).trimmed()}, true};
    case Roofline: return {{"caches", "roofline"}, true};
    case Tune: return {{"tune"}, true};
    case Sweep: return {{"sweep", argument}, true};
    case Storage: return {{"storage", argument}, true};
    case Devices: return {{"devices"}};
    case Profile: return {{"profile", argument}, true};
    case MatrixUnit: return {{"matrix-unit"}};
    }
    return {{"result"}, false, Target::outline()};
}

} // namespace loopscope::views
