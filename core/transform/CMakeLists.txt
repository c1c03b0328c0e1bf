loopscope_stage(transform USES ir PRIVATE loopscope_analysis)
