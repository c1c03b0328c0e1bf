loopscope_stage(analysis USES ir poly)
