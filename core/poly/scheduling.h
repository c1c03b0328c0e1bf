// Owning handles for what isl's scheduler takes and gives.
#pragma once

#include "poly/isl.h"

#include <isl/schedule.h>
#include <isl/schedule_node.h>
#include <isl/union_map.h>
#include <isl/union_set.h>

namespace loopscope::poly {

using MapList = Handle<isl_map_list, isl_map_list_copy, isl_map_list_free>;
using MultiUnionPwAff = Handle<isl_multi_union_pw_aff, isl_multi_union_pw_aff_copy, isl_multi_union_pw_aff_free>;
using PwAffList = Handle<isl_pw_aff_list, isl_pw_aff_list_copy, isl_pw_aff_list_free>;
using Schedule = Handle<isl_schedule, isl_schedule_copy, isl_schedule_free>;
using ScheduleNode = Handle<isl_schedule_node, isl_schedule_node_copy, isl_schedule_node_free>;
using SetList = Handle<isl_set_list, isl_set_list_copy, isl_set_list_free>;
using UnionMap = Handle<isl_union_map, isl_union_map_copy, isl_union_map_free>;
using UnionPwAff = Handle<isl_union_pw_aff, isl_union_pw_aff_copy, isl_union_pw_aff_free>;
using UnionSet = Handle<isl_union_set, isl_union_set_copy, isl_union_set_free>;

} // namespace loopscope::poly
