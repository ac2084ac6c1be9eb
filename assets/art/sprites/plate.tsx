<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="plate" tilewidth="32" tileheight="8" tilecount="2" columns="1">
 <image source="plate.png" width="32" height="16"/>
 <tile id="0" type="idle">
  <animation>
   <frame tileid="0" duration="100"/>
  </animation>
 </tile>
 <tile id="1" type="on">
  <animation>
   <frame tileid="1" duration="100"/>
  </animation>
 </tile>
</tileset>
