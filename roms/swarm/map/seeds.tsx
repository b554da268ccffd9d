<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="seeds" tilewidth="32" tileheight="32" tilecount="16" columns="16">
 <image source="seeds.png" width="512" height="32" />
 <tile id="0" type="grass" />
 <tile id="1" type="poppies" />
 <tile id="2" type="lavender" />
 <tile id="3" type="wheat" />
 <tile id="4" type="reeds" />
 <tile id="5" type="ferns" />
 <tile id="6" type="ripples" />
 <tile id="7" type="maple" />
 <tile id="8" type="birch" />
 <tile id="9" type="oak" />
</tileset>
