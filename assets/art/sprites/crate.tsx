<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="crate" tilewidth="32" tileheight="32" tilecount="1" columns="1">
 <image source="crate.png" width="32" height="32"/>
 <tile id="0" type="idle">
  <animation>
   <frame tileid="0" duration="100"/>
  </animation>
 </tile>
</tileset>
