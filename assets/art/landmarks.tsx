<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="landmarks" tilewidth="64" tileheight="64" tilecount="12" columns="4">
 <image source="landmarks.png" width="256" height="192"/>
 <tile id="0" type="goal">
  <objectgroup draworder="index">
   <object id="1" x="20" y="16" width="24" height="48"/>
  </objectgroup>
  <animation>
   <frame tileid="0" duration="140"/>
   <frame tileid="1" duration="140"/>
   <frame tileid="2" duration="140"/>
   <frame tileid="3" duration="140"/>
  </animation>
 </tile>
 <tile id="4">
  <animation>
   <frame tileid="4" duration="120"/>
   <frame tileid="5" duration="120"/>
   <frame tileid="6" duration="120"/>
   <frame tileid="7" duration="120"/>
  </animation>
 </tile>
 <tile id="8" type="checkpoint">
  <properties>
   <property name="active_tile" type="int" value="4"/>
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="16" y="0" width="32" height="64"/>
  </objectgroup>
 </tile>
 <tile id="9" type="solid"/>
</tileset>
