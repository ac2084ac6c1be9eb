<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="gate" tilewidth="32" tileheight="32" tilecount="2" columns="1">
 <properties>
  <property name="repeats" type="bool" value="true"/>
 </properties>
 <image source="gate.png" width="32" height="64"/>
 <tile id="0" type="on">
  <animation>
   <frame tileid="0" duration="100"/>
  </animation>
 </tile>
 <tile id="1" type="off">
  <animation>
   <frame tileid="1" duration="100"/>
  </animation>
 </tile>
</tileset>
