loopscope_stage(tune USES ir transform device PRIVATE loopscope_emit)
