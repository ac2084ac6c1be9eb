<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="walker" tilewidth="32" tileheight="24" tilecount="12" columns="4">
 <image source="walker.png" width="128" height="72"/>
 <tile id="0" type="idle">
  <animation>
   <frame tileid="0" duration="100"/>
  </animation>
 </tile>
 <tile id="4" type="moving">
  <animation>
   <frame tileid="4" duration="130"/>
   <frame tileid="5" duration="130"/>
   <frame tileid="6" duration="130"/>
   <frame tileid="7" duration="130"/>
  </animation>
 </tile>
 <tile id="8" type="fired">
  <animation>
   <frame tileid="8" duration="300"/>
  </animation>
 </tile>
</tileset>
