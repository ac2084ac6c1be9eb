<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="snail" tilewidth="42" tileheight="26" tilecount="2" columns="2">
 <image source="snail.png" width="84" height="26"/>
 <tile id="0" type="idle">
  <animation>
   <frame tileid="0" duration="700"/>
   <frame tileid="1" duration="700"/>
  </animation>
 </tile>
</tileset>
