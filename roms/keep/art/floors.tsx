<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="floors" tilewidth="32" tileheight="16" tilecount="8" columns="4">
 <image source="floors.png" width="128" height="32" />
</tileset>
