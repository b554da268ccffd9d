<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="shadows" tilewidth="48" tileheight="24" tilecount="2" columns="2">
 <tileoffset x="-16" y="8" />
 <image source="shadows.png" width="96" height="24" />
</tileset>
