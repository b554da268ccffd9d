<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="props" tilewidth="64" tileheight="64" tilecount="3" columns="3" objectalignment="bottom">
 <image source="props.png" width="192" height="64" />
</tileset>
