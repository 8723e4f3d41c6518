<?xml version="1.0" encoding="UTF-8"?>
<tileset name="sheet" tilewidth="16" tileheight="16" spacing="2" margin="1">
 <image source="sheet.png" trans="ff00ff" width="72" height="72"/>
 <tile id="2">
  <properties>
   <property name="collides" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="3">
  <properties>
   <property name="cost" type="float" value="2.5"/>
  </properties>
  <animation>
   <frame tileid="9" duration="100000"/>
   <frame tileid="10" duration="100000"/>
  </animation>
 </tile>
 <tile id="4">
  <objectgroup>
   <object x="2" y="2" width="8" height="8"/>
  </objectgroup>
 </tile>
</tileset>
