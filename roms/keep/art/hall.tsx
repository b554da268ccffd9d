<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="hall" tilewidth="32" tileheight="72" tilecount="24" columns="8">
 <image source="hall.png" width="256" height="216" />
 <tile id="15">
  <animation>
   <frame tileid="15" duration="90" />
   <frame tileid="16" duration="90" />
   <frame tileid="17" duration="90" />
   <frame tileid="18" duration="90" />
   <frame tileid="19" duration="90" />
   <frame tileid="20" duration="90" />
  </animation>
 </tile>
</tileset>
