loopscope_stage(device USES ir runner PRIVATE loopscope_poly loopscope_emit)
