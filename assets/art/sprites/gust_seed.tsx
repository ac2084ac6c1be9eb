<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="gust_seed" tilewidth="38" tileheight="40" tilecount="6" columns="6">
 <image source="gust_seed.png" width="228" height="40"/>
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
