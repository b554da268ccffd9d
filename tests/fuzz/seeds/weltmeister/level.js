ig.module('a').defines(function(){
LevelA=/*JSON[*/{"entities":[{"type":"EntityDoor","x":32,"y":48,"settings":{"name":"d1","size":{"x":40},"target":{"1":"lamp"}}}],
"layer":[{"name":"sky","width":1,"height":1,"tilesize":16,"tilesetName":"media/tiles.png","distance":"2","repeat":true,"visible":1,"data":[[1]]},
{"name":"collision","tilesize":8,"tilesetName":null,"data":[[0,1,2],[12,55,24]]},
{"name":"leaves","tilesize":8,"tilesetName":"tiles.png","distance":1,"foreground":1,"data":[[0,3],[0,0]]}]}/*]JSON*/;
});
