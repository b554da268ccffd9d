<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="fence" tilewidth="16" tileheight="24" tilecount="32" columns="16">
 <image source="fence.png" width="256" height="48" />
</tileset>
