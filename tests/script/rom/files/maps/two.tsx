<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="two" tilewidth="8" tileheight="8">
 <image source="two.png"/>
 <tile id="1" type="ice"/>
</tileset>
