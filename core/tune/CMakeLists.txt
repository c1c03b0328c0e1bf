loopscope_stage(tune USES ir transform device PRIVATE loopscope_poly loopscope_emit)
