// An OpenCL layer that stands in for a driver with a limit on code size: clBuildProgram gives CL_OUT_OF_HOST_MEMORY for
// a source of more than SIZE_LIMIT_BYTES. The loader takes it from OPENCL_LAYERS.
#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl_layer.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>

namespace {

cl_icd_dispatch below;
cl_icd_dispatch own;

cl_int buildSmallProgram(cl_program program, cl_uint deviceCount, const cl_device_id* devices, const char* options,
                         void (*notify)(cl_program, void*), void* data) {
    std::size_t bytes = 0;
    below.clGetProgramInfo(program, CL_PROGRAM_SOURCE, 0, nullptr, &bytes);
    if (const char* limit = std::getenv("SIZE_LIMIT_BYTES");
        limit != nullptr && bytes > std::strtoull(limit, nullptr, 10))
        return CL_OUT_OF_HOST_MEMORY;
    return below.clBuildProgram(program, deviceCount, devices, options, notify, data);
}

} // namespace

cl_int clGetLayerInfo(cl_layer_info name, std::size_t room, void* value, std::size_t* bytes) {
    const cl_layer_api_version version = CL_LAYER_API_VERSION_100;
    if (name != CL_LAYER_API_VERSION || (value != nullptr && room < sizeof version))
        return CL_INVALID_VALUE;
    if (value != nullptr)
        std::memcpy(value, &version, sizeof version);
    if (bytes != nullptr)
        *bytes = sizeof version;
    return CL_SUCCESS;
}

cl_int clInitLayer(cl_uint count, const cl_icd_dispatch* target, cl_uint* ownCount, const cl_icd_dispatch** table) {
    *ownCount = std::min<cl_uint>(count, sizeof own / sizeof(void*));
    std::memcpy(&below, target, *ownCount * sizeof(void*));
    own = below;
    own.clBuildProgram = buildSmallProgram;
    *table = &own;
    return CL_SUCCESS;
}
