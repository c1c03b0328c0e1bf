loopscope_stage(emit USES ir PRIVATE loopscope_lower)
