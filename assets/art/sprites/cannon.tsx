<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="cannon" tilewidth="32" tileheight="32" tilecount="2" columns="1">
 <image source="cannon.png" width="32" height="64"/>
 <tile id="0" type="idle">
  <animation>
   <frame tileid="0" duration="100"/>
  </animation>
 </tile>
 <tile id="1" type="fired">
  <animation>
   <frame tileid="1" duration="150"/>
  </animation>
 </tile>
</tileset>
