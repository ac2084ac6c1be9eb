<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="mole" tilewidth="30" tileheight="30" tilecount="2" columns="2">
 <image source="mole.png" width="60" height="30"/>
 <tile id="0" type="idle">
  <animation>
   <frame tileid="0" duration="500"/>
   <frame tileid="1" duration="500"/>
  </animation>
 </tile>
</tileset>
