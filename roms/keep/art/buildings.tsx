<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="buildings" tilewidth="88" tileheight="88" tilecount="10" columns="5">
 <tileoffset x="-36" y="0" />
 <image source="buildings.png" width="440" height="176" />
</tileset>
