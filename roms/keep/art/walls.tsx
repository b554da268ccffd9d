<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="walls" tilewidth="16" tileheight="48" tilecount="10" columns="5">
 <tileoffset x="0" y="0" />
 <image source="walls.png" width="80" height="96" />
</tileset>
