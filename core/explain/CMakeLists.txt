loopscope_stage(explain USES ir cache device PRIVATE loopscope_frontend loopscope_transform)
