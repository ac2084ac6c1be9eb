<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="lift" tilewidth="96" tileheight="32" tilecount="3" columns="3">
 <image source="lift.png" width="288" height="32"/>
 <tile id="0" type="solid">
  <properties>
   <property name="one_way" type="bool" value="true"/>
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="96" height="12"/>
  </objectgroup>
  <animation>
   <frame tileid="0" duration="50"/>
   <frame tileid="1" duration="50"/>
   <frame tileid="2" duration="50"/>
  </animation>
 </tile>
</tileset>
