<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="ground" tilewidth="16" tileheight="16" tilecount="464" columns="16">
 <image source="ground.png" width="256" height="464" />
 <tile id="53">
  <animation>
   <frame tileid="53" duration="240" />
   <frame tileid="106" duration="240" />
   <frame tileid="107" duration="240" />
   <frame tileid="108" duration="240" />
  </animation>
 </tile>
 <tile id="54">
  <animation>
   <frame tileid="54" duration="240" />
   <frame tileid="109" duration="240" />
   <frame tileid="110" duration="240" />
   <frame tileid="111" duration="240" />
  </animation>
 </tile>
 <tile id="55">
  <animation>
   <frame tileid="55" duration="240" />
   <frame tileid="112" duration="240" />
   <frame tileid="113" duration="240" />
   <frame tileid="114" duration="240" />
  </animation>
 </tile>
 <tile id="56">
  <animation>
   <frame tileid="56" duration="240" />
   <frame tileid="115" duration="240" />
   <frame tileid="116" duration="240" />
   <frame tileid="117" duration="240" />
  </animation>
 </tile>
 <tile id="57">
  <animation>
   <frame tileid="57" duration="240" />
   <frame tileid="118" duration="240" />
   <frame tileid="119" duration="240" />
   <frame tileid="120" duration="240" />
  </animation>
 </tile>
 <tile id="58">
  <animation>
   <frame tileid="58" duration="240" />
   <frame tileid="121" duration="240" />
   <frame tileid="122" duration="240" />
   <frame tileid="123" duration="240" />
  </animation>
 </tile>
 <tile id="59">
  <animation>
   <frame tileid="59" duration="240" />
   <frame tileid="124" duration="240" />
   <frame tileid="125" duration="240" />
   <frame tileid="126" duration="240" />
  </animation>
 </tile>
 <tile id="60">
  <animation>
   <frame tileid="60" duration="240" />
   <frame tileid="127" duration="240" />
   <frame tileid="128" duration="240" />
   <frame tileid="129" duration="240" />
  </animation>
 </tile>
 <tile id="61">
  <animation>
   <frame tileid="61" duration="240" />
   <frame tileid="130" duration="240" />
   <frame tileid="131" duration="240" />
   <frame tileid="132" duration="240" />
  </animation>
 </tile>
 <tile id="62">
  <animation>
   <frame tileid="62" duration="240" />
   <frame tileid="133" duration="240" />
   <frame tileid="134" duration="240" />
   <frame tileid="135" duration="240" />
  </animation>
 </tile>
 <tile id="63">
  <animation>
   <frame tileid="63" duration="240" />
   <frame tileid="136" duration="240" />
   <frame tileid="137" duration="240" />
   <frame tileid="138" duration="240" />
  </animation>
 </tile>
 <tile id="64">
  <animation>
   <frame tileid="64" duration="240" />
   <frame tileid="139" duration="240" />
   <frame tileid="140" duration="240" />
   <frame tileid="141" duration="240" />
  </animation>
 </tile>
 <tile id="65">
  <animation>
   <frame tileid="65" duration="240" />
   <frame tileid="142" duration="240" />
   <frame tileid="143" duration="240" />
   <frame tileid="144" duration="240" />
  </animation>
 </tile>
 <tile id="66">
  <animation>
   <frame tileid="66" duration="240" />
   <frame tileid="145" duration="240" />
   <frame tileid="146" duration="240" />
   <frame tileid="147" duration="240" />
  </animation>
 </tile>
 <tile id="67">
  <animation>
   <frame tileid="67" duration="240" />
   <frame tileid="148" duration="240" />
   <frame tileid="149" duration="240" />
   <frame tileid="150" duration="240" />
  </animation>
 </tile>
 <tile id="68">
  <animation>
   <frame tileid="68" duration="240" />
   <frame tileid="151" duration="240" />
   <frame tileid="152" duration="240" />
   <frame tileid="153" duration="240" />
  </animation>
 </tile>
 <tile id="69">
  <animation>
   <frame tileid="69" duration="240" />
   <frame tileid="154" duration="240" />
   <frame tileid="155" duration="240" />
   <frame tileid="156" duration="240" />
  </animation>
 </tile>
 <tile id="70">
  <animation>
   <frame tileid="70" duration="240" />
   <frame tileid="157" duration="240" />
   <frame tileid="158" duration="240" />
   <frame tileid="159" duration="240" />
  </animation>
 </tile>
 <tile id="71">
  <animation>
   <frame tileid="71" duration="240" />
   <frame tileid="160" duration="240" />
   <frame tileid="161" duration="240" />
   <frame tileid="162" duration="240" />
  </animation>
 </tile>
 <tile id="72">
  <animation>
   <frame tileid="72" duration="240" />
   <frame tileid="163" duration="240" />
   <frame tileid="164" duration="240" />
   <frame tileid="165" duration="240" />
  </animation>
 </tile>
 <tile id="73">
  <animation>
   <frame tileid="73" duration="240" />
   <frame tileid="166" duration="240" />
   <frame tileid="167" duration="240" />
   <frame tileid="168" duration="240" />
  </animation>
 </tile>
 <tile id="74">
  <animation>
   <frame tileid="74" duration="240" />
   <frame tileid="169" duration="240" />
   <frame tileid="170" duration="240" />
   <frame tileid="171" duration="240" />
  </animation>
 </tile>
 <tile id="75">
  <animation>
   <frame tileid="75" duration="240" />
   <frame tileid="172" duration="240" />
   <frame tileid="173" duration="240" />
   <frame tileid="174" duration="240" />
  </animation>
 </tile>
 <tile id="76">
  <animation>
   <frame tileid="76" duration="240" />
   <frame tileid="175" duration="240" />
   <frame tileid="176" duration="240" />
   <frame tileid="177" duration="240" />
  </animation>
 </tile>
 <tile id="77">
  <animation>
   <frame tileid="77" duration="240" />
   <frame tileid="178" duration="240" />
   <frame tileid="179" duration="240" />
   <frame tileid="180" duration="240" />
  </animation>
 </tile>
 <tile id="78">
  <animation>
   <frame tileid="78" duration="240" />
   <frame tileid="181" duration="240" />
   <frame tileid="182" duration="240" />
   <frame tileid="183" duration="240" />
  </animation>
 </tile>
 <tile id="79">
  <animation>
   <frame tileid="79" duration="240" />
   <frame tileid="184" duration="240" />
   <frame tileid="185" duration="240" />
   <frame tileid="186" duration="240" />
  </animation>
 </tile>
 <tile id="80">
  <animation>
   <frame tileid="80" duration="240" />
   <frame tileid="187" duration="240" />
   <frame tileid="188" duration="240" />
   <frame tileid="189" duration="240" />
  </animation>
 </tile>
 <tile id="81">
  <animation>
   <frame tileid="81" duration="240" />
   <frame tileid="190" duration="240" />
   <frame tileid="191" duration="240" />
   <frame tileid="192" duration="240" />
  </animation>
 </tile>
 <tile id="82">
  <animation>
   <frame tileid="82" duration="240" />
   <frame tileid="193" duration="240" />
   <frame tileid="194" duration="240" />
   <frame tileid="195" duration="240" />
  </animation>
 </tile>
 <tile id="83">
  <animation>
   <frame tileid="83" duration="240" />
   <frame tileid="196" duration="240" />
   <frame tileid="197" duration="240" />
   <frame tileid="198" duration="240" />
  </animation>
 </tile>
 <tile id="84">
  <animation>
   <frame tileid="84" duration="240" />
   <frame tileid="199" duration="240" />
   <frame tileid="200" duration="240" />
   <frame tileid="201" duration="240" />
  </animation>
 </tile>
 <tile id="85">
  <animation>
   <frame tileid="85" duration="240" />
   <frame tileid="202" duration="240" />
   <frame tileid="203" duration="240" />
   <frame tileid="204" duration="240" />
  </animation>
 </tile>
 <tile id="86">
  <animation>
   <frame tileid="86" duration="240" />
   <frame tileid="205" duration="240" />
   <frame tileid="206" duration="240" />
   <frame tileid="207" duration="240" />
  </animation>
 </tile>
 <tile id="87">
  <animation>
   <frame tileid="87" duration="240" />
   <frame tileid="208" duration="240" />
   <frame tileid="209" duration="240" />
   <frame tileid="210" duration="240" />
  </animation>
 </tile>
 <tile id="88">
  <animation>
   <frame tileid="88" duration="240" />
   <frame tileid="211" duration="240" />
   <frame tileid="212" duration="240" />
   <frame tileid="213" duration="240" />
  </animation>
 </tile>
 <tile id="89">
  <animation>
   <frame tileid="89" duration="240" />
   <frame tileid="214" duration="240" />
   <frame tileid="215" duration="240" />
   <frame tileid="216" duration="240" />
  </animation>
 </tile>
 <tile id="90">
  <animation>
   <frame tileid="90" duration="240" />
   <frame tileid="217" duration="240" />
   <frame tileid="218" duration="240" />
   <frame tileid="219" duration="240" />
  </animation>
 </tile>
 <tile id="91">
  <animation>
   <frame tileid="91" duration="240" />
   <frame tileid="220" duration="240" />
   <frame tileid="221" duration="240" />
   <frame tileid="222" duration="240" />
  </animation>
 </tile>
 <tile id="92">
  <animation>
   <frame tileid="92" duration="240" />
   <frame tileid="223" duration="240" />
   <frame tileid="224" duration="240" />
   <frame tileid="225" duration="240" />
  </animation>
 </tile>
 <tile id="93">
  <animation>
   <frame tileid="93" duration="240" />
   <frame tileid="226" duration="240" />
   <frame tileid="227" duration="240" />
   <frame tileid="228" duration="240" />
  </animation>
 </tile>
 <tile id="94">
  <animation>
   <frame tileid="94" duration="240" />
   <frame tileid="229" duration="240" />
   <frame tileid="230" duration="240" />
   <frame tileid="231" duration="240" />
  </animation>
 </tile>
 <tile id="95">
  <animation>
   <frame tileid="95" duration="240" />
   <frame tileid="232" duration="240" />
   <frame tileid="233" duration="240" />
   <frame tileid="234" duration="240" />
  </animation>
 </tile>
 <tile id="96">
  <animation>
   <frame tileid="96" duration="240" />
   <frame tileid="235" duration="240" />
   <frame tileid="236" duration="240" />
   <frame tileid="237" duration="240" />
  </animation>
 </tile>
 <tile id="97">
  <animation>
   <frame tileid="97" duration="240" />
   <frame tileid="238" duration="240" />
   <frame tileid="239" duration="240" />
   <frame tileid="240" duration="240" />
  </animation>
 </tile>
 <tile id="98">
  <animation>
   <frame tileid="98" duration="240" />
   <frame tileid="241" duration="240" />
   <frame tileid="242" duration="240" />
   <frame tileid="243" duration="240" />
  </animation>
 </tile>
 <tile id="99">
  <animation>
   <frame tileid="99" duration="240" />
   <frame tileid="244" duration="240" />
   <frame tileid="245" duration="240" />
   <frame tileid="246" duration="240" />
  </animation>
 </tile>
 <tile id="100">
  <animation>
   <frame tileid="100" duration="240" />
   <frame tileid="247" duration="240" />
   <frame tileid="248" duration="240" />
   <frame tileid="249" duration="240" />
  </animation>
 </tile>
 <tile id="101">
  <animation>
   <frame tileid="101" duration="240" />
   <frame tileid="250" duration="240" />
   <frame tileid="251" duration="240" />
   <frame tileid="252" duration="240" />
  </animation>
 </tile>
 <tile id="102">
  <animation>
   <frame tileid="102" duration="240" />
   <frame tileid="253" duration="240" />
   <frame tileid="254" duration="240" />
   <frame tileid="255" duration="240" />
  </animation>
 </tile>
 <tile id="103">
  <animation>
   <frame tileid="103" duration="240" />
   <frame tileid="256" duration="240" />
   <frame tileid="257" duration="240" />
   <frame tileid="258" duration="240" />
  </animation>
 </tile>
 <tile id="104">
  <animation>
   <frame tileid="104" duration="240" />
   <frame tileid="259" duration="240" />
   <frame tileid="260" duration="240" />
   <frame tileid="261" duration="240" />
  </animation>
 </tile>
 <tile id="105">
  <animation>
   <frame tileid="105" duration="240" />
   <frame tileid="262" duration="240" />
   <frame tileid="263" duration="240" />
   <frame tileid="264" duration="240" />
  </animation>
 </tile>
 <tile id="436">
  <animation>
   <frame tileid="436" duration="500" />
   <frame tileid="437" duration="500" />
  </animation>
 </tile>
 <tile id="438">
  <animation>
   <frame tileid="438" duration="540" />
   <frame tileid="439" duration="540" />
  </animation>
 </tile>
 <tile id="440">
  <animation>
   <frame tileid="440" duration="580" />
   <frame tileid="441" duration="580" />
  </animation>
 </tile>
 <tile id="442">
  <animation>
   <frame tileid="442" duration="620" />
   <frame tileid="443" duration="620" />
  </animation>
 </tile>
 <tile id="444">
  <animation>
   <frame tileid="444" duration="660" />
   <frame tileid="445" duration="660" />
  </animation>
 </tile>
 <tile id="446">
  <animation>
   <frame tileid="446" duration="700" />
   <frame tileid="447" duration="700" />
  </animation>
 </tile>
</tileset>
