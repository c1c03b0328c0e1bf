# What every OpenCL 1.2 device with the full profile guarantees.
version = 1
name = OpenCL 1.2 minimum
api = opencl
source = The OpenCL 1.2 specification, the minimum values under clGetDeviceInfo

# The specification guarantees only work-groups of one item, which tells nothing, so
# group sizes are not checked.
local_memory = 32K       # CL_DEVICE_LOCAL_MEM_SIZE
buffer_range = 128M      # CL_DEVICE_MAX_MEM_ALLOC_SIZE
# Images, fp64 and fp16 are optional. Add `images` to check for a device that has
# them.
features = int64, storage8, storage16
image_size = 8192, 8192  # CL_DEVICE_IMAGE2D_MAX_WIDTH and _HEIGHT
