<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="key" tilewidth="36" tileheight="26" tilecount="6" columns="6">
 <image source="key.png" width="216" height="26"/>
 <tile id="0" type="idle">
  <animation>
   <frame tileid="0" duration="170"/>
   <frame tileid="1" duration="170"/>
   <frame tileid="2" duration="170"/>
   <frame tileid="3" duration="170"/>
   <frame tileid="4" duration="170"/>
   <frame tileid="5" duration="170"/>
  </animation>
 </tile>
</tileset>
