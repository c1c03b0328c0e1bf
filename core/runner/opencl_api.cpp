#include "runner/opencl_api.h"

#include "ir/plain_text.h"

#include <algorithm>

namespace loopscope::runner {
namespace {

bool isExhaustion(cl_int status) {
    return status == CL_OUT_OF_HOST_MEMORY || status == CL_OUT_OF_RESOURCES;
}

/// Some compilers report a program that is too large as a plain failure to build.
bool blamesSize(std::string log) {
    log = lowerCase(log);
    static constexpr std::array signs{"out of memory",     "out of resources", "ran out of registers",
                                      "program too large", "kernel too large", "too many instructions"};
    return std::ranges::any_of(signs, [&](const char* sign) { return log.find(sign) != std::string::npos; });
}

Message likelyCause(cl_int status, bool hasLog) {
    switch (status) {
    case CL_OUT_OF_HOST_MEMORY:
    case CL_MEM_OBJECT_ALLOCATION_FAILURE:
    case CL_INVALID_BUFFER_SIZE: return message("The arrays probably do not fit in memory: try smaller sizes.");
    case CL_OUT_OF_RESOURCES:
    case CL_INVALID_COMMAND_QUEUE:
    case CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST:
        return message("The device may be out of memory, or the kernel may have reached outside an array or run for "
                       "longer than the driver allows.");
    case CL_BUILD_PROGRAM_FAILURE:
    case CL_COMPILE_PROGRAM_FAILURE:
    case CL_LINK_PROGRAM_FAILURE:
        return hasLog ? message("The driver's compiler rejected the source; its log says why.")
                      : message("The driver's compiler gave up without a log. Less unrolling may help.");
    case CL_COMPILER_NOT_AVAILABLE:
    case CL_LINKER_NOT_AVAILABLE: return message("This driver was installed without its compiler.");
    case CL_DEVICE_NOT_AVAILABLE:
    case CL_DEVICE_NOT_FOUND:
        return message("Another program may hold the device, or you may lack the right to use it.");
    case CL_INVALID_BUILD_OPTIONS: return message("The driver does not accept one of the build options.");
    case CL_INVALID_KERNEL_NAME: return message("The program has no kernel of that name; a macro may hide it.");
    case CL_INVALID_ARG_INDEX:
    case CL_INVALID_ARG_SIZE:
    case CL_INVALID_ARG_VALUE:
    case CL_INVALID_KERNEL_ARGS:
        return message("The driver reads the kernel's parameters differently; a macro may change them.");
    case CL_INVALID_WORK_GROUP_SIZE:
    case CL_INVALID_WORK_ITEM_SIZE:
        return message("The work-group is too large for the device, or is not the size that the kernel requires.");
    case CL_INVALID_GLOBAL_WORK_SIZE: return message("There are more work-items than the device can count.");
    case CL_IMAGE_FORMAT_NOT_SUPPORTED:
    case CL_INVALID_IMAGE_FORMAT_DESCRIPTOR: return message("The device has no images of this type: use a buffer.");
    case CL_INVALID_IMAGE_SIZE:
        return message("The image is too large for the device: use a buffer, or smaller sizes.");
    case CL_INVALID_QUEUE_PROPERTIES:
    case CL_PROFILING_INFO_NOT_AVAILABLE: return message("This driver cannot time its commands.");
    default: return {};
    }
}

} // namespace

std::string openClErrorName(cl_int status) {
#define NAMED(error)                                                                                                   \
    case error: return #error
    switch (status) {
        NAMED(CL_DEVICE_NOT_FOUND);
        NAMED(CL_DEVICE_NOT_AVAILABLE);
        NAMED(CL_COMPILER_NOT_AVAILABLE);
        NAMED(CL_MEM_OBJECT_ALLOCATION_FAILURE);
        NAMED(CL_OUT_OF_RESOURCES);
        NAMED(CL_OUT_OF_HOST_MEMORY);
        NAMED(CL_PROFILING_INFO_NOT_AVAILABLE);
        NAMED(CL_MEM_COPY_OVERLAP);
        NAMED(CL_IMAGE_FORMAT_MISMATCH);
        NAMED(CL_IMAGE_FORMAT_NOT_SUPPORTED);
        NAMED(CL_BUILD_PROGRAM_FAILURE);
        NAMED(CL_MAP_FAILURE);
        NAMED(CL_MISALIGNED_SUB_BUFFER_OFFSET);
        NAMED(CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
        NAMED(CL_COMPILE_PROGRAM_FAILURE);
        NAMED(CL_LINKER_NOT_AVAILABLE);
        NAMED(CL_LINK_PROGRAM_FAILURE);
        NAMED(CL_DEVICE_PARTITION_FAILED);
        NAMED(CL_KERNEL_ARG_INFO_NOT_AVAILABLE);
        NAMED(CL_INVALID_VALUE);
        NAMED(CL_INVALID_DEVICE_TYPE);
        NAMED(CL_INVALID_PLATFORM);
        NAMED(CL_INVALID_DEVICE);
        NAMED(CL_INVALID_CONTEXT);
        NAMED(CL_INVALID_QUEUE_PROPERTIES);
        NAMED(CL_INVALID_COMMAND_QUEUE);
        NAMED(CL_INVALID_HOST_PTR);
        NAMED(CL_INVALID_MEM_OBJECT);
        NAMED(CL_INVALID_IMAGE_FORMAT_DESCRIPTOR);
        NAMED(CL_INVALID_IMAGE_SIZE);
        NAMED(CL_INVALID_SAMPLER);
        NAMED(CL_INVALID_BINARY);
        NAMED(CL_INVALID_BUILD_OPTIONS);
        NAMED(CL_INVALID_PROGRAM);
        NAMED(CL_INVALID_PROGRAM_EXECUTABLE);
        NAMED(CL_INVALID_KERNEL_NAME);
        NAMED(CL_INVALID_KERNEL_DEFINITION);
        NAMED(CL_INVALID_KERNEL);
        NAMED(CL_INVALID_ARG_INDEX);
        NAMED(CL_INVALID_ARG_VALUE);
        NAMED(CL_INVALID_ARG_SIZE);
        NAMED(CL_INVALID_KERNEL_ARGS);
        NAMED(CL_INVALID_WORK_DIMENSION);
        NAMED(CL_INVALID_WORK_GROUP_SIZE);
        NAMED(CL_INVALID_WORK_ITEM_SIZE);
        NAMED(CL_INVALID_GLOBAL_OFFSET);
        NAMED(CL_INVALID_EVENT_WAIT_LIST);
        NAMED(CL_INVALID_EVENT);
        NAMED(CL_INVALID_OPERATION);
        NAMED(CL_INVALID_GL_OBJECT);
        NAMED(CL_INVALID_BUFFER_SIZE);
        NAMED(CL_INVALID_MIP_LEVEL);
        NAMED(CL_INVALID_GLOBAL_WORK_SIZE);
        NAMED(CL_INVALID_PROPERTY);
        NAMED(CL_INVALID_IMAGE_DESCRIPTOR);
        NAMED(CL_INVALID_COMPILER_OPTIONS);
        NAMED(CL_INVALID_LINKER_OPTIONS);
        NAMED(CL_INVALID_DEVICE_PARTITION_COUNT);
    // The headers of OpenCL 1.2 lack these.
    case -69: return "CL_INVALID_PIPE_SIZE";
    case -70: return "CL_INVALID_DEVICE_QUEUE";
    case -71: return "CL_INVALID_SPEC_ID";
    case -72: return "CL_MAX_SIZE_RESTRICTION_EXCEEDED";
    case -1001: return "CL_PLATFORM_NOT_FOUND_KHR";
    default: return std::to_string(status);
    }
#undef NAMED
}

std::vector<std::string> openClLibraries() {
    if (const char* chosen = std::getenv("LOOPSCOPE_OPENCL_LIBRARY"); chosen != nullptr && *chosen != '\0')
        return {chosen};
    std::vector<std::string> names{"libOpenCL.so.1"};
    // Android has no loader: its vendors ship the driver itself, in folders that are not always searched.
    for (const char* name : {"libOpenCL.so", "libGLES_mali.so", "libmali.so", "libPVROCL.so"})
        for (const char* folder : {"", "/vendor/lib64/", "/vendor/lib64/egl/", "/system/vendor/lib64/",
                                   "/system/vendor/lib64/egl/", "/system/lib64/"})
            names.push_back(std::string(folder) + name);
    return names;
}

void checkOpenCl(cl_int status, const char* call, Doing doing, const std::string& log) {
    if (status == CL_SUCCESS)
        return;
    Failure failure{.kind = Failure::Kind::Device,
                    .message = message("OpenCL's %1 failed with %2.", call, openClErrorName(status)),
                    .detail = log};
    Message cause = likelyCause(status, !log.empty());
    if (doing == Doing::Build &&
        (isExhaustion(status) || status == CL_MEM_OBJECT_ALLOCATION_FAILURE || blamesSize(log))) {
        failure.cause = Failure::Cause::CodeSize;
        cause = message("The code is probably too large for the driver: try less unrolling.");
    } else if (doing == Doing::FirstLaunch && isExhaustion(status)) {
        failure.cause = Failure::Cause::CodeSize;
        cause = message("The code is probably too large for the device, or needs too many registers for its "
                        "work-group: try less unrolling or smaller groups.");
    }
    if (!cause.empty())
        failure.message = message("%1 %2", failure.message, cause);
    fail(failure);
}

} // namespace loopscope::runner
