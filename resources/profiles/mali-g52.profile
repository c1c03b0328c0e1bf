# One device's own report. Only the figures below are taken from it: memory and
# features are not checked. No limit on code size is published, so there is no
# budget.
version = 1
name = Arm Mali-G52
api = opencl
source = clinfo with an OpenCL 2.0 driver, https://github.com/ARM-software/ComputeLibrary/issues/999

group_size = 384
group_extents = 384, 384, 384
