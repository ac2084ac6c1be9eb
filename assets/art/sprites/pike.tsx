<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="pike" tilewidth="46" tileheight="20" tilecount="2" columns="2">
 <image source="pike.png" width="92" height="20"/>
 <tile id="0" type="idle">
  <animation>
   <frame tileid="0" duration="200"/>
   <frame tileid="1" duration="200"/>
  </animation>
 </tile>
</tileset>
