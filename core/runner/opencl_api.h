// The OpenCL loader, opened at run time so that a machine without one only lacks those devices.
#pragma once

#include "ir/result.h"
#include "runner/posix.h"

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

namespace loopscope::runner {

/// "CL_OUT_OF_RESOURCES", or the number of a vendor's own error.
std::string openClErrorName(cl_int status);

/// The same error has different causes at different times.
enum class Doing { Build, FirstLaunch, Other };

/// Fails with Kind::Device, naming the call, the error and a likely cause, unless `status` is CL_SUCCESS.
void checkOpenCl(cl_int status, const char* call, Doing doing = Doing::Other, const std::string& log = {});

template <class Handle>
using OpenClHandle = std::unique_ptr<std::remove_pointer_t<Handle>, cl_int (*)(Handle)>;

#define LOOPSCOPE_OPENCL_FUNCTION(name) decltype(::name)* const name = loader.find<decltype(::name)>(#name)

/// The one that LOOPSCOPE_OPENCL_LIBRARY names, or else the loader and then the drivers that phones have in its place.
std::vector<std::string> openClLibraries();

/// Constructing it fails if there is no loader.
struct OpenClApi {
    const SharedLibrary loader{openClLibraries()};
    LOOPSCOPE_OPENCL_FUNCTION(clGetPlatformIDs);
    LOOPSCOPE_OPENCL_FUNCTION(clGetPlatformInfo);
    LOOPSCOPE_OPENCL_FUNCTION(clGetDeviceIDs);
    LOOPSCOPE_OPENCL_FUNCTION(clGetDeviceInfo);
    LOOPSCOPE_OPENCL_FUNCTION(clCreateContext);
    LOOPSCOPE_OPENCL_FUNCTION(clReleaseContext);
    LOOPSCOPE_OPENCL_FUNCTION(clCreateCommandQueue);
    LOOPSCOPE_OPENCL_FUNCTION(clReleaseCommandQueue);
    LOOPSCOPE_OPENCL_FUNCTION(clCreateProgramWithSource);
    LOOPSCOPE_OPENCL_FUNCTION(clCreateProgramWithBinary);
    LOOPSCOPE_OPENCL_FUNCTION(clBuildProgram);
    LOOPSCOPE_OPENCL_FUNCTION(clGetProgramBuildInfo);
    LOOPSCOPE_OPENCL_FUNCTION(clGetProgramInfo);
    LOOPSCOPE_OPENCL_FUNCTION(clReleaseProgram);
    LOOPSCOPE_OPENCL_FUNCTION(clCreateKernel);
    LOOPSCOPE_OPENCL_FUNCTION(clGetKernelWorkGroupInfo);
    LOOPSCOPE_OPENCL_FUNCTION(clSetKernelArg);
    LOOPSCOPE_OPENCL_FUNCTION(clReleaseKernel);
    LOOPSCOPE_OPENCL_FUNCTION(clCreateBuffer);
    LOOPSCOPE_OPENCL_FUNCTION(clCreateImage);
    LOOPSCOPE_OPENCL_FUNCTION(clReleaseMemObject);
    LOOPSCOPE_OPENCL_FUNCTION(clEnqueueWriteBuffer);
    LOOPSCOPE_OPENCL_FUNCTION(clEnqueueReadBuffer);
    LOOPSCOPE_OPENCL_FUNCTION(clEnqueueNDRangeKernel);
    LOOPSCOPE_OPENCL_FUNCTION(clFinish);
    LOOPSCOPE_OPENCL_FUNCTION(clGetEventInfo);
    LOOPSCOPE_OPENCL_FUNCTION(clGetEventProfilingInfo);
    LOOPSCOPE_OPENCL_FUNCTION(clReleaseEvent);
};

#undef LOOPSCOPE_OPENCL_FUNCTION

/// The text that one of the `clGet…Info` functions gives for these leading arguments.
template <class Query, class... Arguments>
std::string queryText(Query query, Arguments... arguments) {
    std::size_t size = 0;
    query(arguments..., 0, nullptr, &size);
    std::string text(size, '\0');
    query(arguments..., size, text.data(), nullptr);
    return text.substr(0, text.find_last_not_of(std::string_view(" \n\0", 3)) + 1);
}

} // namespace loopscope::runner
