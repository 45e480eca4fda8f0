<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="tiles" tilewidth="192" tileheight="192" tilecount="27" columns="0">
 <grid orientation="orthogonal" width="1" height="1"/>
 <transformations hflip="1" vflip="1" rotate="1" preferuntransformed="1"/>
 <tile id="0">
  <image width="64" height="64" source="tiles/grass.png"/>
 </tile>
 <tile id="1">
  <image width="64" height="64" source="tiles/tufts.png"/>
 </tile>
 <tile id="2">
  <image width="64" height="64" source="tiles/flowers.png"/>
 </tile>
 <tile id="3">
  <image width="64" height="64" source="tiles/toadstools.png"/>
 </tile>
 <tile id="4">
  <image width="64" height="80" source="tiles/hedge.png"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="16" width="64" height="64"/>
  </objectgroup>
 </tile>
 <tile id="5">
  <image width="64" height="80" source="tiles/wall.png"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="16" width="64" height="64"/>
  </objectgroup>
 </tile>
 <tile id="6">
  <image width="64" height="64" source="tiles/rock.png"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="8" y="20" width="48" height="36"/>
  </objectgroup>
 </tile>
 <tile id="7">
  <image width="64" height="128" source="tiles/tree.png"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="16" y="96" width="32" height="28"/>
  </objectgroup>
 </tile>
 <tile id="8">
  <image width="128" height="160" source="tiles/apple_tree.png"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="44" y="124" width="40" height="30"/>
  </objectgroup>
 </tile>
 <tile id="9">
  <image width="192" height="192" source="tiles/cottage.png"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="28" y="112" width="136" height="76"/>
  </objectgroup>
 </tile>
 <tile id="10">
  <image width="128" height="128" source="tiles/stall.png"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="8" y="84" width="112" height="40"/>
  </objectgroup>
 </tile>
 <tile id="11">
  <properties>
   <property name="height" type="float" value="2"/>
  </properties>
  <image width="64" height="64" source="tiles/ledge.png"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="64" height="64"/>
  </objectgroup>
 </tile>
 <tile id="12">
  <properties>
   <property name="height" type="float" value="2"/>
  </properties>
  <image width="64" height="64" source="tiles/cliff.png"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="64" height="64"/>
  </objectgroup>
 </tile>
 <tile id="13">
  <image width="64" height="64" source="tiles/bunting.png"/>
 </tile>
 <tile id="14">
  <image width="64" height="64" source="tiles/lily.png"/>
 </tile>
 <tile id="15">
  <image width="64" height="64" source="tiles/path.png"/>
 </tile>
 <tile id="16">
  <image width="64" height="64" source="tiles/path_edge.png"/>
 </tile>
 <tile id="17">
  <image width="64" height="64" source="tiles/path_corner.png"/>
 </tile>
 <tile id="18">
  <image width="64" height="64" source="tiles/path_bend.png"/>
 </tile>
 <tile id="19">
  <image width="64" height="64" source="tiles/path_pinch.png"/>
 </tile>
 <tile id="20">
  <image width="64" height="64" source="tiles/water.png"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="64" height="64"/>
  </objectgroup>
  <animation>
   <frame tileid="20" duration="350"/>
   <frame tileid="25" duration="350"/>
   <frame tileid="26" duration="350"/>
   <frame tileid="25" duration="350"/>
  </animation>
 </tile>
 <tile id="21">
  <image width="64" height="64" source="tiles/water_edge.png"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="64" height="64"/>
  </objectgroup>
 </tile>
 <tile id="22">
  <image width="64" height="64" source="tiles/water_corner.png"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="64" height="64"/>
  </objectgroup>
 </tile>
 <tile id="23">
  <image width="64" height="64" source="tiles/water_bend.png"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="64" height="64"/>
  </objectgroup>
 </tile>
 <tile id="24">
  <image width="64" height="64" source="tiles/water_pinch.png"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="64" height="64"/>
  </objectgroup>
 </tile>
 <tile id="25">
  <image width="64" height="64" source="tiles/water_2.png"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="64" height="64"/>
  </objectgroup>
 </tile>
 <tile id="26">
  <image width="64" height="64" source="tiles/water_3.png"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="64" height="64"/>
  </objectgroup>
 </tile>
 <wangsets>
  <wangset name="Ground" type="corner" tile="-1">
   <wangcolor name="Grass" color="#93cf6b" tile="0" probability="1"/>
   <wangcolor name="Path" color="#efd9a2" tile="15" probability="1"/>
   <wangcolor name="Water" color="#62bfe8" tile="20" probability="1"/>
   <wangtile tileid="0" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="15" wangid="0,2,0,2,0,2,0,2"/>
   <wangtile tileid="16" wangid="0,1,0,2,0,2,0,1"/>
   <wangtile tileid="17" wangid="0,1,0,2,0,1,0,1"/>
   <wangtile tileid="18" wangid="0,2,0,2,0,2,0,1"/>
   <wangtile tileid="19" wangid="0,1,0,2,0,1,0,2"/>
   <wangtile tileid="20" wangid="0,3,0,3,0,3,0,3"/>
   <wangtile tileid="21" wangid="0,1,0,3,0,3,0,1"/>
   <wangtile tileid="22" wangid="0,1,0,3,0,1,0,1"/>
   <wangtile tileid="23" wangid="0,3,0,3,0,3,0,1"/>
   <wangtile tileid="24" wangid="0,1,0,3,0,1,0,3"/>
  </wangset>
 </wangsets>
</tileset>
