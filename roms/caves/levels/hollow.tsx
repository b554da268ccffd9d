<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="hollow" tilewidth="16" tileheight="16" tilecount="672" columns="32">
 <image source="hollow.png" width="512" height="336" />
</tileset>
