// Runs kernels on an OpenCL 1.2 device. HOST_KERNELS and HOST_MEMORIES say how many of each there are at most.
#pragma once

#include "host.h"

#define CL_TARGET_OPENCL_VERSION 120
#ifdef __APPLE__
#include <OpenCL/cl.h>
#else
#include <CL/cl.h>
#endif

enum { HOST_MOST_QUEUED = 256 };

typedef struct {
    const char *name;
    int is_image;
    long long width, height; // A buffer's width is in bytes.
    cl_mem object;
} host_memory;

struct host {
    host_state state;
    cl_device_id device;
    cl_context context;
    cl_command_queue queue;
    cl_program program;
    cl_kernel kernels[HOST_KERNELS];
    host_memory memories[HOST_MEMORIES];
    cl_event events[HOST_MOST_QUEUED];
    int event_count, queued;
};

static inline const char *host_error_name(cl_int status) {
#define HOST_NAME(error) case error: return #error
    switch (status) {
        HOST_NAME(CL_DEVICE_NOT_AVAILABLE);
        HOST_NAME(CL_MEM_OBJECT_ALLOCATION_FAILURE);
        HOST_NAME(CL_OUT_OF_RESOURCES);
        HOST_NAME(CL_OUT_OF_HOST_MEMORY);
        HOST_NAME(CL_IMAGE_FORMAT_NOT_SUPPORTED);
        HOST_NAME(CL_BUILD_PROGRAM_FAILURE);
        HOST_NAME(CL_INVALID_IMAGE_SIZE);
        HOST_NAME(CL_INVALID_BUFFER_SIZE);
        HOST_NAME(CL_INVALID_WORK_GROUP_SIZE);
        HOST_NAME(CL_INVALID_WORK_ITEM_SIZE);
        HOST_NAME(CL_INVALID_GLOBAL_WORK_SIZE);
        HOST_NAME(CL_INVALID_OPERATION);
    default: return "an error";
    }
#undef HOST_NAME
}

/// Whether all is well so far.
static inline int host_check(host *h, cl_int status, const char *call) {
    if (status != CL_SUCCESS) host_fail(h, "%s failed with %s (%d).", call, host_error_name(status), (int)status);
    return !host_failed(h);
}

/// Some drivers, such as Adreno's, tell the model only in their version.
static inline void host_name_device(cl_device_id device, char *name, size_t room) {
    char own[256] = "", version[256] = "";
    clGetDeviceInfo(device, CL_DEVICE_NAME, sizeof own - 1, own, NULL);
    clGetDeviceInfo(device, CL_DEVICE_VERSION, sizeof version - 1, version, NULL);
    snprintf(name, room, "%s, %s", own, version);
}

/// Finds a device with `wanted` in its name, or any if that is null. A GPU comes first.
static inline void host_find(host *h, const char *wanted) {
    cl_platform_id platforms[16] = {0};
    int best = 0;
    clGetPlatformIDs(16, platforms, NULL);
    for (int platform = 0; platform < 16 && platforms[platform]; platform++) {
        cl_device_id devices[32] = {0};
        clGetDeviceIDs(platforms[platform], CL_DEVICE_TYPE_ALL, 32, devices, NULL);
        for (int each = 0; each < 32 && devices[each]; each++) {
            char name[sizeof h->state.name];
            cl_device_type type = 0;
            host_name_device(devices[each], name, sizeof name);
            clGetDeviceInfo(devices[each], CL_DEVICE_TYPE, sizeof type, &type, NULL);
            // A simulator claims to be of every type.
            const int merit = (type & CL_DEVICE_TYPE_GPU) && (type & CL_DEVICE_TYPE_CPU) ? 1 : type & CL_DEVICE_TYPE_GPU ? 3 : 2;
            if (merit <= best || (wanted && !device_name_has(name, wanted))) continue;
            best = merit;
            h->device = devices[each];
            strcpy(h->state.name, name);
        }
    }
    if (!h->device) host_fail(h, "There is no OpenCL device%s%s.", wanted ? " named " : "", wanted ? wanted : "");
}

