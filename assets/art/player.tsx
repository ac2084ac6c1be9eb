<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="player" tilewidth="44" tileheight="44" tilecount="35" columns="5">
 <image source="player.png" width="220" height="308"/>
 <tile id="0" type="idle">
  <animation>
   <frame tileid="0" duration="600"/>
   <frame tileid="1" duration="500"/>
   <frame tileid="2" duration="600"/>
   <frame tileid="3" duration="380"/>
   <frame tileid="4" duration="120"/>
  </animation>
 </tile>
 <tile id="5" type="run">
  <animation>
   <frame tileid="5" duration="90"/>
   <frame tileid="6" duration="70"/>
   <frame tileid="7" duration="80"/>
  </animation>
 </tile>
 <tile id="10" type="jump">
  <animation>
   <frame tileid="10" duration="100"/>
  </animation>
 </tile>
 <tile id="15" type="fall">
  <animation>
   <frame tileid="15" duration="100"/>
   <frame tileid="16" duration="100"/>
  </animation>
 </tile>
 <tile id="20" type="climb">
  <animation>
   <frame tileid="20" duration="140"/>
   <frame tileid="21" duration="140"/>
  </animation>
 </tile>
 <tile id="25" type="wall_slide">
  <animation>
   <frame tileid="25" duration="100"/>
   <frame tileid="26" duration="100"/>
  </animation>
 </tile>
 <tile id="30" type="dash">
  <animation>
   <frame tileid="30" duration="100"/>
  </animation>
 </tile>
</tileset>
