<?xml version="1.0" encoding="UTF-8"?>
<model>
  <!-- Front -->
  <vertex x="-1" y="1" z="1" s="0" t="0"/>
  <vertex x="1" y="1" z="1" s="1" t="0"/>
  <vertex x="-1" y="-1" z="1" s="0" t="1"/>
  <vertex x="1" y="-1" z="1" s="1" t="1"/>
  <triangle a="0" b="1" c="2"/>
  <triangle a="2" b="1" c="3"/>
  <!-- Back -->
  <vertex x="1" y="1" z="-1" s="0" t="0"/>
  <vertex x="-1" y="1" z="-1" s="1" t="0"/>
  <vertex x="1" y="-1" z="-1" s="0" t="1"/>
  <vertex x="-1" y="-1" z="-1" s="1" t="1"/>
  <triangle a="4" b="5" c="6"/>
  <triangle a="6" b="5" c="7"/>
  <!-- Right -->
  <vertex x="1" y="1" z="1" s="0" t="0"/>
  <vertex x="1" y="1" z="-1" s="1" t="0"/>
  <vertex x="1" y="-1" z="1" s="0" t="1"/>
  <vertex x="1" y="-1" z="-1" s="1" t="1"/>
  <triangle a="8" b="9" c="10"/>
  <triangle a="10" b="9" c="11"/>
  <!-- Left -->
  <vertex x="-1" y="1" z="-1" s="0" t="0"/>
  <vertex x="-1" y="1" z="1" s="1" t="0"/>
  <vertex x="-1" y="-1" z="-1" s="0" t="1"/>
  <vertex x="-1" y="-1" z="1" s="1" t="1"/>
  <triangle a="12" b="13" c="14"/>
  <triangle a="14" b="13" c="15"/>
  <!-- Top -->
  <vertex x="-1" y="1" z="-1" s="0" t="0"/>
  <vertex x="1" y="1" z="-1" s="1" t="0"/>
  <vertex x="-1" y="1" z="1" s="0" t="1"/>
  <vertex x="1" y="1" z="1" s="1" t="1"/>
  <triangle a="16" b="17" c="18"/>
  <triangle a="18" b="17" c="19"/>
  <!-- Bottom -->
  <vertex x="-1" y="-1" z="1" s="0" t="0"/>
  <vertex x="1" y="-1" z="1" s="1" t="0"/>
  <vertex x="-1" y="-1" z="-1" s="0" t="1"/>
  <vertex x="1" y="-1" z="-1" s="1" t="1"/>
  <triangle a="20" b="21" c="22"/>
  <triangle a="22" b="21" c="23"/>
</model>