static inline void host_build(host *h, const host_schedule *code) {
    cl_int status = CL_SUCCESS;
    h->state.code = code;
    if (host_failed(h)) return;
    cl_platform_id platform = NULL;
    clGetDeviceInfo(h->device, CL_DEVICE_PLATFORM, sizeof platform, &platform, NULL);
    const cl_context_properties properties[] = {CL_CONTEXT_PLATFORM, (cl_context_properties)platform, 0};
    h->context = clCreateContext(properties, 1, &h->device, NULL, NULL, &status);
    if (!host_check(h, status, "clCreateContext")) return;
    h->queue = clCreateCommandQueue(h->context, h->device, h->state.is_timed ? CL_QUEUE_PROFILING_ENABLE : 0, &status);
    if (!host_check(h, status, "clCreateCommandQueue")) return;
    h->program = clCreateProgramWithSource(h->context, 1, (const char *[]){code->source}, &code->source_bytes, &status);
    if (!host_check(h, status, "clCreateProgramWithSource")) return;

    cl_device_fp_config floats = 0;
    clGetDeviceInfo(h->device, CL_DEVICE_SINGLE_FP_CONFIG, sizeof floats, &floats, NULL);
    const char *options = floats & CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT ? "-cl-fp32-correctly-rounded-divide-sqrt" : "";
    if ((status = clBuildProgram(h->program, 1, &h->device, options, NULL, NULL)) != CL_SUCCESS) {
        size_t bytes = 0;
        clGetProgramBuildInfo(h->program, h->device, CL_PROGRAM_BUILD_LOG, 0, NULL, &bytes);
        char *log = calloc(1, bytes + 1);
        if (log) clGetProgramBuildInfo(h->program, h->device, CL_PROGRAM_BUILD_LOG, bytes, log, NULL);
        host_fail(h, "clBuildProgram failed with %s (%d).\n%s", host_error_name(status), (int)status, log ? log : "");
        free(log);
        return;
    }
    cl_uint vendor = 0;
    clGetDeviceInfo(h->device, CL_DEVICE_VENDOR_ID, sizeof vendor, &vendor, NULL);
    for (int each = 0; each < code->kernel_count; each++) {
        const host_kernel *kernel = &code->kernels[each];
        const size_t items = kernel->group[0] * kernel->group[1] * kernel->group[2];
        size_t most = items;
        h->kernels[each] = clCreateKernel(h->program, kernel->name, &status);
        if (!host_check(h, status, "clCreateKernel")) return;
        // NVIDIA's driver names 256 for any kernel, and yet launches larger groups.
        if (vendor == 0x10de) clGetDeviceInfo(h->device, CL_DEVICE_MAX_WORK_GROUP_SIZE, sizeof most, &most, NULL);
        else clGetKernelWorkGroupInfo(h->kernels[each], h->device, CL_KERNEL_WORK_GROUP_SIZE, sizeof most, &most, NULL);
        if (items > most) host_fail(h, "%s needs groups of %zu work-items, but the device allows it %zu.", kernel->name, items, most);
    }
    h->state.is_open = !host_failed(h);
}

static inline void host_close(host *h) {
    for (int each = 0; each < HOST_MEMORIES; each++)
        if (h->memories[each].object) clReleaseMemObject(h->memories[each].object);
    for (int each = 0; each < HOST_KERNELS; each++)
        if (h->kernels[each]) clReleaseKernel(h->kernels[each]);
    if (h->program) clReleaseProgram(h->program);
    if (h->queue) clReleaseCommandQueue(h->queue);
    if (h->context) clReleaseContext(h->context);
}

static inline host_memory *host_memory_named(host *h, const char *name, int is_image) {
    host_memory *memory = h->memories;
    while (memory->name && (memory->is_image != is_image || strcmp(memory->name, name) != 0)) memory++;
    memory->name = name;
    memory->is_image = is_image;
    return memory;
}

/// Null unless it has to be made anew.
static inline host_memory *host_resized(host *h, const char *name, int is_image, long long width, long long height) {
    host_memory *memory = host_memory_named(h, name, is_image);
    if (host_failed(h) || (memory->object && memory->width == width && memory->height == height)) return NULL;
    if (memory->object) clReleaseMemObject(memory->object);
    *memory = (host_memory){name, is_image, width, height, NULL};
    return memory;
}

