<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="items" tilewidth="32" tileheight="32" tilecount="16" columns="4">
 <image source="items.png" width="128" height="128"/>
 <tile id="0" type="coin">
  <objectgroup draworder="index">
   <object id="1" x="4" y="4" width="24" height="24"/>
  </objectgroup>
  <animation>
   <frame tileid="0" duration="320"/>
   <frame tileid="1" duration="90"/>
   <frame tileid="2" duration="90"/>
   <frame tileid="3" duration="90"/>
  </animation>
 </tile>
 <tile id="4" type="spring">
  <properties>
   <property name="active_tile" type="int" value="5"/>
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="2" y="16" width="28" height="16"/>
  </objectgroup>
 </tile>
 <tile id="8" type="enemy">
  <objectgroup draworder="index">
   <object id="1" x="4" y="12" width="24" height="20"/>
  </objectgroup>
  <animation>
   <frame tileid="8" duration="130"/>
   <frame tileid="9" duration="130"/>
   <frame tileid="10" duration="130"/>
   <frame tileid="11" duration="130"/>
  </animation>
 </tile>
 <tile id="12" type="hazard">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0"><polygon points="12,6 20,6 26,12 26,20 20,26 12,26 6,20 6,12"/></object>
  </objectgroup>
  <animation>
   <frame tileid="12" duration="40"/>
   <frame tileid="13" duration="40"/>
   <frame tileid="14" duration="40"/>
   <frame tileid="15" duration="40"/>
  </animation>
 </tile>
</tileset>
