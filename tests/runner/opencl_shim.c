// Stands in for the OpenCL loader, to which it is linked, as a driver with small limits that it enforces.
#define _GNU_SOURCE
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <dlfcn.h>
#include <stdlib.h>

#define REAL(name) ((__typeof__(name)*)dlsym(RTLD_NEXT, #name))

enum { mostBufferBytes = 4096 };

cl_int clGetDeviceInfo(cl_device_id device, cl_device_info which, size_t room, void* value, size_t* bytes) {
    const cl_int status = REAL(clGetDeviceInfo)(device, which, room, value, bytes);
    if (value != NULL && which == CL_DEVICE_MAX_MEM_ALLOC_SIZE)
        *(cl_ulong*)value = mostBufferBytes;
    if (value != NULL && which == CL_DEVICE_MAX_READ_IMAGE_ARGS)
        *(cl_uint*)value = 1;
    if (value != NULL && which == CL_DEVICE_VENDOR_ID)
        *(cl_uint*)value = getenv("SHIM_NVIDIA") != NULL ? 0x10de : 1;
    return status;
}

cl_int clGetKernelWorkGroupInfo(cl_kernel kernel, cl_device_id device, cl_kernel_work_group_info which, size_t room,
                                void* value, size_t* bytes) {
    const cl_int status = REAL(clGetKernelWorkGroupInfo)(kernel, device, which, room, value, bytes);
    if (value != NULL && which == CL_KERNEL_WORK_GROUP_SIZE)
        *(size_t*)value = 256;
    return status;
}

cl_context clCreateContext(const cl_context_properties* properties, cl_uint count, const cl_device_id* devices,
                           void (*notify)(const char*, const void*, size_t, void*), void* data, cl_int* status) {
    *status = CL_INVALID_PLATFORM;
    return properties == NULL ? NULL : REAL(clCreateContext)(properties, count, devices, notify, data, status);
}

cl_mem clCreateBuffer(cl_context context, cl_mem_flags flags, size_t bytes, void* host, cl_int* status) {
    *status = CL_INVALID_BUFFER_SIZE;
    return bytes > mostBufferBytes ? NULL : REAL(clCreateBuffer)(context, flags, bytes, host, status);
}
