<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="shot" tilewidth="16" tileheight="16" tilecount="2" columns="2">
 <image source="shot.png" width="32" height="16"/>
 <tile id="0" type="idle">
  <animation>
   <frame tileid="0" duration="80"/>
   <frame tileid="1" duration="80"/>
  </animation>
 </tile>
</tileset>
