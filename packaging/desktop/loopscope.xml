<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-loopscope">
    <comment>Loopscope document</comment>
    <sub-class-of type="text/plain"/>
    <icon name="loopscope"/>
    <glob pattern="*.loopscope"/>
  </mime-type>
</mime-info>
