<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="barn" tilewidth="84" tileheight="60" tilecount="1" columns="1">
 <tileoffset x="-34" y="0" />
 <image source="barn.png" width="84" height="60" />
</tileset>
