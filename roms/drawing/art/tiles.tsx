<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="tiles" tilewidth="16" tileheight="16" tilecount="176" columns="16">
 <image source="tiles.png" width="256" height="176" />
 <tile id="12">
  <animation>
   <frame tileid="12" duration="200" />
   <frame tileid="13" duration="200" />
   <frame tileid="14" duration="200" />
   <frame tileid="15" duration="200" />
  </animation>
 </tile>
 <tile id="16">
  <animation>
   <frame tileid="16" duration="200" />
   <frame tileid="17" duration="200" />
   <frame tileid="18" duration="200" />
   <frame tileid="19" duration="200" />
  </animation>
 </tile>
 <tile id="20">
  <animation>
   <frame tileid="20" duration="200" />
   <frame tileid="21" duration="200" />
   <frame tileid="22" duration="200" />
   <frame tileid="23" duration="200" />
  </animation>
 </tile>
 <tile id="124">
  <animation>
   <frame tileid="124" duration="200" />
   <frame tileid="125" duration="200" />
  </animation>
 </tile>
 <tile id="128">
  <animation>
   <frame tileid="128" duration="200" />
   <frame tileid="129" duration="200" />
   <frame tileid="130" duration="200" />
   <frame tileid="131" duration="200" />
   <frame tileid="132" duration="200" />
   <frame tileid="133" duration="200" />
   <frame tileid="134" duration="200" />
   <frame tileid="135" duration="200" />
  </animation>
 </tile>
 <tile id="136">
  <animation>
   <frame tileid="136" duration="110" />
   <frame tileid="137" duration="110" />
   <frame tileid="138" duration="110" />
   <frame tileid="139" duration="110" />
   <frame tileid="140" duration="110" />
   <frame tileid="141" duration="110" />
  </animation>
 </tile>
 <tile id="142">
  <animation>
   <frame tileid="142" duration="200" />
   <frame tileid="143" duration="200" />
   <frame tileid="144" duration="200" />
   <frame tileid="145" duration="200" />
  </animation>
 </tile>
 <tile id="146">
  <animation>
   <frame tileid="146" duration="110" />
   <frame tileid="147" duration="110" />
   <frame tileid="148" duration="110" />
   <frame tileid="149" duration="110" />
   <frame tileid="150" duration="110" />
   <frame tileid="151" duration="110" />
  </animation>
 </tile>
 <tile id="152">
  <animation>
   <frame tileid="152" duration="110" />
   <frame tileid="153" duration="110" />
   <frame tileid="154" duration="110" />
   <frame tileid="155" duration="110" />
   <frame tileid="156" duration="110" />
   <frame tileid="157" duration="110" />
  </animation>
 </tile>
 <tile id="158">
  <animation>
   <frame tileid="158" duration="200" />
   <frame tileid="159" duration="200" />
   <frame tileid="160" duration="200" />
   <frame tileid="161" duration="200" />
  </animation>
 </tile>
</tileset>
