<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="collision" tilewidth="16" tileheight="16" tilecount="8" columns="8">
 <image source="collision.png" width="128" height="16" />
 <tile id="0">
  <properties>
   <property name="collision" type="int" value="1" />
  </properties>
 </tile>
 <tile id="1">
  <properties>
   <property name="collision" type="int" value="2" />
  </properties>
 </tile>
 <tile id="2">
  <properties>
   <property name="collision" type="int" value="24" />
  </properties>
 </tile>
 <tile id="3">
  <properties>
   <property name="collision" type="int" value="3" />
  </properties>
 </tile>
 <tile id="4">
  <properties>
   <property name="collision" type="int" value="4" />
  </properties>
 </tile>
 <tile id="5">
  <properties>
   <property name="collision" type="int" value="25" />
  </properties>
 </tile>
 <tile id="6">
  <properties>
   <property name="collision" type="int" value="26" />
  </properties>
 </tile>
 <tile id="7">
  <properties>
   <property name="collision" type="int" value="12" />
  </properties>
 </tile>
</tileset>
