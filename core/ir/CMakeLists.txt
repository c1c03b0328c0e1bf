loopscope_stage(ir PORTABLE)
