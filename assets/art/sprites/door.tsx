<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="door" tilewidth="44" tileheight="52" tilecount="2" columns="1">
 <image source="door.png" width="44" height="104"/>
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
