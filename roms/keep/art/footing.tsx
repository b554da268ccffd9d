<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="footing" tilewidth="32" tileheight="26" tilecount="1" columns="1">
 <tileoffset x="0" y="10" />
 <image source="footing.png" width="32" height="26" />
</tileset>
