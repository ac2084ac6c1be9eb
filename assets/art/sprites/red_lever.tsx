<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="red_lever" tilewidth="28" tileheight="26" tilecount="2" columns="1">
 <image source="red_lever.png" width="28" height="52"/>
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
