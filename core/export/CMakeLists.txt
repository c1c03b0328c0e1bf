loopscope_stage(export USES ir frontend emit device
                PRIVATE loopscope_poly loopscope_analysis loopscope_transform loopscope_explain)
loopscope_build_in(templates.cpp export_templates.inc ${PROJECT_SOURCE_DIR}/resources/export/*)
