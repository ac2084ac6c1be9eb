<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="urchin" tilewidth="30" tileheight="30" tilecount="2" columns="2">
 <image source="urchin.png" width="60" height="30"/>
 <tile id="0" type="idle">
  <animation>
   <frame tileid="0" duration="450"/>
   <frame tileid="1" duration="450"/>
  </animation>
 </tile>
</tileset>
