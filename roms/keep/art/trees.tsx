<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="trees" tilewidth="48" tileheight="56" tilecount="15" columns="5">
 <tileoffset x="-16" y="0" />
 <image source="trees.png" width="240" height="168" />
</tileset>
