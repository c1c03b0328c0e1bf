# No such device exists, and every figure here is made up. It shows what a code-size
# budget does: the matmul example meets it with `unroll k 8`, and breaks it with
# `unroll k 64`.
version = 1
name = Fictional phone
fictional = yes
api = opencl
source = Made up for the example

group_size = 256
group_extents = 256, 256, 256
local_memory = 32K
buffer_range = 1G
memory = 4G
image_size = 16384, 16384
features = fp16, images, int64, storage8, storage16
caches = 32K:4:64, 512K:8:64

budget_source_bytes = 4K
