<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="props" tilewidth="24" tileheight="32" tilecount="20" columns="5">
 <tileoffset x="-4" y="0" />
 <image source="props.png" width="120" height="128" />
</tileset>
