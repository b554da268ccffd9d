<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="decor" tilewidth="16" tileheight="16" tilecount="40" columns="8">
 <image source="decor.png" width="128" height="80" />
</tileset>