static inline void host_buffer(host *h, const char *name, long long bytes) {
    cl_int status = CL_SUCCESS;
    host_memory *memory = host_resized(h, name, 0, host_max(bytes, 16), 1);
    if (memory) memory->object = clCreateBuffer(h->context, CL_MEM_READ_WRITE, (size_t)memory->width, NULL, &status);
    host_check(h, status, "clCreateBuffer");
}

static inline void host_image(host *h, const char *name, host_channel channel, long long width, long long height) {
    static const cl_channel_type types[] = {CL_SIGNED_INT8,  CL_UNSIGNED_INT8,  CL_SIGNED_INT16, CL_UNSIGNED_INT16,
                                            CL_SIGNED_INT32, CL_UNSIGNED_INT32, CL_HALF_FLOAT,   CL_FLOAT};
    host_memory *memory = host_resized(h, name, 1, host_max(width, 1), host_max(height, 1));
    if (!memory) return;
    const cl_image_format format = {CL_RGBA, types[channel]};
    const cl_image_desc shape = {
        .image_type = CL_MEM_OBJECT_IMAGE2D, .image_width = (size_t)memory->width, .image_height = (size_t)memory->height};
    cl_int status = CL_SUCCESS;
    memory->object = clCreateImage(h->context, CL_MEM_READ_WRITE, &format, &shape, NULL, &status);
    host_check(h, status, "clCreateImage");
}

/// Waits for all dispatches, and adds up their times.
static inline void host_finish(host *h) {
    if (h->queue) host_check(h, clFinish(h->queue), "clFinish");
    for (int each = 0; each < h->event_count; each++) {
        cl_ulong start = 0, end = 0;
        clGetEventProfilingInfo(h->events[each], CL_PROFILING_COMMAND_START, sizeof start, &start, NULL);
        host_check(h, clGetEventProfilingInfo(h->events[each], CL_PROFILING_COMMAND_END, sizeof end, &end, NULL), "A dispatch");
        h->state.seconds += 1e-9 * (double)(end - start);
        clReleaseEvent(h->events[each]);
    }
    h->event_count = h->queued = 0;
}

static inline void host_write(host *h, const char *name, const void *data, long long bytes) {
    if (host_failed(h) || !data || bytes <= 0) return;
    cl_mem buffer = host_memory_named(h, name, 0)->object;
    host_check(h, clEnqueueWriteBuffer(h->queue, buffer, CL_TRUE, 0, (size_t)bytes, data, 0, NULL, NULL), "clEnqueueWriteBuffer");
}

static inline void host_read(host *h, const char *name, void *data, long long bytes) {
    host_finish(h);
    if (host_failed(h) || !data || bytes <= 0) return;
    cl_mem buffer = host_memory_named(h, name, 0)->object;
    host_check(h, clEnqueueReadBuffer(h->queue, buffer, CL_TRUE, 0, (size_t)bytes, data, 0, NULL, NULL), "clEnqueueReadBuffer");
}

/// Runs kernel number `index` on so many groups.
static inline void host_dispatch(host *h, int index, long long x, long long y, long long z, int count,
                                 const host_argument *arguments) {
    if (!host_has_work(h, x, y, z)) return;
    const host_kernel *kernel = &h->state.code->kernels[index];
    for (int at = 0; at < count; at++) {
        host_argument each = arguments[at];
        if (each.memory) {
            each.value = &host_memory_named(h, each.memory, each.kind != HOST_IS_BUFFER)->object;
            each.bytes = sizeof(cl_mem);
        }
        if (!host_check(h, clSetKernelArg(h->kernels[index], (cl_uint)at, each.bytes, each.value), "clSetKernelArg")) return;
    }
    const size_t *group = kernel->group[0] > 0 ? kernel->group : NULL;
    size_t items[3] = {(size_t)x, (size_t)y, (size_t)z};
    for (int axis = 0; axis < 3 && group; axis++) items[axis] *= group[axis];
    cl_event *event = h->state.is_timed && !kernel->converts ? &h->events[h->event_count] : NULL;
    const cl_int status = clEnqueueNDRangeKernel(h->queue, h->kernels[index], kernel->axes, NULL, items, group, 0, NULL, event);
    if (host_check(h, status, "clEnqueueNDRangeKernel") && event) h->event_count++;
    if (++h->queued == HOST_MOST_QUEUED) host_finish(h);
}

/// 0 if all went well.
static inline int host_end(host *h) {
    host_finish(h);
    return host_failed(h);
}
