loopscope_stage(lesson USES ir device saved transform PRIVATE loopscope_frontend loopscope_cache loopscope_explain)
