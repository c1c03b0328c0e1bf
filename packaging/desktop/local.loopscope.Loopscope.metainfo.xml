<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <!-- An id is a reversed domain name. The project has none, and "local" belongs to nobody. -->
  <id>local.loopscope.Loopscope</id>
  <name>Loopscope</name>
  <summary>Explore what reshaping a loop nest does</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <project_license>GPL-3.0-only</project_license>
  <description>
    <p>
      Open an ordinary C kernel and unroll, tile, reorder, fuse and split its loops. After each step you see the new
      code beside the source, its size, what fits in which cache, and a verified time from the CPU and from OpenCL and
      Vulkan devices.
    </p>
    <p>
      A step that would change the result is refused, with the two iterations that it would swap and a repair. A cache
      simulator says why a step helped, and a search finds fast schedules.
    </p>
  </description>
  <launchable type="desktop-id">loopscope.desktop</launchable>
  <provides>
    <binary>loopscope</binary>
    <binary>loopscope-cli</binary>
    <mediatype>application/x-loopscope</mediatype>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
