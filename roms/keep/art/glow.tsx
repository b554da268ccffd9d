<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="glow" tilewidth="96" tileheight="48" tilecount="3" columns="1">
 <tileoffset x="-32" y="16" />
 <image source="glow.png" width="96" height="144" />
</tileset>
