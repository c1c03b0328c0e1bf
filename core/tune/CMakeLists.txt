loopscope_stage(tune USES ir transform device)
