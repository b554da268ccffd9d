<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="shadows" tilewidth="64" tileheight="32" tilecount="3" columns="3">
 <tileoffset x="-16" y="8" />
 <image source="shadows.png" width="192" height="32" />
</tileset>
