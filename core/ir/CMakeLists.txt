loopscope_stage(ir)
