loopscope_stage(lower USES ir PRIVATE loopscope_analysis)
