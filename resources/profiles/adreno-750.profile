# One device's own report. Only the figures below are taken from it: work-groups,
# local memory and image sizes are not checked. No limit on code size is published,
# so there is no budget.
version = 1
name = Qualcomm Adreno 750
api = opencl
source = clinfo with compiler E031.45.02.06, https://github.com/Oblomov/clinfo/issues/92

buffer_range = 1G
memory = 5814714368  # This depends on the device's RAM.
features = fp16, images, int64, storage8, storage16
