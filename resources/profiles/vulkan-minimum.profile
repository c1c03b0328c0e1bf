# What every Vulkan device guarantees. A kernel that fits here needs no optional
# feature and no raised limit.
version = 1
name = Vulkan 1.0 minimum
api = vulkan
source = The Vulkan specification, table "Required Limits" (https://github.com/KhronosGroup/Vulkan-Docs, chapters/limits.adoc)

group_size = 128                    # maxComputeWorkGroupInvocations
group_extents = 128, 128, 64        # maxComputeWorkGroupSize
group_counts = 65535, 65535, 65535  # maxComputeWorkGroupCount
local_memory = 16K                  # maxComputeSharedMemorySize
buffer_range = 128M                 # maxStorageBufferRange
buffers_per_dispatch = 4            # maxPerStageDescriptorStorageBuffers
image_size = 4096, 4096             # maxImageDimension2D
features = images
