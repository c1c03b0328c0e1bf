#include "device/library_line.h"

#include "device/matrix_product.h"

namespace loopscope {

const std::vector<std::string>& libraryIsaCaps() {
    static const std::vector<std::string> caps{
        "sse41", "avx", "avx2", "avx2_vnni", "avx512_core", "avx512_core_vnni", "avx512_core_bf16", "avx512_core_amx"};
    return caps;
}

void device::addLibraryLine(const Program& program, const Device& device, const MeasureOptions& /*options*/,
                            runner::Job& job, std::vector<Message>& notes) {
    if (device.kind != Device::Kind::Cpu) {
        notes.push_back(message("oneDNN is timed only beside kernels on the CPU."));
        return;
    }
    job.library = findMatrixProduct(*program.kernel, job.timed.sizes);
    if (!job.library)
        notes.push_back(message("oneDNN was not timed: the kernel is not a plain product of float matrices."));
}

} // namespace loopscope
