<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="lock" tilewidth="32" tileheight="64" tilecount="1" columns="1">
 <image source="lock.png" width="32" height="64"/>
 <tile id="0" type="idle">
  <animation>
   <frame tileid="0" duration="100"/>
  </animation>
 </tile>
</tileset>
