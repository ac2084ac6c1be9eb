<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="moonleaf" tilewidth="96" tileheight="16" tilecount="2" columns="1">
 <image source="moonleaf.png" width="96" height="32"/>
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
