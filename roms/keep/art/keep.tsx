<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="keep" tilewidth="144" tileheight="144" tilecount="1" columns="1">
 <tileoffset x="-64" y="0" />
 <image source="keep.png" width="144" height="144" />
</tileset>
