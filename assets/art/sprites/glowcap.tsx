<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="glowcap" tilewidth="40" tileheight="28" tilecount="4" columns="2">
 <image source="glowcap.png" width="80" height="56"/>
 <tile id="0" type="idle">
  <animation>
   <frame tileid="0" duration="100"/>
  </animation>
 </tile>
 <tile id="2" type="on">
  <animation>
   <frame tileid="2" duration="160"/>
   <frame tileid="3" duration="160"/>
  </animation>
 </tile>
</tileset>
